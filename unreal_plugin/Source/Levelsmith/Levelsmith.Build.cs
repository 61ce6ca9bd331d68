using UnrealBuildTool;

public class Levelsmith : ModuleRules
{
	public Levelsmith(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "LevelsmithLibrary" });
		PrivateDependencyModuleNames.AddRange(new[] { "MeshDescription", "Projects", "StaticMeshDescription" });
	}
}
