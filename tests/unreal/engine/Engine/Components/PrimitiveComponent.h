#pragma once

#include "Components/SceneComponent.h"

class FPrimitiveSceneProxy;

// @stub PrimitiveComponent
class UPrimitiveComponent : public USceneComponent {
    STANDIN_CLASS(UPrimitiveComponent, USceneComponent)
    STANDIN_SAVED(StandInProfile, bHasPerInstanceHitProxies)
    bool bHasPerInstanceHitProxies = false;
    FName GetCollisionProfileName() const { return StandInProfile; }
    void SetCollisionProfileName(FName InCollisionProfileName) { StandInProfile = InCollisionProfileName; }

    // @seen CesiumGS/cesium-unreal:CesiumBoundingVolumeComponent.h
    virtual FPrimitiveSceneProxy* CreateSceneProxy() { return reinterpret_cast<FPrimitiveSceneProxy*>(this); }

    FName StandInProfile = "NoCollision";
};
