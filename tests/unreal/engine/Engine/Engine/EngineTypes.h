#pragma once

#include "UObject/Object.h"

// @stub ComponentMobility
namespace EComponentMobility {
enum Type { Static, Stationary, Movable };
}

// @
namespace EWorldType {
enum Type { Game, Editor, PIE, EditorPreview };
}

// @
enum ECollisionChannel { ECC_Pawn };

// @stub SpawnActorCollisionHandlingMethod
enum class ESpawnActorCollisionHandlingMethod { Undefined, AlwaysSpawn };

// @
struct FAttachmentTransformRules {
    static const FAttachmentTransformRules KeepRelativeTransform;
    static const FAttachmentTransformRules KeepWorldTransform;

    bool bStandInKeepWorld;
};
inline const FAttachmentTransformRules FAttachmentTransformRules::KeepRelativeTransform{false};
inline const FAttachmentTransformRules FAttachmentTransformRules::KeepWorldTransform{true};
