#pragma once

#include "Modules/ModuleManager.h"

// @
class FMessageLogModule {
public:
    void RegisterLogListing(const FName&, const FText&) {}
};
