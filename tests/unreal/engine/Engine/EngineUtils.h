#pragma once

#include "Engine/World.h"

// @seen db-lyon/ue-mcp:PCGHandlers.cpp
template <class T> class TActorIterator {
public:
    explicit TActorIterator(const UWorld* World) : StandInLeft(World->StandInActors()) {
        StandInLeft.RemoveAll([](AActor* Actor) { return !Cast<T>(Actor); });
    }
    explicit operator bool() const { return !StandInLeft.IsEmpty(); }
    void operator++() { StandInLeft.RemoveAt(0); }
    T* operator*() const { return Cast<T>(StandInLeft[0]); }
    T* operator->() const { return **this; }

private:
    TArray<AActor*> StandInLeft;
};
