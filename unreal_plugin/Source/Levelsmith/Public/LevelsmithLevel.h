#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "Host/LsmApi.h"
#include "LevelsmithSettings.h"
#include "LevelsmithTypes.h"

#include <memory>
#include <vector>

#include "LevelsmithLevel.generated.h"

class ULevelsmithBatchComponent;
class ULevelsmithKit;
class ULevelsmithSplineComponent;

namespace Lsm
{
class FQueue;
struct FCurve;
struct FEdit;
struct FRequest;
struct FResult;
}

/**
 * A modular level that follows its splines.
 *
 * In the editor it cooks by itself whenever anything that it depends on differs. In a game it shows what was saved
 * until Cook or Cook Async is called.
 */
UCLASS(Blueprintable, meta = (DisplayName = "Levelsmith Level", PrioritizeCategories = "Levelsmith"))
class LEVELSMITH_API ALevelsmithLevel : public AActor
{
	GENERATED_BODY()

public:
	ALevelsmithLevel();

	/** Why the last cook failed. The level keeps its pieces until one works. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Levelsmith")
	FString Problem;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	FLevelsmithSettings Settings;

	/** Your own meshes and Blueprints. With none, a built-in kit is used. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith|Kit")
	TObjectPtr<ULevelsmithKit> Kit;

	/** Used while there is no Kit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith|Kit")
	ELevelsmithBuiltInKit BuiltInKit = ELevelsmithBuiltInKit::SciFi;

	/** Models the built-in sci-fi kit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith|Kit",
		meta = (EditCondition = "BuiltInKit == ELevelsmithBuiltInKit::SciFi"))
	FLevelsmithModuleSettings Modules;

	/** That of the instanced meshes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Levelsmith|Kit")
	FName CollisionProfile = TEXT("BlockAll");

	/** Move or delete a piece in the viewport to make one. Delete its row to reset it. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Levelsmith|Hand Edits", meta = (TitleProperty = "Summary"))
	TArray<FLevelsmithEdit> Edits;

	/** The player that the check walks the level with is an upright cylinder. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith|Playability",
		meta = (ClampMin = "5", ClampMax = "500", Units = "cm"))
	double PlayerRadius = 35;

	/** The headroom that the player needs. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith|Playability",
		meta = (ClampMin = "20", ClampMax = "2000", Units = "cm"))
	double PlayerHeight = 180;

	/** The tallest step that the player climbs. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith|Playability",
		meta = (ClampMin = "5", UIMax = "100", Units = "cm"))
	double PlayerStep = 35;

#if WITH_EDITORONLY_DATA
	/** In the editor's viewports only. */
	UPROPERTY(EditAnywhere, Category = "Levelsmith|View")
	bool bHideCeilings = false;

	UPROPERTY(EditAnywhere, Category = "Levelsmith|View", meta = (InlineEditConditionToggle))
	bool bViewOneStorey = false;

	/** Shows this storey alone, in the editor's viewports only. New splines are put on it. */
	UPROPERTY(EditAnywhere, Category = "Levelsmith|View", meta = (EditCondition = "bViewOneStorey"))
	int32 ViewedStorey = 0;
#endif

	/** Adds a spline. */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	ULevelsmithSplineComponent* AddCurve(const FLevelsmithCurve& Curve);

	/** Replaces all splines. One whose id is given again is reshaped, and takes its hand edits along. */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	void SetCurves(const TArray<FLevelsmithCurve>& Curves);

	UFUNCTION(BlueprintPure, Category = "Levelsmith")
	TArray<ULevelsmithSplineComponent*> GetSplines() const;

	/** Sets one of Settings as `lsm --set` does: "seed" to "7", "layout" to "free". Empty text gives the default. */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	bool SetParameter(const FString& Name, const FString& Value, FString& Error);

	/** As Set Parameter, for one of Modules: "pipes" to "2", "trim_colour" to "#80a0c0". */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	bool SetModuleParameter(const FString& Name, const FString& Value, FString& Error);

	/** Adds a hand edit, or replaces the one with its id. */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	void SetEdit(const FLevelsmithEdit& Edit);

	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	void ResetEdit(int64 Id);

	/** Brings the level up to date before it returns. On failure, see Problem. */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	bool Cook();

	/** Those of the last cook, in a game too only once there has been one. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Levelsmith")
	TArray<FLevelsmithInstance> GetInstances() const;

	/** Those of the last cook. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Levelsmith")
	TArray<FLevelsmithWarning> GetWarnings() const;

	/** Cooks, then finds whether the level is sealed and every room can be reached from the one with the lowest id. */
	UFUNCTION(BlueprintCallable, Category = "Levelsmith")
	FLevelsmithPlayability GetPlayability();

	/** The actor that stands for an instance whose piece has a class, or none. */
	UFUNCTION(BlueprintPure, Category = "Levelsmith")
	AActor* FindPieceActor(int64 Id) const;

	/** An empty name, then those of the kit of the last cook. */
	UFUNCTION()
	TArray<FString> GetPieceNames() const;

#if WITH_EDITOR
	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "1"))
	void AddRoom();

	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "2"))
	void AddCorridor();

	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "3"))
	void AddWall();

	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "4"))
	void AddCutout();

	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "5"))
	void AddDoor();

	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "6"))
	void AddStairs();

	/** Gives the pieces that were last picked in the viewport their next variant. */
	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "7"))
	void SwapPicked();

	/** Lists the pieces that were last picked under Edits, which keeps a prop whatever the seed. */
	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "8"))
	void PinPicked();

	/** Drops the hand edits of the pieces that were last picked. */
	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "9"))
	void ResetPicked();

	/** Lists each gap, and each room that the player cannot reach, in the Message Log. */
	UFUNCTION(CallInEditor, Category = "Levelsmith", meta = (DisplayPriority = "10"))
	void CheckPlayability();

	/** Saves every piece of the built-in kit as a static mesh, with a kit asset that lists them, and uses that. */
	UFUNCTION(CallInEditor, BlueprintCallable, Category = "Levelsmith", meta = (DisplayPriority = "11"))
	void SaveKit();

	/** Replaces this actor, splines included, with plain ones that need no plugin. It can be undone. */
	UFUNCTION(CallInEditor, BlueprintCallable, Category = "Levelsmith", meta = (DisplayPriority = "12"))
	void Bake();
#endif

	/** From the level's own frame to the world. It is never scaled: the actor's scale moves only its splines. */
	FTransform GetFrame() const;

	/** Cooks, and gives the library's snapshot, or 0. It lasts until the next cook. */
	LsmHandle GetSnapshot();

	/** Changes whenever a cook changes the pieces. 0 before the first cook, which follows soon after a load. */
	uint64 GetCookHash() const;

	/** Starts a cook in the background, unless nothing differs. Returns whether it could. */
	bool BeginCook();
	bool IsCooking() const;

	/** The module calls these for every level: once a frame, and before it shuts down. */
	void Advance(float DeltaSeconds);
	void StopCooking();

	virtual void Destroyed() override;
	virtual void BeginDestroy() override;

#if WITH_EDITOR
	/** Whether it is an actor of a map that is being edited, and not a template, a thumbnail or part of a game. */
	bool IsLive() const;

	/** Cooks, and drops what was kept only in case of an undo. Comes before a save, a bake or a game. */
	bool Settle();

	/** Compares the output with the last cook once more, soon. */
	void ShowAgain() { bShowAgain = true; }

	// These turn what the artist does to a piece into a hand edit, within the open transaction.
	void NoteMovedByHand(int64 Id, const FTransform& From, const FTransform& To);
	void NoteDeletedByHand(int64 Id);
	void NoteActorMoved(AActor& Actor);
	void NoteActorDeleted(AActor& Actor);

	/** The last cook that worked, or null. */
	const Lsm::FResult* GetShown() const { return Shown.get(); }

	int32 CountPieceActors() { return ClaimPieceActors().Num(); }

	/** Moves all attached actors to another parent. Those of pieces become plain actors, which outlive this one. */
	void HandOverAttached(USceneComponent& Parent);

	// The engine calls one or the other: the second once a Blueprint subclass has components of its own.
	virtual void PostEditUndo() override;
	virtual void PostEditUndo(TSharedPtr<ITransactionObjectAnnotation> Annotation) override;
#endif

private:
	// LevelsmithLevel.cpp
	Lsm::FRequest MakeRequest();
	void Receive(bool bDragging);
	void Report();
	TArray<FLevelsmithWarning> ToWarnings(const std::vector<LsmWarning>& Plain) const;

	// LevelsmithLevelCurves.cpp
	ULevelsmithSplineComponent* AddSpline(const FLevelsmithCurve& Curve);
	void SettleCurveIds();
	std::vector<Lsm::FCurve> ReadCurves();
	void ArrangeSplines();

	// LevelsmithLevelEdits.cpp
	std::vector<Lsm::FEdit> ReadEdits() const;
	int32 IndexOfEdit(int64 Id) const;
	FLevelsmithEdit& FindOrAddEdit(int64 Id);
	double GetLattice() const;
	void CarryEdits(const std::vector<Lsm::FCurve>& Curves);
	void SummariseEdits();

	// LevelsmithLevelBatches.cpp
	bool ShowBatches(bool bDragging);
	ULevelsmithBatchComponent* AddBatchComponent();
	bool IsInView(int32 Storey, bool bIsCeiling = false) const;

	// LevelsmithLevelActors.cpp
	bool ShowActors(const Lsm::FResult* Before, bool bDragging);
	bool OwnsPieceActor(const AActor* Actor) const;
	TMap<uint64, AActor*> ClaimPieceActors();
	void CarryPieceActors(const Lsm::FResult& Before);
	AActor* SpawnPieceActor(UClass* Class, const LsmInstance& Instance);
	void DestroyPieceActor(AActor& Actor);
	static int64 PieceIdOf(const AActor& Actor);
	static void SetPieceId(AActor& Actor, int64 Id);
	static bool IsParked(const AActor& Actor);

#if WITH_EDITOR
	void Follow(float DeltaSeconds);
	void NoteUndone();
	void AddStarter(ELevelsmithCurveRole CurveRole);
	void NotePicked();
	TArray<int64> GetPicked();
#endif

	/** The parent of all output. It ignores the actor's scale, so no piece is ever sheared or mirrored. */
	UPROPERTY()
	TObjectPtr<USceneComponent> Output;

	/** This also makes World Partition load them with the level. A duplicate's list may name the original's. */
	UPROPERTY()
	TArray<TObjectPtr<AActor>> PieceActors;

	/** The lattice of the last cook, which hand edits move by. */
	UPROPERTY()
	double CookedUnit = 200;

	/** Set once it has had a spline, so that only a new actor gets the first room. */
	UPROPERTY()
	bool bHadCurves = false;

	std::shared_ptr<Lsm::FQueue> Queue;
	/** The last cook that worked. */
	std::shared_ptr<const Lsm::FResult> Shown;
	TArray<FString> Reported;
	bool bShowAgain = false;

	/** PieceActors, as no undo can change it. */
	TArray<TWeakObjectPtr<AActor>> KnownActors;
	/** Piece actors that a drag has spawned so far, which nobody can have edited. */
	TSet<const AActor*> PassingActors;
	/** Where the artist has put piece actors since the output was last shown. */
	TMap<int64, FTransform> MovedActors;

#if WITH_EDITOR
	TArray<int64> PickedIds;
	float SecondsToNextLook = 0;
	FString ShownView;
	bool bPieceInHand = false;
#endif
};
