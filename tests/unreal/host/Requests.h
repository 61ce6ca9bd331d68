#pragma once

#include "Host/LsmCooker.h"
#include "support/Test.h"

#include <map>

inline Lsm::FCurve PlainRoom(int64_t Id, double X, double Y, double Width, double Depth) {
    Lsm::FCurve Room;
    Room.Id = Id;
    Room.bClosed = true;
    for (const Lsm::FPlanar At : {Lsm::FPlanar{X, Y}, {X + Width, Y}, {X + Width, Y + Depth}, {X, Y + Depth}})
        Room.Points.emplace_back().At = At;
    return Room;
}

inline Lsm::FRequest RequestFor(std::vector<Lsm::FCurve> Curves) {
    Lsm::FRequest Request;
    Request.Curves = std::move(Curves);
    Request.Kit.BuiltIn = "blockout";
    return Request;
}

inline std::shared_ptr<const Lsm::FResult> CookFresh(const Lsm::FRequest& Request) {
    return Lsm::FCooker(RealApi()).Cook(Request, 0);
}

inline std::map<uint64_t, uint64_t> HashesOf(const Lsm::FResult& Result) {
    EXPECT(!Result.Error.Failed() && !Result.Batches.empty());
    std::map<uint64_t, uint64_t> Hashes;
    for (const Lsm::FBatch& Batch : Result.Batches)
        Hashes[Batch.Key] = Batch.Hash;
    return Hashes;
}
