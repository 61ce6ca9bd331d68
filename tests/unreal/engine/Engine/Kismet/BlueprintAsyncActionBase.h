#pragma once

#include "UObject/Object.h"

// @stub BlueprintAsyncActionBase
class UBlueprintAsyncActionBase : public UObject {
    STANDIN_CLASS(UBlueprintAsyncActionBase, UObject)

    // @
    virtual void Activate() {}
    void SetReadyToDestroy() {}
};
