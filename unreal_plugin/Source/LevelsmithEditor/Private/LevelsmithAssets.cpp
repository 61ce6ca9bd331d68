#include "LevelsmithAssets.h"

#include "AssetRegistry/AssetRegistryModule.h"
#include "Engine/StaticMesh.h"
#include "Host/LsmCooker.h"
#include "LevelsmithKit.h"
#include "LevelsmithLevel.h"
#include "LevelsmithLoader.h"
#include "LevelsmithLog.h"
#include "LevelsmithMeshes.h"
#include "MaterialEditingLibrary.h"
#include "Materials/Material.h"
#include "Materials/MaterialExpressionScalarParameter.h"
#include "Materials/MaterialExpressionVectorParameter.h"
#include "Materials/MaterialInstanceConstant.h"
#include "UObject/Package.h"
#include "UObject/SavePackage.h"

#include <cstring>

namespace LevelsmithAssets
{
template <class T>
static T* NewAsset(const FString& Folder, const FString& Name)
{
	T* const Asset = NewObject<T>(CreatePackage(*(Folder / Name)), *Name, RF_Public | RF_Standalone | RF_Transactional);
	FAssetRegistryModule::AssetCreated(Asset);
	Asset->MarkPackageDirty();
	return Asset;
}

/** An asset that is already on disk is the artist's to change and to save. */
static bool SaveIfNew(UObject& Asset)
{
	UPackage* const Package = Asset.GetPackage();
	if (FPackageName::DoesPackageExist(Package->GetName()))
	{
		return true;
	}
	const FString File =
		FPackageName::LongPackageNameToFilename(Package->GetName(), FPackageName::GetAssetPackageExtension());
	FSavePackageArgs Arguments;
	Arguments.TopLevelFlags = RF_Public | RF_Standalone;
	Arguments.SaveFlags = SAVE_NoError;
	const bool bSaved = UPackage::SavePackage(Package, &Asset, *File, Arguments);
	if (!bSaved)
	{
		LevelsmithLog::Error(&Asset, File + TEXT(" could not be written. Make its folder writable, and save again."));
	}
	return bSaved;
}

template <class FExpression>
static void AddParameter(UMaterial* Material, const TCHAR* Name, EMaterialProperty Input, int32 Row)
{
	FExpression* const Parameter = Cast<FExpression>(
		UMaterialEditingLibrary::CreateMaterialExpression(Material, FExpression::StaticClass(), -400, Row * 220));
	Parameter->ParameterName = Name;
	UMaterialEditingLibrary::ConnectMaterialProperty(Parameter, FString(), Input);
}

UMaterialInterface* MakeParentMaterial()
{
	using namespace LevelsmithMeshes;
	UMaterial* const Material = NewAsset<UMaterial>(AssetFolder, ParentMaterialName);
	Material->bUsedWithInstancedStaticMeshes = true;
	AddParameter<UMaterialExpressionVectorParameter>(Material, ColourName, MP_BaseColor, 0);
	AddParameter<UMaterialExpressionScalarParameter>(Material, MetallicName, MP_Metallic, 1);
	AddParameter<UMaterialExpressionScalarParameter>(Material, RoughnessName, MP_Roughness, 2);
	AddParameter<UMaterialExpressionVectorParameter>(Material, EmissiveName, MP_EmissiveColor, 3);
	UMaterialEditingLibrary::RecompileMaterial(Material);
	return Material;
}

/** Null if it could not be saved. */
static UMaterialInterface* SaveMaterial(const LsmSection& Section)
{
	using namespace LevelsmithMeshes;
	UMaterialInterface* const Parent = FindParentMaterial();
	UMaterialInterface* Material = FindAsset<UMaterialInterface>(MaterialName(Section));
	if (!Material)
	{
		UMaterialInstanceConstant* const Made = NewAsset<UMaterialInstanceConstant>(AssetFolder, MaterialName(Section));
		Made->SetParentEditorOnly(Parent);
		Made->SetVectorParameterValueEditorOnly(FName(ColourName), ToColour(Section.colour));
		Made->SetVectorParameterValueEditorOnly(FName(EmissiveName), ToColour(Section.emissive));
		Made->SetScalarParameterValueEditorOnly(FName(MetallicName), Section.metallic);
		Made->SetScalarParameterValueEditorOnly(FName(RoughnessName), Section.roughness);
		Made->PostEditChange();
		Material = Made;
	}
	return SaveIfNew(*Parent) && SaveIfNew(*Material) ? Material : nullptr;
}

/** Null if it could not be saved. */
static UStaticMesh* SaveMesh(const Lsm::FMesh& Source, const FString& Folder, const FString& Name)
{
	TArray<UMaterialInterface*> Materials;
	for (const LsmSection& Section : Source.Sections)
	{
		if (!Materials[Materials.Add(SaveMaterial(Section))])
		{
			return nullptr;
		}
	}
	UStaticMesh* Mesh = LevelsmithMeshes::FindAsset<UStaticMesh>(Name, Folder);
	if (!Mesh)
	{
		Mesh = NewAsset<UStaticMesh>(Folder, Name);
		LevelsmithMeshes::Build(*Mesh, Source, Materials, false);
	}
	return SaveIfNew(*Mesh) ? Mesh : nullptr;
}

bool SaveGenerated(ALevelsmithLevel& Level)
{
	// An undo discards the objects that its transaction made, but these are on disk, and other levels share them.
	const TGuardValue<ITransaction*> Unrecorded(GUndo, nullptr);
	const Lsm::FResult* const Shown = Level.GetShown();
	for (size_t Index = 0; Shown && Index < Shown->Batches.size(); ++Index)
	{
		const LsmPiece& Piece = *Shown->Batches[Index].Piece;
		if (Piece.mesh_hash == 0)
		{
			continue;
		}
		const Lsm::FMesh Source = Lsm::FMesh::Read(*LevelsmithLoader::Api(), Shown->Snapshot.Get(), Piece.key);
		UStaticMesh* const Mesh = SaveMesh(Source, LevelsmithMeshes::AssetFolder, LevelsmithMeshes::MeshName(Piece));
		if (!Mesh)
		{
			return false;
		}
		LevelsmithMeshes::Adopt(Piece, *Mesh);
	}
	Level.Cook();
	return true;
}

/** Null if it could not be saved. As with generated assets, no undo discards it. */
static ULevelsmithKit* WriteKit(const Lsm::FKit& Modelled)
{
	const TGuardValue<ITransaction*> Unrecorded(GUndo, nullptr);
	// The kit is the artist's to change, so it shares its meshes with no other.
	FString Name, Folder;
	for (int32 Number = 1; Name.IsEmpty() || LevelsmithMeshes::FindAsset<UObject>(Name, Folder); ++Number)
	{
		Name = FString::Printf(TEXT("Kit%d"), Number);
		Folder = FString(TEXT("/Game/Levelsmith")) / Name;
	}
	ULevelsmithKit* const Kit = NewAsset<ULevelsmithKit>(Folder, Name);
	const LsmModule& Dimensions = Modelled.Dimensions;
	Kit->Unit = Dimensions.unit;
	Kit->WallHeight = Dimensions.wall_height;
	Kit->StoreyHeight = Dimensions.storey_height;
	Kit->Floors = ELevelsmithFloors(Dimensions.floors + 1);
	for (const LsmPiece& Piece : Modelled.Pieces)
	{
		const Lsm::FMesh Source = Lsm::FMesh::Read(*LevelsmithLoader::Api(), Modelled.Handle.Get(), Piece.key);
		UStaticMesh* const Mesh = SaveMesh(Source, Folder, FString(TEXT("SM_")) + UTF8_TO_TCHAR(Piece.name));
		if (!Mesh)
		{
			return nullptr;
		}
		Kit->AddModelled(Piece, *Mesh);
		for (const LsmSection& Section : Source.Sections)
		{
			const auto TakeIfNamed = [&Section](TObjectPtr<UMaterialInterface>& Material, const char* Slot) {
				if (!Material && std::strcmp(Slot, Section.material) == 0)
				{
					Material = SaveMaterial(Section);
				}
			};
			TakeIfNamed(Kit->FloorMaterial, Dimensions.floor_material);
			TakeIfNamed(Kit->CeilingMaterial, Dimensions.ceiling_material);
			TakeIfNamed(Kit->WallMaterial, Dimensions.wall_material);
		}
	}
	return SaveIfNew(*Kit) ? Kit : nullptr;
}

void SaveKit(ALevelsmithLevel& Level, const Lsm::FKit& Modelled)
{
	if (ULevelsmithKit* const Kit = WriteKit(Modelled))
	{
		Level.Modify();
		Level.Kit = Kit;
		LevelsmithLog::Announce(Kit, FString(TEXT("Saved the kit as ")) + Kit->GetPackage()->GetName() + TEXT("."));
	}
}
}
