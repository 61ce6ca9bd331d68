#pragma once

#include "UObject/Object.h"

// @seen db-lyon/ue-mcp:GameplayHandlers.cpp
template <class T> class TSubclassOf {
public:
    TSubclassOf(UClass* Class = nullptr) : StandInClass(Class) {}
    UClass* Get() const { return StandInClass; }

    UClass* StandInClass;
};
