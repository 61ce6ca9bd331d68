#pragma once

#include "CoreMinimal.h"

class UObject;

// @seen VoxelPlugin/VoxelCore:VoxelMessage.cpp
namespace EMessageSeverity {
enum Type { Info };
}

// @page Runtime/CoreUObject/FUObjectToken
struct IMessageToken {
    const UObject* StandInObject = nullptr;
};

// @page Runtime/Core/FMessageLog
struct FTokenizedMessage {
    void AddToken(const TSharedRef<IMessageToken>& Token) { StandInLink = Token->StandInObject; }

    FString StandInSeverity, StandInText;
    const UObject* StandInLink = nullptr;
};

inline TArray<TSharedRef<FTokenizedMessage>> StandInMessages;

// @page Runtime/Core/FMessageLog
class FMessageLog {
public:
    explicit FMessageLog(const FName&) {}
    TSharedRef<FTokenizedMessage> Error(const FText& Text) { return StandInAdd(TEXT("Error"), Text); }
    TSharedRef<FTokenizedMessage> Warning(const FText& Text) { return StandInAdd(TEXT("Warning"), Text); }
    TSharedRef<FTokenizedMessage> Info(const FText& Text) { return StandInAdd(TEXT("Info"), Text); }

    // @seen db-lyon/ue-mcp:AnimationHandlers.cpp
    void Notify(const FText&, EMessageSeverity::Type = {}, bool = false) {}

    static TSharedRef<FTokenizedMessage> StandInAdd(const FString& Severity, const FText& Text) {
        StandInMessages.Add(TSharedRef(new FTokenizedMessage{Severity, Text.ToString()}));
        return StandInMessages.Last();
    }
};
