#pragma once

#include "UObject/Object.h"

class AActor;

// @seen sideeffects/HoudiniEngineForUnreal:HoudiniInput.cpp, Esri/cityengine_for_unreal:VitruvioBatchSubsystem.cpp
class UEngine {
public:
#if WITH_EDITOR
    TMulticastDelegate<void(AActor*)>& OnLevelActorDeleted() { return StandInDeleted; }

    // @seen Esri/cityengine_for_unreal:VitruvioComponent.h
    TMulticastDelegate<void(AActor*)>& OnActorMoved() { return StandInMoved; }
#endif

    TMulticastDelegate<void(AActor*)> StandInDeleted, StandInMoved;
};

// @seen Esri/cityengine_for_unreal:VitruvioComponentDetails.cpp
inline UEngine* GEngine = nullptr;
