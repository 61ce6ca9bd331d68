#pragma once

class ITransaction;

// @page Runtime/Core/ITransaction, Editor/UnrealEd/FChangeTransactor
inline ITransaction* GUndo = nullptr;

inline bool StandInCommandlet = false;

// @seen kevinpbuckley/VibeUE:Module.cpp
inline bool IsRunningCommandlet() { return StandInCommandlet; }
