// The actors of a level actor's pieces. Each is attached to it, and has a tag with its id.

#include "LevelsmithLevel.h"

#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "Host/LsmEdits.h"
#include "Host/LsmHash.h"
#include "LevelsmithConvert.h"
#include "LevelsmithEditorServices.h"
#include "LevelsmithKit.h"
#include "LevelsmithLoader.h"

#include <cstdlib>
#include <cstring>

namespace LevelsmithActors
{
static constexpr char TagPrefix[] = "Levelsmith:";

/** Marks an actor whose place is gone. It may hold the artist's work, so it waits, hidden, in case of an undo. */
static constexpr const TCHAR* ParkedTag = TEXT("LevelsmithParked");

static FName TagOf(int64 Id)
{
	return *(UTF8_TO_TCHAR(TagPrefix) + FString::Printf(TEXT("%016llx"), uint64(Id)));
}

/** A place has at most one actor of each class, and all but one of those are parked. */
static uint64 KeyOf(int64 Id, const UClass* Class)
{
	return Lsm::FHash().Add(Id).Add(Class).Value;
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
			return int64(std::strtoull(Text.c_str() + std::strlen(LevelsmithActors::TagPrefix), nullptr, 16));
		}
	}
	return 0;
}

bool ALevelsmithLevel::IsParked(const AActor& Actor)
{
	return Actor.Tags.Contains(FName(LevelsmithActors::ParkedTag));
}

/** An id of 0 makes it a plain actor. */
void ALevelsmithLevel::SetPieceId(AActor& Actor, int64 Id)
{
	Actor.Modify();
	Actor.Tags.Remove(LevelsmithActors::TagOf(PieceIdOf(Actor)));
	if (Id != 0)
	{
		Actor.Tags.Add(LevelsmithActors::TagOf(Id));
	}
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
		if (OwnsPieceActor(Actor) && Actor->Tags.Contains(Tag) && !IsParked(*Actor))
		{
			return Actor;
		}
	}
	return nullptr;
}

TMap<uint64, AActor*> ALevelsmithLevel::ClaimPieceActors()
{
	// The list comes first, so that of an actor and its duplicate, the duplicate becomes the artist's own.
	TArray<AActor*> Candidates, Attached;
	for (AActor* Actor : PieceActors)
	{
		Candidates.Add(Actor);
	}
	GetAttachedActors(Attached);
	Candidates.Append(Attached);

	TMap<uint64, AActor*> Claimed;
	PieceActors.Reset();
	KnownActors.Reset();
	for (AActor* Actor : Candidates)
	{
		if (const int64 Id = OwnsPieceActor(Actor) ? PieceIdOf(*Actor) : 0)
		{
			const uint64 Key = LevelsmithActors::KeyOf(Id, Actor->GetClass());
			if (!Claimed.Contains(Key))
			{
				PieceActors.Add(Claimed.Add(Key, Actor));
				KnownActors.Add(Actor);
			}
			else if (Claimed.FindRef(Key) != Actor)
			{
				SetPieceId(*Actor, 0);
			}
		}
	}
	return Claimed;
}

void ALevelsmithLevel::CarryPieceActors(const Lsm::FResult& Before)
{
	ClaimPieceActors();
	std::vector<uint64_t> Ids;
	for (const AActor* Actor : PieceActors)
	{
		Ids.push_back(uint64(PieceIdOf(*Actor)));
	}
	const std::vector<uint64_t> Carried = Lsm::CarryAll(*LevelsmithLoader::Api(), Ids, Before, *Shown, GetLattice());
	for (size_t Index = 0; Index < Ids.size(); ++Index)
	{
		if (Carried[Index] != Ids[Index])
		{
			SetPieceId(*PieceActors[int32(Index)], int64(Carried[Index]));
		}
	}
}

AActor* ALevelsmithLevel::SpawnPieceActor(UClass* Class, const LsmInstance& Instance)
{
	FActorSpawnParameters Parameters;
	Parameters.OverrideLevel = GetLevel();
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	// Later cooks set the whole transform, so a scale on the class's root would last only until the next.
	Parameters.TransformScaleMethod = ESpawnActorScaleMethod::OverrideRootScale;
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
		SetPieceId(*Actor, int64(Instance.id));
		Actor->AttachToComponent(Output, FAttachmentTransformRules::KeepWorldTransform);
		PieceActors.Add(Actor);
		KnownActors.Add(Actor);
		PassingActors.Add(Actor);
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
	const FName ParkedTag = LevelsmithActors::ParkedTag;
	if (Before && Before != Shown.get())
	{
		CarryPieceActors(*Before);
	}
	TMap<uint64, AActor*> Unplaced = ClaimPieceActors();
	MovedActors.Reset();
	bool bChanged = false;
	for (const Lsm::FBatch& Batch : Shown->Batches)
	{
		UClass* const Class = Kit ? Kit->ClassOf(*Batch.Piece) : nullptr;
		for (size_t Index = 0; Class && Index < Batch.Instances.size(); ++Index)
		{
			const LsmInstance& Instance = Batch.Instances[Index];
			const FTransform Placement = LevelsmithConvert::ToTransform(Instance);
			const uint64 Key = LevelsmithActors::KeyOf(int64(Instance.id), Class);
			AActor* Actor = Unplaced.FindRef(Key);
			Unplaced.Remove(Key);
			// A game may have moved it since, which a cook that does not concern it must leave be.
			const LsmInstance* const Earlier = Before && !bInEditor ? Before->Find(Instance.id) : nullptr;
			const bool bKeepsPlace = Earlier && LevelsmithConvert::ToTransform(*Earlier).Equals(Placement);
			if (!Actor)
			{
				Actor = SpawnPieceActor(Class, Instance);
				bChanged = bChanged || Actor;
			}
			else if (!bKeepsPlace && !Actor->GetActorTransform().Equals(Placement * GetFrame(), 0.001))
			{
				Actor->Modify();
				Actor->SetActorTransform(Placement * GetFrame());
			}
			if (Actor)
			{
				Actor->Tags.Remove(ParkedTag);
				LevelsmithActors::SetOutOfView(*Actor, !IsInView(Batch.Tile.Storey, Instance.role == LSM_ROLE_CEILING));
			}
		}
	}
	for (const auto& Left : Unplaced)
	{
		bChanged = bChanged || !IsParked(*Left.Value);
		if (!bInEditor || PassingActors.Contains(Left.Value))
		{
			DestroyPieceActor(*Left.Value);
			continue;
		}
		// Where each actor has a file, the save that destroys it must list that file.
		Left.Value->Modify();
		Left.Value->Tags.AddUnique(ParkedTag);
		LevelsmithActors::SetOutOfView(*Left.Value, true);
	}
	if (!bDragging)
	{
		PassingActors.Reset();
	}
	return bChanged;
}

#if WITH_EDITOR
void ALevelsmithLevel::HandOverAttached(USceneComponent& Parent)
{
	Modify();
	for (const auto& Claimed : ClaimPieceActors())
	{
		SetPieceId(*Claimed.Value, 0);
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
