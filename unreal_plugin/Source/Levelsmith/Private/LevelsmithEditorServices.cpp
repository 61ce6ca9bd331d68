#include "LevelsmithEditorServices.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"

ILevelsmithEditorServices* ILevelsmithEditorServices::Instance = nullptr;

ILevelsmithEditorServices* ILevelsmithEditorServices::For(const AActor& Actor)
{
	const UWorld* const World = Actor.IsTemplate() ? nullptr : Actor.GetWorld();
	return World && World->WorldType == EWorldType::Editor ? Instance : nullptr;
}
