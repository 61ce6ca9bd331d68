#pragma once

#include "UObject/Object.h"

// @seen db-lyon/ue-mcp:DemoHandlers.cpp
class FAssetRegistryModule {
public:
    static void AssetCreated(UObject* Asset) { check(Asset->HasAnyFlags(RF_Public)); }
};
