// The splines of a level actor.

#include "LevelsmithLevel.h"

#include "Host/LsmCooker.h"
#include "LevelsmithEditorServices.h"
#include "LevelsmithSplineComponent.h"

TArray<ULevelsmithSplineComponent*> ALevelsmithLevel::GetSplines() const
{
	TArray<ULevelsmithSplineComponent*> Splines;
	GetComponents(Splines);
	Splines.RemoveAll([](const ULevelsmithSplineComponent* Spline) { return !IsValid(Spline); });
	Splines.StableSort([](const auto& A, const auto& B) { return A.Curve.Id < B.Curve.Id; });
	return Splines;
}

ULevelsmithSplineComponent* ALevelsmithLevel::AddSpline(const FLevelsmithCurve& Curve)
{
	static const TCHAR* const Names[] = {
		TEXT("Room"), TEXT("Corridor"), TEXT("Cutout"), TEXT("Wall"), TEXT("Door"), TEXT("Stairs")};
	const FName Name = MakeUniqueObjectName(this, ULevelsmithSplineComponent::StaticClass(),
		Names[FMath::Min(uint32(Curve.Info.Role), uint32(LSM_CURVE_STAIRS))]);
	ULevelsmithSplineComponent* const Spline = NewObject<ULevelsmithSplineComponent>(this, Name, RF_Transactional);
	Spline->SetMobility(EComponentMobility::Movable);
	Spline->SetupAttachment(RootComponent);
	AddInstanceComponent(Spline);
	Spline->RegisterComponent();
	Spline->Write(Curve, GetFrame());
	return Spline;
}

ULevelsmithSplineComponent* ALevelsmithLevel::AddCurve(const FLevelsmithCurve& Curve)
{
	Modify();
	ULevelsmithSplineComponent* const Spline = AddSpline(Curve);
	SettleCurveIds();
	return Spline;
}

void ALevelsmithLevel::SetCurves(const TArray<FLevelsmithCurve>& Curves)
{
	Modify();
	bHadCurves = true;
	SettleCurveIds();
	TMap<int64, ULevelsmithSplineComponent*> Unused;
	for (ULevelsmithSplineComponent* Spline : GetSplines())
	{
		Unused.Add(Spline->Curve.Id, Spline);
	}
	// Curves without an id are numbered by their order, so that the same list always gives the same level.
	std::vector<Lsm::FIdClaim> Claims;
	for (const FLevelsmithCurve& Curve : Curves)
	{
		Claims.push_back({Curve.Info.Id, true});
	}
	const std::vector<int64_t> Ids = Lsm::SettleIds(Claims, 0);
	for (int32 Index = 0; Index < Curves.Num(); ++Index)
	{
		FLevelsmithCurve Curve = Curves[Index];
		Curve.Info.Id = Ids[size_t(Index)];
		if (ULevelsmithSplineComponent* const Spline = Unused.FindRef(Curve.Info.Id))
		{
			Spline->Write(Curve, GetFrame());
			Unused.Remove(Curve.Info.Id);
		}
		else
		{
			AddSpline(Curve);
		}
	}
	for (const auto& Left : Unused)
	{
		Left.Value->Modify();
		Left.Value->DestroyComponent();
	}
	// A spline that was only rewritten must go back to its storey's height.
	bShowAgain = true;
}

void ALevelsmithLevel::SettleCurveIds()
{
	const TArray<ULevelsmithSplineComponent*> Splines = GetSplines();
	std::vector<Lsm::FIdClaim> Claims;
	for (const ULevelsmithSplineComponent* Spline : Splines)
	{
		Claims.push_back({Spline->Curve.Id, Spline->IdHolder == Spline->GetFName()});
	}
	// A new spline must not inherit the edits of a deleted one.
	int64 Reserved = 0;
	for (const FLevelsmithEdit& Edit : Edits)
	{
		Reserved = FMath::Max(Reserved, Edit.AnchorCurve);
	}
	const std::vector<int64_t> Ids = Lsm::SettleIds(Claims, Reserved);
	for (int32 Index = 0; Index < Splines.Num(); ++Index)
	{
		Splines[Index]->Curve.Id = Ids[size_t(Index)];
		Splines[Index]->IdHolder = Splines[Index]->GetFName();
		bHadCurves = true;
	}
}

std::vector<Lsm::FCurve> ALevelsmithLevel::ReadCurves()
{
	SettleCurveIds();
	std::vector<Lsm::FCurve> Curves;
	for (const ULevelsmithSplineComponent* Spline : GetSplines())
	{
		Curves.push_back(Spline->Read(GetFrame()));
	}
	return Curves;
}

void ALevelsmithLevel::ArrangeSplines()
{
	for (ULevelsmithSplineComponent* Spline : GetSplines())
	{
		Spline->MoveToHeight(Spline->Curve.Storey * Shown->Info.storey_height, GetFrame());
		Spline->SetVisibility(IsInView(Spline->Curve.Storey));
	}
}

#if WITH_EDITOR
void ALevelsmithLevel::AddStarter(ELevelsmithCurveRole CurveRole)
{
	const Lsm::FCurve Starter =
		Lsm::StarterCurve(uint32(CurveRole), bViewOneStorey ? ViewedStorey : 0, CookedUnit, ReadCurves());
	FLevelsmithCurve Curve;
	Curve.Info.Role = CurveRole;
	Curve.Info.Width = Starter.Width;
	Curve.Info.Storey = Starter.Storey;
	for (const Lsm::FPoint& Point : Starter.Points)
	{
		Curve.Points.Add(FVector2D(Point.At.X, Point.At.Y));
	}
	AddCurve(Curve);
	if (ILevelsmithEditorServices* const Editor = ILevelsmithEditorServices::For(*this); Editor && IsSelectedInEditor())
	{
		Editor->RefreshDetails();
	}
}

void ALevelsmithLevel::AddRoom()
{
	AddStarter(ELevelsmithCurveRole::Room);
}

void ALevelsmithLevel::AddCorridor()
{
	AddStarter(ELevelsmithCurveRole::Corridor);
}

void ALevelsmithLevel::AddWall()
{
	AddStarter(ELevelsmithCurveRole::Wall);
}

void ALevelsmithLevel::AddCutout()
{
	AddStarter(ELevelsmithCurveRole::Cutout);
}

void ALevelsmithLevel::AddDoor()
{
	AddStarter(ELevelsmithCurveRole::Door);
}

void ALevelsmithLevel::AddStairs()
{
	AddStarter(ELevelsmithCurveRole::Stairs);
}
#endif
