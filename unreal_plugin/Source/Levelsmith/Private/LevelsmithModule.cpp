#include "LevelsmithLoader.h"
#include "LevelsmithLog.h"
#include "Modules/ModuleManager.h"

class FLevelsmithModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		if (!LevelsmithLoader::Api())
		{
			// Saved levels work without the library, and an error here would fail packaging.
			UE_LOG(LogLevelsmith, Warning, TEXT("%s"), *LevelsmithLoader::Problem());
		}
	}
};

IMPLEMENT_MODULE(FLevelsmithModule, Levelsmith)
