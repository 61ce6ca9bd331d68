#pragma once

#include "Landscape.h"
#include "LandscapeInfo.h"

// @page Runtime/Landscape/FLandscapeEditDataInterface, Runtime/Landscape/FLandscapeEditDataInterface/SetAlphaData
struct FLandscapeEditDataInterface {
    FLandscapeEditDataInterface(ULandscapeInfo* InLandscape, const FGuid& InEditLayerGUID, bool bUploadToGPU);
    FLandscapeEditDataInterface(const FLandscapeEditDataInterface&) = delete;
    ~FLandscapeEditDataInterface() { --StandInInfo.StandInOpenInterfaces; }
    void GetHeightDataFast(int32 X1, int32 Y1, int32 X2, int32 Y2, uint16* Data, int32 Stride);
    void GetWeightDataFast(ULandscapeLayerInfoObject* LayerInfo, int32 X1, int32 Y1, int32 X2, int32 Y2, uint8* Data,
                           int32 Stride);

    // @seen db-lyon/ue-mcp:LandscapeHandlers_Sculpt.cpp, AdrianPanGithub/HoudiniEngineForUnreal:HoudiniInputLandscape.cpp
    void SetShouldDirtyPackage(bool bValue) { bStandInDirties = bValue; }
    void Flush() {}
    void SetAlphaData(ULandscapeLayerInfoObject* LayerInfo, int32 X1, int32 Y1, int32 X2, int32 Y2, const uint8* Data,
                      int32 Stride, ELandscapeLayerPaintingRestriction PaintingRestriction
#if UE_VERSION_OLDER_THAN(5, 7, 0)
                      ,
                      bool bWeightAdjust = true, bool bTotalWeightAdjust = false
#endif
    );

    // Gives each component's copy of each vertex, with its index there and in the rectangle.
    using FStandInVisit = TFunction<void(ULandscapeComponent&, FStandInLandscapeData&, int32, int32)>;
    void StandInVisit(int32 X1, int32 Y1, int32 X2, int32 Y2, bool bWrites, const FStandInVisit& Visit);
    ULandscapeInfo& StandInInfo;
    FGuid StandInLayer;
    bool bStandInDirties = true, bStandInUploads;
};

void StandInSetHeights(ULandscapeInfo* Info, int32 X1, int32 Y1, int32 X2, int32 Y2, const uint16* Data);

// @seen kevinpbuckley/VibeUE:ULandscapeService.cpp
template <bool bUseInterp> struct FHeightmapAccessor {
    explicit FHeightmapAccessor(ULandscapeInfo* Info) : StandInInfo(Info) {}
    void SetData(int32 X1, int32 Y1, int32 X2, int32 Y2, const uint16* Data) {
        StandInSetHeights(StandInInfo, X1, Y1, X2, Y2, Data);
    }
    void Flush() {}

    ULandscapeInfo* StandInInfo;
};
