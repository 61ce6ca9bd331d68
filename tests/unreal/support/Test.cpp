#include "support/Test.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

static auto& AllTests() {
    static std::vector<std::pair<const char*, void (*)()>> Tests;
    return Tests;
}

bool RegisterTest(const char* Name, void (*Body)()) {
    AllTests().emplace_back(Name, Body);
    return true;
}

void FailTest(const char* Condition, const char* File, int Line) {
    std::fprintf(stderr, "%s:%d: expected %s\n", File, Line, Condition);
    std::_Exit(1);
}

void* RealSymbol(const char* Name) {
    static void* const Library = dlopen(std::getenv("LEVELSMITH_LIBRARY"), RTLD_NOW);
    EXPECT(Library);
    return dlsym(Library, Name);
}

const Lsm::FApi& RealApi() {
    static Lsm::FApi Api;
    static const std::string Fault = Api.Load(RealSymbol);
    EXPECT(Fault.empty());
    return Api;
}

int main(int Count, char** Arguments) {
    int Passed = 0, Failed = 0;
    for (const auto& [Name, Body] : AllTests()) {
        if (Count > 1 && !std::strstr(Name, Arguments[1]))
            continue;
        std::fflush(stdout);
        if (fork() == 0) {
            alarm(120);
            Body();
            return 0;
        }
        int Status = 1;
        wait(&Status);
        ++(Status == 0 ? Passed : Failed);
        std::printf("%s %s\n", Status == 0 ? "ok    " : "FAILED", Name);
    }
    std::printf("%s: %d passed, %d failed\n", std::strrchr(Arguments[0], '/') + 1, Passed, Failed);
    return Failed > 0 || Passed == 0;
}
