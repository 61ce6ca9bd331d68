#include "LevelsmithLog.h"
#include "MessageLogModule.h"
#include "Modules/ModuleManager.h"

class FLevelsmithEditorModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		FModuleManager::LoadModuleChecked<FMessageLogModule>("MessageLog")
			.RegisterLogListing(LevelsmithLog::Page, FText::FromString(LevelsmithLog::Page));
	}
};

IMPLEMENT_MODULE(FLevelsmithEditorModule, LevelsmithEditor)
