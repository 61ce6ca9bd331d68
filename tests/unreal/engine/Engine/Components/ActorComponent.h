#pragma once

#include "Engine/EngineTypes.h"

class AActor;

// @stub ActorComponent
class UActorComponent : public UObject {
    STANDIN_CLASS(UActorComponent, UObject)
    STANDIN_SAVED(bStandInRegistered)
    AActor* GetOwner() const;

    // @seen sideeffects/HoudiniEngineForUnreal:HoudiniMeshTranslator.cpp
    // @seen sideeffects/HoudiniEngineForUnreal:HoudiniEngineBakeUtils.cpp
    void RegisterComponent() { bStandInRegistered = true; }
    void UnregisterComponent() { bStandInRegistered = false; }
    bool IsRegistered() const { return bStandInRegistered; }
    void DestroyComponent();
    void MarkRenderStateDirty() { bStandInLooksStale = false; }

protected:
    // @seen CesiumGS/cesium-unreal:CesiumSubLevelComponent.h
    virtual void OnRegister() {}

public:
    bool bStandInRegistered = false, bStandInLooksStale = false;
};
