#pragma once

#include "Templates/SubclassOf.h"
#include "WorldPartition/WorldPartitionActorDescInstance.h"

// @page Runtime/Engine/FWorldPartitionHelpers/ForEachActorDescInstance
class UWorldPartition : public UObject {
    STANDIN_CLASS(UWorldPartition, UObject)
    TArray<FWorldPartitionActorDescInstance> StandInActors;
};

// @page Runtime/Engine/FWorldPartitionHelpers/ForEachActorDescInstance
class FWorldPartitionHelpers {
public:
    static void ForEachActorDescInstance(UWorldPartition* WorldPartition, TSubclassOf<AActor> ActorClass,
                                         TFunction<bool(const FWorldPartitionActorDescInstance*)> Func) {
        for (const FWorldPartitionActorDescInstance& StandInDesc : WorldPartition->StandInActors)
            if (StandInDesc.StandInActor->IsA(ActorClass.Get()) && !Func(&StandInDesc))
                return;
    }
};
