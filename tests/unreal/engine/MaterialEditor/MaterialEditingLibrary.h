#pragma once

#include "Materials/Material.h"
#include "Materials/MaterialExpressionParameter.h"

// @stub MaterialEditingLibrary
class UMaterialEditingLibrary {
public:
    static UMaterialExpression* CreateMaterialExpression(UMaterial* Material, UClass* ExpressionClass,
                                                         int32 NodePosX = 0, int32 NodePosY = 0) {
        return Cast<UMaterialExpression>(StandInNew(ExpressionClass, Material, NAME_None, RF_NoFlags));
    }
    static bool ConnectMaterialProperty(UMaterialExpression* FromExpression, FString FromOutputName,
                                        EMaterialProperty Property) {
        const FName Name = Cast<UMaterialExpressionParameter>(FromExpression)->ParameterName;
        return Cast<UMaterial>(FromExpression->GetOuter())->StandInValues.Add(Name, {}), true;
    }
    static void RecompileMaterial(UMaterial* Material) {}
};
