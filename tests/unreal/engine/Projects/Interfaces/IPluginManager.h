#pragma once

#include "CoreMinimal.h"

// @seen kevinpbuckley/VibeUE:VibeUEPaths.cpp
struct IPlugin {
    FString GetBaseDir() const { return UTF8_TO_TCHAR(std::getenv("LEVELSMITH_PLUGIN_DIR")); }
};

// @seen kevinpbuckley/VibeUE:VibeUEPaths.cpp
struct IPluginManager {
    static IPluginManager& Get() {
        static IPluginManager Manager;
        return Manager;
    }
    TSharedPtr<IPlugin> FindPlugin(const FString& Name) {
        return {Name == TEXT("Levelsmith") ? std::make_shared<IPlugin>() : nullptr};
    }
};
