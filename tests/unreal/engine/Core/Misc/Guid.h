#pragma once

#include "CoreTypes.h"

// @
struct FGuid {
    uint32 A = 0, B = 0, C = 0, D = 0;
    static FGuid NewGuid() {
        static uint32 Count = 0;
        ++Count;
        return {Count * 2654435761u, Count * 40503u, Count, 1};
    }
    bool IsValid() const { return (A | B | C | D) != 0; }
    bool operator==(const FGuid&) const = default;
};
