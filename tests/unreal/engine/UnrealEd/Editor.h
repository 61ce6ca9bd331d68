#pragma once

#include "Engine/Engine.h"
#include "UObject/ObjectSaveContext.h"

class UActorComponent;

// Reverts the newest transaction of one stack and moves it to the other.
bool StandInRevert(bool bRedo);

// @
class UEditorEngine : public UEngine {
public:
    void RedrawLevelEditingViewports() {}
    void SelectComponent(UActorComponent* Component, bool, bool) { StandInSelected = Component; }
    bool UndoTransaction() { return StandInRevert(false); }
    bool RedoTransaction() { return StandInRevert(true); }

    UActorComponent* StandInSelected = nullptr;
};

// @
inline UEditorEngine* GEditor = nullptr;

// @page Editor/UnrealEd/FEditorDelegates/PreSaveWorldWithContext
struct FEditorDelegates {
    static inline TMulticastDelegate<void(UWorld*, FObjectPreSaveContext)> PreSaveWorldWithContext;

    // @page Editor/UnrealEd/FEditorDelegates/PostSaveExternalActors, Editor/Sequencer/FLevelEditorSequencerIntegration/OnPreSaveExternalActors
    // @unverified the pages show its twin and a listener of this name, not the delegate itself
    static inline TMulticastDelegate<void(UWorld*)> PreSaveExternalActors;
};
