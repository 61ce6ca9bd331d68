#include "LevelsmithLoader.h"

#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"

namespace LevelsmithLoader
{
static Lsm::FApi Functions;
static bool bLoaded = false;
static FString LastProblem;

static FString Load(const FString& Path)
{
	if (!FPaths::FileExists(Path))
	{
		return TEXT("is missing");
	}
	void* const Library = FPlatformProcess::GetDllHandle(*Path);
	if (!Library)
	{
		return TEXT("cannot be loaded; it may have been built for another system");
	}
	const std::string Fault = Functions.Load(
		[Library](const char* Name) { return FPlatformProcess::GetDllExport(Library, UTF8_TO_TCHAR(Name)); });
	return UTF8_TO_TCHAR(Fault.c_str());
}

const Lsm::FApi* Api()
{
	if (!bLoaded)
	{
		const FString Folder = IPluginManager::Get().FindPlugin(TEXT("Levelsmith"))->GetBaseDir();
		const FString Path =
			FPaths::ConvertRelativePathToFull(Folder / FString(UTF8_TO_TCHAR(LEVELSMITH_LIBRARY_PATH)));
		const FString Fault = Load(Path);
		bLoaded = Fault.IsEmpty();
		LastProblem =
			bLoaded
				? FString()
				: FString::Printf(
					  TEXT(
						  "%s %s. Close the editor, then run `cargo install-plugin PROJECT` in the Levelsmith folder."),
					  *Path, *Fault);
	}
	return bLoaded ? &Functions : nullptr;
}

FString Problem()
{
	return LastProblem;
}
}
