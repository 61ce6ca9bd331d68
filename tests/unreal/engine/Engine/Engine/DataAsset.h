#pragma once

#include "UObject/Object.h"

// @stub DataAsset
class UDataAsset : public UObject {
    STANDIN_CLASS(UDataAsset, UObject)
};
