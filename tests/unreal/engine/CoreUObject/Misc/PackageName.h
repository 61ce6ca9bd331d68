#pragma once

#include "UObject/Package.h"

// @seen tumourlove/monolith:MonolithMeshHandlePool.cpp, db-lyon/ue-mcp:FabHandlers.cpp
struct FPackageName {
    static FString GetAssetPackageExtension() { return TEXT(".uasset"); }
    static FString LongPackageNameToFilename(const FString& Name, const FString& Extension) { return Name + Extension; }
    static bool IsValidLongPackageName(const FString& Name) {
        return Name.StartsWith(TEXT("/Game/")) && !Name.Contains(TEXT(" "));
    }
    static bool DoesPackageExist(const FString& Name) {
        const UPackage* Package = FindObject<UPackage>(nullptr, *Name);
        return Package && Package->bStandInOnDisk;
    }

    // @seen db-lyon/ue-mcp:AssetHandlers.cpp
    static bool DoesPackageExist(const FString& Name, FString* OutFilename) {
        return *OutFilename = Name + GetAssetPackageExtension(), DoesPackageExist(Name);
    }
};
