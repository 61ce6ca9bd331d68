#pragma once

#include "Materials/MaterialInterface.h"

// @stub MaterialInstanceDynamic
class UMaterialInstanceDynamic : public UMaterialInterface {
    STANDIN_CLASS(UMaterialInstanceDynamic, UMaterialInterface)
    void SetVectorParameterValue(FName ParameterName, FLinearColor Value) { StandInSet(ParameterName, Value); }
    void SetScalarParameterValue(FName ParameterName, float Value) { StandInSet(ParameterName, {Value, 0, 0}); }

    // @seen tumourlove/monolith:ShadowActions.cpp
    static UMaterialInstanceDynamic* Create(UMaterialInterface* Parent, UObject* Outer) {
        UMaterialInstanceDynamic* Made = NewObject<UMaterialInstanceDynamic>(Outer);
        Made->StandInParent = Parent;
        return Made;
    }
};
