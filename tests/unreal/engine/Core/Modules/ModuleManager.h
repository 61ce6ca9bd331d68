#pragma once

#include "CoreMinimal.h"

// @seen kevinpbuckley/VibeUE:Module.h
class IModuleInterface {
public:
    virtual ~IModuleInterface() = default;
    virtual void StartupModule() {}
    virtual void ShutdownModule() {}
};

// @seen CesiumGS/cesium-unreal:CesiumEditor.cpp
#define IMPLEMENT_MODULE(Class, Name)                                                                                  \
    IModuleInterface* StandInMake##Name() { return new Class; }

// @seen kevinpbuckley/VibeUE:Module.h
struct FModuleManager {
    template <class T> static T& LoadModuleChecked(FName) {
        static T Module;
        return Module;
    }
};
