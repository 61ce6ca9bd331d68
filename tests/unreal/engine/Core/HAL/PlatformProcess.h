#pragma once

#include "CoreMinimal.h"

#include <dlfcn.h>

// @seen VoxelPlugin/VoxelCore:VoxelRenderDoc.h
struct FPlatformProcess {
    static void* GetDllHandle(const TCHAR* Filename) { return dlopen(TCHAR_TO_UTF8(Filename), RTLD_NOW); }
    static void* GetDllExport(void* Handle, const TCHAR* Name) { return dlsym(Handle, TCHAR_TO_UTF8(Name)); }
};
