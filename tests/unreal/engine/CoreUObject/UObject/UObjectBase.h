#pragma once

// @
inline bool UObjectInitialized() { return true; }
