#pragma once

#include "Components/PrimitiveComponent.h"

class UMaterialInterface;
class UStaticMesh;

// @stub StaticMeshComponent
class UStaticMeshComponent : public UPrimitiveComponent {
    STANDIN_CLASS(UStaticMeshComponent, UPrimitiveComponent)
    STANDIN_SAVED(StandInMesh, OverrideMaterials)
    bool SetStaticMesh(UStaticMesh* NewMesh);
    TArray<TObjectPtr<UMaterialInterface>> OverrideMaterials;
    int32 GetNumMaterials() const;
    void SetMaterial(int32 ElementIndex, UMaterialInterface* Material) {
        OverrideMaterials.SetNum(FMath::Max(ElementIndex + 1, OverrideMaterials.Num()));
        OverrideMaterials[ElementIndex] = Material;
    }

    // @seen db-lyon/ue-mcp:BlueprintHandlers.cpp
    TObjectPtr<UStaticMesh> GetStaticMesh() const { return StandInMesh; }

    // @page Runtime/Engine/Components/UMeshComponent/EmptyOverrideMaterials
    void EmptyOverrideMaterials() { OverrideMaterials.Reset(); }

    TObjectPtr<UStaticMesh> StandInMesh;
};
