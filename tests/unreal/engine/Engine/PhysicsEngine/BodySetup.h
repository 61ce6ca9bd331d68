#pragma once

#include "UObject/Object.h"

// @
enum ECollisionTraceFlag { CTF_UseDefault, CTF_UseComplexAsSimple };

// @
struct FKBoxElem {
    FVector Center;
    float X = 1, Y = 1, Z = 1;
};

// @
struct FKAggregateGeom {
    TArray<FKBoxElem> BoxElems;
    int32 GetElementCount() const { return BoxElems.Num(); }
};

// @stub BodySetup
class UBodySetup : public UObject {
    STANDIN_CLASS(UBodySetup, UObject)
    FKAggregateGeom AggGeom;
    ECollisionTraceFlag CollisionTraceFlag = CTF_UseDefault;

    // @
    void InvalidatePhysicsData() { bStandInCooked = false; }
    void CreatePhysicsMeshes() { bStandInCooked = WITH_EDITOR || GetWorld(); }

    bool bStandInCooked = false;
};
