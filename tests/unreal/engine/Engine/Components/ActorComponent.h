#pragma once

#include "Engine/EngineTypes.h"

class AActor;

// @stub ActorComponent
class UActorComponent : public UObject {
    STANDIN_CLASS(UActorComponent, UObject)
    STANDIN_SAVED(bStandInRegistered)
    AActor* GetOwner() const;

    // @
    void RegisterComponent() { bStandInRegistered = true; }
    void UnregisterComponent() { bStandInRegistered = false; }
    bool IsRegistered() const { return bStandInRegistered; }
    void DestroyComponent();
    void MarkRenderStateDirty() { bStandInLooksStale = false; }

protected:
    // @
    virtual void OnRegister() {}

public:
    bool bStandInRegistered = false, bStandInLooksStale = false;
};
