#include "Host/LsmQueue.h"

#include <mutex>

namespace Lsm
{
struct FQueue::FShared
{
	explicit FShared(const FApi& InApi) : Api(InApi), Cooker(InApi) {}

	const FApi& Api;

	/** Held for a whole cook, and taken before `StateLock`. */
	std::mutex CookerLock;
	FCooker Cooker;

	std::mutex StateLock;
	std::shared_ptr<const FRequest> Waiting;
	std::shared_ptr<const FResult> Done;
	FHandle RunningJob;
	bool bHasTask = false;

	void CookAll(bool bAsTask)
	{
		const std::lock_guard Cooking(CookerLock);
		std::unique_lock State(StateLock);
		while (const std::shared_ptr<const FRequest> Request = std::exchange(Waiting, nullptr))
		{
			Api.lsm_job_create(0, RunningJob.Out(Api), nullptr);
			const LsmHandle Job = RunningJob.Get();
			State.unlock();
			const std::shared_ptr<const FResult> Result = Cooker.Cook(*Request, Job);
			State.lock();
			RunningJob.Reset();
			Done = Result->Error.status == LSM_ERROR_CANCELLED ? Done : Result;
		}
		bHasTask = bHasTask && !bAsTask;
	}
};

FQueue::FQueue(const FApi& Api, FLaunch InLaunch) : Shared(std::make_shared<FShared>(Api)), Launch(std::move(InLaunch))
{
}

FQueue::~FQueue()
{
	{
		const std::lock_guard State(Shared->StateLock);
		Shared->Waiting = nullptr;
		Shared->Api.lsm_job_cancel(Shared->RunningJob.Get(), nullptr);
	}
	const std::lock_guard Cooking(Shared->CookerLock);
}

void FQueue::Submit(FRequest Request)
{
	if (Last && *Last == Request)
	{
		return;
	}
	Last = std::make_shared<const FRequest>(std::move(Request));
	std::unique_lock State(Shared->StateLock);
	Shared->Waiting = Last;
	if (!std::exchange(Shared->bHasTask, true))
	{
		State.unlock();
		Launch([Kept = Shared] { Kept->CookAll(true); });
	}
}

std::shared_ptr<const FResult> FQueue::Take()
{
	const std::lock_guard State(Shared->StateLock);
	return std::exchange(Shared->Done, nullptr);
}

void FQueue::Finish()
{
	if (const std::lock_guard State(Shared->StateLock); Shared->Waiting)
	{
		Shared->Api.lsm_job_cancel(Shared->RunningJob.Get(), nullptr);
	}
	// Waiting for the task itself could hang, as it may not get a thread.
	Shared->CookAll(false);
}

bool FQueue::IsIdle() const
{
	const std::lock_guard State(Shared->StateLock);
	return !Shared->Waiting && !Shared->RunningJob && !Shared->Done;
}
}
