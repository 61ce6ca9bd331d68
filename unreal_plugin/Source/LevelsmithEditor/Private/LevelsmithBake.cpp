#include "LevelsmithBake.h"

#include "Editor.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "Host/LsmCooker.h"
#include "LevelsmithAssets.h"
#include "LevelsmithBatchComponent.h"
#include "LevelsmithLevel.h"
#include "LevelsmithLog.h"
#include "ScopedTransaction.h"

namespace LevelsmithBaking
{
template <class T>
static T* AddComponent(AActor& Actor, FName Name)
{
	T* const Component = NewObject<T>(&Actor, MakeUniqueObjectName(&Actor, T::StaticClass(), Name), RF_Transactional);
	Component->SetMobility(EComponentMobility::Static);
	Actor.AddInstanceComponent(Component);
	return Component;
}

static void CopyBatch(const ULevelsmithBatchComponent& Batch, AActor& Baked)
{
	UStaticMesh* const Mesh = Batch.GetStaticMesh();
	UInstancedStaticMeshComponent* const Copy = AddComponent<UInstancedStaticMeshComponent>(Baked, Mesh->GetFName());
	Copy->SetupAttachment(Baked.GetRootComponent());
	Copy->SetStaticMesh(Mesh);
	Copy->OverrideMaterials = Batch.OverrideMaterials;
	Copy->SetCollisionProfileName(Batch.GetCollisionProfileName());
	Copy->bHasPerInstanceHitProxies = true;
	TArray<FTransform> Transforms;
	for (int32 Index = 0; Index < Batch.GetInstanceCount(); ++Index)
	{
		Batch.GetInstanceTransform(Index, Transforms.AddDefaulted_GetRef());
	}
	Copy->AddInstances(Transforms, false);
	Copy->RegisterComponent();
}
}

void LevelsmithBake(ALevelsmithLevel& Level)
{
	if (!Level.Settle() || !LevelsmithAssets::SaveGenerated(Level))
	{
		LevelsmithLog::Error(&Level, FString(TEXT("Nothing was baked. ")) + Level.Problem);
		return;
	}
	TArray<ULevelsmithBatchComponent*> Batches;
	Level.GetComponents(Batches);
	Batches.RemoveAll([](const ULevelsmithBatchComponent* Batch) { return !Batch->GetStaticMesh(); });
	int32 Missing = int32(Level.GetShown()->Info.instance_count) - Level.CountPieceActors();
	for (const ULevelsmithBatchComponent* Batch : Batches)
	{
		Missing -= Batch->GetInstanceCount();
	}
	if (Missing != 0)
	{
		LevelsmithLog::Error(&Level,
			FString::Printf(TEXT("Nothing was baked: %d pieces are not shown. Check the kit's classes."), Missing));
		return;
	}

	const FScopedTransaction Transaction(NSLOCTEXT("Levelsmith", "Bake", "Bake Level"));
	FActorSpawnParameters Parameters;
	Parameters.OverrideLevel = Level.GetLevel();
	AActor* const Baked = Level.GetWorld()->SpawnActor<AActor>(AActor::StaticClass(), FTransform::Identity, Parameters);
	USceneComponent* const Root = LevelsmithBaking::AddComponent<USceneComponent>(*Baked, TEXT("Root"));
	Baked->SetRootComponent(Root);
	Root->SetWorldTransform(Level.GetFrame());
	Root->RegisterComponent();
	Baked->SetActorLabel(Level.GetActorLabel() + TEXT("_Baked"));
	Baked->SetFolderPath(Level.GetFolderPath());
	for (const ULevelsmithBatchComponent* Batch : Batches)
	{
		LevelsmithBaking::CopyBatch(*Batch, *Baked);
	}
	Level.HandOverAttached(*Root);

	GEditor->SelectNone(false, true);
	Level.GetWorld()->EditorDestroyActor(&Level, true);
	GEditor->SelectActor(Baked, true, true);
}
