#include "CoreMinimal.h"
#include "Editor.h"
#include "Engine/World.h"
#include "Landscape.h"
#include "LevelsmithLandscapeTool.h"
#include "Misc/AutomationTest.h"
#include "Misc/EngineVersionComparison.h"
#include "Tests/AutomationEditorCommon.h"

#if WITH_AUTOMATION_TESTS

namespace LevelsmithLandscapeTests
{
constexpr int32 Quads = 63, Side = 2 * Quads + 1;

/** A tool in a new map, with the first component of a flat landscape of four selected. */
static ALevelsmithLandscapeTool& MakeTool()
{
	UWorld* const World = FAutomationEditorCommonUtils::CreateNewMap();
	ALandscape* const Landscape = World->SpawnActor<ALandscape>();
	Landscape->SetActorTransform(FTransform(FQuat(0, 0, 0, 1), FVector::ZeroVector, FVector(100, 100, 100)));
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	Landscape->bCanHaveLayersContent = true;
#endif
	TMap<FGuid, TArray<uint16>> Heights;
	Heights.FindOrAdd(FGuid()).Init(32768, Side * Side);
	TMap<FGuid, TArray<FLandscapeImportLayerInfo>> Paint;
	Paint.FindOrAdd(FGuid());
	Landscape->Import(FGuid::NewGuid(), 0, 0, Side - 1, Side - 1, 1, Quads, Heights, TEXT(""), Paint,
		ELandscapeImportAlphamapType::Additive, TArrayView<const FLandscapeLayer>());

	ALevelsmithLandscapeTool* const Tool = World->SpawnActor<ALevelsmithLandscapeTool>();
	Tool->Selection.Components.Add(FIntPoint(0, 0));
	Tool->Feather = 0;
	return *Tool;
}

/** The height that the landscape shows at (X, 10), in centimetres. */
static int32 HeightAt(ALevelsmithLandscapeTool& Tool, int32 X)
{
	FLevelsmithHeightfield Field;
	return Tool.ExportArrays(Field) ? int32(Field.Metres[10 * Field.Size.X + X] * 100) : INDEX_NONE;
}
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLevelsmithLandscapeUpdateTest, "Levelsmith.Landscape.UpdateReplacesAndUndoes",
	EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLevelsmithLandscapeUpdateTest::RunTest(const FString& Parameters)
{
	ALevelsmithLandscapeTool& Tool = LevelsmithLandscapeTests::MakeTool();
	// The first export saves its choice of layers, which must not be what is undone below.
	TestEqual(TEXT("Flat at first"), LevelsmithLandscapeTests::HeightAt(Tool, 10), 0);
	Tool.Operators.AddDefaulted_GetRef().Height = 100;
	Tool.Update();
	TestTrue(TEXT("It reads back as written"), Tool.Problem.IsEmpty() && Tool.Warnings.IsEmpty());
	TestEqual(TEXT("Raised"), LevelsmithLandscapeTests::HeightAt(Tool, 10), 100);
	TestEqual(
		TEXT("The shared border stays"), LevelsmithLandscapeTests::HeightAt(Tool, LevelsmithLandscapeTests::Quads), 0);
	Tool.Operators[0].Height = 300;
	Tool.Update();
	TestEqual(TEXT("Replaced"), LevelsmithLandscapeTests::HeightAt(Tool, 10), 300);
	GEditor->UndoTransaction();
	TestEqual(TEXT("Undone"), LevelsmithLandscapeTests::HeightAt(Tool, 10), 100);
	Tool.TakeBack();
	TestEqual(TEXT("Taken back"), LevelsmithLandscapeTests::HeightAt(Tool, 10), 0);
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLevelsmithLandscapeImportTest, "Levelsmith.Landscape.ArraysComeBack",
	EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLevelsmithLandscapeImportTest::RunTest(const FString& Parameters)
{
	ALevelsmithLandscapeTool& Tool = LevelsmithLandscapeTests::MakeTool();
	FLevelsmithHeightfield Field;
	if (!TestTrue(TEXT("Exported"), Tool.ExportArrays(Field)))
	{
		return false;
	}
	Field.Metres[10 * Field.Size.X + 10] += 2;
	TestTrue(TEXT("Imported twice"), Tool.ImportArrays(Field) && Tool.ImportArrays(Field));
	TestEqual(TEXT("Raised once"), LevelsmithLandscapeTests::HeightAt(Tool, 10), 200);
	TestEqual(TEXT("Its neighbour stays"), LevelsmithLandscapeTests::HeightAt(Tool, 11), 0);
	return true;
}

#endif
