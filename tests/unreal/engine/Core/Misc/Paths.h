#pragma once

#include "CoreMinimal.h"

#include <unistd.h>

// @
struct FPaths {
    static FString ConvertRelativePathToFull(const FString& Path) { return Path; }
    static bool FileExists(const FString& Path) { return access(TCHAR_TO_UTF8(*Path), F_OK) == 0; }
};
