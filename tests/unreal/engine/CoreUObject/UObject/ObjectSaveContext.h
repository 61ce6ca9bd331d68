#pragma once

// @page Runtime/Engine/GameFramework/AActor/PreSave
class FObjectPreSaveContext {};
