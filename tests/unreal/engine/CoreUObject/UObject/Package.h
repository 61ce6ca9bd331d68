#pragma once

#include "UObject/Object.h"

struct FSavePackageArgs;

// @seen tumourlove/monolith:MonolithNiagaraActions.cpp
class UPackage : public UObject {
    STANDIN_CLASS(UPackage, UObject)
    bool IsDirty() const { return bStandInDirty; }
    static bool SavePackage(UPackage* Package, UObject* Asset, const TCHAR*, const FSavePackageArgs&) {
        check(Asset->GetPackage() == Package && Asset->HasAnyFlags(RF_Standalone));
        Package->bStandInDirty = bStandInDiskIsReadOnly;
        return Package->bStandInOnDisk = !bStandInDiskIsReadOnly;
    }

    static inline bool bStandInDiskIsReadOnly = false;
    bool bStandInDirty = false, bStandInOnDisk = false;
};
