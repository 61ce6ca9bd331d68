// promises NAME: checks one promise of the level's interface. promises.rs has a test for each.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "levelsmith.h"

enum { MOST = 4096 };

static LsmError error = {.struct_size = sizeof error};

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == LSM_OK)
#define REFUSED(call, code, words) EXPECT((call) == (code) && strstr(error.message, words))

static void expect(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, condition, error.message);
        exit(1);
    }
}

static LsmCurve room(int64_t id, double x, double side) {
    static LsmPoint store[16][4];
    static int used;
    LsmPoint *points = store[used++];
    for (int i = 0; i < 4; i++)
        points[i] = (LsmPoint){.at = {x + (i == 1 || i == 2) * side, (i >= 2) * side}};
    return (LsmCurve){.id = id, .points = points, .point_count = 4, .point_stride = sizeof *points};
}

static LsmHandle level_of(LsmCurve curve) {
    LsmHandle level;
    OK(lsm_level_create(&level, &error));
    OK(lsm_level_set_curves(level, &curve, 1, sizeof curve, &error));
    return level;
}

static LsmHandle cook(LsmHandle level) {
    LsmHandle snapshot;
    OK(lsm_level_cook(level, 0, &snapshot, &error));
    return snapshot;
}

static size_t instances(LsmHandle snapshot, LsmInstance *all) {
    size_t count;
    OK(lsm_snapshot_instances(snapshot, LSM_ENGINE_UNREAL, all, MOST, sizeof *all, &count, &error));
    return count;
}

static LsmInstance changes[MOST];

static size_t difference(LsmHandle older, LsmHandle newer, LsmDifference *parts) {
    LsmDifference found = {.struct_size = sizeof found};
    size_t count;
    OK(lsm_snapshot_difference(older, newer, 0, &found, changes, MOST, sizeof *changes, &count,
                               &error));
    EXPECT(count == found.removed + found.changed + found.added);
    if (parts)
        *parts = found;
    return count;
}

static LsmInstance *find(LsmInstance *all, size_t count, uint64_t id) {
    for (size_t i = 0; i < count; i++)
        if (all[i].id == id)
            return &all[i];
    return NULL;
}

static void a_refused_edit_names_its_curve_and_changes_nothing(void) {
    LsmHandle level = level_of(room(1, 0, 800)), before = cook(level);
    LsmCurve curves[] = {room(2, 2000, 800), room(7, NAN, 800)};
    REFUSED(lsm_level_update_curves(level, curves, 2, sizeof *curves, &error), LSM_ERROR_INVALID,
            "curve 7");
    EXPECT(error.subject.kind == LSM_SUBJECT_CURVE && error.subject.curve == 7);
    REFUSED(lsm_level_set_curves(level, curves, 2, sizeof *curves, &error), LSM_ERROR_INVALID,
            "curve 7");
    curves[1] = curves[0];
    REFUSED(lsm_level_update_curves(level, curves, 2, sizeof *curves, &error), LSM_ERROR_INVALID,
            "curve 2");
    curves[0].points = NULL;
    REFUSED(lsm_level_set_curves(level, curves, 1, sizeof *curves, &error), LSM_ERROR_INVALID,
            "curve 2: `points` is null");
    curves[1].point_count = (size_t)-1;
    REFUSED(lsm_level_set_curves(level, curves, 2, sizeof *curves, &error), LSM_ERROR_LIMIT,
            "points");
    EXPECT(difference(before, cook(level), NULL) == 0);
}

static void handles_that_are_zero_stale_or_of_another_kind_are_refused(void) {
    LsmHandle level = level_of(room(1, 0, 800)), snapshot = cook(level), other;
    REFUSED(lsm_level_cook(0, 0, &other, &error), LSM_ERROR_HANDLE, "is zero");
    REFUSED(lsm_level_cook(snapshot, 0, &other, &error), LSM_ERROR_HANDLE, "not a level");
    OK(lsm_destroy(level, &error));
    OK(lsm_level_create(&other, &error));
    REFUSED(lsm_level_remove_curve(level, 1, &error), LSM_ERROR_HANDLE, "destroyed");
    EXPECT(instances(snapshot, changes) > 0);
}

static void a_cancelled_cook_loses_nothing(void) {
    LsmHandle level = level_of(room(1, 0, 800)), job, snapshot = 0;
    OK(lsm_job_create(0, &job, &error));
    OK(lsm_job_cancel(job, &error));
    EXPECT(lsm_level_cook(level, job, &snapshot, &error) == LSM_ERROR_CANCELLED && !snapshot);
    EXPECT(difference(cook(level_of(room(1, 0, 800))), cook(level), NULL) == 0);
}

static void groups_cover_the_instances_exactly(void) {
    static LsmInstance all[MOST];
    static LsmGroup groups[MOST];
    LsmHandle snapshot = cook(level_of(room(1, 0, 1400)));
    size_t count = instances(snapshot, all), group_count, next = 0;
    OK(lsm_snapshot_groups(snapshot, groups, MOST, sizeof *groups, &group_count, &error));
    for (LsmGroup *group = groups; group < groups + group_count; group++) {
        LsmPiece piece;
        OK(lsm_piece_describe(snapshot, group->piece, &piece, sizeof piece, &error));
        EXPECT(group->first == next && group->count > 0);
        for (; next < group->first + group->count; next++)
            EXPECT(all[next].piece == piece.key && all[next].role == piece.role);
    }
    EXPECT(next == count && group_count > 4);
}

static void a_short_buffer_is_left_alone_and_a_wider_struct_keeps_its_tail(void) {
    static struct {
        LsmInstance known;
        uint64_t later;
    } wide[MOST];
    static LsmInstance all[MOST];
    LsmHandle snapshot = cook(level_of(room(1, 0, 800)));
    size_t count = instances(snapshot, all), needed = 0;
    memset(wide, 0xff, sizeof wide);
    EXPECT(lsm_snapshot_instances(snapshot, 0, &wide->known, count - 1, sizeof *wide, &needed,
                                  &error) == LSM_ERROR_CAPACITY);
    EXPECT(needed == count && wide[0].known.id == UINT64_MAX);
    OK(lsm_snapshot_instances(snapshot, 0, &wide->known, count, sizeof *wide, &needed, &error));
    for (size_t i = 0; i < count; i++)
        EXPECT(!memcmp(&wide[i].known, &all[i], sizeof *all) && wide[i].later == UINT64_MAX);
    REFUSED(lsm_snapshot_instances(snapshot, 0, all, MOST, 8, &needed, &error), LSM_ERROR_INVALID,
            "stride");
}

// Half of a pointer would be followed into the void.
static void a_field_that_a_wrong_size_cuts_in_half_is_not_read(void) {
    LsmCurve curve = room(1, 0, 800);
    LsmHandle level = level_of(curve), task;
    curve.piece = (const char *)UINTPTR_MAX;
    OK(lsm_level_set_curves(level, &curve, 1, offsetof(LsmCurve, piece) + sizeof curve.piece / 2,
                            &error));

    LsmComponent component = {.key = {0, 0}};
    LsmPaintLayer layer = {.name = "Grass", .blended = 1};
    LsmLandscape landscape = {.component_quads = 7,
                              .scale = {100, 100, 100},
                              .components = &component,
                              .component_count = 1,
                              .component_stride = sizeof component,
                              .layers = &layer,
                              .layer_count = 1,
                              .layer_stride = sizeof layer,
                              .layer_groups = (const uint32_t *)(UINTPTR_MAX - 3)};
    LsmSelection selection = {
        .struct_size = sizeof selection, .keys = component.key, .key_count = 1};
    for (size_t part = 0; part < sizeof landscape.layer_groups; part++) {
        landscape.struct_size = (uint32_t)(offsetof(LsmLandscape, layer_groups) + part);
        OK(lsm_terrain_begin_export(&landscape, &selection, 0, 0, &task, &error));
    }
}

static void heights_and_rules_past_their_limits_are_refused_as_such(void) {
    LsmCurve tall = room(1, 0, 800), high = tall, odd = tall;
    LsmHandle level = level_of(tall), snapshot;
    tall.height = 5001;
    high.elevation = -1000001;
    odd.height = -1;
    REFUSED(lsm_level_set_curves(level, &tall, 1, sizeof tall, &error), LSM_ERROR_LIMIT, "5000");
    REFUSED(lsm_level_set_curves(level, &high, 1, sizeof high, &error), LSM_ERROR_LIMIT, "1000000");
    REFUSED(lsm_level_set_curves(level, &odd, 1, sizeof odd, &error), LSM_ERROR_INVALID, "height");

    LsmRule rule = {
        .piece = "bin", .place = LSM_SOCKET_CEILING, .spacing = 50, .weight = 1, .row = 17};
    REFUSED(lsm_level_set_rules(level, &rule, 1, sizeof rule, &error), LSM_ERROR_LIMIT, "16");
    rule.row = 1;
    OK(lsm_level_set_rules(level, &rule, 1, sizeof rule, &error));
    LsmCurve vast = room(1, 0, 300000);
    OK(lsm_params_set_text(level, "layout", "free", &error));
    OK(lsm_level_set_curves(level, &vast, 1, sizeof vast, &error));
    REFUSED(lsm_level_cook(level, 0, &snapshot, &error), LSM_ERROR_LIMIT, "dressing");
}

static void a_difference_turns_the_old_instances_into_the_new(void) {
    static LsmInstance held[MOST], wanted[MOST];
    LsmHandle level = level_of(room(1, 0, 1200)), before = cook(level);
    LsmCurve moved = room(1, 400, 1400);
    OK(lsm_level_update_curves(level, &moved, 1, sizeof moved, &error));
    LsmHandle after = cook(level);
    LsmDifference parts;
    size_t count = instances(before, held), total = difference(before, after, &parts);
    EXPECT(parts.removed && parts.changed && parts.added);
    for (size_t i = 0; i < total; i++) {
        LsmInstance *old = find(held, count, changes[i].id);
        EXPECT((old != NULL) == (i < parts.removed + parts.changed));
        if (i < parts.removed)
            *old = held[--count];
        else
            *(old ? old : &held[count++]) = changes[i];
    }
    EXPECT(instances(after, wanted) == count && difference(0, after, NULL) == count);
    for (size_t i = 0; i < count; i++)
        EXPECT(!memcmp(find(held, count, wanted[i].id), &wanted[i], sizeof *wanted));
}

static LsmParam param(LsmHandle owner, const char *name) {
    static LsmParam table[200];
    size_t count, row = 0;
    OK(lsm_params_describe(owner, table, 200, sizeof *table, &count, &error));
    while (strcmp(table[row].name, name))
        EXPECT(++row < count);
    return table[row];
}

static void parameters_describe_themselves_and_can_be_reset(void) {
    LsmHandle level = level_of(room(1, 0, 800));
    EXPECT(!strcmp(param(level, "layout").choices, "grid,free"));
    EXPECT(param(level, "unit").follows_kit && !strcmp(param(level, "unit").unit, "cm"));
    OK(lsm_params_set_text(level, "ceiling_height", "350", &error));
    REFUSED(lsm_params_set(level, "ceiling_height", -1, &error), LSM_ERROR_INVALID,
            "ceiling_height");
    REFUSED(lsm_params_set(level, "pilars", 0, &error), LSM_ERROR_INVALID, "\"pillars\"");
    EXPECT(param(level, "ceiling_height").is_set && param(level, "ceiling_height").value == 350);
    LsmSnapshotInfo info = {.struct_size = sizeof info};
    OK(lsm_snapshot_describe(cook(level), &info, &error));
    EXPECT(info.storey_height == 390 && info.unit == 200);
    OK(lsm_params_set_text(level, "ceiling_height", NULL, &error));
    EXPECT(!param(level, "ceiling_height").is_set && param(level, "ceiling_height").value == 400);
}

static void a_hand_edit_moves_with_its_room(void) {
    static LsmInstance all[MOST];
    LsmHandle level = level_of(room(1, 4000, 800)), plain = cook(level);
    size_t count = instances(cook(level_of(room(1, 0, 800))), all), floor = 0;
    while (all[floor].role != LSM_ROLE_FLOOR)
        EXPECT(++floor < count);
    LsmPlace place = {.struct_size = sizeof place};
    LsmOverride edit = {.hide = 1, .carried = 1};
    OK(lsm_id_locate(all[floor].id, &place, &error));
    EXPECT(place.role == LSM_ROLE_FLOOR && place.storey == 0);
    OK(lsm_id_move(all[floor].id, place.at[0] + 4000, place.at[1], 0, &edit.id, &error));
    OK(lsm_level_set_overrides(level, &edit, 1, sizeof edit, &error));
    LsmDifference parts;
    EXPECT(difference(plain, cook(level), &parts) == 1 && parts.removed == 1);
    EXPECT(changes[0].id == edit.id && changes[0].position[0] == all[floor].position[0] + 4000);
}

static void a_hole_shows_in_the_footprint(void) {
    LsmCurve outer = room(1, 0, 2000);
    LsmPoint points[8];
    for (int i = 0; i < 4; i++) {
        points[i] = outer.points[i];
        points[i + 4] =
            (LsmPoint){.at = {600 + points[i].at[0] * 0.4, 600 + points[i].at[1] * 0.4}};
    }
    points[4].flags = LSM_POINT_STARTS_HOLE;
    outer.points = points;
    outer.point_count = 8;
    LsmFootprintPoint corners[64];
    size_t count;
    OK(lsm_snapshot_footprint(cook(level_of(outer)), 0, corners, 64, &count, &error));
    EXPECT(count == 8 && corners[3].ring == 0 && corners[4].ring == 1 && corners[7].polygon == 0);
    EXPECT(corners[4].at[0] == 600 || corners[4].at[0] == 1400);
}

static LsmMesh read_mesh(LsmHandle owner, uint64_t key) {
    LsmMesh mesh = {.struct_size = sizeof mesh,
                    .vertex_stride = sizeof(LsmVertex),
                    .section_stride = sizeof(LsmSection)};
    OK(lsm_piece_mesh(owner, key, &mesh, &error));
    mesh.vertices = calloc(mesh.vertex_count + 1, sizeof *mesh.vertices);
    mesh.indices = calloc(mesh.index_count + 1, sizeof *mesh.indices);
    mesh.sections = calloc(mesh.section_count + 1, sizeof *mesh.sections);
    mesh.boxes = calloc(mesh.box_count + 1, sizeof *mesh.boxes);
    OK(lsm_piece_mesh(owner, key, &mesh, &error));
    return mesh;
}

static size_t pieces_of(LsmHandle kit, LsmModule *dimensions, LsmPiece *pieces) {
    size_t count;
    OK(lsm_kit_describe(kit, dimensions, pieces, 400, sizeof *pieces, &count, &error));
    return count;
}

static void a_kit_that_is_read_back_cooks_the_same_with_or_without_meshes(void) {
    static LsmPiece pieces[400], copies[400];
    static LsmMesh meshes[400];
    LsmHandle level = level_of(room(1, 0, 1400)), built_in = cook(level), kit, copy;
    LsmModule dimensions = {.struct_size = sizeof dimensions};
    OK(lsm_kit_built_in(NULL, &kit, &error));
    size_t count = pieces_of(kit, &dimensions, pieces);
    for (int with_meshes = 0; with_meshes < 2; with_meshes++) {
        for (size_t i = 0; i < count && with_meshes; i++) {
            meshes[i] = read_mesh(kit, pieces[i].key);
            pieces[i].mesh = &meshes[i];
        }
        OK(lsm_kit_create(&dimensions, pieces, count, sizeof *pieces, &copy, &error));
        OK(lsm_level_set_kit(level, copy, &error));
        EXPECT(difference(built_in, cook(level), NULL) == 0 &&
               pieces_of(copy, NULL, copies) == count);
        for (size_t i = 0; i < count; i++)
            EXPECT(pieces[i].mesh_hash &&
                   copies[i].mesh_hash == (with_meshes ? pieces[i].mesh_hash : 0));
    }
    meshes[0].indices[0] = UINT32_MAX;
    REFUSED(lsm_kit_create(&dimensions, pieces, count, sizeof *pieces, &copy, &error),
            LSM_ERROR_INVALID, pieces[0].name);
}

static void a_module_parameter_changes_the_hashes_of_only_some_meshes(void) {
    static LsmPiece before[400], after[400];
    LsmHandle modules, kit;
    OK(lsm_module_params_create(&modules, &error));
    OK(lsm_kit_generate(modules, &kit, &error));
    size_t count = pieces_of(kit, NULL, before), changed = 0;
    OK(lsm_params_set(modules, "pipes", param(modules, "pipes").value - 1, &error));
    OK(lsm_kit_generate(modules, &kit, &error));
    EXPECT(pieces_of(kit, NULL, after) == count);
    for (size_t i = 0; i < count; i++) {
        EXPECT(before[i].key == after[i].key);
        changed += before[i].mesh_hash != after[i].mesh_hash;
    }
    EXPECT(changed > 0 && changed < count);
}

#define PROMISE(name)                                                                              \
    if (argc == 2 && !strcmp(argv[1], #name))                                                      \
    return name(), 0

int main(int argc, char **argv) {
    PROMISE(a_refused_edit_names_its_curve_and_changes_nothing);
    PROMISE(handles_that_are_zero_stale_or_of_another_kind_are_refused);
    PROMISE(a_cancelled_cook_loses_nothing);
    PROMISE(groups_cover_the_instances_exactly);
    PROMISE(a_short_buffer_is_left_alone_and_a_wider_struct_keeps_its_tail);
    PROMISE(a_field_that_a_wrong_size_cuts_in_half_is_not_read);
    PROMISE(heights_and_rules_past_their_limits_are_refused_as_such);
    PROMISE(a_difference_turns_the_old_instances_into_the_new);
    PROMISE(parameters_describe_themselves_and_can_be_reset);
    PROMISE(a_hand_edit_moves_with_its_room);
    PROMISE(a_hole_shows_in_the_footprint);
    PROMISE(a_kit_that_is_read_back_cooks_the_same_with_or_without_meshes);
    PROMISE(a_module_parameter_changes_the_hashes_of_only_some_meshes);
    return 2;
}
