#pragma once

#include "CoreMinimal.h"

class ALevelsmithLevel;
class UMaterialInterface;

namespace Lsm
{
struct FKit;
}

/** Makes project assets of what the library models, so that a saved level needs no library. */
namespace LevelsmithAssets
{
UMaterialInterface* MakeParentMaterial();

/** Saves the generated meshes that a level shows, and shows it with them. Logs why, if it returns false. */
bool SaveGenerated(ALevelsmithLevel& Level);

/** Saves a modelled kit in a new folder, and gives it to the level. */
void SaveKit(ALevelsmithLevel& Level, const Lsm::FKit& Modelled);
}
