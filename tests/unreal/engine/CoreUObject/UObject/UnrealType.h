#pragma once

#include "UObject/Object.h"

// @
namespace EPropertyChangeType {
using Type = uint32;
inline constexpr Type Interactive = 1;
inline constexpr Type ValueSet = 2;
}

// @
struct FPropertyChangedEvent {
    EPropertyChangeType::Type ChangeType = EPropertyChangeType::ValueSet;
};
