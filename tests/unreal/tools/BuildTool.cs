// Stands in for UnrealBuildTool: runs every Build.cs for each platform, and prints what it declares.
// Usage: BuildTool.exe SOURCE

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UnrealBuildTool
{
	public enum UnrealTargetPlatform { Win64, Mac, Linux }

	public class ReadOnlyTargetRules
	{
		public UnrealTargetPlatform Platform;
	}

	public class ModuleRules
	{
		public enum ModuleType { CPlusPlus, External }
		public enum PCHUsageMode { Default, UseExplicitOrSharedPCHs }

		public ModuleType Type;
		public PCHUsageMode PCHUsage;
		public readonly string ModuleDirectory;
		public readonly List<string> PublicDependencyModuleNames = new List<string>();
		public readonly List<string> PrivateDependencyModuleNames = new List<string>();
		public readonly List<string> PublicSystemIncludePaths = new List<string>();
		public readonly List<string> PublicDefinitions = new List<string>();
		public readonly List<string> RuntimeDependencies = new List<string>();

		static string Source;

		public ModuleRules(ReadOnlyTargetRules Target)
		{
			string Rules = Directory.GetFiles(Source, GetType().Name + ".Build.cs", SearchOption.AllDirectories).Single();
			ModuleDirectory = Path.GetDirectoryName(Rules);
		}

		static void Main(string[] Arguments)
		{
			Source = Arguments[0];
			foreach (UnrealTargetPlatform Platform in Enum.GetValues(typeof(UnrealTargetPlatform)))
			foreach (var Module in typeof(ModuleRules).Assembly.GetTypes().Where(It => It.BaseType == typeof(ModuleRules)))
			{
				var Rules = (ModuleRules)Activator.CreateInstance(Module, new ReadOnlyTargetRules { Platform = Platform });
				foreach (var Field in typeof(ModuleRules).GetFields())
				foreach (string Value in Field.GetValue(Rules) as List<string> ?? new List<string> { Field.GetValue(Rules).ToString() })
				{
					Console.WriteLine(string.Join("\t", Platform, Module.Name, Field.Name, Value));
				}
			}
		}
	}
}
