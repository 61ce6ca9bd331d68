#pragma once

#include "UObject/Object.h"

// An unloaded object is garbage here.
// @seen CesiumGS/cesium-unreal:Cesium3DTileset.cpp, PCGEx/PCGExtendedToolkit:PCGExAssetStaging.cpp
template <class T> class TSoftObjectPtr {
public:
    TSoftObjectPtr(T* Object = nullptr) : StandInObject(Object) {}
    T* Get() const { return IsValid(StandInObject) ? StandInObject.Get() : nullptr; }
    bool IsNull() const { return !StandInObject; }
    bool operator==(const TSoftObjectPtr& Other) const { return StandInObject.Get() == Other.StandInObject.Get(); }

    void StandInSerialize(FStandInArchive& StandIn) { StandIn(StandInObject); }
    TObjectPtr<T> StandInObject;
};
