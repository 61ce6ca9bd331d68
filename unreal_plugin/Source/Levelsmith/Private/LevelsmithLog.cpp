#include "LevelsmithLog.h"

#include "Logging/MessageLog.h"
#include "Misc/UObjectToken.h"

DEFINE_LOG_CATEGORY(LogLevelsmith);

namespace LevelsmithLog
{
static void Link(const TSharedRef<FTokenizedMessage>& Message, const UObject* Subject)
{
	if (Subject)
	{
		Message->AddToken(FUObjectToken::Create(Subject));
	}
}

void Info(const UObject* Subject, const FString& Message)
{
	FMessageLog Log(Page);
	Link(Log.Info(FText::FromString(Message)), Subject);
}

void Warning(const UObject* Subject, const FString& Message)
{
	FMessageLog Log(Page);
	Link(Log.Warning(FText::FromString(Message)), Subject);
}

void Announce(const UObject* Subject, const FString& Message)
{
	FMessageLog Log(Page);
	Link(Log.Info(FText::FromString(Message)), Subject);
	Log.Notify(FText::FromString(Message), EMessageSeverity::Info, true);
}

void Error(const UObject* Subject, const FString& Message)
{
	FMessageLog Log(Page);
	Link(Log.Error(FText::FromString(Message)), Subject);
	Log.Notify(FText::FromString(Message));
}
}
