#pragma once

#include "CoreMinimal.h"
#include "Host/LsmOperatorList.h"
#include "LevelsmithOperator.h"

namespace LevelsmithOperators
{
/** Puts the operators, with their splines and floors, in the library's terms. Gives why it cannot, or nothing. */
FString Write(const TArray<FLevelsmithOperator>& Operators, std::vector<Lsm::FOperatorText>& Texts);

/** A cheap hash of what `Write` would give, or 0 while a source is absent or cooking. */
uint64 Stamp(const TArray<FLevelsmithOperator>& Operators);

/** Brings the levels that they name up to date. */
void CookLevels(const TArray<FLevelsmithOperator>& Operators);
}
