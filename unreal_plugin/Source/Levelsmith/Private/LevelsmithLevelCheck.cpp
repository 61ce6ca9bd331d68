// The playability check of a level actor.

#include "LevelsmithLevel.h"

#include "Host/LsmHandle.h"
#include "LevelsmithLoader.h"
#include "LevelsmithLog.h"

FLevelsmithPlayability ALevelsmithLevel::GetPlayability()
{
	FLevelsmithPlayability Found;
	const LsmHandle Snapshot = GetSnapshot();
	if (Snapshot == 0)
	{
		Found.Faults.Add({TEXT("not_checked"), Problem, GetActorLocation()});
		return Found;
	}
	const Lsm::FApi& Api = *LevelsmithLoader::Api();
	const LsmAgent Agent = {sizeof(LsmAgent), PlayerRadius, PlayerHeight, PlayerStep};
	LsmCheckInfo Info = Lsm::Sized<LsmCheckInfo>();
	Lsm::FHandle Check;
	Lsm::FError Error;
	if (Api.lsm_snapshot_check(Snapshot, &Agent, 0, Check.Out(Api), &Error) != LSM_OK ||
		Api.lsm_check_describe(Check.Get(), &Info, &Error) != LSM_OK)
	{
		Found.Faults.Add({TEXT("not_checked"), UTF8_TO_TCHAR(Error.message), GetActorLocation()});
		return Found;
	}
	Found.bPasses = Info.fault_count == 0;
	Found.bSealed = Info.sealed != 0;
	Found.Faults = ToWarnings(Lsm::ReadArray<LsmWarning>(nullptr, Api.lsm_check_faults, Check.Get()));
	Found.Warnings = ToWarnings(Lsm::ReadArray<LsmWarning>(nullptr, Api.lsm_check_warnings, Check.Get()));
	return Found;
}

#if WITH_EDITOR
void ALevelsmithLevel::CheckPlayability()
{
	FLevelsmithPlayability Found = GetPlayability();
	const FString Verdict = Found.bPasses ? FString(TEXT("The level is sealed, and every room can be reached."))
										  : FString::Printf(TEXT("The check found %d faults."), Found.Faults.Num());
	Found.Faults.Append(Found.Warnings);
	for (const FLevelsmithWarning& Fault : Found.Faults)
	{
		LevelsmithLog::Warning(this, Fault.Message);
	}
	LevelsmithLog::Announce(this, Verdict);
}
#endif
