#pragma once

#ifndef STANDIN_MINOR_VERSION
#define STANDIN_MINOR_VERSION 6
#endif

// @seen getsentry/sentry-unreal:SentryTests.h
#define UE_VERSION_OLDER_THAN(Major, Minor, Patch) (500 + STANDIN_MINOR_VERSION < (Major) * 100 + (Minor))
