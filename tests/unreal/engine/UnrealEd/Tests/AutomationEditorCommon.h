#pragma once

#include "Engine/World.h"
#include "UObject/Package.h"

// @
namespace FAutomationEditorCommonUtils {
inline UWorld* CreateNewMap() { return NewObject<UWorld>(NewObject<UPackage>(nullptr)); }
}
