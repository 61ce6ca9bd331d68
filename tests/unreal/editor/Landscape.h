#pragma once

#include "Components/SplineComponent.h"
#include "Editor.h"
#include "LandscapeEdit.h"
#include "LandscapeEditLayer.h"
#include "LandscapeLayerInfoObject.h"
#include "LandscapeStreamingProxy.h"
#include "LevelsmithLandscapeTool.h"
#include "Misc/Paths.h"
#include "ScopedTransaction.h"
#include "UObject/Package.h"
#include "WorldPartition/WorldPartitionHelpers.h"
#include "support/Session.h"

#include <filesystem>

using EOperator = ELevelsmithOperatorKind;

// A World Partition map with a grassy landscape whose parent owns no components: keys run from (-1, -1) to (3, 1),
// each in a proxy with a file of its own.
struct FLandscapeSession : FSession {
    static constexpr int32 Quads = 15, Left = -Quads, Right = 4 * Quads, Top = -Quads, Bottom = 2 * Quads;
    static constexpr int32 Width = Right - Left + 1, Count = Width * (Bottom - Top + 1);

    static int32 Hills(int32 X, int32 Y) { return 33768 + int32(300 * std::sin(X / 5.0) * std::cos(Y / 4.0)); }

    FLandscapeSession() {
        char Folder[] = "/tmp/levelsmith-XXXXXX";
        FPaths::StandInProject = UTF8_TO_TCHAR(mkdtemp(Folder));
        World->StandInPartition = NewObject<UWorldPartition>();
        Landscape = Spawn<ALandscape>(FTransform(FQuat(), FVector(0, 0, 0), FVector(100, 100, 100)));
        Landscape->StandInOwnPackage = CreatePackage(TEXT("/Game/Landscape"));
        Landscape->StandInCreate(Quads);
        Info = Landscape->GetLandscapeInfo();
        Base = Landscape->StandInAddEditLayer("Base");
        Upper = Landscape->StandInAddEditLayer("Upper");
        Info->Layers = {{Grass, "Grass"}, {nullptr, "Unassigned"}, {Rock, "Rock"}};
        for (int32 Y = -1; Y <= 1; ++Y) {
            for (int32 X = -1; X <= 3; ++X) {
                ALandscapeProxy* Proxy = Spawn<ALandscapeStreamingProxy>();
                Proxy->SetActorLabel(FString::Printf(TEXT("Proxy_%d_%d"), X, Y));
                Proxy->StandInOwnPackage = CreatePackage(*(TEXT("/Game/") + Proxy->GetActorLabel()));
                Proxy->GetPackage()->bStandInOnDisk = true;
                const FVector Corner(X * Quads * 100, Y * Quads * 100, 0);
                World->StandInPartition->StandInActors.Add({Proxy, {Corner, Corner + FVector(100, 100, 0) * Quads}});
                Landscape->StandInAddComponent(Proxy, {X, Y});
            }
        }
        for (int32 Y = Top; Y <= Bottom; ++Y)
            for (int32 X = Left; X <= Right; ++X)
                Sculpt(Base, X, Y, Hills(X, Y)), Paint(Base, Grass, X, Y, 255);
        Original = Heights();
        Tool = NewTool();
        Clean();
    }
    ~FLandscapeSession() { std::filesystem::remove_all(FPaths::StandInProject.StandInText); }

    ALevelsmithLandscapeTool* NewTool() {
        ALevelsmithLandscapeTool* Made = Spawn<ALevelsmithLandscapeTool>();
        Made->Feather = 0;
        return Made;
    }
    FLevelsmithOperator& Add(EOperator Kind) {
        Tool->Operators.AddDefaulted_GetRef().Kind = Kind;
        return Tool->Operators.Last();
    }
    USplineComponent* NewSpline(const TArray<FVector>& Points) {
        AActor* Actor = Spawn<AActor>();
        USplineComponent* Spline = NewObject<USplineComponent>(Actor, NAME_None, RF_Transactional);
        Actor->SetRootComponent(Spline);
        Spline->SetSplinePoints(Points, ESplineCoordinateSpace::World);
        return Spline;
    }

    ULandscapeComponent* Component(int32 X, int32 Y) const { return Info->XYtoComponentMap.FindRef({X, Y}); }
    void Select(const TArray<FIntPoint>& Keys) {
        Info->StandInSelected.Reset();
        for (const FIntPoint& Key : Keys)
            Info->StandInSelected.Add(Component(Key.X, Key.Y));
    }
    void Unload(int32 X, int32 Y) {
        Info->StandInUnloaded.Add(Component(X, Y));
        Component(X, Y)->GetLandscapeProxy()->bStandInGarbage = true;
        Info->XYtoComponentMap.Remove({X, Y});
    }

    // What an artist does with Landscape mode's own tools.
    void Sculpt(const ULandscapeEditLayerBase* Layer, int32 X, int32 Y, int32 Height) {
        const FScopedSetLandscapeEditingLayer Scope(Landscape, Layer->GetGuid());
        const uint16 Value = uint16(Height);
        StandInSetHeights(Info, X, Y, X, Y, &Value);
    }
    void Paint(const ULandscapeEditLayerBase* Layer, ULandscapeLayerInfoObject* With, int32 X, int32 Y, uint8 Weight) {
        FLandscapeEditDataInterface(Info, Layer->GetGuid(), true)
            .SetAlphaData(With, X, Y, X, Y, &Weight, 0, ELandscapeLayerPaintingRestriction::None, false);
    }

    // What shows after a merge of everything. Every component that stores a vertex must agree on it.
    std::vector<int32> Shown(ULandscapeLayerInfoObject* With) const {
        std::vector<int32> Values(Count, -1);
        for (auto& [Key, Part] : Info->XYtoComponentMap)
            Part->bStandInStale = true;
        Landscape->ForceUpdateLayersContent();
        for (auto& [Key, Part] : Info->XYtoComponentMap) {
            const TArray<uint8>* Weights = Part->StandInMerged.StandInWeights.Find(With);
            for (int32 Own = 0; Own < (Quads + 1) * (Quads + 1); ++Own) {
                const int32 Value = !With ? Part->StandInMerged.StandInHeights[Own] : Weights ? (*Weights)[Own] : 0;
                int32& Seen = Values[At(Key.X * Quads + Own % (Quads + 1), Key.Y * Quads + Own / (Quads + 1))];
                EXPECT(Seen == -1 || Seen == Value);
                Seen = Value;
            }
        }
        return Values;
    }
    static size_t At(int32 X, int32 Y) { return size_t((Y - Top) * Width + X - Left); }
    std::vector<int32> Heights() const { return Shown(nullptr); }
    int32 Rise(int32 X, int32 Y) const { return Heights()[At(X, Y)] - Hills(X, Y); }
    double WorldHeight(int32 X, int32 Y) const {
        return Landscape->GetActorLocation().Z + (Heights()[At(X, Y)] - 32768) / 1.28;
    }
    int32 Weight(ULandscapeLayerInfoObject* With, int32 X, int32 Y) const { return Shown(With)[At(X, Y)]; }

    void Clean() {
        for (const auto& Object : StandInObjects)
            if (UPackage* Package = Cast<UPackage>(Object.get()))
                Package->bStandInDirty = false;
    }
    TArray<FIntPoint> Dirty() const {
        EXPECT(!Landscape->GetPackage()->IsDirty());
        TArray<FIntPoint> Keys;
        for (auto& [Key, Part] : Info->XYtoComponentMap)
            if (Part->GetPackage()->IsDirty())
                Keys.Add(Key);
        return Keys;
    }
    bool Worked() const {
        for (const FString& Text : Tool->Problem.IsEmpty() ? Tool->Warnings : TArray{Tool->Problem})
            std::fprintf(stderr, "%s\n", TCHAR_TO_UTF8(*Text));
        return Tool->Problem.IsEmpty() && Tool->Warnings.IsEmpty();
    }
    bool Refused(const FString& Part) const {
        return (Tool->Problem.Contains(Part) && Logged(TEXT("Error"), Part)) || (Worked() && false);
    }

    ALandscape* Landscape;
    ULandscapeInfo* Info;
    ULandscapeEditLayerBase *Base, *Upper;
    ULandscapeLayerInfoObject* Grass = NewObject<ULandscapeLayerInfoObject>();
    ULandscapeLayerInfoObject* Rock = NewObject<ULandscapeLayerInfoObject>();
    ALevelsmithLandscapeTool* Tool;
    std::vector<int32> Original;
};
