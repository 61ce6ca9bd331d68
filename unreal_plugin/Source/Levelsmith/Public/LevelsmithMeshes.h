#pragma once

#include "CoreMinimal.h"
#include "Host/LsmApi.h"
#include "Misc/PackageName.h"
#include "UObject/UObjectGlobals.h"

class UMaterialInterface;
class UStaticMesh;
class UWorld;

namespace Lsm
{
struct FMesh;
}

/** Static meshes and materials for the pieces that the library models. Assets are named after their content. */
namespace LevelsmithMeshes
{
inline constexpr const TCHAR* AssetFolder = TEXT("/Game/Levelsmith/Generated");
inline constexpr const TCHAR* ParentMaterialName = TEXT("M_Levelsmith");

/** The parameters of the parent material. */
inline constexpr const TCHAR* ColourName = TEXT("Colour");
inline constexpr const TCHAR* EmissiveName = TEXT("Emissive");
inline constexpr const TCHAR* MetallicName = TEXT("Metallic");
inline constexpr const TCHAR* RoughnessName = TEXT("Roughness");

inline FLinearColor ToColour(const float (&Channels)[3])
{
	return FLinearColor(Channels[0], Channels[1], Channels[2]);
}

LEVELSMITH_API FString MeshName(const LsmPiece& Piece);
LEVELSMITH_API FString MaterialName(const LsmSection& Section);

/** The asset of this name, saved or not, or null. */
template <class T>
T* FindAsset(const FString& Name, const FString& Folder = AssetFolder)
{
	const FString Package = Folder / Name, Path = Package + TEXT(".") + Name;
	T* const Loaded = FindObject<T>(nullptr, *Path);
	return IsValid(Loaded) ? Loaded : FPackageName::DoesPackageExist(Package) ? LoadObject<T>(nullptr, *Path) : nullptr;
}

/** In the editor it is made if need be. A game has it only if it was packaged. */
LEVELSMITH_API UMaterialInterface* FindParentMaterial();

/** The asset of a piece of a kit or a snapshot if there is one, or else a mesh that lasts while it is in use. */
LEVELSMITH_API UStaticMesh* FindOrMake(UWorld& World, LsmHandle Owner, const LsmPiece& Piece);

/** Gives a new mesh its triangles, collision and materials, one for each section. Only the editor can build slowly. */
LEVELSMITH_API void Build(
	UStaticMesh& Mesh, const Lsm::FMesh& Source, const TArray<UMaterialInterface*>& Materials, bool bFast);

/** Makes `FindOrMake` give this asset from now on. */
LEVELSMITH_API void Adopt(const LsmPiece& Piece, UStaticMesh& Asset);

#if WITH_EDITOR
/** The positions and triangles of a mesh's first level of detail. */
Lsm::FMesh ReadTriangles(const UStaticMesh& Mesh);
#endif
}
