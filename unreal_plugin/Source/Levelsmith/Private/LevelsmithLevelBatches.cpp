// The instanced meshes of a level actor.

#include "LevelsmithLevel.h"

#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "Host/LsmCooker.h"
#include "LevelsmithBatchComponent.h"
#include "LevelsmithEditorServices.h"
#include "LevelsmithKit.h"
#include "LevelsmithMeshes.h"

namespace LevelsmithBatches
{
static bool SetMesh(ULevelsmithBatchComponent& Component, UStaticMesh* Mesh, UMaterialInterface* Material)
{
	if (Component.GetStaticMesh() == Mesh && Component.KitMaterial == Material)
	{
		return false;
	}
	// In a game, a static component refuses a new mesh while it is registered.
	const bool bWasRegistered = Component.IsRegistered();
	if (bWasRegistered)
	{
		Component.UnregisterComponent();
	}
	Component.SetStaticMesh(Mesh);
	Component.EmptyOverrideMaterials();
	Component.KitMaterial = Material;
	for (int32 Slot = 0; Material && Slot < Component.GetNumMaterials(); ++Slot)
	{
		Component.SetMaterial(Slot, Material);
	}
	if (bWasRegistered)
	{
		Component.RegisterComponent();
	}
	return true;
}

static bool SetProfile(ULevelsmithBatchComponent& Component, FName Profile)
{
	const bool bDiffers = !(Component.GetCollisionProfileName() == Profile);
	if (bDiffers)
	{
		Component.SetCollisionProfileName(Profile);
	}
	return bDiffers;
}
}

bool ALevelsmithLevel::IsInView(int32 Storey, bool bIsCeiling) const
{
#if WITH_EDITOR
	if (ILevelsmithEditorServices::For(*this))
	{
		return !(bIsCeiling && bHideCeilings) && !(bViewOneStorey && Storey != ViewedStorey);
	}
#endif
	return true;
}

ULevelsmithBatchComponent* ALevelsmithLevel::AddBatchComponent()
{
	ULevelsmithBatchComponent* const Component =
		NewObject<ULevelsmithBatchComponent>(this, NAME_None, RF_Transactional);
	Component->SetMobility(Output->Mobility);
	Component->bHasPerInstanceHitProxies = true;
	Component->SetupAttachment(Output);
	AddInstanceComponent(Component);
	// A hidden sublevel must stay hidden. The engine registers all its components when it is shown.
	if (Output->IsRegistered())
	{
		Component->RegisterComponent();
	}
	return Component;
}

/** Components are found afresh each time and emptied rather than destroyed, so no undo or paste can double them. */
bool ALevelsmithLevel::ShowBatches(bool bDragging)
{
	TMap<int64, const Lsm::FBatch*> Unplaced;
	for (const Lsm::FBatch& Batch : Shown->Batches)
	{
		if (!Kit || !Kit->ClassOf(*Batch.Piece))
		{
			Unplaced.Add(int64(Batch.Key), &Batch);
		}
	}

	bool bChanged = false;
	const auto Show = [&](ULevelsmithBatchComponent& Component, const Lsm::FBatch& Batch) {
		const LsmPiece& Piece = *Batch.Piece;
		const bool bIsGenerated = Piece.mesh_hash != 0;
		UStaticMesh* const Mesh = bIsGenerated ? LevelsmithMeshes::FindOrMake(*GetWorld(), Shown->Snapshot.Get(), Piece)
								  : Kit        ? Kit->MeshOf(Piece)
											   : nullptr;
		// With no mesh, the kit has changed since this cook, and the old one serves until the next.
		if (Mesh)
		{
			bChanged |=
				LevelsmithBatches::SetMesh(Component, Mesh, Kit && bIsGenerated ? Kit->MaterialOf(Piece) : nullptr);
		}
		if (!Component.Holds(Batch))
		{
			// Bodies and navigation cost more than all the rest, so they wait for the drag to end.
			bChanged |= bDragging && LevelsmithBatches::SetProfile(Component, TEXT("NoCollision"));
			bChanged |= Component.Fill(Batch);
		}
		bChanged |= !bDragging && LevelsmithBatches::SetProfile(Component, CollisionProfile);
		Component.SetOutOfView(!IsInView(Batch.Tile.Storey, Piece.role == LSM_ROLE_CEILING));
	};

	TArray<ULevelsmithBatchComponent*> Components, Spare;
	GetComponents(Components);
	for (ULevelsmithBatchComponent* Component : Components)
	{
		if (!IsValid(Component))
		{
			continue;
		}
		if (!bDragging)
		{
			// An undo puts back the actor's older list of the components to save.
			AddInstanceComponent(Component);
		}
		if (const Lsm::FBatch* const Batch = Unplaced.FindRef(Component->BatchKey))
		{
			Unplaced.Remove(Component->BatchKey);
			Show(*Component, *Batch);
		}
		else
		{
			Spare.Add(Component);
		}
	}
	for (const auto& Left : Unplaced)
	{
		Show(Spare.IsEmpty() ? *AddBatchComponent() : *Spare.Pop(), *Left.Value);
	}
	for (ULevelsmithBatchComponent* Component : Spare)
	{
		bChanged |= Component->Fill(Lsm::FBatch());
		bChanged |= LevelsmithBatches::SetMesh(*Component, nullptr, nullptr);
	}
	return bChanged;
}
