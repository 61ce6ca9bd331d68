#pragma once

#include "Host/LsmHandle.h"

#include <vector>

namespace Lsm
{
/** Owns the arrays of an `LsmMesh`. */
struct FMesh
{
	std::vector<LsmVertex> Vertices;
	std::vector<uint32_t> Indices;
	std::vector<LsmSection> Sections;
	std::vector<LsmBox> Boxes;

	LsmMesh View()
	{
		return {sizeof(LsmMesh), sizeof(LsmVertex), Vertices.data(), Vertices.size(), Indices.data(), Indices.size(),
			Sections.data(), Sections.size(), sizeof(LsmSection), Boxes.data(), Boxes.size()};
	}

	/** The mesh of a piece of a kit or a snapshot. It is empty if the library has none. */
	static FMesh Read(const FApi& Api, LsmHandle Owner, uint64_t Key)
	{
		FMesh Mesh;
		LsmMesh Counted = Mesh.View();
		if (Api.lsm_piece_mesh(Owner, Key, &Counted, nullptr) != LSM_OK)
		{
			return {};
		}
		Mesh.Vertices.resize(Counted.vertex_count);
		Mesh.Indices.resize(Counted.index_count);
		Mesh.Sections.resize(Counted.section_count);
		Mesh.Boxes.resize(Counted.box_count);
		LsmMesh Filled = Mesh.View();
		return Api.lsm_piece_mesh(Owner, Key, &Filled, nullptr) == LSM_OK ? Mesh : FMesh();
	}
};
}
