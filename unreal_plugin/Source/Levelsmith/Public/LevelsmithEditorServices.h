#pragma once

#include "CoreMinimal.h"

class AActor;
class ALevelsmithLevel;
class UMaterialInterface;

namespace Lsm
{
struct FKit;
}

/** What the editor module does for the runtime one, which cannot link the editor. */
class LEVELSMITH_API ILevelsmithEditorServices
{
public:
	/** Null in a game. */
	static ILevelsmithEditorServices* Instance;

	/** The same, but also null for a template, or for an actor of a preview or of Play In Editor. */
	static ILevelsmithEditorServices* For(const AActor& Actor);

	virtual ~ILevelsmithEditorServices() = default;

	/** Makes the asset at `LevelsmithMeshes::ParentMaterialName`, without saving it yet. */
	virtual UMaterialInterface* MakeParentMaterial() = 0;
	virtual void SaveKit(ALevelsmithLevel& Level, const Lsm::FKit& Kit) = 0;
	virtual void Bake(ALevelsmithLevel& Level) = 0;
	virtual void Redraw() = 0;
	virtual void RefreshDetails() = 0;
};
