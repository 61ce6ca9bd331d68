#include "Host/LsmLandscape.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace Lsm
{
size_t VertexCount(LsmRect Rect)
{
	return size_t(Rect.x2 - Rect.x1 + 1) * size_t(Rect.y2 - Rect.y1 + 1);
}

LsmRect KeysOver(LsmRect Rect, int32_t Quads)
{
	const auto Floor = [Quads](int32_t Vertex) { return Vertex / Quads - (Vertex % Quads < 0 ? 1 : 0); };
	return {Floor(Rect.x1 - 1), Floor(Rect.y1 - 1), Floor(Rect.x2), Floor(Rect.y2)};
}

FKey KeyAt(const FLandscapeShape& Shape, double X, double Y)
{
	const double Cos = std::cos(Shape.Yaw / DegreesPerRadian), Sin = std::sin(Shape.Yaw / DegreesPerRadian);
	const double DX = X - Shape.Origin[0], DY = Y - Shape.Origin[1];
	const auto Index = [&Shape](double Vertex) {
		return std::abs(Vertex) < FarthestVertex ? int32_t(std::floor(Vertex / Shape.Quads)) : 0;
	};
	return {Index((DX * Cos + DY * Sin) / Shape.Scale[0]), Index((DY * Cos - DX * Sin) / Shape.Scale[1])};
}

// Each question makes the engine go through the map's actors, so the search asks about many keys at once.
static void AddUnloadedAmong(ILandscape& Landscape, std::span<const FKey> Keys, FLandscapeShape& Shape)
{
	if (Keys.empty())
	{
		return;
	}
	const auto [Top, Bottom] =
		std::minmax_element(Keys.begin(), Keys.end(), [](FKey A, FKey B) { return A[1] < B[1]; });
	const int32_t Quads = Shape.Quads;
	if (!Landscape.HasUnloaded({Keys.front()[0] * Quads + 1, (*Top)[1] * Quads + 1, (Keys.back()[0] + 1) * Quads - 1,
			((*Bottom)[1] + 1) * Quads - 1}))
	{
		return;
	}
	if (Keys.size() == 1)
	{
		Shape.Components.push_back({Keys[0], Landscape.OwnerOfUnloaded(Keys[0]), LSM_COMPONENT_UNLOADED});
		return;
	}
	AddUnloadedAmong(Landscape, Keys.first(Keys.size() / 2), Shape);
	AddUnloadedAmong(Landscape, Keys.subspan(Keys.size() / 2), Shape);
}

void AddUnloaded(ILandscape& Landscape, const std::vector<FKey>& Sought, FLandscapeShape& Shape)
{
	// Work that spreads from a loaded component to a far unloaded one also reaches a near one, or crosses a gap.
	std::set<FKey> Unknown;
	const auto AddAround = [&Unknown, Limit = FarthestVertex / Shape.Quads](FKey Key) {
		const int32_t X = std::clamp(Key[0], -Limit, Limit), Y = std::clamp(Key[1], -Limit, Limit);
		for (int32_t Near = 0; Near < 9; ++Near)
		{
			Unknown.insert({X + Near % 3 - 1, Y + Near / 3 - 1});
		}
	};
	std::for_each(Sought.begin(), Sought.end(), AddAround);
	for (const FComponent& Component : Shape.Components)
	{
		if (Component.State != LSM_COMPONENT_UNLOADED)
		{
			AddAround(Component.Key);
		}
	}
	for (const FComponent& Component : Shape.Components)
	{
		Unknown.erase(Component.Key);
	}
	const std::vector<FKey> Sorted(Unknown.begin(), Unknown.end());
	AddUnloadedAmong(Landscape, Sorted, Shape);
}

static bool IsWithin(const FReach& Reach, double X, double Y, double Slack)
{
	bool bInside = false;
	for (const auto& [X1, Y1, X2, Y2] : Reach.Edges)
	{
		const double DX = X2 - X1, DY = Y2 - Y1;
		const double Along = std::clamp(((X - X1) * DX + (Y - Y1) * DY) / std::max(DX * DX + DY * DY, 1e-9), 0.0, 1.0);
		const double AwayX = X1 + Along * DX - X, AwayY = Y1 + Along * DY - Y;
		if (std::sqrt(AwayX * AwayX + AwayY * AwayY) <= Reach.Radius + Slack)
		{
			return true;
		}
		bInside ^= (Y1 > Y) != (Y2 > Y) && X < X1 + (Y - Y1) / DY * DX;
	}
	return bInside && Reach.bFilled;
}

std::vector<FKey> ComponentsWithin(const FLandscapeShape& Shape, const std::vector<FReach>& Reaches, uint32_t Feather)
{
	// A bank starts with a level quad, and a component's border is locked.
	constexpr double SpareQuads = 3;
	const double Width = Shape.Quads * Shape.Scale[0], Depth = Shape.Quads * Shape.Scale[1];
	const double Slack =
		std::hypot(Width, Depth) / 2 + (Feather + SpareQuads) * std::max(Shape.Scale[0], Shape.Scale[1]);
	const double Cos = std::cos(Shape.Yaw / DegreesPerRadian), Sin = std::sin(Shape.Yaw / DegreesPerRadian);
	std::vector<FKey> Keys;
	for (const FComponent& Component : Shape.Components)
	{
		const double U = (Component.Key[0] + 0.5) * Width, V = (Component.Key[1] + 0.5) * Depth;
		const double X = Shape.Origin[0] + U * Cos - V * Sin, Y = Shape.Origin[1] + U * Sin + V * Cos;
		if (std::any_of(
				Reaches.begin(), Reaches.end(), [&](const FReach& Reach) { return IsWithin(Reach, X, Y, Slack); }))
		{
			Keys.push_back(Component.Key);
		}
	}
	return Keys;
}
}
