#pragma once

#include "Host/LsmLandscape.h"

#include <array>
#include <string>
#include <vector>

namespace Lsm
{
using FTriple = std::array<double, 3>;

/** A spline point in the world, with Unreal's tangents. */
struct FPathPoint
{
	FTriple At{};
	FTriple Arrive{};
	FTriple Leave{};
	/** Whether the span that leaves it ignores the tangents. */
	bool bStraight = false;
};

struct FPath
{
	std::vector<FPathPoint> Points;
	bool bClosed = false;
};

/** One operator of a list, as JSON. */
class FOperatorText
{
public:
	/** `InLabel` is what messages call it. */
	FOperatorText(const char* Name, std::string InLabel);

	FOperatorText& Number(const char* Key, double Value);
	FOperatorText& Count(const char* Key, int32_t Value);
	FOperatorText& Text(const char* Key, const std::string& Value);

	/** A width, a bank or a margin, of which `Share` counts towards the reach. */
	FOperatorText& Breadth(const char* Key, double Value, double Share = 1);

	/** The road lies `Depth` under the path, or with `bOnGround` meets the ground at each of its points. */
	FOperatorText& Road(const FPath& Path, bool bOnGround, double Depth);

	/** Flattens inside the path, `Depth` under the mean height of its points. */
	FOperatorText& Inside(const FPath& Path, double Depth);

	/** Flattens under a level's floor, whose points are in the world. */
	FOperatorText& Under(const std::vector<LsmFootprintPoint>& Footprint, double Height);

	std::string Json() const { return Members + "}"; }

	std::string Label;

	/** It has edges only for a road or a pad. */
	FReach Reach;

	/** Where it asks for the height of the ground, which may be far from the selection. */
	std::vector<FTriple> Probes;

	/** Why the library could not even read it, or nothing. */
	std::string Fault;

private:
	FOperatorText& Raw(const char* Key, const std::string& Value);

	std::string Members;
};

std::string OperatorList(const std::vector<FOperatorText>& Operators);
}
