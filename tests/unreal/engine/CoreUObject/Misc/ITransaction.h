#pragma once

#include "UObject/Object.h"

// @page Runtime/Core/ITransaction
class ITransaction {
public:
    static FStandInArchive StandInState(UObject* Object) {
        FStandInArchive State;
        State(Object->bStandInGarbage);
        Object->StandInSerialize(State);
        return State;
    }
    void StandInRecord(UObject* Object) {
        if (!StandInStates.Contains(Object))
            StandInStates.Add(Object, StandInState(Object));
    }
    TMap<UObject*, FStandInArchive> StandInStates;
};

inline std::vector<ITransaction> StandInUndoStack, StandInRedoStack;
