#pragma once

#include "Modules/ModuleManager.h"

// @seen VoxelPlugin/VoxelCore:VoxelMessagesEditor.cpp
class FMessageLogModule {
public:
    void RegisterLogListing(const FName&, const FText&) {}
};
