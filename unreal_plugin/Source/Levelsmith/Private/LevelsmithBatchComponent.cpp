#include "LevelsmithBatchComponent.h"

#include "Host/LsmCooker.h"
#include "Host/LsmSlots.h"
#include "LevelsmithConvert.h"
#include "LevelsmithLevel.h"

int64 ULevelsmithBatchComponent::GetPieceId(int32 InstanceIndex) const
{
	return PieceIds.IsValidIndex(InstanceIndex) ? PieceIds[InstanceIndex] : 0;
}

bool ULevelsmithBatchComponent::Holds(const Lsm::FBatch& Batch) const
{
	return HeldHash == Batch.Hash && GetInstanceCount() == int32(Batch.Instances.size());
}

bool ULevelsmithBatchComponent::Fill(const Lsm::FBatch& Batch)
{
	const std::vector<uint64_t> Held(PieceIds.GetData(), PieceIds.GetData() + PieceIds.Num());
	const int32 OldCount = GetInstanceCount();
	bool bChanged = BatchKey != int64(Batch.Key);
	TArray<int64> NewIds;
	TArray<FTransform> Appended;
	for (const LsmInstance* Instance : Lsm::AssignSlots(Held, Batch.Instances))
	{
		const int32 Slot = NewIds.Add(int64(Instance->id));
		const FTransform Wanted = LevelsmithConvert::ToTransform(*Instance);
		FTransform Present;
		if (Slot >= OldCount)
		{
			Appended.Add(Wanted);
		}
		else if (!GetInstanceTransform(Slot, Present) || !Present.Equals(Wanted))
		{
			Super::UpdateInstanceTransform(Slot, Wanted, false, false, true);
			bChanged = true;
		}
	}
	TArray<int32> Tail;
	for (int32 Slot = OldCount - 1; Slot >= NewIds.Num(); --Slot)
	{
		Tail.Add(Slot);
	}
	if (!Tail.IsEmpty())
	{
		Super::RemoveInstances(Tail);
	}
	if (!Appended.IsEmpty())
	{
		AddInstances(Appended, false);
	}

	bChanged = bChanged || OldCount != NewIds.Num() || !(NewIds == PieceIds);
	PieceIds = MoveTemp(NewIds);
	BatchKey = int64(Batch.Key);
	HeldHash = Batch.Hash;
	if (bChanged)
	{
		MarkRenderStateDirty();
	}
	return bChanged;
}

void ULevelsmithBatchComponent::SetOutOfView(bool bInOutOfView)
{
	if (bOutOfView != bInOutOfView)
	{
		bOutOfView = bInOutOfView;
		MarkRenderStateDirty();
	}
}

FPrimitiveSceneProxy* ULevelsmithBatchComponent::CreateSceneProxy()
{
	return bOutOfView ? nullptr : Super::CreateSceneProxy();
}

#if WITH_EDITOR
bool ULevelsmithBatchComponent::UpdateInstanceTransform(int32 InstanceIndex, const FTransform& NewInstanceTransform,
	bool bWorldSpace, bool bMarkRenderStateDirty, bool bTeleport)
{
	FTransform From, To;
	GetInstanceTransform(InstanceIndex, From);
	const bool bUpdated = Super::UpdateInstanceTransform(
		InstanceIndex, NewInstanceTransform, bWorldSpace, bMarkRenderStateDirty, bTeleport);
	if (bUpdated && GUndo && GetInstanceTransform(InstanceIndex, To) && !From.Equals(To))
	{
		if (ALevelsmithLevel* const Level = Distrust())
		{
			Level->NoteMovedByHand(GetPieceId(InstanceIndex), From, To);
		}
	}
	return bUpdated;
}

bool ULevelsmithBatchComponent::RemoveInstances(const TArray<int32>& InstancesToRemove)
{
	ALevelsmithLevel* const Level = GUndo ? Distrust() : nullptr;
	if (!Level)
	{
		return Super::RemoveInstances(InstancesToRemove);
	}
	// The cook takes them out. Removing them here would part the instances from their ids.
	for (const int32 InstanceIndex : InstancesToRemove)
	{
		Level->NoteDeletedByHand(GetPieceId(InstanceIndex));
	}
	return true;
}

void ULevelsmithBatchComponent::PostEditUndo()
{
	Super::PostEditUndo();
	Distrust();
}

ALevelsmithLevel* ULevelsmithBatchComponent::Distrust()
{
	HeldHash = 0;
	ALevelsmithLevel* const Level = Cast<ALevelsmithLevel>(GetOwner());
	if (Level)
	{
		Level->ShowAgain();
	}
	return Level;
}
#endif
