#pragma once

#include "CoreMinimal.h"

// @
struct IPlugin {
    FString GetBaseDir() const { return UTF8_TO_TCHAR(std::getenv("LEVELSMITH_PLUGIN_DIR")); }
};

// @
struct IPluginManager {
    static IPluginManager& Get() {
        static IPluginManager Manager;
        return Manager;
    }
    TSharedPtr<IPlugin> FindPlugin(const FString& Name) {
        return {Name == TEXT("Levelsmith") ? std::make_shared<IPlugin>() : nullptr};
    }
};
