#pragma once

#include "Host/LsmApi.h"

#include <span>
#include <vector>

namespace Lsm
{
/**
 * Gives the instance that each slot of an instanced mesh should hold, where `Held` has the id that is in it now.
 * `Wanted` is in the order of ids.
 *
 * An instance keeps its slot unless that is past the new end. So the host overwrites, appends and removes from the
 * tail, and never depends on how the engine closes a gap.
 */
std::vector<const LsmInstance*> AssignSlots(std::span<const uint64_t> Held, std::span<const LsmInstance> Wanted);
}
