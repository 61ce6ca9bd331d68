#pragma once

#include "Misc/ITransaction.h"

// @page Editor/UnrealEd/FScopedTransaction/__ctor
class FScopedTransaction {
public:
    explicit FScopedTransaction(const FText&) : bStandInOutermost(!GUndo) {
        GUndo = GUndo ? GUndo : &StandInTransaction;
    }
    ~FScopedTransaction() {
        if (!bStandInOutermost)
            return;
        GUndo = nullptr;
        StandInUndoStack.push_back(StandInTransaction);
        StandInRedoStack.clear();
    }
    // As in the engine, this drops the record and reverts nothing.
    void Cancel() {
        if (std::exchange(bStandInOutermost, false))
            GUndo = nullptr;
    }

private:
    ITransaction StandInTransaction;
    bool bStandInOutermost;
};
