// The numbered reports are listed in tests/unreal/ENGINE.md.

#include "HAL/FileManager.h"
#include "Misc/App.h"
#include "Misc/ScopedSlowTask.h"
#include "editor/Landscape.h"

#include <random>

TEST(landscape_update_crosses_proxies_and_dirties_only_their_files) {
    FLandscapeSession Map;
    Map.Select({{-1, 0}, {0, 0}, {0, 1}});
    Map.Add(EOperator::Raise);
    Map.Add(EOperator::Smooth).Sigma = 0;
    {
        const FScopedTransaction Button(FText::FromString(TEXT("A Details button")));
        Map.Tool->UpdateSelected();
    }
    EXPECT(Map.Worked() && Map.Dirty() == TArray<FIntPoint>{{-1, 0}, {0, 0}, {0, 1}});
    EXPECT(StandInUndoStack.size() == 1 && StandInUndoStack[0].StandInStates.Num() == 4);
    EXPECT(Map.Rise(0, 7) == 128 && Map.Rise(7, 15) == 128 && Map.Rise(-15, 7) == 128);
    EXPECT(Map.Rise(15, 7) == 0 && Map.Rise(7, 0) == 0 && Map.Rise(0, 15) == 0);
    EXPECT(Map.Shown(Map.Grass) == std::vector<int32>(Map.Count, 255));
    EXPECT(Map.Tool->EditLayer == "Base" && Map.Tool->Landscape.Get() == Map.Landscape);
}

TEST(landscape_undo_and_redo_keep_the_ground_and_the_record_in_step) {
    FLandscapeSession Map;
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    Map.Tool->Operators[0].Height = 300;
    Map.Tool->Update();
    EXPECT(Map.Rise(7, 7) == 384 && GEditor->UndoTransaction() && Map.Rise(7, 7) == 128);
    EXPECT(GEditor->UndoTransaction() && Map.Heights() == Map.Original);
    EXPECT(GEditor->RedoTransaction() && Map.Rise(7, 7) == 128);
    Map.Tool->TakeBack();
    EXPECT(Map.Worked() && Map.Heights() == Map.Original);
}

TEST(landscape_report_14_running_again_changes_nothing) {
    FLandscapeSession Map;
    Map.Select({{0, 0}, {1, 0}});
    Map.Tool->Feather = 4;
    for (const auto Kind :
         {EOperator::Noise, EOperator::Terrace, EOperator::Thermal, EOperator::Hydraulic, EOperator::Smooth})
        Map.Add(Kind).Passes = 5;
    Map.Add(EOperator::Paint).Layer = "Rock";
    Map.Tool->UpdateSelected();
    const std::vector<int32> Once = Map.Heights();
    EXPECT(Map.Worked() && Once != Map.Original);
    Map.Clean();
    Map.Tool->Update();
    EXPECT(Map.Worked() && Map.Heights() == Once && Map.Dirty().IsEmpty() && !Map.Tool->GetPackage()->IsDirty());
    EXPECT(StandInUndoStack.size() == 1);
    Map.Tool->TakeBack();
    EXPECT(Map.Heights() == Map.Original && Map.Shown(Map.Grass) == std::vector<int32>(Map.Count, 255));
}

TEST(landscape_report_1_a_rerun_takes_back_only_its_own_work) {
    FLandscapeSession Map;
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    ALevelsmithLandscapeTool* Mine = std::exchange(Map.Tool, Map.NewTool());
    Map.Select({{0, 0}, {2, 0}});
    Map.Add(EOperator::Raise).Height = 200;
    Map.Tool->UpdateSelected();
    Map.Sculpt(Map.Base, 7, 7, Map.Hills(7, 7) + 384 + 5);

    // Only what is saved reaches the next day's editor.
    FStandInArchive File;
    Mine->StandInSerialize(File);
    File.bLoading = true;
    Map.Tool = Map.NewTool();
    Map.Tool->StandInSerialize(File);
    Map.Select({{1, 1}});
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked() && Map.Rise(7, 7) == 256 + 5 && Map.Rise(37, 7) == 256 && Map.Rise(22, 22) == 128);
}

TEST(landscape_work_that_is_kept_or_copied_is_not_taken_back) {
    FLandscapeSession Map;
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    Map.Tool->Keep();
    Map.Tool->Update();
    EXPECT(Map.Rise(7, 7) == 256);
    Map.Tool = Cast<ALevelsmithLandscapeTool>(Map.Duplicate({Map.Tool})[0]);
    Map.Tool->TakeBack();
    EXPECT(Map.Refused(TEXT("no work to take back")) && Map.Rise(7, 7) == 256);
}

TEST(landscape_report_2_an_unloaded_proxy_is_refused_by_name) {
    FLandscapeSession Map;
    Map.Select({{0, 0}, {2, 0}});
    Map.Unload(1, 0);
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    EXPECT(Map.Refused(TEXT("Proxy_1_0")) && Map.Dirty().IsEmpty() && StandInUndoStack.empty());
    Map.Select({{-1, -1}});
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked());
    // Neither may it be in reach of an operator, nor hold the work that a run would take back.
    Map.Add(EOperator::Smooth).Sigma = 600;
    Map.Tool->Update();
    EXPECT(Map.Refused(TEXT("Proxy_1_0")));
    Map.Tool->Operators.RemoveAt(1);
    Map.Unload(-1, -1);
    Map.Select({{3, 1}});
    Map.Tool->UpdateSelected();
    EXPECT(Map.Refused(TEXT("Proxy_-1_-1")));
    Map.Tool->TakeBack();
    EXPECT(Map.Refused(TEXT("Proxy_-1_-1")));
}

TEST(landscape_deleted_components_act_as_its_edge) {
    FLandscapeSession Map;
    Map.Info->XYtoComponentMap.Remove({1, 0});
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked() && Map.Rise(15, 7) == 128);
    Map.Info->XYtoComponentMap.Remove({0, 0});
    Map.Tool->TakeBack();
    EXPECT(Map.Worked());
}

TEST(landscape_read_only_proxies_are_refused_by_name_but_may_be_read) {
    FLandscapeSession Map;
    IFileManager::Get().StandInReadOnly.Add(TEXT("/Game/Proxy_1_0.uasset"));
    Map.Add(EOperator::Smooth);
    Map.Select({{0, 0}, {1, 0}});
    Map.Tool->UpdateSelected();
    EXPECT(Map.Refused(TEXT("Proxy_1_0")) && Map.Dirty().IsEmpty());
    Map.Tool->ExportSelected();
    EXPECT(Map.Worked() && Map.Dirty().IsEmpty());
    Map.Select({{0, 0}});
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked() && Map.Dirty() == TArray<FIntPoint>{{0, 0}});
}

TEST(landscape_report_3_other_edit_layers_are_not_counted_twice) {
    FLandscapeSession Map;
    Map.Sculpt(Map.Upper, 7, 7, 32868);
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked() && Map.Rise(7, 7) == 228);
    Map.Tool->TakeBack();
    Map.Upper->StandInAlpha = 0.5f;
    EXPECT(Map.Rise(7, 7) == 50);
    Map.Tool->EditLayer = "Upper";
    Map.Tool->Update();
    EXPECT(Map.Worked() && Map.Rise(7, 7) == 178);
    Map.Upper->bStandInVisible = false;
    EXPECT(Map.Heights() == Map.Original);
}

TEST(landscape_report_12_work_stays_with_its_edit_layer_whatever_the_name) {
    FLandscapeSession Map;
    Map.Base->StandInTitle = "My_Layer", Map.Upper->StandInTitle = "My Layer";
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Tool->EditLayer = "My Layer";
    Map.Tool->UpdateSelected();
    Map.Tool->EditLayer = "My_Layer";
    Map.Tool->Update();
    EXPECT(Map.Refused(TEXT("last work is in edit layer \"My Layer\"")));
    Map.Tool->EditLayer = "My Layer", Map.Upper->StandInTitle = "Renamed";
    Map.Tool->Update();
    EXPECT(Map.Tool->Warnings.Num() == 1 && Map.Tool->EditLayer == "Renamed" && Map.Rise(7, 7) == 128);
    EXPECT(Map.Tool->GetEditLayerNames() == TArray<FName>{NAME_None, "My_Layer", "Renamed"});
    Map.Landscape->StandInEditLayers.Remove(Map.Upper);
    Map.Tool->Update();
    EXPECT(Map.Refused(TEXT("is gone")) && Map.Heights() == Map.Original);
}

TEST(landscape_report_6_paint_goes_to_the_edit_layer_that_holds_it) {
    FLandscapeSession Map;
    Map.Select({{0, 0}});
    Map.Add(EOperator::Raise);
    Map.Add(EOperator::Paint).Layer = "Rock";
    Map.Tool->EditLayer = "Upper";
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked() && Map.Tool->PaintEditLayer == "Base");
    EXPECT(Map.Weight(Map.Rock, 7, 7) == 255 && Map.Weight(Map.Grass, 7, 7) == 0 &&
           Map.Weight(Map.Grass, 15, 7) == 255);
    Map.Tool->TakeBack();
    Map.Tool->PaintEditLayer = "Upper";
    Map.Tool->Update();
    EXPECT(Map.Logged(TEXT("Warning"), TEXT("holds 127, not 255")));
}

TEST(landscape_brush_region_limits_and_scales_a_change) {
    FLandscapeSession Map;
    Map.Select({{3, 1}});
    Map.Info->SelectedRegion.Add({-3, 5}, 1.0f);
    Map.Info->SelectedRegion.Add({15, 6}, 0.5f);
    Map.Add(EOperator::Raise);
    Map.Tool->bUseBrushRegion = true;
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked() && Map.Dirty() == TArray<FIntPoint>{{-1, 0}, {0, 0}, {1, 0}});
    std::vector<int32> Wanted = Map.Original;
    Wanted[Map.At(-3, 5)] += 128, Wanted[Map.At(15, 6)] += 64;
    EXPECT(Map.Heights() == Wanted);
    Map.Info->SelectedRegion.Reset();
    Map.Tool->Update();
    EXPECT(Map.Worked() && Map.Heights() == Wanted);
    Map.Tool->TakeBack();
    EXPECT(Map.Heights() == Map.Original);
}

TEST(landscape_each_refusal_names_its_cause_and_changes_nothing) {
    using FMap = FLandscapeSession;
    const std::pair<const TCHAR*, void (*)(FMap&)> Cases[] = {
        {TEXT("no components are selected"), [](FMap& Map) { Map.Select({}); }},
        {TEXT("no brush region"), [](FMap& Map) { Map.Tool->bUseBrushRegion = true; }},
        {TEXT("no operators"), [](FMap& Map) { Map.Tool->Operators[0].bEnabled = false; }},
        {TEXT("is locked"), [](FMap& Map) { Map.Base->bStandInLocked = Map.Upper->bStandInLocked = true; }},
        {TEXT("is hidden"), [](FMap& Map) { Map.Tool->EditLayer = "Upper", Map.Upper->bStandInVisible = false; }},
        {TEXT("is procedural"), [](FMap& Map) { Map.Tool->EditLayer = "Upper", Map.Upper->bStandInProcedural = true; }},
        {TEXT("alpha of 0"), [](FMap& Map) { Map.Base->StandInAlpha = 0; }},
        {TEXT("only \"Base\", \"Upper\""), [](FMap& Map) { Map.Tool->EditLayer = "Roads"; }},
        {TEXT("Enable Edit Layers"), [](FMap& Map) { Map.Landscape->StandInEditLayers.Reset(); }},
        {TEXT("\"Mud\""), [](FMap& Map) { Map.Add(EOperator::Paint).Layer = "Mud"; }},
        {TEXT("Operators[2]: octaves"),
         [](FMap& Map) { Map.Add(EOperator::Road).bEnabled = false, Map.Add(EOperator::Noise).Octaves = 99; }},
        {TEXT("Operators[1]: passes"), [](FMap& Map) { Map.Add(EOperator::Thermal).Passes = -1; }},
        {TEXT("Operators[0]: height"), [](FMap& Map) { Map.Tool->Operators[0].Height = std::nan(""); }},
        {TEXT("Operators[1]: it has no Source"), [](FMap& Map) { Map.Add(EOperator::Road); }},
        {TEXT("has no spline"), [](FMap& Map) { Map.Add(EOperator::Road).Source = Map.Landscape; }},
        {TEXT("tilted"), [](FMap& Map) { Map.Landscape->SetActorTransform({FQuat(0.6, 0, 0, 0.8), FVector()}); }},
        {TEXT("-nullrhi"), [](FMap&) { FApp::bStandInRenders = false; }},
        {TEXT("cancelled"), [](FMap&) { FScopedSlowTask::bStandInCancelPressed = true; }},
    };
    for (const auto& [Cause, Spoil] : Cases) {
        FMap Map;
        Map.Select({{0, 0}});
        Map.Add(EOperator::Raise);
        Spoil(Map);
        Map.Tool->UpdateSelected();
        EXPECT(Map.Refused(Cause) && Map.Dirty().IsEmpty() && StandInUndoStack.empty());
        FApp::bStandInRenders = true;
    }
}

TEST(landscape_selection_from_a_script_is_checked) {
    FLandscapeSession Map;
    Map.Add(EOperator::Raise);
    FLevelsmithLandscapeSelection& Selection = Map.Tool->Selection;
    Map.Tool->Update();
    EXPECT(Map.Refused(TEXT("nothing is selected")));
    Selection.Components = {{MAX_int32, -MAX_int32 - 1}};
    Map.Tool->Update();
    EXPECT(Map.Refused(TEXT("2147483647")));
    Selection = {{}, {0, 0}, 2, {255, 255, 255}};
    Map.Tool->Update();
    EXPECT(Map.Refused(TEXT("3 values do not fill rows of 2")));
    Selection = {{}, {MAX_int32, 0}, 2, {255, 255}};
    EXPECT(!Map.Tool->ExportFiles() && Map.Refused(TEXT("out of range")) && Map.Dirty().IsEmpty());
}

TEST(landscape_with_the_selection_is_chosen_and_work_stays_with_it) {
    FLandscapeSession Map;
    ALandscape* Other = Map.Spawn<ALandscape>();
    Other->StandInCreate(Map.Quads);
    Other->StandInAddComponent(Other, {0, 0});
    Map.Add(EOperator::Raise);
    Map.Tool->UpdateSelected();
    EXPECT(Map.Refused(TEXT("or several")));
    Map.Select({{0, 0}});
    Map.Tool->UpdateSelected();
    EXPECT(Map.Worked());
    Map.Tool->Landscape = Other;
    Map.Tool->Update();
    EXPECT(Map.Refused(TEXT("another landscape")));
    Map.Tool->Landscape = Map.Component(2, 1)->GetLandscapeProxy();
    Map.Tool->TakeBack();
    EXPECT(Map.Worked() && Map.Heights() == Map.Original && Map.Tool->Landscape.Get() == Map.Landscape);
}

TEST(landscape_returns_to_its_start_after_any_work_of_two_tools) {
    FLandscapeSession Map;
    ALevelsmithLandscapeTool* Tools[] = {Map.Tool, Map.NewTool()};
    Map.Upper->StandInAlpha = -0.5f;
    Tools[1]->EditLayer = "Upper";
    std::mt19937 Dice(1);
    const auto Roll = [&](uint32 Sides) { return int32(Dice() % Sides); };
    for (int32 Turn = 0; Turn < 60; ++Turn) {
        Map.Tool = Tools[Roll(2)];
        Map.Tool->Feather = Roll(6);
        Map.Tool->Operators.Reset();
        FLevelsmithOperator& Operator = Map.Add(EOperator(Roll(6)));
        Operator.Passes = 3, Operator.Angle = 5, Operator.Seed = Turn;
        TArray<FIntPoint> Keys;
        for (int32 Left = Roll(6); Left >= 0; --Left)
            Keys.Add({Roll(5) - 1, Roll(3) - 1});
        Map.Select(Keys);
        Map.Tool->UpdateSelected();
        EXPECT(Map.Worked());
        // Reading the heights also checks every seam.
        const std::vector<int32> After = Map.Heights();
        if (Roll(3) == 0 && GEditor->UndoTransaction() && Roll(2) == 0)
            EXPECT(GEditor->RedoTransaction() && Map.Heights() == After);
    }
    for (ALevelsmithLandscapeTool* Tool : Tools)
        Tool->TakeBack();
    EXPECT(Map.Heights() == Map.Original);
}
