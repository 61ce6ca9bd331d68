#pragma once

#include "Host/LsmCurves.h"
#include "Host/LsmKit.h"

#include <array>
#include <compare>
#include <memory>

namespace Lsm
{
/** A hand edit. See `LsmOverride`. */
struct FEdit
{
	uint64_t Id = 0;
	bool bHide = false;
	bool bCarried = false;
	std::string Piece;
	std::array<double, 3> Offset = {};
	double Yaw = 0;

	bool operator==(const FEdit&) const = default;
};

/** All that a cook depends on, as plain data that another thread can own. */
struct FRequest
{
	std::vector<FCurve> Curves;
	std::vector<FParam> Params;
	std::vector<FEdit> Edits;
	FKitSource Kit;
	/** What the host shows the pieces with. Only compared, so that a change brings a new result. */
	std::vector<const void*> Assets;

	bool operator==(const FRequest&) const = default;
};

/** A square of one storey. Tiles keep bounds small, so that an edit dirties only the navigation near it. */
struct FTile
{
	static constexpr double Size = 6400;

	int32_t Storey = 0, X = 0, Y = 0;

	auto operator<=>(const FTile&) const = default;
};

/** The instances of one piece in one tile, in the order of ids. */
struct FBatch
{
	/** The same for this piece and tile in every cook. Never 0. */
	uint64_t Key = 0;
	/** Changes with the instances. */
	uint64_t Hash = 0;
	FTile Tile;
	std::shared_ptr<const LsmPiece> Piece;
	std::vector<LsmInstance> Instances;
};

/** What a cook gave. After a failure, only `Error` is set. */
struct FResult
{
	FError Error;
	FHandle Snapshot;
	std::shared_ptr<const FKit> Kit;
	LsmSnapshotInfo Info = Sized<LsmSnapshotInfo>();
	std::vector<FCurve> Curves;
	std::vector<FBatch> Batches;
	std::vector<LsmWarning> Warnings;

	const LsmInstance* Find(uint64_t Id) const;
};

/** Cooks one request after another, and keeps what they share. For one thread at a time. */
class FCooker
{
public:
	explicit FCooker(const FApi& InApi) : Api(InApi) {}

	std::shared_ptr<const FResult> Cook(const FRequest& Request, LsmHandle Job);

private:
	bool UseKit(const FKitSource& Source, LsmError* Error);
	bool ReadBatches(FResult& Result);

	const FApi& Api;
	FHandle Level;
	FKitSource KitSource;
	std::shared_ptr<const FKit> Kit;
	/** The last cook that worked with this kit. */
	std::shared_ptr<const FResult> Last;
};
}
