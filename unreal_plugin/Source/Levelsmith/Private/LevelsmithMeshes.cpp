#include "LevelsmithMeshes.h"

#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "Host/LsmHash.h"
#include "Host/LsmMesh.h"
#include "LevelsmithEditorServices.h"
#include "LevelsmithLoader.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "MeshDescription.h"
#include "PhysicsEngine/BodySetup.h"
#include "StaticMeshAttributes.h"
#include "UObject/Package.h"

#include <cctype>

namespace LevelsmithMeshes
{
/** By the hash of their content. The garbage collector takes those that no level shows. */
static TMap<uint64, TWeakObjectPtr<UStaticMesh>> KnownMeshes;
static TMap<FString, TWeakObjectPtr<UMaterialInterface>> KnownMaterials;

static FString AssetName(const TCHAR* Prefix, const char* Name, uint64 Hash)
{
	std::string Plain = std::string(Name).substr(0, 32);
	for (char& Letter : Plain)
	{
		Letter = Letter > 0 && std::isalnum(Letter) ? Letter : '_';
	}
	const FString Stem = UTF8_TO_TCHAR(Plain.c_str());
	return FString::Printf(TEXT("%s_%s_%016llx"), Prefix, *Stem, Hash);
}

FString MeshName(const LsmPiece& Piece)
{
	return AssetName(TEXT("SM"), Piece.name, Piece.mesh_hash);
}

FString MaterialName(const LsmSection& Section)
{
	return AssetName(TEXT("MI"), Section.material,
		Lsm::FHash().Add(Section.colour).Add(Section.emissive).Add(Section.metallic).Add(Section.roughness).Value);
}

UMaterialInterface* FindParentMaterial()
{
	UMaterialInterface* const Found = FindAsset<UMaterialInterface>(ParentMaterialName);
	ILevelsmithEditorServices* const Editor = ILevelsmithEditorServices::Instance;
	return Found || !Editor ? Found : Editor->MakeParentMaterial();
}

static UMaterialInterface* FindOrMakeMaterial(const LsmSection& Section)
{
	const FString Name = MaterialName(Section);
	UMaterialInterface* Material = KnownMaterials.FindRef(Name).Get();
	Material = Material ? Material : FindAsset<UMaterialInterface>(Name);
	if (UMaterialInterface* const Parent = Material ? nullptr : FindParentMaterial())
	{
		UMaterialInstanceDynamic* const Made = UMaterialInstanceDynamic::Create(Parent, GetTransientPackage());
		Made->SetVectorParameterValue(ColourName, ToColour(Section.colour));
		Made->SetVectorParameterValue(EmissiveName, ToColour(Section.emissive));
		Made->SetScalarParameterValue(MetallicName, Section.metallic);
		Made->SetScalarParameterValue(RoughnessName, Section.roughness);
		Material = Made;
	}
	KnownMaterials.Add(Name, Material);
	return Material;
}

static uint64 KeyOf(const LsmPiece& Piece, const UWorld* Game)
{
	return Lsm::FHash().Add(Piece.key).Add(Piece.mesh_hash).Add(Game).Value;
}

UStaticMesh* FindOrMake(UWorld& World, LsmHandle Owner, const LsmPiece& Piece)
{
	// A game cooks collision from triangles only for a mesh within its world, which no other world may then use.
	UWorld* const Game = World.IsGameWorld() ? &World : nullptr;
	UStaticMesh* Mesh = KnownMeshes.FindRef(KeyOf(Piece, nullptr)).Get();
	Mesh = Mesh ? Mesh : KnownMeshes.FindRef(KeyOf(Piece, Game)).Get();
	Mesh = Mesh ? Mesh : FindAsset<UStaticMesh>(MeshName(Piece));
	if (!Mesh)
	{
		const Lsm::FMesh Source = Lsm::FMesh::Read(*LevelsmithLoader::Api(), Owner, Piece.key);
		TArray<UMaterialInterface*> Materials;
		for (const LsmSection& Section : Source.Sections)
		{
			Materials.Add(FindOrMakeMaterial(Section));
		}
		UObject* const Outer = Game ? static_cast<UObject*>(Game) : GetTransientPackage();
		Mesh = NewObject<UStaticMesh>(Outer, NAME_None, RF_Transient);
		Build(*Mesh, Source, Materials, true);
	}
	KnownMeshes.Add(KeyOf(Piece, Game), Mesh);
	return Mesh;
}

void Adopt(const LsmPiece& Piece, UStaticMesh& Asset)
{
	KnownMeshes.Add(KeyOf(Piece, nullptr), &Asset);
}

static FMeshDescription Describe(const Lsm::FMesh& Source)
{
	FMeshDescription Description;
	FStaticMeshAttributes Attributes(Description);
	Attributes.Register();
	const auto Positions = Attributes.GetVertexPositions();
	const auto Normals = Attributes.GetVertexInstanceNormals();
	const auto Tangents = Attributes.GetVertexInstanceTangents();
	const auto Signs = Attributes.GetVertexInstanceBinormalSigns();
	const auto UVs = Attributes.GetVertexInstanceUVs();

	const LsmVertex* Vertex = Source.Vertices.data();
	const uint32_t* Index = Source.Indices.data();
	for (const LsmSection& Section : Source.Sections)
	{
		const FPolygonGroupID Group = Description.CreatePolygonGroup();
		Attributes.GetPolygonGroupMaterialSlotNames()[Group] = FName(UTF8_TO_TCHAR(Section.material));
		TArray<FVertexInstanceID> Corners;
		for (const LsmVertex* const End = Vertex + Section.vertex_count; Vertex < End; ++Vertex)
		{
			const FVertexID Point = Description.CreateVertex();
			const FVertexInstanceID Corner = Description.CreateVertexInstance(Point);
			const FVector3f Normal(Vertex->normal[0], Vertex->normal[1], Vertex->normal[2]);
			Positions[Point] = FVector3f(Vertex->position[0], Vertex->position[1], Vertex->position[2]);
			Normals[Corner] = Normal;
			// Any tangent serves a material with no normal map, and an asset's are worked out from its UVs.
			Tangents[Corner] =
				(FMath::Abs(Normal.Z) < 0.9f ? FVector3f(-Normal.Y, Normal.X, 0) : FVector3f(Normal.Z, 0, -Normal.X))
					.GetSafeNormal();
			Signs[Corner] = 1.0f;
			UVs[Corner] = FVector2f(Vertex->uv[0], Vertex->uv[1]);
			Corners.Add(Corner);
		}
		for (const uint32_t* const End = Index + Section.index_count; Index < End; Index += 3)
		{
			// Unreal winds the other way.
			TArray<FVertexInstanceID> Triangle = {
				Corners[int32(Index[0])], Corners[int32(Index[2])], Corners[int32(Index[1])]};
			Description.CreateTriangle(Group, Triangle);
		}
	}
	return Description;
}

static void BuildCollision(UStaticMesh& Mesh, const std::vector<LsmBox>& Boxes)
{
	Mesh.CreateBodySetup();
	UBodySetup* const Body = Mesh.GetBodySetup();
	for (const auto& [Low, High] : Boxes)
	{
		FKBoxElem Box;
		Box.Center = FVector(Low[0] + High[0], Low[1] + High[1], Low[2] + High[2]) * 0.5;
		Box.X = float(High[0] - Low[0]);
		Box.Y = float(High[1] - Low[1]);
		Box.Z = float(High[2] - Low[2]);
		Body->AggGeom.BoxElems.Add(Box);
	}
	Body->CollisionTraceFlag = Boxes.empty() ? CTF_UseComplexAsSimple : CTF_UseDefault;
	Body->InvalidatePhysicsData();
	Body->CreatePhysicsMeshes();
	Mesh.CreateNavCollision(true);
}

void Build(UStaticMesh& Mesh, const Lsm::FMesh& Source, const TArray<UMaterialInterface*>& Materials, bool bFast)
{
	for (int32 Slot = 0; Slot < Materials.Num(); ++Slot)
	{
		FStaticMaterial Material(Materials[Slot], FName(UTF8_TO_TCHAR(Source.Sections[size_t(Slot)].material)));
		Material.UVChannelData = FMeshUVChannelInfo(1.0f);
		Mesh.GetStaticMaterials().Add(Material);
	}
#if WITH_EDITOR
	if (!bFast)
	{
		Mesh.SetNumSourceModels(1);
		Mesh.GetSourceModel(0).BuildSettings.bRecomputeNormals = false;
		Mesh.SetLightMapCoordinateIndex(1);
	}
#endif
	const FMeshDescription Description = Describe(Source);
	UStaticMesh::FBuildMeshDescriptionsParams Params;
	Params.bFastBuild = bFast;
	Params.bBuildSimpleCollision = false;
	// Collision from triangles is cooked from the copy that this keeps.
	Params.bAllowCpuAccess = bFast;
	Mesh.bAllowCPUAccess = bFast;
	Mesh.BuildFromMeshDescriptions({&Description}, Params);
	BuildCollision(Mesh, Source.Boxes);
}

#if WITH_EDITOR
Lsm::FMesh ReadTriangles(const UStaticMesh& Mesh)
{
	Lsm::FMesh Read;
	const FMeshDescription* const Description = Mesh.GetMeshDescription(0);
	if (!Description)
	{
		return Read;
	}
	const FVector Scale = Mesh.GetSourceModel(0).BuildSettings.BuildScale3D;
	for (const FTriangleID Triangle : Description->Triangles().GetElementIDs())
	{
		for (const int32 Corner : {0, 2, 1})
		{
			const FVector3f At = Description->GetVertexPosition(Description->GetTriangleVertices(Triangle)[Corner]);
			Read.Indices.push_back(uint32_t(Read.Vertices.size()));
			Read.Vertices.push_back(
				{{float(At.X * Scale.X), float(At.Y * Scale.Y), float(At.Z * Scale.Z)}, {}, {}, {1, 1, 1}});
		}
	}
	return Read;
}
#endif
}
