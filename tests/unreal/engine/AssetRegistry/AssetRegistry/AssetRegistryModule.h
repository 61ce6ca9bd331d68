#pragma once

#include "UObject/Object.h"

// @
class FAssetRegistryModule {
public:
    static void AssetCreated(UObject* Asset) { check(Asset->HasAnyFlags(RF_Public)); }
};
