#pragma once

#include "CoreMinimal.h"

class UObject;

DECLARE_LOG_CATEGORY_EXTERN(LogLevelsmith, Log, All);

/** The Levelsmith page of the Message Log. Each message links to its subject, which may be null. */
namespace LevelsmithLog
{
inline constexpr const TCHAR* Page = TEXT("Levelsmith");

LEVELSMITH_API void Info(const UObject* Subject, const FString& Message);
LEVELSMITH_API void Warning(const UObject* Subject, const FString& Message);

/** As Info, with a notification. */
LEVELSMITH_API void Announce(const UObject* Subject, const FString& Message);

/** Also shows a notification. An error during packaging fails it, so only what a user has asked for may raise one. */
LEVELSMITH_API void Error(const UObject* Subject, const FString& Message);
}
