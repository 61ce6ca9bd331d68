#pragma once

#include "CoreMinimal.h"
#include "Host/LsmApi.h"

namespace LevelsmithConvert
{
inline FVector ToVector(const double (&Values)[3])
{
	return FVector(Values[0], Values[1], Values[2]);
}

inline void FromVector(const FVector& Vector, double (&Values)[3])
{
	Values[0] = Vector.X;
	Values[1] = Vector.Y;
	Values[2] = Vector.Z;
}

inline FTransform ToTransform(const LsmInstance& Instance)
{
	const auto& [X, Y, Z, W] = Instance.rotation;
	return FTransform(FQuat(X, Y, Z, W).GetNormalized(), ToVector(Instance.position),
		FVector(Instance.scale[0], Instance.scale[1], Instance.scale[2]));
}
}
