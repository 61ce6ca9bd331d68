#pragma once

#include "LandscapeProxy.h"
#include "Misc/EngineVersionComparison.h"

class ULandscapeComponent;
class ULandscapeEditLayerBase;

// @seen db-lyon/ue-mcp:LandscapeHandlers_Sculpt.cpp, AdrianPanGithub/HoudiniEngineForUnreal:HoudiniOutputLandscape.cpp
class ALandscape : public ALandscapeProxy {
    STANDIN_CLASS(ALandscape, ALandscapeProxy)
    const TArray<const ULandscapeEditLayerBase*> GetEditLayersConst() const;
    void ForceUpdateLayersContent();
#if UE_VERSION_OLDER_THAN(5, 7, 0)
    bool bCanHaveLayersContent = false;
#endif

    void StandInCreate(int32 Quads);
    ULandscapeEditLayerBase* StandInAddEditLayer(FName Name);
    ULandscapeComponent* StandInAddComponent(ALandscapeProxy* Proxy, FIntPoint Key);
    TArray<ULandscapeEditLayerBase*> StandInEditLayers;
    FGuid StandInEditingLayer;
};

// @page Runtime/Landscape/FScopedSetLandscapeEditingLayer
class FScopedSetLandscapeEditingLayer {
public:
    FScopedSetLandscapeEditingLayer(ALandscape* Landscape, const FGuid& LayerGuid)
        : StandInGuard(Landscape->StandInEditingLayer, LayerGuid) {}

private:
    TGuardValue<FGuid> StandInGuard;
};
