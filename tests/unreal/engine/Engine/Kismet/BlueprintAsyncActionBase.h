#pragma once

#include "UObject/Object.h"

// @stub BlueprintAsyncActionBase
class UBlueprintAsyncActionBase : public UObject {
    STANDIN_CLASS(UBlueprintAsyncActionBase, UObject)

    // @seen CesiumGS/cesium-unreal:CesiumGeoJsonDocument.h, Esri/cityengine_for_unreal:VitruvioComponent.cpp
    virtual void Activate() {}
    void SetReadyToDestroy() {}
};
