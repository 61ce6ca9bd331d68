#pragma once

#include "CoreMinimal.h"

// @seen db-lyon/ue-mcp:EditorHandlers_PIE.cpp
class FTSTicker {
public:
    using FDelegateHandle = ::FDelegateHandle;
    static FTSTicker& GetCoreTicker() {
        static FTSTicker Ticker;
        return Ticker;
    }
    FDelegateHandle AddTicker(const TCHAR*, float, TFunction<bool(float)> Function) {
        StandInTickers.Add(Function);
        return {StandInTickers.Num()};
    }
    static void RemoveTicker(FDelegateHandle Handle) {
        if (Handle.StandInId)
            GetCoreTicker().StandInTickers[Handle.StandInId - 1] = nullptr;
    }

    void StandInTick(float Seconds) {
        for (int32 Index = 0; Index < StandInTickers.Num(); ++Index)
            if (const auto Function = StandInTickers[Index]; Function && !Function(Seconds))
                StandInTickers[Index] = nullptr;
    }
    TArray<TFunction<bool(float)>> StandInTickers;
};
