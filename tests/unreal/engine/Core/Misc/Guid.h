#pragma once

#include "CoreTypes.h"

// @seen kevinpbuckley/VibeUE:UBlueprintService.cpp
struct FGuid {
    uint32 A = 0, B = 0, C = 0, D = 0;
    FGuid() = default;
    FGuid(uint32 InA, uint32 InB, uint32 InC, uint32 InD) : A(InA), B(InB), C(InC), D(InD) {}
    static FGuid NewGuid() {
        static uint32 Count = 0;
        ++Count;
        return {Count * 2654435761u, Count * 40503u, Count, 1};
    }
    bool IsValid() const { return (A | B | C | D) != 0; }
    bool operator==(const FGuid&) const = default;
};
