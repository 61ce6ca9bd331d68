#pragma once

#include "GameFramework/Actor.h"

class ALandscape;
class ULandscapeInfo;
class ULandscapeLayerInfoObject;

// @seen db-lyon/ue-mcp:LandscapeHandlers_Sculpt.cpp, kevinpbuckley/VibeUE:ULandscapeService.cpp
enum class ELandscapeLayerPaintingRestriction { None };
enum class ELandscapeImportAlphamapType { Additive };
struct FLandscapeImportLayerInfo {};
struct FLandscapeLayer;
template <class T> class TArrayView {};

// @page Runtime/Landscape/ALandscapeProxy/GetLandscapeActor, Runtime/Landscape/ALandscapeProxy/LandscapeActorToWorld
class ALandscapeProxy : public AActor {
    STANDIN_CLASS(ALandscapeProxy, AActor)
    ALandscapeProxy() { SetRootComponent(CreateDefaultSubobject<USceneComponent>("Root")); }
    ALandscape* GetLandscapeActor();
    FTransform LandscapeActorToWorld() const;

    // @seen kevinpbuckley/VibeUE:ULandscapeService.cpp, AdrianPanGithub/HoudiniEngineForUnreal:HoudiniOutputLandscape.cpp
    ULandscapeInfo* GetLandscapeInfo() const { return StandInInfo; }
    static inline ULandscapeLayerInfoObject* VisibilityLayer = nullptr;
    void Import(const FGuid& Guid, int32 MinX, int32 MinY, int32 MaxX, int32 MaxY, int32 NumSubsections,
                int32 SubsectionSizeQuads, const TMap<FGuid, TArray<uint16>>& HeightData,
                const TCHAR* HeightmapFileName, const TMap<FGuid, TArray<FLandscapeImportLayerInfo>>& LayerInfos,
                ELandscapeImportAlphamapType Type, const TArrayView<const FLandscapeLayer>& ImportLayers);

    ULandscapeInfo* StandInInfo = nullptr;
};
