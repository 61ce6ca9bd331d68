#include "LevelsmithLoader.h"
#include "support/Session.h"

TEST(a_missing_library_warns_at_start_and_loads_once_it_is_there) {
    const std::string Folder = std::getenv("LEVELSMITH_PLUGIN_DIR");
    setenv("LEVELSMITH_PLUGIN_DIR", (Folder + "/elsewhere").c_str(), 1);
    const FSession Session;
    EXPECT(StandInLog.Num() == 1 && StandInLog[0].StartsWith(TEXT("Warning")));
    EXPECT(StandInLog[0].Contains(TEXT("liblevelsmith.so is missing")) && StandInLog[0].Contains(TEXT("cargo")));
    setenv("LEVELSMITH_PLUGIN_DIR", Folder.c_str(), 1);
    EXPECT(LevelsmithLoader::Api() && LevelsmithLoader::Problem().IsEmpty());
}
