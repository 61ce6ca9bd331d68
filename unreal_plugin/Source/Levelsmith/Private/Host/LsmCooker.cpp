#include "Host/LsmCooker.h"

#include "Host/LsmHash.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace Lsm
{
const LsmInstance* FResult::Find(uint64_t Id) const
{
	for (const FBatch& Batch : Batches)
	{
		const auto Found = std::ranges::lower_bound(Batch.Instances, Id, {}, &LsmInstance::id);
		if (Found != Batch.Instances.end() && Found->id == Id)
		{
			return &*Found;
		}
	}
	return nullptr;
}

/** A row that was just added to the list, or copied within it, must not stop the cook. */
static LsmStatus SetEdits(const FApi& Api, LsmHandle Level, const std::vector<FEdit>& Edits, LsmError* Error)
{
	std::vector<LsmOverride> Given;
	std::set<uint64_t> Seen = {0};
	for (const FEdit& Edit : Edits)
	{
		if (Seen.insert(Edit.Id).second)
		{
			Given.push_back({Edit.Id, Edit.Piece.empty() ? nullptr : Edit.Piece.c_str(),
				{Edit.Offset[0], Edit.Offset[1], Edit.Offset[2]}, Edit.Yaw, Edit.bHide, Edit.bCarried});
		}
	}
	return Api.lsm_level_set_overrides(Level, Given.data(), Given.size(), sizeof(LsmOverride), Error);
}

std::shared_ptr<const FResult> FCooker::Cook(const FRequest& Request, LsmHandle Job)
{
	const auto Result = std::make_shared<FResult>();
	LsmError* const Error = &Result->Error;
	const bool bCooked = (Level || Api.lsm_level_create(Level.Out(Api), Error) == LSM_OK) &&
						 UseKit(Request.Kit, Error) && SetParams(Api, Level.Get(), Request.Params, Error) == LSM_OK &&
						 SetCurves(Api, Level.Get(), Request.Curves, Error) == LSM_OK &&
						 SetEdits(Api, Level.Get(), Request.Edits, Error) == LSM_OK &&
						 Api.lsm_level_cook(Level.Get(), Job, Result->Snapshot.Out(Api), Error) == LSM_OK &&
						 Api.lsm_snapshot_describe(Result->Snapshot.Get(), &Result->Info, Error) == LSM_OK &&
						 ReadBatches(*Result);
	if (bCooked)
	{
		Result->Kit = Kit;
		Result->Curves = Request.Curves;
		Result->Warnings = ReadArray<LsmWarning>(Error, Api.lsm_snapshot_warnings, Result->Snapshot.Get());
	}
	return Result;
}

bool FCooker::UseKit(const FKitSource& Source, LsmError* Error)
{
	if (Kit && Source == KitSource)
	{
		return true;
	}
	const auto Made = std::make_shared<FKit>();
	if (!Made->Make(Api, Source, Error) || Api.lsm_level_set_kit(Level.Get(), Made->Handle.Get(), Error) != LSM_OK)
	{
		return false;
	}
	Kit = Made;
	KitSource = Source;
	Pieces.clear();
	return true;
}

bool FCooker::ReadBatches(FResult& Result)
{
	const LsmHandle Snapshot = Result.Snapshot.Get();
	std::map<uint64_t, FBatch> Batches;
	std::map<uint64_t, std::shared_ptr<const LsmPiece>> InUse;
	for (const LsmInstance& Instance :
		ReadArray<LsmInstance>(&Result.Error, Api.lsm_snapshot_instances, Snapshot, uint32_t(LSM_ENGINE_UNREAL)))
	{
		// The place decides, not the position, so a piece stays in its batch while it is nudged.
		LsmPlace Place = Sized<LsmPlace>();
		Api.lsm_id_locate(Instance.id, &Place, nullptr);
		const auto Tile = [](double At) { return int32_t(std::floor(At / FBatch::TileSize + 0.5)); };
		const uint64_t Key =
			FHash().Add(Instance.piece).Add(Place.storey).Add(Tile(Place.at[0])).Add(Tile(Place.at[1])).Value | 1;
		FBatch& Batch = Batches[Key];
		if (!Batch.Piece)
		{
			std::shared_ptr<const LsmPiece>& Known = Pieces[Instance.piece];
			if (LsmPiece Piece{}; !Known)
			{
				if (Api.lsm_piece_describe(Snapshot, Instance.piece, &Piece, sizeof(Piece), &Result.Error) != LSM_OK)
				{
					return false;
				}
				Known = std::make_shared<LsmPiece>(Piece);
			}
			Batch = {Key, 0, Place.storey, InUse[Instance.piece] = Known, {}};
		}
		Batch.Instances.push_back(Instance);
	}
	Pieces = std::move(InUse);

	for (auto& [Key, Batch] : Batches)
	{
		std::ranges::sort(Batch.Instances, {}, &LsmInstance::id);
		FHash Hash;
		for (const LsmInstance& Instance : Batch.Instances)
		{
			Hash.Add(Instance);
		}
		Batch.Hash = Hash.Value;
		Result.Batches.push_back(std::move(Batch));
	}
	return !Result.Error.Failed();
}
}
