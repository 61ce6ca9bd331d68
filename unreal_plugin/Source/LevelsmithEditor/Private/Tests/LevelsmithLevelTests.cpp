// What only an engine can show. Run them from Tools > Test Automation, or see docs/unreal-first-run.md.

#include "Misc/AutomationTest.h"

#if WITH_AUTOMATION_TESTS

#include "Components/InstancedStaticMeshComponent.h"
#include "Editor.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "LevelsmithLevel.h"
#include "LevelsmithLoader.h"
#include "LevelsmithSplineComponent.h"
#include "ScopedTransaction.h"
#include "Tests/AutomationEditorCommon.h"

#define LEVELSMITH_LEVEL_TEST(Name)                                                                                    \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLevelsmith##Name##Test, "Levelsmith.Level." #Name,                               \
		EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)                                     \
	bool FLevelsmith##Name##Test::RunTest(const FString& Parameters)

namespace LevelsmithLevelTests
{
/** A cooked room of 12 by 8 m, in a new map. */
static ALevelsmithLevel* MakeRoom(ELevelsmithLayout Layout = ELevelsmithLayout::Grid)
{
	ALevelsmithLevel* const Level = FAutomationEditorCommonUtils::CreateNewMap()->SpawnActor<ALevelsmithLevel>();
	Level->Settings.Layout = Layout;
	Level->AddRoom();
	Level->Cook();
	return Level;
}

static int32 CountInstances(UWorld* World)
{
	int32 Count = 0;
	for (TActorIterator<AActor> Actor(World); Actor; ++Actor)
	{
		TArray<UInstancedStaticMeshComponent*> Components;
		Actor->GetComponents(Components);
		for (const UInstancedStaticMeshComponent* Component : Components)
		{
			Count += Component->GetStaticMesh() ? Component->GetInstanceCount() : 0;
		}
	}
	return Count;
}
}

LEVELSMITH_LEVEL_TEST(LibraryLoads)
{
	const bool bLoaded = LevelsmithLoader::Api() != nullptr;
	return TestTrue(*LevelsmithLoader::Problem(), bLoaded);
}

LEVELSMITH_LEVEL_TEST(CookingAgainDoublesNothing)
{
	ALevelsmithLevel* const Level = LevelsmithLevelTests::MakeRoom();
	const int32 Count = Level->GetInstances().Num();
	Level->Cook();
	return TestTrue(TEXT("It has pieces"), Count > 0) &&
		   TestEqual(TEXT("Instances"), LevelsmithLevelTests::CountInstances(Level->GetWorld()), Count);
}

LEVELSMITH_LEVEL_TEST(UndoRestoresTheLevel)
{
	ALevelsmithLevel* const Level = LevelsmithLevelTests::MakeRoom();
	const uint64 Before = Level->GetCookHash();
	{
		const FScopedTransaction Transaction(NSLOCTEXT("Levelsmith", "TestDrag", "Drag"));
		ULevelsmithSplineComponent* const Spline = Level->GetSplines()[0];
		Spline->Modify();
		Spline->SetLocationAtSplinePoint(2, FVector(2000, 1600, 0), ESplineCoordinateSpace::World);
	}
	TestTrue(TEXT("A drag changes it"), Level->Cook() && Level->GetCookHash() != Before);
	GEditor->UndoTransaction();
	return TestTrue(TEXT("Undo restores it"), Level->Cook() && Level->GetCookHash() == Before) &&
		   TestEqual(
			   TEXT("Instances"), LevelsmithLevelTests::CountInstances(Level->GetWorld()), Level->GetInstances().Num());
}

LEVELSMITH_LEVEL_TEST(RoomIsSolidInBothLayouts)
{
	for (const ELevelsmithLayout Layout : {ELevelsmithLayout::Grid, ELevelsmithLayout::Free})
	{
		UWorld* const World = LevelsmithLevelTests::MakeRoom(Layout)->GetWorld();
		const FVector Inside(530, 370, 150);
		for (const FVector& Way : {FVector(1, 0, 0), FVector(0, 1, 0), FVector(0, 0, 1), FVector(0, 0, -1)})
		{
			TestTrue(TEXT("A ray from inside is stopped"),
				World->LineTraceTestByChannel(Inside, Inside + Way * 2000.0, ECC_Pawn));
		}
	}
	return true;
}

LEVELSMITH_LEVEL_TEST(BakeKeepsEveryPieceAndCanBeUndone)
{
	ALevelsmithLevel* const Level = LevelsmithLevelTests::MakeRoom();
	UWorld* const World = Level->GetWorld();
	const int32 Count = Level->GetInstances().Num();
	Level->Bake();
	TestFalse(TEXT("The level actor is gone"), IsValid(Level));
	TestEqual(TEXT("Baked instances"), LevelsmithLevelTests::CountInstances(World), Count);
	GEditor->UndoTransaction();
	return TestTrue(TEXT("It is back"), IsValid(Level) && Level->Cook()) &&
		   TestEqual(TEXT("Instances after undo"), LevelsmithLevelTests::CountInstances(World), Count);
}

#undef LEVELSMITH_LEVEL_TEST

#endif
