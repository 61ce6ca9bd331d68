#pragma once

#include "Containers/Ticker.h"
#include "CoreMinimal.h"

/** Lets every landscape tool look for edits, a few times a second. No notification of an edit is relied on. */
class FLevelsmithLandscapeWatcher
{
public:
	void Start();
	void Stop();

private:
	void Tick(float DeltaSeconds);
	void OnUndoOrRedo() { bAfterUndo = true; }

	FTSTicker::FDelegateHandle Ticker;
	float SecondsToNextLook = 0;
	bool bAfterUndo = false;
};
