#pragma once

#include "UObject/Object.h"

// @seen db-lyon/ue-mcp:HandlerUtils.h
template <class T> class TObjectIterator {
public:
    TObjectIterator() { StandInSkip(); }
    explicit operator bool() const { return StandInAt < StandInObjects.size(); }
    void operator++() { ++StandInAt, StandInSkip(); }
    T* operator*() const { return Cast<T>(StandInObjects[StandInAt].get()); }
    T* operator->() const { return **this; }

private:
    void StandInSkip() {
        while (*this && !IsValid(**this))
            ++StandInAt;
    }
    size_t StandInAt = 0;
};
