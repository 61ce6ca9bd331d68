#pragma once

#include "Host/LsmApi.h"

// Each test runs in a process of its own, so it starts with no objects and no library loaded.
bool RegisterTest(const char* Name, void (*Body)());
void FailTest(const char* Condition, const char* File, int Line);

#define TEST(Name)                                                                                                     \
    static void Name();                                                                                                \
    static const bool Name##_is_registered = RegisterTest(#Name, Name);                                                \
    static void Name()

#define EXPECT(...) ((__VA_ARGS__) ? void() : FailTest(#__VA_ARGS__, __FILE__, __LINE__))

// A symbol of the real library, and its whole table, for tests that have no engine.
void* RealSymbol(const char* Name);
const Lsm::FApi& RealApi();
