#pragma once

#include "UObject/Object.h"

class UMaterial;

// @seen db-lyon/ue-mcp:AssetHandlers.cpp
class UMaterialInterface : public UObject {
    STANDIN_CLASS(UMaterialInterface, UObject)
    virtual UMaterial* GetMaterial() { return StandInParent ? StandInParent->GetMaterial() : nullptr; }

    // The engine ignores a parameter that the parent lacks; a test should not.
    void StandInSet(FName Name, FLinearColor Value) {
        check(StandInParent->StandInValues.Contains(Name));
        StandInValues.Add(Name, Value);
    }
    UMaterialInterface* StandInParent = nullptr;
    TMap<FName, FLinearColor> StandInValues;
};
