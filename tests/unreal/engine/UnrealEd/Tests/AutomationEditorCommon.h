#pragma once

#include "Engine/World.h"
#include "UObject/Package.h"

// @seen CesiumGS/cesium-unreal:SubLevels.spec.cpp
namespace FAutomationEditorCommonUtils {
inline UWorld* CreateNewMap() { return NewObject<UWorld>(NewObject<UPackage>(nullptr)); }
}
