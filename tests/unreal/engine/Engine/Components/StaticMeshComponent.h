#pragma once

#include "Components/PrimitiveComponent.h"

class UStaticMesh;

// @stub StaticMeshComponent
class UStaticMeshComponent : public UPrimitiveComponent {
    STANDIN_CLASS(UStaticMeshComponent, UPrimitiveComponent)
    STANDIN_SAVED(StandInMesh)
    bool SetStaticMesh(UStaticMesh* NewMesh);

    // @
    TObjectPtr<UStaticMesh> GetStaticMesh() const { return StandInMesh; }

    TObjectPtr<UStaticMesh> StandInMesh;
};
