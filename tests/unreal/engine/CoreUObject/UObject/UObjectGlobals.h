#pragma once

#include "UObject/Object.h"

// @seen PCGEx/PCGExtendedToolkit:PCGExTuple.cpp
struct FCoreUObjectDelegates {
#if WITH_EDITOR
    static inline TMulticastDelegate<void(UObject*, FPropertyChangedEvent&)> OnObjectPropertyChanged;
#endif
};
