#include "LevelsmithOperators.h"

#include "Components/SplineComponent.h"
#include "Host/LsmHandle.h"
#include "Host/LsmHash.h"
#include "LevelsmithLevel.h"
#include "LevelsmithLoader.h"

#include <algorithm>

namespace LevelsmithOperators
{
using EKind = ELevelsmithOperatorKind;
using FTexts = std::vector<Lsm::FOperatorText>;

static ALevelsmithLevel* LevelOf(const FLevelsmithOperator& Operator)
{
	const bool bFlattens = Operator.bEnabled && Operator.Kind == EKind::Flatten;
	return bFlattens ? Cast<ALevelsmithLevel>(Operator.Source.Get()) : nullptr;
}

static Lsm::FOperatorText PaintText(const FLevelsmithOperator& Operator, const std::string& Label)
{
	Lsm::FOperatorText Text("paint", Label);
	Text.Text("layer", TCHAR_TO_UTF8(*Operator.Layer.ToString()));
	Text.Number("weight", Operator.Weight).Number("slope_blend", Operator.SlopeBlend);
	// A soft band is centred on its limit, so a limit of 0 would give flat ground half the weight.
	if (Operator.MinSlope != 0)
	{
		Text.Number("min_slope", Operator.MinSlope);
	}
	if (Operator.MaxSlope != 90)
	{
		Text.Number("max_slope", Operator.MaxSlope);
	}
	if (Operator.bLimitHeight)
	{
		Text.Number("min_height", Operator.MinHeight).Number("max_height", Operator.MaxHeight);
		Text.Number("height_blend", Operator.HeightBlend);
	}
	return Text;
}

/** All but the shape of a road or a pad. */
static Lsm::FOperatorText TextOf(const FLevelsmithOperator& Operator, const std::string& Label)
{
	const auto Named = [&Label](const char* Name) { return Lsm::FOperatorText(Name, Label); };
	switch (Operator.Kind)
	{
	case EKind::Raise: break;
	case EKind::Smooth: return Named("smooth").Number("sigma", Operator.Sigma);
	case EKind::Noise:
		return Named("noise")
			.Number("height", Operator.Height)
			.Number("wavelength", Operator.Wavelength)
			.Count("octaves", Operator.Octaves)
			.Number("roughness", Operator.Roughness)
			.Number("seed", Operator.Seed);
	case EKind::Terrace: return Named("terrace").Number("step", Operator.Step).Number("riser", Operator.Riser);
	case EKind::Thermal: return Named("thermal").Count("passes", Operator.Passes).Number("angle", Operator.Angle);
	case EKind::Hydraulic:
		return Named("hydraulic")
			.Count("passes", Operator.Passes)
			.Number("strength", Operator.Strength)
			.Number("seed", Operator.Seed);
	case EKind::Flatten: return Named("flatten").Breadth("margin", Operator.Margin).Breadth("bank", Operator.Bank);
	case EKind::Road: {
		Lsm::FOperatorText Road = Named("road").Breadth("width", Operator.Width, 0.5).Breadth("bank", Operator.Bank);
		return Operator.MaxGrade != 0 ? Road.Number("max_grade", Operator.MaxGrade) : Road;
	}
	case EKind::Paint: return PaintText(Operator, Label);
	}
	return Named("raise").Number("height", Operator.Height);
}

static Lsm::FPath PathOf(const USplineComponent& Spline)
{
	constexpr ESplineCoordinateSpace::Type Space = ESplineCoordinateSpace::World;
	const auto Triple = [](const FVector& Vector) { return Lsm::FTriple{Vector.X, Vector.Y, Vector.Z}; };
	Lsm::FPath Path{{}, Spline.IsClosedLoop()};
	for (int32 Index = 0; Index < Spline.GetNumberOfSplinePoints(); ++Index)
	{
		const ESplinePointType::Type Type = Spline.GetSplinePointType(Index);
		Path.Points.push_back({Triple(Spline.GetLocationAtSplinePoint(Index, Space)),
			Triple(Spline.GetArriveTangentAtSplinePoint(Index, Space)),
			Triple(Spline.GetLeaveTangentAtSplinePoint(Index, Space)),
			Type == ESplinePointType::Linear || Type == ESplinePointType::Constant});
	}
	return Path;
}

static FString AddFloor(const FLevelsmithOperator& Operator, ALevelsmithLevel& Level, Lsm::FOperatorText& Text)
{
	const LsmHandle Snapshot = Level.GetSnapshot();
	if (Snapshot == 0)
	{
		return TEXT("its level does not cook. ") + Level.Problem;
	}
	const Lsm::FApi& Api = *LevelsmithLoader::Api();
	LsmSnapshotInfo Info = Lsm::Sized<LsmSnapshotInfo>();
	Api.lsm_snapshot_describe(Snapshot, &Info, nullptr);
	size_t Count = 0;
	Api.lsm_snapshot_footprint(Snapshot, Operator.Storey, nullptr, 0, &Count, nullptr);
	std::vector<LsmFootprintPoint> Floor(Count);
	if (Count == 0 ||
		Api.lsm_snapshot_footprint(Snapshot, Operator.Storey, Floor.data(), Count, &Count, nullptr) != LSM_OK)
	{
		return FString::Printf(TEXT("its level has no floor on storey %d."), Operator.Storey);
	}
	// Should the level be tilted, the ground stays under its lowest corner.
	const FTransform Frame = Level.GetFrame();
	double Lowest = 0;
	for (LsmFootprintPoint& Point : Floor)
	{
		const FVector At =
			Frame.TransformPosition(FVector(Point.at[0], Point.at[1], Operator.Storey * Info.storey_height));
		Lowest = &Point == Floor.data() ? At.Z : FMath::Min(Lowest, At.Z);
		Point.at[0] = At.X;
		Point.at[1] = At.Y;
	}
	Text.Under(Floor, Lowest - Operator.Depth);
	return FString();
}

static FString Add(const FLevelsmithOperator& Operator, const std::string& Label, FTexts& Texts)
{
	const Lsm::FOperatorText Text = TextOf(Operator, Label);
	const bool bIsRoad = Operator.Kind == EKind::Road;
	if (!bIsRoad && Operator.Kind != EKind::Flatten)
	{
		Texts.push_back(Text);
		return FString();
	}
	if (ALevelsmithLevel* const Level = LevelOf(Operator))
	{
		return AddFloor(Operator, *Level, Texts.emplace_back(Text));
	}
	if (!IsValid(Operator.Source.Get()))
	{
		return Operator.Source.IsNull() ? TEXT("it has no Source. Pick an actor with a spline.")
										: TEXT("its Source is unloaded or deleted. Load it, or pick another.");
	}
	TArray<USplineComponent*> Splines;
	Operator.Source.Get()->GetComponents(Splines);
	// The engine lists components in an order that can differ between loads, and roads that cross depend on it.
	std::vector<std::pair<std::string, Lsm::FPath>> Paths;
	for (const USplineComponent* Spline : Splines)
	{
		if (Spline->GetNumberOfSplinePoints() > 1 && (bIsRoad || Spline->IsClosedLoop()))
		{
			Paths.emplace_back(TCHAR_TO_UTF8(*Spline->GetName()), PathOf(*Spline));
		}
	}
	std::sort(Paths.begin(), Paths.end(), [](const auto& A, const auto& B) { return A.first < B.first; });
	for (const auto& [Name, Path] : Paths)
	{
		Lsm::FOperatorText& Shaped = Texts.emplace_back(Text);
		bIsRoad ? Shaped.Road(Path, Operator.bOnGround, Operator.Depth) : Shaped.Inside(Path, Operator.Depth);
	}
	if (Paths.empty())
	{
		return bIsRoad ? TEXT("its Source has no spline.") : TEXT("its Source is no level, and has no closed spline.");
	}
	return FString();
}

FString Write(const TArray<FLevelsmithOperator>& Operators, FTexts& Texts)
{
	for (int32 Index = 0; Index < Operators.Num(); ++Index)
	{
		const FString Label = FString::Printf(TEXT("Operators[%d]"), Index);
		const FString Fault =
			Operators[Index].bEnabled ? Add(Operators[Index], TCHAR_TO_UTF8(*Label), Texts) : FString();
		if (!Fault.IsEmpty())
		{
			return Label + TEXT(": ") + Fault;
		}
	}
	return FString();
}

uint64 Stamp(const TArray<FLevelsmithOperator>& Operators)
{
	Lsm::FHash Hash;
	FTexts Texts;
	for (const FLevelsmithOperator& Operator : Operators)
	{
		if (const ALevelsmithLevel* const Level = LevelOf(Operator))
		{
			if (Level->IsCooking() || Level->GetCookHash() == 0)
			{
				return 0;
			}
			const FVector At = Level->GetFrame().GetLocation();
			const FQuat Turn = Level->GetFrame().GetRotation();
			Hash.Add(Level->GetCookHash()).Add(Operator.Storey);
			Hash.Add(std::array{At.X, At.Y, At.Z, Turn.X, Turn.Y, Turn.Z, Turn.W, Operator.Depth});
			Texts.push_back(TextOf(Operator, {}));
		}
		else if (Operator.bEnabled && !Add(Operator, {}, Texts).IsEmpty())
		{
			return 0;
		}
	}
	return Hash.Add(std::hash<std::string>()(Lsm::OperatorList(Texts))).Value;
}

void CookLevels(const TArray<FLevelsmithOperator>& Operators)
{
	for (const FLevelsmithOperator& Operator : Operators)
	{
		if (ALevelsmithLevel* const Level = LevelOf(Operator))
		{
			Level->Cook();
		}
	}
}
}
