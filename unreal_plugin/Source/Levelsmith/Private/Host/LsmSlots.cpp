#include "Host/LsmSlots.h"

#include <algorithm>

namespace Lsm
{
std::vector<const LsmInstance*> AssignSlots(std::span<const uint64_t> Held, std::span<const LsmInstance> Wanted)
{
	std::vector<const LsmInstance*> Slots(Wanted.size());
	std::vector<bool> HasSlot(Wanted.size());
	for (size_t Slot = 0; Slot < Held.size() && Slot < Slots.size(); ++Slot)
	{
		const size_t Index =
			size_t(std::ranges::lower_bound(Wanted, Held[Slot], {}, &LsmInstance::id) - Wanted.begin());
		if (Index < Wanted.size() && Wanted[Index].id == Held[Slot] && !HasSlot[Index])
		{
			Slots[Slot] = &Wanted[Index];
			HasSlot[Index] = true;
		}
	}
	auto Free = Slots.begin();
	for (size_t Index = 0; Index < Wanted.size(); ++Index)
	{
		if (!HasSlot[Index])
		{
			Free = std::find(Free, Slots.end(), nullptr);
			*Free = &Wanted[Index];
		}
	}
	return Slots;
}
}
