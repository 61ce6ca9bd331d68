#include "LevelsmithLandscapeWatcher.h"

#include "Editor.h"
#include "Engine/World.h"
#include "LevelsmithLandscapeTool.h"
#include "UObject/UObjectIterator.h"

void FLevelsmithLandscapeWatcher::Start()
{
	FEditorDelegates::PostUndoRedo.AddRaw(this, &FLevelsmithLandscapeWatcher::OnUndoOrRedo);
	Ticker = FTSTicker::GetCoreTicker().AddTicker(TEXT("LevelsmithLandscape"), 0.0f, [this](float DeltaSeconds) {
		Tick(DeltaSeconds);
		return true;
	});
}

void FLevelsmithLandscapeWatcher::Stop()
{
	FEditorDelegates::PostUndoRedo.RemoveAll(this);
	FTSTicker::RemoveTicker(Ticker);
}

void FLevelsmithLandscapeWatcher::Tick(float DeltaSeconds)
{
	SecondsToNextLook -= DeltaSeconds;
	// A gizmo or a slider holds one transaction open for as long as it is dragged.
	if (GUndo || GEditor->PlayWorld || IsRunningCommandlet() || (SecondsToNextLook > 0 && !bAfterUndo))
	{
		return;
	}
	SecondsToNextLook = 0.2f;
	// An update makes objects, which must not happen under the iterator.
	TArray<ALevelsmithLandscapeTool*> Tools;
	for (TObjectIterator<ALevelsmithLandscapeTool> Found; Found; ++Found)
	{
		if (IsValid(*Found) && !Found->IsTemplate() && Found->GetWorld() &&
			Found->GetWorld()->WorldType == EWorldType::Editor)
		{
			Tools.Add(*Found);
		}
	}
	for (ALevelsmithLandscapeTool* Tool : Tools)
	{
		Tool->FollowEdits(bAfterUndo);
	}
	bAfterUndo = false;
}
