#pragma once

#include "CoreMinimal.h"

// Runs the body on a thread that the test's editor joins.
void StandInLaunch(std::function<void()> Body);

// @seen PCGEx/PCGExtendedToolkit:PCGExMT.h
namespace UE::Tasks {
template <class F> void Launch(const TCHAR*, F&& Body) { StandInLaunch(Body); }
}
