// The hand edits of a level actor.

#include "LevelsmithLevel.h"

#include "Host/LsmEdits.h"
#include "LevelsmithBatchComponent.h"
#include "LevelsmithConvert.h"
#include "LevelsmithLoader.h"
#include "LevelsmithLog.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace LevelsmithEdits
{
static Lsm::FEdit Read(const FLevelsmithEdit& Edit)
{
	return {uint64(Edit.Id), Edit.bHide, Edit.Id != Edit.HomeId, TCHAR_TO_UTF8(*Edit.Piece),
		{Edit.Offset.X, Edit.Offset.Y, Edit.Offset.Z}, Edit.Yaw};
}
}

std::vector<Lsm::FEdit> ALevelsmithLevel::ReadEdits() const
{
	std::vector<Lsm::FEdit> Plain;
	for (const FLevelsmithEdit& Edit : Edits)
	{
		Plain.push_back(LevelsmithEdits::Read(Edit));
	}
	return Plain;
}

int32 ALevelsmithLevel::IndexOfEdit(int64 Id) const
{
	if (!Shown)
	{
		return Edits.IndexOfByPredicate([Id](const FLevelsmithEdit& Edit) { return Edit.Id == Id; });
	}
	const std::optional<size_t> Index = Lsm::FindEdit(*LevelsmithLoader::Api(), ReadEdits(), *Shown, uint64(Id));
	return Index ? int32(*Index) : INDEX_NONE;
}

FLevelsmithEdit& ALevelsmithLevel::FindOrAddEdit(int64 Id)
{
	Modify();
	const int32 Index = IndexOfEdit(Id);
	FLevelsmithEdit& Edit = Index == INDEX_NONE ? Edits.AddDefaulted_GetRef() : Edits[Index];
	Edit.Id = Edit.HomeId = Id;
	if (Index == INDEX_NONE)
	{
		// It must find its spline before that can move.
		CarryEdits(ReadCurves());
	}
	return Edit;
}

void ALevelsmithLevel::SetEdit(const FLevelsmithEdit& Edit)
{
	const FLevelsmithEdit Given = Edit;
	FLevelsmithEdit& Kept = FindOrAddEdit(Given.Id);
	Kept.bHide = Given.bHide;
	Kept.Piece = Given.Piece;
	Kept.Offset = Given.Offset;
	Kept.Yaw = Given.Yaw;
}

void ALevelsmithLevel::ResetEdit(int64 Id)
{
	if (const int32 Index = IndexOfEdit(Id); Index != INDEX_NONE)
	{
		Modify();
		Edits.RemoveAt(Index);
	}
}

double ALevelsmithLevel::GetLattice() const
{
	return Settings.Layout == ELevelsmithLayout::Grid ? CookedUnit : 0;
}

void ALevelsmithLevel::CarryEdits(const std::vector<Lsm::FCurve>& Curves)
{
	const Lsm::FApi* const Api = LevelsmithLoader::Api();
	for (int32 Index = 0; Api && Index < Edits.Num(); ++Index)
	{
		FLevelsmithEdit& Edit = Edits[Index];
		Lsm::FAnchor Anchor = {Edit.AnchorCurve, Edit.AnchorStorey, {Edit.AnchorFirst.X, Edit.AnchorFirst.Y},
			{Edit.AnchorMean.X, Edit.AnchorMean.Y}};
		Edit.Id = int64(Lsm::Carry(*Api, uint64(Edit.Id), Anchor, Curves, GetLattice()));
		Edit.AnchorCurve = Anchor.Curve;
		Edit.AnchorStorey = Anchor.Storey;
		Edit.AnchorFirst = FVector2D(Anchor.First.X, Anchor.First.Y);
		Edit.AnchorMean = FVector2D(Anchor.Mean.X, Anchor.Mean.Y);
	}
}

void ALevelsmithLevel::SummariseEdits()
{
	for (FLevelsmithEdit& Edit : Edits)
	{
		const std::string Line = Lsm::DescribeEdit(*LevelsmithLoader::Api(), LevelsmithEdits::Read(Edit), *Shown);
		Edit.Summary = UTF8_TO_TCHAR(Line.c_str());
	}
}

TArray<FString> ALevelsmithLevel::GetPieceNames() const
{
	TArray<FString> Names = {FString()};
	for (size_t Index = 0; Shown && Index < Shown->Kit->Pieces.size(); ++Index)
	{
		Names.Add(UTF8_TO_TCHAR(Shown->Kit->Pieces[Index].name));
	}
	return Names;
}

#if WITH_EDITOR
void ALevelsmithLevel::NoteMovedByHand(int64 Id, const FTransform& From, const FTransform& To)
{
	const LsmInstance* const Placed = Shown ? Shown->Find(uint64(Id)) : nullptr;
	if (!Placed)
	{
		return;
	}
	// The gizmo turns a mesh about its origin, but an edit turns it about its pivot.
	const auto Batch = std::ranges::find(Shown->Batches, Placed->piece, [](const auto& It) { return It.Piece->key; });
	const FVector Pivot = LevelsmithConvert::ToVector(Batch->Piece->pivot) * From.GetScale3D();
	const auto PivotOf = [&Pivot](const FTransform& Pose) {
		return Pose.GetLocation() + Pose.GetRotation().RotateVector(Pivot);
	};
	const FVector Ahead = (To.GetRotation() * From.GetRotation().Inverse()).RotateVector(FVector(1, 0, 0));
	FLevelsmithEdit& Edit = FindOrAddEdit(Id);
	Edit.Offset = Edit.Offset + PivotOf(To) - PivotOf(From);
	Edit.Yaw = std::remainder(Edit.Yaw + std::atan2(Ahead.Y, Ahead.X) * 180 / std::numbers::pi, 360.0);
	// A cook would pull the piece from under the gizmo. Once it is let go, one takes back any tilt or scale.
	bPieceInHand = bShowAgain = true;
}

void ALevelsmithLevel::NoteDeletedByHand(int64 Id)
{
	if (Id != 0)
	{
		FindOrAddEdit(Id).bHide = true;
	}
}

void ALevelsmithLevel::NoteActorMoved(AActor& Actor)
{
	const int64 Id = PieceIdOf(Actor);
	if (!Shown || Actor.GetAttachParentActor() != this || !PieceActors.Contains(&Actor) || IsParked(Actor))
	{
		return;
	}
	const FTransform To = Actor.GetActorTransform().GetRelativeTransform(GetFrame());
	if (const LsmInstance* const Placed = Shown->Find(uint64(Id)))
	{
		// Until the next cook is shown, the edit is ahead of it, and an earlier move is already in it.
		const FTransform From =
			MovedActors.Contains(Id) ? MovedActors.FindRef(Id) : LevelsmithConvert::ToTransform(*Placed);
		if (!From.Equals(To))
		{
			NoteMovedByHand(Id, From, To);
			MovedActors.Add(Id, To);
		}
	}
}

void ALevelsmithLevel::NoteActorDeleted(AActor& Actor)
{
	// Compiling a Blueprint also deletes its actors, to replace them.
	const bool bByHand = GUndo && !Actor.GetClass()->HasAnyClassFlags(CLASS_NewerVersionExists);
	if (bByHand && PieceActors.Contains(&Actor) && !IsParked(Actor))
	{
		NoteDeletedByHand(PieceIdOf(Actor));
	}
}

/** The Details panel shows a picked piece and not its level, so the buttons act on the last pick. */
void ALevelsmithLevel::NotePicked()
{
	TArray<int64> Picked;
	TArray<ULevelsmithBatchComponent*> Batches;
	GetComponents(Batches);
	for (const ULevelsmithBatchComponent* Batch : Batches)
	{
		for (int32 Index = 0; Index < Batch->PieceIds.Num(); ++Index)
		{
			if (Batch->IsInstanceSelected(Index))
			{
				Picked.Add(Batch->PieceIds[Index]);
			}
		}
	}
	for (const AActor* Actor : PieceActors)
	{
		if (IsValid(Actor) && Actor->IsSelectedInEditor())
		{
			Picked.Add(PieceIdOf(*Actor));
		}
	}
	if (!Picked.IsEmpty())
	{
		PickedIds = MoveTemp(Picked);
	}
}

TArray<int64> ALevelsmithLevel::GetPicked()
{
	NotePicked();
	TArray<int64> Picked = Cook() ? PickedIds : TArray<int64>();
	Picked.RemoveAll([this](int64 Id) { return !Shown->Find(uint64(Id)); });
	if (Picked.IsEmpty())
	{
		LevelsmithLog::Error(this, TEXT("Pick a piece in the viewport first, then select the level again."));
	}
	return Picked;
}

void ALevelsmithLevel::SwapPicked()
{
	for (const int64 Id : GetPicked())
	{
		const std::string Next = Shown->Kit->NextVariant(Shown->Find(uint64(Id))->piece);
		if (Next.empty())
		{
			LevelsmithLog::Error(this, TEXT("The kit has no other piece of this kind and span."));
			continue;
		}
		FindOrAddEdit(Id).Piece = UTF8_TO_TCHAR(Next.c_str());
	}
}

void ALevelsmithLevel::PinPicked()
{
	for (const int64 Id : GetPicked())
	{
		FindOrAddEdit(Id);
	}
}

void ALevelsmithLevel::ResetPicked()
{
	for (const int64 Id : GetPicked())
	{
		ResetEdit(Id);
	}
}
#endif
