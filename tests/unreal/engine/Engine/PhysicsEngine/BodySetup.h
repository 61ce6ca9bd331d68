#pragma once

#include "UObject/Object.h"

// @seen tumourlove/monolith:MonolithMeshInspectionActions.cpp
enum ECollisionTraceFlag { CTF_UseDefault, CTF_UseComplexAsSimple };

// @seen tumourlove/monolith:MonolithMeshHandlePool.cpp
struct FKBoxElem {
    FVector Center;
    float X = 1, Y = 1, Z = 1;
};

// @seen sideeffects/HoudiniEngineForUnreal:UnrealMeshTranslator.cpp
struct FKAggregateGeom {
    TArray<FKBoxElem> BoxElems;
    int32 GetElementCount() const { return BoxElems.Num(); }
};

// @stub BodySetup
class UBodySetup : public UObject {
    STANDIN_CLASS(UBodySetup, UObject)
    FKAggregateGeom AggGeom;
    ECollisionTraceFlag CollisionTraceFlag = CTF_UseDefault;

    // @seen Esri/cityengine_for_unreal:VitruvioMesh.cpp
    void InvalidatePhysicsData() { bStandInCooked = false; }
    void CreatePhysicsMeshes() { bStandInCooked = WITH_EDITOR || GetWorld(); }

    bool bStandInCooked = false;
};
