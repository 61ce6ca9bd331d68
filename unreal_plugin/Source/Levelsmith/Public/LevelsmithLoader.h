#pragma once

#include "CoreMinimal.h"
#include "Host/LsmApi.h"

namespace LevelsmithLoader
{
/** The library's functions, or null. A failed load is tried again by the next call. Never call it in a constructor. */
LEVELSMITH_API const Lsm::FApi* Api();

/** Why `Api` gave null, and what to do about it. */
LEVELSMITH_API FString Problem();
}
