#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintAsyncActionBase.h"
#include "LevelsmithCookAction.generated.h"

class ALevelsmithLevel;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FLevelsmithCookEnded, const FString&, Problem);

UCLASS()
class LEVELSMITH_API ULevelsmithCookAction : public UBlueprintAsyncActionBase
{
	GENERATED_BODY()

public:
	/** Cooks a level on another thread. It keeps its old pieces until the new ones are ready. */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith", meta = (BlueprintInternalUseOnly = "true"))
	static ULevelsmithCookAction* CookAsync(ALevelsmithLevel* Level);

	UPROPERTY(BlueprintAssignable)
	FLevelsmithCookEnded OnCooked;

	UPROPERTY(BlueprintAssignable)
	FLevelsmithCookEnded OnFailed;

	virtual void Activate() override;

private:
	/** Returns whether the cook is still running. */
	bool Poll();

	TWeakObjectPtr<ALevelsmithLevel> Target;
};
