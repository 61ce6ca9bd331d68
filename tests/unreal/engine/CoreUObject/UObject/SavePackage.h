#pragma once

#include "UObject/Package.h"

// @
struct FSavePackageArgs {
    EObjectFlags TopLevelFlags = RF_NoFlags;
    uint32 SaveFlags = 0;
};
