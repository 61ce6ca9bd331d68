#pragma once

#include "UObject/Object.h"

class AActor;

// @
class UEngine {
public:
#if WITH_EDITOR
    TMulticastDelegate<void(AActor*)>& OnLevelActorDeleted() { return StandInDeleted; }

    // @
    TMulticastDelegate<void(AActor*)>& OnActorMoved() { return StandInMoved; }
#endif

    TMulticastDelegate<void(AActor*)> StandInDeleted, StandInMoved;
};

// @
inline UEngine* GEngine = nullptr;
