#pragma once

#include <cstdio>
#include <cstdlib>

// @seen sideeffects/HoudiniEngineForUnreal:HoudiniDataTableTranslator.cpp
using int32 = int;
using int64 = long long;
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned int;
using uint64 = unsigned long long;
using TCHAR = char16_t;
using ANSICHAR = char;

inline void StandInFail(const char* What, const char* File, int Line) {
    std::fprintf(stderr, "%s:%d: the engine would assert: %s\n", File, Line, What);
    std::abort();
}

// @seen VoxelPlugin/VoxelCore:VoxelBufferPool.cpp, PCGEx/PCGExtendedToolkit:PCGExGlobalProbeTheta.cpp
// @seen VoxelPlugin/VoxelCore:VoxelRenderDoc.h, AdrianPanGithub/HoudiniEngineForUnreal:HoudiniPDG.cpp
#define TEXT(Text) u##Text
#define check(Condition) ((Condition) ? void() : StandInFail(#Condition, __FILE__, __LINE__))
#define verify(Condition) check(Condition)
#define ensure(Condition) (check(Condition), true)
#define INDEX_NONE (-1)
#define MAX_int32 0x7fffffff
#define PI 3.1415926535897932f
#define SMALL_NUMBER 1.e-8f
#define UE_SOURCE_LOCATION TEXT("")

// @seen CesiumGS/cesium-unreal:CesiumGltfComponent.cpp, getsentry/sentry-unreal:SentryTests.h
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define WITH_EDITORONLY_DATA WITH_EDITOR
#define WITH_AUTOMATION_TESTS 1
