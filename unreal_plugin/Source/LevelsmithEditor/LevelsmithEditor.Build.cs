using UnrealBuildTool;

public class LevelsmithEditor : ModuleRules
{
	public LevelsmithEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "Levelsmith", "LevelsmithLibrary" });
		PrivateDependencyModuleNames.AddRange(new[] { "AssetRegistry", "MaterialEditor", "MessageLog", "UnrealEd" });
	}
}
