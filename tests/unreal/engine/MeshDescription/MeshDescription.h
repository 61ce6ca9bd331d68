#pragma once

#include "CoreMinimal.h"

template <int Kind> struct TStandInElementId {
    int32 StandInIndex = 0;
};

// @seen kevinpbuckley/VibeUE:UUVMappingService.cpp
using FVertexID = TStandInElementId<0>;
using FVertexInstanceID = TStandInElementId<1>;
using FTriangleID = TStandInElementId<2>;
using FPolygonGroupID = TStandInElementId<3>;

struct FStandInCorner {
    FVertexID Vertex;
    FVector3f Normal, Tangent;
    FVector2f UV;
    float Sign = 0;
};

// @seen sideeffects/HoudiniEngineForUnreal:UnrealMeshTranslator.cpp
struct FTriangleArray {
    TArray<FTriangleID> GetElementIDs() const { return StandInIds; }

    TArray<FTriangleID> StandInIds;
};

// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniOutputMesh.cpp
// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniInputMesh.cpp
struct FMeshDescription {
    FVertexID CreateVertex() { return {StandInPositions.Add({})}; }
    FVertexInstanceID CreateVertexInstance(FVertexID Vertex) { return {StandInCorners.Add({Vertex, {}, {}, {}})}; }
    FPolygonGroupID CreatePolygonGroup() { return {StandInSlots.Add({})}; }
    void CreateTriangle(FPolygonGroupID Group, const TArray<FVertexInstanceID>& Corners) {
        check(bStandInRegistered && StandInSlots.IsValidIndex(Group.StandInIndex) && Corners.Num() == 3);
        StandInTriangles.StandInIds.Add({StandInTriangles.StandInIds.Num()});
        StandInIndices.Append(Corners);
    }
    const FTriangleArray& Triangles() const { return StandInTriangles; }
    FVector3f GetVertexPosition(FVertexID Vertex) const { return StandInPositions[Vertex.StandInIndex]; }
    TArray<FVertexID> GetTriangleVertices(FTriangleID Triangle) const {
        return {StandInCorner(Triangle, 0).Vertex, StandInCorner(Triangle, 1).Vertex,
                StandInCorner(Triangle, 2).Vertex};
    }

    const FStandInCorner& StandInCorner(FTriangleID Triangle, int32 Corner) const {
        return StandInCorners[StandInIndices[Triangle.StandInIndex * 3 + Corner].StandInIndex];
    }
    TArray<FVector3f> StandInPositions;
    TArray<FStandInCorner> StandInCorners;
    TArray<FVertexInstanceID> StandInIndices;
    TArray<FName> StandInSlots;
    FTriangleArray StandInTriangles;
    bool bStandInRegistered = false;
};
