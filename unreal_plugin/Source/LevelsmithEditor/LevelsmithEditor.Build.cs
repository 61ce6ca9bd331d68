using UnrealBuildTool;

public class LevelsmithEditor : ModuleRules
{
	public LevelsmithEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "Landscape", "Levelsmith", "LevelsmithLibrary" });
		PrivateDependencyModuleNames.AddRange(new[] { "AssetRegistry", "Foliage", "MaterialEditor", "MessageLog", "RenderCore", "RHI", "UnrealEd" });
	}
}
