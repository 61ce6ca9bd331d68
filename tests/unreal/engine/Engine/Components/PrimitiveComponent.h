#pragma once

#include "Components/SceneComponent.h"

// @stub PrimitiveComponent
class UPrimitiveComponent : public USceneComponent {
    STANDIN_CLASS(UPrimitiveComponent, USceneComponent)
    STANDIN_SAVED(StandInProfile, bHasPerInstanceHitProxies)
    bool bHasPerInstanceHitProxies = false;
    FName GetCollisionProfileName() const { return StandInProfile; }
    void SetCollisionProfileName(FName InCollisionProfileName) { StandInProfile = InCollisionProfileName; }

    FName StandInProfile = "NoCollision";
};
