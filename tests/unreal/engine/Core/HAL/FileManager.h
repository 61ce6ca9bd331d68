#pragma once

#include "CoreMinimal.h"

// @seen db-lyon/ue-mcp:AssetHandlers.cpp
class IFileManager {
public:
    static IFileManager& Get() {
        static IFileManager StandInManager;
        return StandInManager;
    }
    bool IsReadOnly(const TCHAR* Filename) { return StandInReadOnly.Contains(Filename); }

    TArray<FString> StandInReadOnly;
};
