#pragma once

#include "Components/InstancedStaticMeshComponent.h"
#include "CoreMinimal.h"
#include "LevelsmithBatchComponent.generated.h"

class ALevelsmithLevel;
class UMaterialInterface;

namespace Lsm
{
struct FBatch;
}

/** The instances of one piece in one part of a level. Moving or deleting one in the viewport makes a hand edit. */
UCLASS(ClassGroup = (Levelsmith))
class LEVELSMITH_API ULevelsmithBatchComponent : public UInstancedStaticMeshComponent
{
	GENERATED_BODY()

public:
	/** The id of the instance with this index, such as the Item of a hit, or 0. */
	UFUNCTION(BlueprintPure, Category = "Levelsmith")
	int64 GetPieceId(int32 InstanceIndex) const;

	/** That of the batch that it holds, or 0 if it is spare. */
	UPROPERTY()
	int64 BatchKey = 0;

	/** One for each instance. */
	UPROPERTY()
	TArray<int64> PieceIds;

	/** What a kit asset gives a generated floor, ceiling or joint in place of its own material. */
	UPROPERTY()
	TObjectPtr<UMaterialInterface> KitMaterial;

	/** Whether it is known to hold this batch exactly. It is not after a load, an undo or a hand's touch. */
	bool Holds(const Lsm::FBatch& Batch) const;

	/** Touches only the instances that differ from the batch's. Returns whether any did. */
	bool Fill(const Lsm::FBatch& Batch);

	/** Hides it from this editor's viewports. Nothing of that is saved, or reaches a game. */
	void SetOutOfView(bool bInOutOfView);

	virtual FPrimitiveSceneProxy* CreateSceneProxy() override;

#if WITH_EDITOR
	virtual bool UpdateInstanceTransform(int32 InstanceIndex, const FTransform& NewInstanceTransform,
		bool bWorldSpace = false, bool bMarkRenderStateDirty = false, bool bTeleport = false) override;
	using UInstancedStaticMeshComponent::RemoveInstances;
	virtual bool RemoveInstances(const TArray<int32>& InstancesToRemove) override;
	virtual void PostEditUndo() override;
#endif

private:
#if WITH_EDITOR
	/** Notes that others have changed the instances, and gives the level that must put them right. */
	ALevelsmithLevel* Distrust();
#endif

	uint64 HeldHash = 0;
	bool bOutOfView = false;
};
