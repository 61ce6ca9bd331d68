#pragma once

#include "Host/LsmCooker.h"

namespace Lsm
{
/** The curve that a hand edit travels with, as it was last seen. */
struct FAnchor
{
	/** 0 until it is chosen. */
	int64_t Curve = 0;
	int32_t Storey = 0;
	/** Its first point and the mean of its points, which move alike only if all of it moves. */
	FPlanar First, Mean;
};

/**
 * The id that an edit has now that its curve may have moved, which also brings `Anchor` up to date. `Lattice` is the
 * unit that curves snap to, or 0.
 *
 * An id and its anchor are saved and undone together, so undoing a move carries the edit back.
 */
uint64_t Carry(const FApi& Api, uint64_t Id, FAnchor& Anchor, const std::vector<FCurve>& Curves, double Lattice);

/** The ids that things have after a cook, where some curves moved whole. None comes to share its id with another. */
std::vector<uint64_t> CarryAll(
	const FApi& Api, const std::vector<uint64_t>& Ids, const FResult& Before, const FResult& After, double Lattice);

/** The index of the edit that acts on a shown instance: its own, or one that was carried to near it. */
std::optional<size_t> FindEdit(const FApi& Api, const std::vector<FEdit>& Edits, const FResult& Shown, uint64_t Id);

/** One line for the list of edits: the place, what is done to it, and why that has no effect, if it has none. */
std::string DescribeEdit(const FApi& Api, const FEdit& Edit, const FResult& Shown);
}
