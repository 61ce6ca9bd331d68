#pragma once

#include "MeshDescription.h"

template <class Id, class T> struct TStandInAttribute {
    T& operator[](Id Element) const { return StandInItems[Element.StandInIndex]; }
    TArray<T>& StandInItems;
};

template <class T> struct TStandInCornerAttribute {
    T& operator[](FVertexInstanceID Corner) const { return StandInItems[Corner.StandInIndex].*StandInField; }
    TArray<FStandInCorner>& StandInItems;
    T FStandInCorner::* StandInField;
};

// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniOutputMesh.cpp, kevinpbuckley/VibeUE:UUVMappingService.cpp
class FStaticMeshAttributes {
public:
    explicit FStaticMeshAttributes(FMeshDescription& Mesh) : StandInMesh(Mesh) {}
    void Register() { StandInMesh.bStandInRegistered = true; }
    TStandInAttribute<FVertexID, FVector3f> GetVertexPositions() { return {StandInMesh.StandInPositions}; }
    TStandInAttribute<FPolygonGroupID, FName> GetPolygonGroupMaterialSlotNames() { return {StandInMesh.StandInSlots}; }
    auto GetVertexInstanceNormals() { return StandInOf(&FStandInCorner::Normal); }
    auto GetVertexInstanceTangents() { return StandInOf(&FStandInCorner::Tangent); }
    auto GetVertexInstanceBinormalSigns() { return StandInOf(&FStandInCorner::Sign); }
    auto GetVertexInstanceUVs() { return StandInOf(&FStandInCorner::UV); }

private:
    template <class T> TStandInCornerAttribute<T> StandInOf(T FStandInCorner::* Field) {
        return {StandInMesh.StandInCorners, Field};
    }
    FMeshDescription& StandInMesh;
};
