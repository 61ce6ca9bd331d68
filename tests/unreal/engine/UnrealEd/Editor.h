#pragma once

#include "Engine/Engine.h"
#include "GameFramework/Actor.h"
#include "UObject/ObjectSaveContext.h"

class UActorComponent;

// Reverts the newest transaction of one stack and moves it to the other.
bool StandInRevert(bool bRedo);

// @
class UEditorEngine : public UEngine {
public:
    void RedrawLevelEditingViewports() {}
    void SelectComponent(UActorComponent* Component, bool, bool) { StandInSelected = Component; }
    void SelectActor(AActor* Actor, bool bSelected, bool) { Actor->bStandInSelected = bSelected; }
    void SelectNone(bool, bool) {}
    void NoteSelectionChange() {}
    bool IsAutosaving() const { return bStandInAutosaving; }
    bool UndoTransaction() { return StandInRevert(false); }
    bool RedoTransaction() { return StandInRevert(true); }

    // @seen db-lyon/ue-mcp:EditorHandlers.cpp
    TObjectPtr<UWorld> PlayWorld;

    UActorComponent* StandInSelected = nullptr;
    bool bStandInAutosaving = false;
};

// @
inline UEditorEngine* GEditor = nullptr;

// @page Editor/UnrealEd/FEditorDelegates/PreSaveWorldWithContext
struct FEditorDelegates {
    static inline TMulticastDelegate<void(UWorld*, FObjectPreSaveContext)> PreSaveWorldWithContext;

    // @
    static inline TMulticastDelegate<void(bool)> PreBeginPIE;
    static inline TMulticastDelegate<void(UWorld*)> PreSaveExternalActors;

    // @seen Esri/cityengine_for_unreal:VitruvioEditorModule.cpp
    static inline TMulticastDelegate<void()> PostUndoRedo;
};
