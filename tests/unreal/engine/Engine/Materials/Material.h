#pragma once

#include "Materials/MaterialInterface.h"

// @seen tumourlove/monolith:MonolithMaterialActions.cpp
enum EMaterialUsage { MATUSAGE_InstancedStaticMeshes };
enum EMaterialProperty { MP_EmissiveColor, MP_BaseColor, MP_Metallic, MP_Roughness };

// @stub Material
class UMaterial : public UMaterialInterface {
    STANDIN_CLASS(UMaterial, UMaterialInterface)
    bool bUsedWithInstancedStaticMeshes = false;

    // @seen tumourlove/monolith:MonolithNiagaraActions.cpp
    UMaterial* GetMaterial() override { return this; }
    bool GetUsageByFlag(EMaterialUsage) const { return bUsedWithInstancedStaticMeshes; }
};
