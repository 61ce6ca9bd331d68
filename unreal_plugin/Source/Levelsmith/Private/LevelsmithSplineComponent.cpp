#include "LevelsmithSplineComponent.h"

#include "Host/LsmCurves.h"

#include <cmath>

static_assert(uint32(ELevelsmithCurveRole::Stairs) == LSM_CURVE_STAIRS);
static_assert(uint32(ELevelsmithDoorKind::Remove) == LSM_DOOR_NONE);

Lsm::FCurve ULevelsmithSplineComponent::Read(const FTransform& Frame) const
{
	// Rounding keeps the error of going through world space from starting a cook whenever the actor moves.
	const auto InPlan = [](const FVector& Value) {
		return Lsm::FPlanar{std::round(Value.X * 1024) / 1024, std::round(Value.Y * 1024) / 1024};
	};
	Lsm::FCurve Plain{Curve.Id, uint32(Curve.Role), uint32(Curve.DoorKind), Curve.Storey, Curve.Width, IsClosedLoop(),
		TCHAR_TO_UTF8(*Curve.RoomName), TCHAR_TO_UTF8(*Curve.Theme), {}};
	constexpr ESplineCoordinateSpace::Type Space = ESplineCoordinateSpace::World;
	for (int32 Index = 0; Index < GetNumberOfSplinePoints(); ++Index)
	{
		const ESplinePointType::Type Type = GetSplinePointType(Index);
		Plain.Points.push_back({InPlan(Frame.InverseTransformPosition(GetLocationAtSplinePoint(Index, Space))),
			InPlan(Frame.InverseTransformVector(GetArriveTangentAtSplinePoint(Index, Space))),
			InPlan(Frame.InverseTransformVector(GetLeaveTangentAtSplinePoint(Index, Space))),
			Type != ESplinePointType::Linear && Type != ESplinePointType::Constant});
	}
	return Plain;
}

void ULevelsmithSplineComponent::Write(const FLevelsmithCurve& Source, const FTransform& Frame)
{
	Modify();
	Curve = Source.Info;
	TArray<FVector> WorldPoints;
	for (const FVector2D& Point : Source.Points)
	{
		WorldPoints.Add(Frame.TransformPosition(FVector(Point.X, Point.Y, 0)));
	}
	// The gizmo that moves the whole spline then stands on it.
	SetWorldLocation(WorldPoints.IsEmpty() ? Frame.GetLocation() : WorldPoints[0]);
	SetSplinePoints(WorldPoints, ESplineCoordinateSpace::World, false);
	for (int32 Index = 0; Index < WorldPoints.Num(); ++Index)
	{
		SetSplinePointType(Index, Source.bSmooth ? ESplinePointType::Curve : ESplinePointType::Linear, false);
	}
	SetClosedLoop(
		Source.bClosed || Curve.Role == ELevelsmithCurveRole::Room || Curve.Role == ELevelsmithCurveRole::Cutout);
}

void ULevelsmithSplineComponent::MoveToHeight(double Height, const FTransform& Frame)
{
	const FVector At = Frame.InverseTransformPosition(GetComponentLocation());
	if (FMath::Abs(At.Z - Height) > 0.01)
	{
		SetWorldLocation(Frame.TransformPosition(FVector(At.X, At.Y, Height)));
	}
}
