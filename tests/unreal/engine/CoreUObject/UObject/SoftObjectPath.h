#pragma once

#include "UObject/Object.h"

// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniEngineSettings.h, tumourlove/monolith:MonolithSettings.h
struct FDirectoryPath {
    FString Path;
    void StandInSerialize(FStandInArchive& StandIn) { StandIn(Path); }
};

// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniAsset.h
struct FFilePath {
    FString FilePath;
    void StandInSerialize(FStandInArchive& StandIn) { StandIn(FilePath); }
};
