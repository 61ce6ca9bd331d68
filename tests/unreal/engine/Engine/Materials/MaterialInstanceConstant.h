#pragma once

#include "Materials/MaterialInterface.h"

// @stub MaterialInstanceConstant
class UMaterialInstanceConstant : public UMaterialInterface {
    STANDIN_CLASS(UMaterialInstanceConstant, UMaterialInterface)

    // @seen tumourlove/monolith:ShadowActions.cpp
#if WITH_EDITOR
    void SetParentEditorOnly(UMaterialInterface* Parent) { StandInParent = Parent; }
    void SetVectorParameterValueEditorOnly(FName Name, FLinearColor Value) { StandInSet(Name, Value); }
    void SetScalarParameterValueEditorOnly(FName Name, float Value) { StandInSet(Name, {Value, 0, 0}); }
#endif
};
