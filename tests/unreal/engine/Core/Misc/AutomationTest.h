#pragma once

#include "CoreMinimal.h"

// @seen CesiumGS/cesium-unreal:VecMath.spec.cpp
namespace EAutomationTestFlags {
enum { EditorContext = 1, ProductFilter = 2 };
}

// @seen CesiumGS/cesium-unreal:CesiumTestHelpers.cpp, sideeffects/HoudiniEngineForUnreal:HoudiniEditorTestUtils.cpp
// @seen tumourlove/monolith:UICommonTests.cpp
class FAutomationTestBase {
public:
    virtual ~FAutomationTestBase() = default;
    virtual bool RunTest(const FString& Parameters) = 0;
    void AddError(const FString& Error) { StandInErrors.Add(Error); }
    bool TestTrue(const TCHAR* What, bool bValue) { return bValue || (AddError(What), false); }
    bool TestFalse(const TCHAR* What, bool bValue) { return TestTrue(What, !bValue); }
    bool TestEqual(const TCHAR* What, int32 Actual, int32 Expected) { return TestTrue(What, Actual == Expected); }

    TArray<FString> StandInErrors;
};

inline TArray<TPair<const char*, FAutomationTestBase*>> StandInAutomationTests;

// @seen tumourlove/monolith:UICommonTests.cpp
#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Name, Flags)                                                           \
    struct Class : FAutomationTestBase {                                                                               \
        static_assert((Flags) != 0);                                                                                   \
        Class() { StandInAutomationTests.Add({Name, this}); }                                                          \
        bool RunTest(const FString& Parameters) override;                                                              \
    } StandIn##Class;
