#pragma once

// @seen CesiumGS/cesium-unreal:CesiumGaussianSplatSubsystem.cpp
struct FApp {
    static bool CanEverRender() { return bStandInRenders; }

    static inline bool bStandInRenders = true;
};
