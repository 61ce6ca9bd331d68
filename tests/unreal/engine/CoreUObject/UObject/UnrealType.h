#pragma once

#include "UObject/Object.h"

// @seen Esri/cityengine_for_unreal:InitialShape.cpp
namespace EPropertyChangeType {
using Type = uint32;
inline constexpr Type Interactive = 1;
inline constexpr Type ValueSet = 2;
}

// @seen PCGEx/PCGExtendedToolkit:PCGExTuple.cpp
struct FPropertyChangedEvent {
    EPropertyChangeType::Type ChangeType = EPropertyChangeType::ValueSet;
};
