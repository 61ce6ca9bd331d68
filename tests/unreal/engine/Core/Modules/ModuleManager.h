#pragma once

#include "CoreMinimal.h"

// @
class IModuleInterface {
public:
    virtual ~IModuleInterface() = default;
    virtual void StartupModule() {}
    virtual void ShutdownModule() {}
};

// @
#define IMPLEMENT_MODULE(Class, Name)                                                                                  \
    IModuleInterface* StandInMake##Name() { return new Class; }

// @
struct FModuleManager {
    template <class T> static T& LoadModuleChecked(FName) {
        static T Module;
        return Module;
    }
};
