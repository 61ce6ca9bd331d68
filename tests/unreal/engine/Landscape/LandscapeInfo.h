#pragma once

#include "LandscapeComponent.h"

class ALandscape;

// @seen db-lyon/ue-mcp:LandscapeHandlers.cpp, kevinpbuckley/VibeUE:UFoliageService.cpp
struct FLandscapeInfoLayerSettings {
    TObjectPtr<ULandscapeLayerInfoObject> LayerInfoObj;
    FName GetLayerName() const { return StandInName; }

    FName StandInName;
};

// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniOutputLandscape.cpp
class ULandscapeInfo : public UObject {
    STANDIN_CLASS(ULandscapeInfo, UObject)
    int32 ComponentSizeQuads = 0;
    TArray<FLandscapeInfoLayerSettings> Layers;
    TMap<FIntPoint, ULandscapeComponent*> XYtoComponentMap;

    // @page Runtime/Landscape/ULandscapeInfo, Runtime/Landscape/ULandscapeInfo/GetSelectedComponents, Runtime/Landscape/ULandscapeInfo/HasUnloadedComponentsInRegion
    TMap<FIntPoint, float> SelectedRegion;
    TSet<ULandscapeComponent*> GetSelectedComponents() const { return StandInSelected; }
    bool HasUnloadedComponentsInRegion(int32 X1, int32 Y1, int32 X2, int32 Y2) const;

    ALandscape* StandInLandscape = nullptr;
    TSet<ULandscapeComponent*> StandInSelected;
    TArray<ULandscapeComponent*> StandInUnloaded;
    int32 StandInOpenInterfaces = 0;
};
