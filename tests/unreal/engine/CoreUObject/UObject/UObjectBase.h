#pragma once

// @seen VoxelPlugin/VoxelCore:VoxelObjectHelpers.cpp
inline bool UObjectInitialized() { return true; }
