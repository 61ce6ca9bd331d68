// A host that was built against the first release. Neither this file nor the header beside it may
// change: every later library must run it as it is.

#include <stdio.h>
#include <stdlib.h>

#include "levelsmith.h"

static LsmError error = {.struct_size = sizeof error};
static LsmInstance all[2048];

static void check(int holds) {
    if (!holds) {
        fprintf(stderr, "error: %s\n", error.message);
        exit(1);
    }
}

int main(void) {
    LsmPoint outline[] = {{.at = {0, 0}}, {.at = {800, 0}}, {.at = {800, 600}}, {.at = {0, 600}}};
    LsmPoint marker = {.at = {400, 0}};
    LsmCurve curves[] = {
        {.id = 1, .points = outline, .point_count = 4, .point_stride = sizeof marker},
        {.id = 2,
         .points = &marker,
         .point_count = 1,
         .point_stride = sizeof marker,
         .role = LSM_CURVE_DOOR},
    };
    LsmHandle level, kit, before, after;
    size_t count, by_role[16] = {0};
    check(lsm_abi_version() >= LSM_ABI_VERSION);
    check(!lsm_level_create(&level, &error) && !lsm_kit_built_in("blockout", &kit, &error));
    check(!lsm_level_set_kit(level, kit, &error) && !lsm_params_set(level, "door_span", 0, &error));
    check(!lsm_level_set_curves(level, curves, 2, sizeof *curves, &error));
    check(!lsm_level_cook(level, 0, &before, &error));
    check(
        !lsm_snapshot_instances(before, LSM_ENGINE_UNREAL, all, 2048, sizeof *all, &count, &error));
    for (size_t i = 0; i < count; i++)
        by_role[all[i].role % 16]++;

    LsmPiece piece;
    LsmMesh mesh = {.struct_size = sizeof mesh};
    check(!lsm_piece_describe(before, all[0].piece, &piece, sizeof piece, &error));
    check(!lsm_piece_mesh(before, piece.key, &mesh, &error) && mesh.index_count > 0);

    LsmOverride edit = {.id = all[0].id, .hide = 1};
    LsmDifference parts = {.struct_size = sizeof parts};
    check(!lsm_level_set_overrides(level, &edit, 1, sizeof edit, &error));
    check(!lsm_level_cook(level, 0, &after, &error));
    check(
        !lsm_snapshot_difference(before, after, 0, &parts, all, 2048, sizeof *all, &count, &error));
    check(lsm_level_cook(kit, 0, &after, &error) == LSM_ERROR_HANDLE && error.message[0]);
    printf("8 x 6 m: %u corners, %u doorway, %u removed by hand\n",
           (unsigned)by_role[LSM_ROLE_CORNER], (unsigned)by_role[LSM_ROLE_DOORWAY],
           (unsigned)parts.removed);
    return 0;
}
