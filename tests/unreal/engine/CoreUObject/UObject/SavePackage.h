#pragma once

#include "UObject/Package.h"

// @seen tumourlove/monolith:ShadowActions.cpp
struct FSavePackageArgs {
    EObjectFlags TopLevelFlags = RF_NoFlags;
    uint32 SaveFlags = 0;
};
