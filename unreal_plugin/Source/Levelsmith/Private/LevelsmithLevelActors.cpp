// The actors of a level actor's pieces. Each is attached to it, and has a tag with its id.

#include "LevelsmithLevel.h"

#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "Host/LsmCooker.h"
#include "LevelsmithConvert.h"
#include "LevelsmithEditorServices.h"
#include "LevelsmithKit.h"

#include <cstdlib>
#include <cstring>

namespace LevelsmithActors
{
static constexpr char TagPrefix[] = "Levelsmith:";

static FName TagOf(int64 Id)
{
	return UTF8_TO_TCHAR((TagPrefix + std::to_string(uint64(Id))).c_str());
}

static void Untag(AActor& Actor, int64 Id)
{
	Actor.Modify();
	Actor.Tags.Remove(TagOf(Id));
}

static void SetOutOfView(AActor& Actor, bool bOutOfView)
{
#if WITH_EDITOR
	if (Actor.IsTemporarilyHiddenInEditor() != bOutOfView)
	{
		Actor.SetIsTemporarilyHiddenInEditor(bOutOfView);
	}
#endif
}
}

int64 ALevelsmithLevel::PieceIdOf(const AActor& Actor)
{
	for (const FName& Tag : Actor.Tags)
	{
		const std::string Text = TCHAR_TO_UTF8(*Tag.ToString());
		if (Text.starts_with(LevelsmithActors::TagPrefix))
		{
			return int64(std::strtoull(Text.c_str() + std::strlen(LevelsmithActors::TagPrefix), nullptr, 10));
		}
	}
	return 0;
}

/** In a game, physics takes an actor off its parent. In the editor, whoever does that takes it for their own. */
bool ALevelsmithLevel::OwnsPieceActor(const AActor* Actor) const
{
	const AActor* const Parent = IsValid(Actor) ? Actor->GetAttachParentActor() : nullptr;
	return Parent == this || (IsValid(Actor) && !Parent && Actor->GetWorld()->IsGameWorld());
}

AActor* ALevelsmithLevel::FindPieceActor(int64 Id) const
{
	const FName Tag = LevelsmithActors::TagOf(Id);
	for (AActor* Actor : PieceActors)
	{
		if (OwnsPieceActor(Actor) && Actor->Tags.Contains(Tag))
		{
			return Actor;
		}
	}
	return nullptr;
}

TMap<int64, AActor*> ALevelsmithLevel::ClaimPieceActors()
{
	// The list comes first, so that of an actor and its duplicate, the duplicate becomes the artist's own.
	TArray<AActor*> Candidates, Attached;
	for (AActor* Actor : PieceActors)
	{
		Candidates.Add(Actor);
	}
	GetAttachedActors(Attached);
	Candidates.Append(Attached);

	TMap<int64, AActor*> Claimed;
	PieceActors.Reset();
	for (AActor* Actor : Candidates)
	{
		const int64 Id = OwnsPieceActor(Actor) ? PieceIdOf(*Actor) : 0;
		if (Id != 0 && !Claimed.Contains(Id))
		{
			PieceActors.Add(Claimed.Add(Id, Actor));
		}
		else if (Id != 0 && Claimed.FindRef(Id) != Actor)
		{
			LevelsmithActors::Untag(*Actor, Id);
		}
	}
	return Claimed;
}

AActor* ALevelsmithLevel::SpawnPieceActor(UClass* Class, const LsmInstance& Instance)
{
	FActorSpawnParameters Parameters;
	Parameters.OverrideLevel = GetLevel();
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	AActor* const Actor =
		GetWorld()->SpawnActor<AActor>(Class, LevelsmithConvert::ToTransform(Instance) * GetFrame(), Parameters);
	if (Actor && !Actor->GetRootComponent())
	{
		// It could be neither placed nor found again.
		Actor->Destroy();
		return nullptr;
	}
	if (Actor)
	{
		Actor->Tags.Add(LevelsmithActors::TagOf(int64(Instance.id)));
		Actor->AttachToComponent(Output, FAttachmentTransformRules::KeepWorldTransform);
		PieceActors.Add(Actor);
	}
	return Actor;
}

void ALevelsmithLevel::DestroyPieceActor(AActor& Actor)
{
	// Off the list, its end is not taken for a hand edit.
	PieceActors.Remove(&Actor);
	Actor.Destroy();
}

bool ALevelsmithLevel::ShowActors(const Lsm::FResult* Before, bool bDragging)
{
	const bool bInEditor = ILevelsmithEditorServices::For(*this) != nullptr;
	TMap<int64, AActor*> Unplaced = ClaimPieceActors();
	MovedActors.Reset();
	bool bChanged = false;
	for (const Lsm::FBatch& Batch : Shown->Batches)
	{
		UClass* const Class = Kit ? Kit->ClassOf(*Batch.Piece) : nullptr;
		for (size_t Index = 0; Class && Index < Batch.Instances.size(); ++Index)
		{
			const LsmInstance& Instance = Batch.Instances[Index];
			const FTransform Placement = LevelsmithConvert::ToTransform(Instance);
			AActor* Actor = Unplaced.FindRef(int64(Instance.id));
			Unplaced.Remove(int64(Instance.id));
			// A game may have moved it since, which a cook that does not concern it must leave be.
			const LsmInstance* const Earlier = Before && !bInEditor ? Before->Find(Instance.id) : nullptr;
			const bool bKeepsPlace = Earlier && LevelsmithConvert::ToTransform(*Earlier).Equals(Placement);
			if (!Actor || Actor->GetClass() != Class)
			{
				if (Actor)
				{
					DestroyPieceActor(*Actor);
				}
				Actor = SpawnPieceActor(Class, Instance);
				PassingActorIds.Add(int64(Instance.id));
				bChanged = bChanged || Actor;
			}
			else if (!bKeepsPlace && !Actor->GetActorTransform().Equals(Placement * GetFrame(), 0.001))
			{
				Actor->Modify();
				Actor->SetActorTransform(Placement * GetFrame());
			}
			if (Actor)
			{
				LevelsmithActors::SetOutOfView(*Actor, !IsInView(Batch.Storey, Instance.role == LSM_ROLE_CEILING));
			}
		}
	}
	for (const auto& Left : Unplaced)
	{
		// An actor whose place is gone may hold the artist's work. Until the next save, an undo can bring it back.
		if (bInEditor && !PassingActorIds.Contains(Left.Key) && !Shown->Find(uint64(Left.Key)))
		{
			LevelsmithActors::SetOutOfView(*Left.Value, true);
			// Where each actor has a file, the save that destroys it must list that file.
			Left.Value->MarkPackageDirty();
			continue;
		}
		DestroyPieceActor(*Left.Value);
		bChanged = true;
	}
	if (!bDragging)
	{
		PassingActorIds.Reset();
	}
	return bChanged;
}

#if WITH_EDITOR
void ALevelsmithLevel::HandOverAttached(USceneComponent& Parent)
{
	Modify();
	for (const auto& Claimed : ClaimPieceActors())
	{
		LevelsmithActors::Untag(*Claimed.Value, Claimed.Key);
		LevelsmithActors::SetOutOfView(*Claimed.Value, false);
	}
	PieceActors.Reset();
	TArray<AActor*> Attached;
	GetAttachedActors(Attached);
	for (AActor* Actor : Attached)
	{
		Actor->Modify();
		Actor->GetRootComponent()->Modify();
		Actor->AttachToComponent(&Parent, FAttachmentTransformRules::KeepWorldTransform);
	}
}
#endif
