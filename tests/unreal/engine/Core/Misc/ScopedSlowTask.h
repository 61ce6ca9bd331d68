#pragma once

#include "CoreMinimal.h"

// @seen Esri/cityengine_for_unreal:VitruvioCooker.cpp, AdrianPanGithub/HoudiniEngineForUnreal:HoudiniEngineCommands.cpp, sideeffects/HoudiniEngineForUnreal:HCsgUtils.cpp
struct FScopedSlowTask {
    FScopedSlowTask(float Amount, const FText&) : StandInLeft(Amount) {}
    void EnterProgressFrame(float Amount) { check(Amount >= 0 && (StandInLeft -= Amount) >= 0); }
    bool ShouldCancel() const { return bStandInCancellable && bStandInCancelPressed; }
    void MakeDialogDelayed(float, bool bShowCancelButton) { bStandInCancellable = bShowCancelButton; }

    float StandInLeft;
    bool bStandInCancellable = false;
    static inline bool bStandInCancelPressed = false;
};
