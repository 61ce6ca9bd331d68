#include "Editor.h"

#include "Misc/ITransaction.h"

bool StandInRevert(bool bRedo) {
    auto& From = bRedo ? StandInRedoStack : StandInUndoStack;
    if (From.empty())
        return false;
    ITransaction Transaction = From.back();
    From.pop_back();
    for (auto& [Object, State] : Transaction.StandInStates) {
        FStandInArchive Older = std::exchange(State, ITransaction::StandInState(Object));
        Older.bLoading = true;
        Older(Object->bStandInGarbage);
        Object->StandInSerialize(Older);
    }
    for (auto& Record : Transaction.StandInStates) {
        AActor* Actor = Cast<AActor>(Record.Key);
        Actor && Actor->bStandInAnnotated ? Actor->PostEditUndo({}) : Record.Key->PostEditUndo();
    }
    (bRedo ? StandInUndoStack : StandInRedoStack).push_back(Transaction);
    FEditorDelegates::PostUndoRedo.Broadcast();
    return true;
}
