#pragma once

#include "Components/SplineComponent.h"
#include "CoreMinimal.h"
#include "LevelsmithTypes.h"
#include "LevelsmithSplineComponent.generated.h"

namespace Lsm
{
struct FCurve;
}

/** A room, corridor, cutout, wall, door or flight of a level actor. Only its shape in plan counts. */
UCLASS(ClassGroup = (Levelsmith), meta = (BlueprintSpawnableComponent))
class LEVELSMITH_API ULevelsmithSplineComponent : public USplineComponent
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith", meta = (ShowOnlyInnerProperties))
	FLevelsmithCurveInfo Curve;

	/** Its name when it got its id. A duplicate has another, and so knows to ask for a new id. */
	UPROPERTY()
	FName IdHolder;

	// `Frame` is that of the level.
	Lsm::FCurve Read(const FTransform& Frame) const;
	void Write(const FLevelsmithCurve& Source, const FTransform& Frame);
	void MoveToHeight(double Height, const FTransform& Frame);
};
