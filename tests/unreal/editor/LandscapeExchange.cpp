// The numbered reports are listed in tests/unreal/ENGINE.md.

#include "editor/Landscape.h"

#include <fstream>

static FLevelsmithHeightfield ExportedArrays(FLandscapeSession& Map, const TArray<FIntPoint>& Keys) {
    FLevelsmithHeightfield Field;
    Map.Select(Keys);
    EXPECT(Map.Tool->SaveSelection() && Map.Tool->ExportArrays(Field));
    return Field;
}

static int32 IndexIn(const FLevelsmithHeightfield& Field, int32 X, int32 Y) {
    return (Y - Field.Corner.Y) * Field.Size.X + X - Field.Corner.X;
}

TEST(landscape_report_11_and_15_an_export_is_the_selection_in_metres) {
    FLandscapeSession Map;
    Map.Sculpt(Map.Base, 20, 3, 32768), Map.Sculpt(Map.Base, 21, 3, 32896);
    Map.Clean();
    Map.Tool->ExportMargin = 2;
    const FLevelsmithHeightfield Field = ExportedArrays(Map, {{1, 0}});
    EXPECT(Field.Corner == FIntPoint(13, -2) && Field.Size == FIntPoint(20, 20) && Field.Spacing == FVector2D(1, 1));
    EXPECT(Field.Metres[IndexIn(Field, 20, 3)] == 0 && Field.Metres[IndexIn(Field, 21, 3)] == 1);
    EXPECT(Field.Mask[IndexIn(Field, 15, 3)] == 0 && Field.Mask[IndexIn(Field, 16, 3)] == 255);
    EXPECT(Map.Dirty().IsEmpty());
}

TEST(landscape_report_4_and_10_an_untouched_round_trip_writes_nothing) {
    FLandscapeSession Map;
    Map.Landscape->SetActorTransform({FQuat(), FVector(0, 0, 5000), FVector(100, 100, 37.3)});
    const FLevelsmithHeightfield Field = ExportedArrays(Map, {{-1, -1}, {0, -1}, {0, 0}});
    EXPECT(Field.Baseline.LayerNames == TArray<FName>{"Grass", "Rock", "Visibility"});
    EXPECT(Map.Tool->ImportArrays(Field) && Map.Tool->ExportFiles());
    Map.Tool->ImportFiles();
    EXPECT(Map.Worked() && Map.Dirty().IsEmpty() && Map.Heights() == Map.Original);
}

TEST(landscape_report_13_arrays_bring_back_heights_paint_and_holes) {
    FLandscapeSession Map;
    FLevelsmithHeightfield Field = ExportedArrays(Map, {{0, 0}, {1, 0}});
    Field.Metres[IndexIn(Field, 3, 3)] += 1, Field.Metres[IndexIn(Field, 0, 3)] += 1;
    Field.Layers[1].Weights[IndexIn(Field, 4, 4)] = 200;
    Field.Layers[2].Weights[IndexIn(Field, 3, 3)] = 255;
    Field.Layers = {Field.Layers[2], Field.Layers[1]};
    EXPECT(Map.Tool->ImportArrays(Field) && Map.Worked() && Map.Dirty() == TArray<FIntPoint>{{0, 0}});
    EXPECT(Map.Rise(3, 3) == 128 && Map.Rise(0, 3) == 0);
    EXPECT(Map.Weight(ALandscape::VisibilityLayer, 3, 3) == 255 && Map.Weight(Map.Grass, 3, 3) == 255);
    EXPECT(Map.Weight(Map.Rock, 4, 4) == 200 && Map.Weight(Map.Grass, 4, 4) == 55);
    const size_t Transactions = StandInUndoStack.size();
    EXPECT(Map.Tool->ImportArrays(Field) && StandInUndoStack.size() == Transactions);
    Field.Metres.Reset(), Field.Layers.Reset();
    EXPECT(Map.Tool->ImportArrays(Field) && Map.Heights() == Map.Original && Map.Weight(Map.Rock, 4, 4) == 0);
}

TEST(landscape_import_over_a_colleagues_work_needs_a_rebase) {
    FLandscapeSession Map;
    FLevelsmithHeightfield Field = ExportedArrays(Map, {{0, 0}});
    Field.Metres[IndexIn(Field, 3, 3)] += 1;
    Map.Sculpt(Map.Upper, 3, 3, 32768 + 5);
    EXPECT(!Map.Tool->ImportArrays(Field) && Map.Refused(TEXT("with Rebase")) && Map.Rise(3, 3) == 5);
    Map.Tool->bRebase = true;
    EXPECT(Map.Tool->ImportArrays(Field) && Map.Rise(3, 3) == 133);
}

TEST(landscape_update_and_import_are_taken_back_apart) {
    FLandscapeSession Map;
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    FLevelsmithHeightfield Field = ExportedArrays(Map, {{0, 0}});
    Field.Metres[IndexIn(Field, 3, 3)] += 2;
    EXPECT(Map.Tool->ImportArrays(Field));
    Map.Select({{2, 0}});
    Map.Tool->ExportSelected();
    Map.Tool->Operators[0].Height = 400;
    Map.Tool->Update();
    EXPECT(Map.Worked() && Map.Rise(3, 3) == 512 + 256 && Map.Rise(37, 3) == 0);
    Map.Tool->TakeBack();
    EXPECT(Map.Rise(3, 3) == 256);
    Map.Tool->TakeBack();
    EXPECT(Map.Heights() == Map.Original);
}

TEST(landscape_files_come_back_from_another_range) {
    FLandscapeSession Map;
    Map.Select({{0, 0}});
    Map.Tool->Folder.Path = TEXT("Höhen/Tal 1");
    Map.Tool->ImportFiles();
    EXPECT(Map.Refused(TEXT("Höhen/Tal 1")));
    Map.Tool->ExportSelected();
    const std::filesystem::path Project = FPaths::StandInProject.StandInText;
    EXPECT(Map.Worked() && std::filesystem::exists(Project / "Höhen/Tal 1/height.png"));
    const std::vector<float> Metres(16 * 16, 25);
    std::ofstream(Project / "flat.r32").write(reinterpret_cast<const char*>(Metres.data()), 16 * 16 * 4);
    Map.Tool->HeightFile.FilePath = TEXT("flat.r32");
    Map.Tool->ImportFiles();
    EXPECT(Map.Refused(TEXT("Height Range")));
    Map.Tool->HeightRange = {0, 100};
    Map.Tool->ImportFiles();
    EXPECT(Map.Worked() && Map.WorldHeight(7, 7) == 2500 && Map.Rise(15, 7) == 0);
}

TEST(landscape_report_5_arrays_that_do_not_fit_are_refused) {
    FLandscapeSession Map;
    using FField = FLevelsmithHeightfield;
    const std::pair<const TCHAR*, void (*)(FField&)> Cases[] = {
        {TEXT("\"Mud\" was not exported"), [](FField& Field) { Field.Layers[0].Name = "Mud"; }},
        {TEXT("listed twice"), [](FField& Field) { Field.Layers[0].Name = "Rock"; }},
        {TEXT("\"Rock\" has 3 values"), [](FField& Field) { Field.Layers[1].Weights.SetNum(3); }},
        {TEXT("need 256"), [](FField& Field) { Field.Metres.SetNum(3), Field.Layers.Reset(); }},
        {TEXT("no Baseline"), [](FField& Field) { Field.Baseline = {}; }},
        {TEXT("damaged"), [](FField& Field) { Field.Baseline.Bytes.SetNum(40); }},
        {TEXT("column 4, row 4"), [](FField& Field) { Field.Metres[IndexIn(Field, 4, 4)] = std::nanf(""); }},
    };
    for (const auto& [Cause, Spoil] : Cases) {
        FField Field = ExportedArrays(Map, {{0, 0}});
        Spoil(Field);
        EXPECT(!Map.Tool->ImportArrays(Field) && Map.Refused(Cause) && Map.Dirty().IsEmpty());
    }
}
