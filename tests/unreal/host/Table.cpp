#include "Host/LsmHandle.h"
#include "support/Test.h"

#include <string_view>

static std::string FaultWith(std::string_view Replaced, void* Symbol) {
    return Lsm::FApi().Load([&](const char* Name) { return Name == Replaced ? Symbol : RealSymbol(Name); });
}

template <uint32_t Version> static uint32_t FixedVersion() { return Version; }

TEST(an_older_library_is_refused_and_a_newer_one_accepted) {
    EXPECT(
        FaultWith("lsm_abi_version", reinterpret_cast<void*>(FixedVersion<0>)).starts_with("has interface version 0"));
    EXPECT(FaultWith("lsm_abi_version", reinterpret_cast<void*>(FixedVersion<LSM_ABI_VERSION + 1>)).empty());
}

TEST(a_missing_function_is_named) {
    EXPECT(FaultWith("lsm_level_cook", nullptr).ends_with("lacks lsm_level_cook"));
    EXPECT(FaultWith("lsm_abi_version", nullptr) == "is not a Levelsmith library");
}

TEST(a_handle_destroys_its_object_when_its_last_owner_lets_go) {
    const Lsm::FApi& Api = RealApi();
    Lsm::FHandle First, Second;
    Api.lsm_job_create(0, First.Out(Api), nullptr);
    Api.lsm_job_create(0, Second.Out(Api), nullptr);
    const LsmHandle Moved = First.Get(), Replaced = Second.Get();
    Second = std::move(First);
    EXPECT(!First && Api.lsm_job_cancel(Moved, nullptr) == LSM_OK);
    EXPECT(Api.lsm_job_cancel(Replaced, nullptr) == LSM_ERROR_HANDLE);
    {
        const Lsm::FHandle Last(std::move(Second));
    }
    Lsm::FError Error;
    EXPECT(Api.lsm_job_cancel(Moved, &Error) == LSM_ERROR_HANDLE && Error.Failed());
}
