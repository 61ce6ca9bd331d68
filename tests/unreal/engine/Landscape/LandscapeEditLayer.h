#pragma once

#include "UObject/Object.h"

// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniInputLandscape.cpp
enum class ELandscapeToolTargetType { Heightmap };

// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniInputLandscape.cpp, db-lyon/ue-mcp:LandscapeHandlers_Sculpt.cpp
class ULandscapeEditLayerBase : public UObject {
    STANDIN_CLASS(ULandscapeEditLayerBase, UObject)
    FName GetName() const { return StandInTitle; }
    const FGuid& GetGuid() const { return StandInGuid; }
    float GetAlphaForTargetType(ELandscapeToolTargetType) const { return StandInAlpha; }

    // @seen TypeDreamMoon/DreamHoudiniEngineForUnreal:HoudiniLandscapeTranslator.cpp
    bool IsLocked() const { return bStandInLocked; }

    // @page Runtime/Landscape/ULandscapeEditLayer/SupportsEditingTools
    bool SupportsEditingTools() const { return !bStandInProcedural; }

    // @unverified IsVisible: Epic's Python page shows only the property
    bool IsVisible() const { return bStandInVisible; }

    FName StandInTitle;
    FGuid StandInGuid = FGuid::NewGuid();
    float StandInAlpha = 1;
    bool bStandInLocked = false, bStandInVisible = true, bStandInProcedural = false;
};
