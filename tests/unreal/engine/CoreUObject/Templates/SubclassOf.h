#pragma once

#include "UObject/Object.h"

// @
template <class T> class TSubclassOf {
public:
    TSubclassOf(UClass* Class = nullptr) : StandInClass(Class) {}
    UClass* Get() const { return StandInClass; }

    UClass* StandInClass;
};
