#include "LevelsmithLevel.h"

#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "Host/LsmHash.h"
#include "Host/LsmQueue.h"
#include "LevelsmithConvert.h"
#include "LevelsmithEditorServices.h"
#include "LevelsmithKit.h"
#include "LevelsmithLoader.h"
#include "LevelsmithLog.h"
#include "LevelsmithParams.h"
#include "Tasks/Task.h"

static_assert(uint32(ELevelsmithRole::Stairs) == LSM_ROLE_STAIRS);

ALevelsmithLevel::ALevelsmithLevel()
{
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	RootComponent->SetMobility(EComponentMobility::Static);
	Output = CreateDefaultSubobject<USceneComponent>(TEXT("Output"));
	Output->SetMobility(EComponentMobility::Static);
	Output->SetAbsolute(false, false, true);
	Output->SetupAttachment(RootComponent);
}

FTransform ALevelsmithLevel::GetFrame() const
{
	return Output->GetComponentTransform();
}

bool ALevelsmithLevel::SetParameter(const FString& Name, const FString& Value, FString& Error)
{
	Modify();
	return LevelsmithParams::Set(Settings, Name, Value, Error);
}

bool ALevelsmithLevel::SetModuleParameter(const FString& Name, const FString& Value, FString& Error)
{
	Modify();
	return LevelsmithParams::Set(Modules, Name, Value, Error);
}

Lsm::FRequest ALevelsmithLevel::MakeRequest()
{
	Lsm::FRequest Request;
	Request.Curves = ReadCurves();
	CarryEdits(Request.Curves);
	Request.Edits = ReadEdits();
	Request.Params = LevelsmithParams::Read(Settings);
	if (Kit)
	{
		Request.Kit = Kit->Read();
		Request.Assets = Kit->ListAssets();
	}
	else if (BuiltInKit == ELevelsmithBuiltInKit::Blockout)
	{
		Request.Kit.BuiltIn = "blockout";
	}
	else
	{
		Request.Kit.BuiltIn = "scifi";
		Request.Kit.ModuleParams = LevelsmithParams::Read(Modules);
	}
	return Request;
}

bool ALevelsmithLevel::BeginCook()
{
	if (IsTemplate() || !GetWorld())
	{
		return false;
	}
	if (!Queue)
	{
		const Lsm::FApi* const Api = LevelsmithLoader::Api();
		if (!Api)
		{
			Problem = LevelsmithLoader::Problem();
			Report();
			return false;
		}
		Queue = std::make_shared<Lsm::FQueue>(
			*Api, [](std::function<void()> Task) { UE::Tasks::Launch(UE_SOURCE_LOCATION, MoveTemp(Task)); });
	}
	Queue->Submit(MakeRequest());
	return true;
}

bool ALevelsmithLevel::IsCooking() const
{
	return Queue && !Queue->IsIdle();
}

bool ALevelsmithLevel::Cook()
{
	if (!BeginCook())
	{
		return false;
	}
	Queue->Finish();
	bShowAgain = true;
	Receive(false);
	return Problem.IsEmpty();
}

void ALevelsmithLevel::Advance(float DeltaSeconds)
{
#if WITH_EDITOR
	if (IsLive())
	{
		Follow(DeltaSeconds);
		return;
	}
#endif
	Receive(false);
}

void ALevelsmithLevel::Receive(bool bDragging)
{
	const std::shared_ptr<const Lsm::FResult> Before = Shown, Result = Queue ? Queue->Take() : nullptr;
	if (!Result && (!bShowAgain || bDragging || IsCooking()))
	{
		return;
	}
	if (Result)
	{
		Problem = Result->Error.Failed() ? FString(UTF8_TO_TCHAR(Result->Error.message)) : FString();
		Shown = Result->Error.Failed() ? Shown : Result;
	}
	// What a drag skips is made up for when it ends.
	bShowAgain = bDragging;
	if (Shown)
	{
		// Undo restores the inputs and the output follows, so none of it belongs in an open transaction.
		const TGuardValue<ITransaction*> Unrecorded(GUndo, nullptr);
		CookedUnit = Shown->Info.unit;
		const bool bBatchesChanged = ShowBatches(bDragging);
		// A kit that does not cook says nothing of which actors should go.
		const bool bActorsChanged = Problem.IsEmpty() && ShowActors(Before.get(), bDragging);
		if (!bDragging)
		{
			ArrangeSplines();
			SummariseEdits();
		}
		if (ILevelsmithEditorServices* const Editor = ILevelsmithEditorServices::For(*this))
		{
			if (bBatchesChanged || bActorsChanged)
			{
				MarkPackageDirty();
			}
			Editor->Redraw();
		}
	}
	if (!bDragging && !IsCooking())
	{
		Report();
	}
}

/** Logs only what was not true of the cook before. */
void ALevelsmithLevel::Report()
{
	constexpr int32 MostLines = 50;
	TArray<FString> Lines;
	if (!Problem.IsEmpty())
	{
		Lines.Add(Problem);
	}
	else
	{
		for (const FLevelsmithWarning& Warning : GetWarnings())
		{
			Lines.Add(Warning.Message);
		}
	}
	if (const int32 Extra = Lines.Num() - MostLines; Extra > 1)
	{
		Lines.SetNum(MostLines);
		Lines.Add(FString::Printf(TEXT("There are %d more warnings. Get Warnings lists them all."), Extra));
	}
	for (const FString& Line : Lines)
	{
		if (!Reported.Contains(Line))
		{
			LevelsmithLog::Warning(this, Line);
		}
	}
	Reported = MoveTemp(Lines);
}

TArray<FLevelsmithInstance> ALevelsmithLevel::GetInstances() const
{
	TArray<FLevelsmithInstance> Instances;
	for (size_t Index = 0; Shown && Index < Shown->Batches.size(); ++Index)
	{
		const Lsm::FBatch& Batch = Shown->Batches[Index];
		const FString Piece = UTF8_TO_TCHAR(Batch.Piece->name);
		for (const LsmInstance& Instance : Batch.Instances)
		{
			Instances.Add({int64(Instance.id), ELevelsmithRole(Instance.role), Piece, Batch.Tile.Storey,
				LevelsmithConvert::ToTransform(Instance) * GetFrame()});
		}
	}
	return Instances;
}

TArray<FLevelsmithWarning> ALevelsmithLevel::ToWarnings(const std::vector<LsmWarning>& Plain) const
{
	TArray<FLevelsmithWarning> Warnings;
	for (const LsmWarning& Warning : Plain)
	{
		const FVector At = Warning.has_position ? LevelsmithConvert::ToVector(Warning.position) : FVector::ZeroVector;
		Warnings.Add({UTF8_TO_TCHAR(Warning.code), UTF8_TO_TCHAR(Warning.message), GetFrame().TransformPosition(At),
			Warning.subject.kind == LSM_SUBJECT_CURVE ? Warning.subject.curve : 0});
	}
	return Warnings;
}

TArray<FLevelsmithWarning> ALevelsmithLevel::GetWarnings() const
{
	return Shown ? ToWarnings(Shown->Warnings) : TArray<FLevelsmithWarning>();
}

LsmHandle ALevelsmithLevel::GetSnapshot()
{
	return Cook() ? Shown->Snapshot.Get() : 0;
}

uint64 ALevelsmithLevel::GetCookHash() const
{
	if (!Shown)
	{
		return 0;
	}
	Lsm::FHash Hash;
	for (const Lsm::FBatch& Batch : Shown->Batches)
	{
		Hash.Add(Batch.Hash);
	}
	return Hash.Value;
}

void ALevelsmithLevel::StopCooking()
{
	Queue.reset();
	Shown.reset();
}

void ALevelsmithLevel::Destroyed()
{
	StopCooking();
	// Compiling a Blueprint replaces its actors, and the new level takes these over.
	if (!GetClass()->HasAnyClassFlags(CLASS_NewerVersionExists))
	{
		for (const auto& Claimed : ClaimPieceActors())
		{
			DestroyPieceActor(*Claimed.Value);
		}
	}
	Super::Destroyed();
}

void ALevelsmithLevel::BeginDestroy()
{
	StopCooking();
	Super::BeginDestroy();
}

#if WITH_EDITOR
bool ALevelsmithLevel::IsLive() const
{
	return ILevelsmithEditorServices::For(*this) && !IsRunningCommandlet() && !bIsEditorPreviewActor &&
		   Output->IsRegistered();
}

/** No notification is relied on: the inputs are read and compared, every frame while the artist may be at them. */
void ALevelsmithLevel::Follow(float DeltaSeconds)
{
	// A gizmo or a slider holds one transaction open for as long as it is dragged.
	const bool bDragging = GUndo != nullptr;
	bPieceInHand = bPieceInHand && bDragging;
	if (bPieceInHand)
	{
		return;
	}
	if (!bHadCurves && !bDragging && GetSplines().IsEmpty())
	{
		AddStarter(ELevelsmithCurveRole::Room);
	}
	SecondsToNextLook -= DeltaSeconds;
	const bool bIsDue = SecondsToNextLook <= 0;
	if (bIsDue)
	{
		SecondsToNextLook = 0.25f;
		NotePicked();
	}
	if (bIsDue || (Queue && (bDragging || bShowAgain || IsSelectedInEditor())))
	{
		BeginCook();
	}
	const FString View = FString::Printf(
		TEXT("%d %d %d %s"), int32(bHideCeilings), int32(bViewOneStorey), ViewedStorey, *CollisionProfile.ToString());
	bShowAgain = !(std::exchange(ShownView, View) == View) || bShowAgain;
	Receive(bDragging);
}

bool ALevelsmithLevel::Settle()
{
	const bool bCooked = Cook();
	const TGuardValue<ITransaction*> Unrecorded(GUndo, nullptr);
	for (const auto& Claimed : ClaimPieceActors())
	{
		if (IsParked(*Claimed.Value))
		{
			DestroyPieceActor(*Claimed.Value);
		}
	}
	return bCooked;
}

void ALevelsmithLevel::PostEditUndo()
{
	Super::PostEditUndo();
	NoteUndone();
}

void ALevelsmithLevel::PostEditUndo(TSharedPtr<ITransactionObjectAnnotation> Annotation)
{
	Super::PostEditUndo(Annotation);
	NoteUndone();
}

void ALevelsmithLevel::NoteUndone()
{
	ShowAgain();
	// No transaction holds the actors of pieces, so undoing a paste of the level would leave them behind.
	for (const TWeakObjectPtr<AActor>& Known : KnownActors)
	{
		if (!IsValid(this) && Known.IsValid() && PieceIdOf(*Known.Get()) != 0)
		{
			DestroyPieceActor(*Known.Get());
		}
	}
}

void ALevelsmithLevel::SaveKit()
{
	ILevelsmithEditorServices* const Editor = ILevelsmithEditorServices::For(*this);
	if (Kit)
	{
		LevelsmithLog::Error(this, TEXT("This level already uses a kit asset. Clear Kit to save a built-in one."));
	}
	else if (Editor && Cook())
	{
		Editor->SaveKit(*this, *Shown->Kit);
	}
}

void ALevelsmithLevel::Bake()
{
	if (ILevelsmithEditorServices* const Editor = ILevelsmithEditorServices::For(*this))
	{
		Editor->Bake(*this);
	}
}
#endif
