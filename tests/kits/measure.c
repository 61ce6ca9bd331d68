/* Measures boxes into a kit, as an engine plugin would with its own meshes. */
#include <assert.h>
#include <string.h>

#include "levelsmith.h"

enum { COUNT = 4 };

static uint32_t indices[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                               2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
static LsmVertex vertices[COUNT][8];
static LsmMesh meshes[COUNT];
static LsmCandidate candidates[COUNT];
static LsmPiece pieces[COUNT];
static LsmFinding findings[COUNT];
static LsmModule dimensions;
static LsmWarning warnings[16];

/* A box with its origin at a corner. */
static void set_box(int index, const char *name, float x, float y, float z) {
    for (int corner = 0; corner < 8; ++corner) {
        float *position = vertices[index][corner].position;
        position[0] = corner & 1 ? x : 0;
        position[1] = corner & 2 ? y : 0;
        position[2] = corner & 4 ? z : 0;
    }
    meshes[index] = (LsmMesh){.struct_size = sizeof(LsmMesh),
                              .vertex_stride = sizeof(LsmVertex),
                              .vertices = vertices[index],
                              .vertex_count = 8,
                              .indices = indices,
                              .index_count = 36};
    candidates[index] = (LsmCandidate){.mesh = &meshes[index], .name = name};
}

static LsmStatus measure(size_t count) {
    dimensions = (LsmModule){.struct_size = sizeof dimensions};
    return lsm_kit_measure(candidates, count, sizeof *candidates, &dimensions, pieces,
                           sizeof *pieces, findings, sizeof *findings, NULL);
}

int main(void) {
    set_box(0, "a", 20, 300, 350);
    set_box(1, "b", 300, 300, 10);
    set_box(2, "c", 50, 50, 350);
    set_box(3, "d", 900, 900, 900);

    assert(measure(0) == LSM_OK);
    assert(measure(1) == LSM_OK && pieces[0].kind == LSM_PIECE_WALL);
    assert(measure(COUNT) == LSM_OK && dimensions.unit == 300 && dimensions.wall_height == 350);
    assert(pieces[0].span == 300 && pieces[0].facing == 90 && pieces[0].pivot[1] == 150);
    assert(pieces[1].kind == LSM_PIECE_FLOOR && pieces[1].pivot[2] == 10);
    assert(pieces[2].kind == LSM_PIECE_PILLAR && findings[2].is_used);
    assert(!findings[3].is_used && strstr(findings[3].note, "900"));

    candidates[2].has_kind = 1;
    candidates[2].kind = LSM_PIECE_POST;
    assert(measure(COUNT) == LSM_OK && pieces[2].kind == LSM_PIECE_POST);

    LsmHandle kit = 0;
    size_t count = 0;
    pieces[0].span = 330;
    assert(lsm_kit_create(&dimensions, pieces, 3, sizeof *pieces, &kit, NULL) == LSM_OK);
    assert(lsm_kit_check(kit, warnings, 16, sizeof *warnings, &count, NULL) == LSM_OK);
    assert(count > 1 && !strcmp(warnings[0].code, "does_not_meet"));
    assert(!strcmp(warnings[1].code, "missing_role"));
    assert(lsm_destroy(kit, NULL) == LSM_OK);

    candidates[2].kind = 99;
    assert(measure(COUNT) == LSM_ERROR_INVALID);
    candidates[0].mesh = NULL;
    assert(measure(1) == LSM_ERROR_INVALID);
    return 0;
}
