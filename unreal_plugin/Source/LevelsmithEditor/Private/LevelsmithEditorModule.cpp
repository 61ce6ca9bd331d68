#include "Editor.h"
#include "Engine/World.h"
#include "LevelsmithAssets.h"
#include "LevelsmithBake.h"
#include "LevelsmithEditorServices.h"
#include "LevelsmithLandscapeWatcher.h"
#include "LevelsmithLevels.h"
#include "LevelsmithLog.h"
#include "MessageLogModule.h"
#include "Modules/ModuleManager.h"
#include "UObject/ObjectSaveContext.h"

class FLevelsmithEditorModule : public IModuleInterface, public ILevelsmithEditorServices
{
public:
	virtual void StartupModule() override
	{
		FModuleManager::LoadModuleChecked<FMessageLogModule>("MessageLog")
			.RegisterLogListing(LevelsmithLog::Page, FText::FromString(LevelsmithLog::Page));
		// The editor's executable also runs standalone games.
		if (!GEditor)
		{
			return;
		}
		Instance = this;
		LandscapeWatcher.Start();
		FEditorDelegates::PreSaveWorldWithContext.AddRaw(this, &FLevelsmithEditorModule::OnSaveWorld);
		FEditorDelegates::PreSaveExternalActors.AddRaw(this, &FLevelsmithEditorModule::OnSaveActors);
		FEditorDelegates::PreBeginPIE.AddRaw(this, &FLevelsmithEditorModule::OnPlay);
		GEngine->OnActorMoved().AddRaw(this, &FLevelsmithEditorModule::OnActorMoved);
		GEngine->OnLevelActorDeleted().AddRaw(this, &FLevelsmithEditorModule::OnActorDeleted);
	}

	virtual void ShutdownModule() override
	{
		Instance = nullptr;
		LandscapeWatcher.Stop();
		FEditorDelegates::PreSaveWorldWithContext.RemoveAll(this);
		FEditorDelegates::PreSaveExternalActors.RemoveAll(this);
		FEditorDelegates::PreBeginPIE.RemoveAll(this);
		if (GEngine)
		{
			GEngine->OnActorMoved().RemoveAll(this);
			GEngine->OnLevelActorDeleted().RemoveAll(this);
		}
	}

	virtual UMaterialInterface* MakeParentMaterial() override { return LevelsmithAssets::MakeParentMaterial(); }
	virtual void Bake(ALevelsmithLevel& Level) override { LevelsmithBake(Level); }
	virtual void Redraw() override { GEditor->RedrawLevelEditingViewports(); }
	virtual void RefreshDetails() override { GEditor->NoteSelectionChange(); }

	virtual void SaveKit(ALevelsmithLevel& Level, const Lsm::FKit& Kit) override
	{
		LevelsmithAssets::SaveKit(Level, Kit);
	}

private:
	void OnSaveWorld(UWorld* World, FObjectPreSaveContext) { OnSaveActors(World); }

	void OnSaveActors(UWorld* World)
	{
		// An autosave must cost the artist no undo and leave no assets; a level that is recovered cooks again.
		if (GEditor->IsAutosaving())
		{
			return;
		}
		LevelsmithForEachLevel([World](ALevelsmithLevel& Level) {
			// A streamed level is saved as a world of its own. A commandlet touches only what its script has cooked.
			const bool bIsSaved = Level.GetWorld() == World || Level.GetTypedOuter<UWorld>() == World;
			if (bIsSaved && For(Level) && (Level.IsLive() || Level.GetShown()))
			{
				Level.Settle();
				LevelsmithAssets::SaveGenerated(Level);
			}
		});
	}

	void OnPlay(bool)
	{
		LevelsmithForEachLevel([](ALevelsmithLevel& Level) {
			if (Level.IsLive())
			{
				Level.Settle();
			}
		});
	}

	void OnActorMoved(AActor* Actor)
	{
		if (ALevelsmithLevel* const Level = Actor ? Cast<ALevelsmithLevel>(Actor->GetAttachParentActor()) : nullptr)
		{
			Level->NoteActorMoved(*Actor);
		}
	}

	void OnActorDeleted(AActor* Actor)
	{
		// It has left its parent by now.
		LevelsmithForEachLevel([Actor](ALevelsmithLevel& Level) { Level.NoteActorDeleted(*Actor); });
	}

	FLevelsmithLandscapeWatcher LandscapeWatcher;
};

IMPLEMENT_MODULE(FLevelsmithEditorModule, LevelsmithEditor)
