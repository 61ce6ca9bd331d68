#pragma once

#include "Engine/Engine.h"
#include "GameFramework/Actor.h"
#include "UObject/ObjectSaveContext.h"

class UActorComponent;

// Reverts the newest transaction of one stack and moves it to the other.
bool StandInRevert(bool bRedo);

// @seen kevinpbuckley/VibeUE:ServiceContext.h, VoxelPlugin/VoxelCore:VoxelObjectUtilities.cpp
// @seen db-lyon/ue-mcp:EditorHandlers.cpp, kevinpbuckley/VibeUE:UActorService.cpp
// @unverified IsAutosaving: public code calls it, but no page or named project shows it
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

// @seen kevinpbuckley/VibeUE:ServiceContext.cpp
inline UEditorEngine* GEditor = nullptr;

// @page Editor/UnrealEd/FEditorDelegates/PreSaveWorldWithContext
struct FEditorDelegates {
    static inline TMulticastDelegate<void(UWorld*, FObjectPreSaveContext)> PreSaveWorldWithContext;

    // @seen CesiumGS/cesium-unreal:Cesium3DTileset.cpp
    // @unverified PreSaveExternalActors: public code calls it, but no page or named project shows it
    static inline TMulticastDelegate<void(bool)> PreBeginPIE;
    static inline TMulticastDelegate<void(UWorld*)> PreSaveExternalActors;

    // @seen Esri/cityengine_for_unreal:VitruvioEditorModule.cpp
    static inline TMulticastDelegate<void()> PostUndoRedo;
};
