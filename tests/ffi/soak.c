// soak EDITS: drags the rooms of a level about and reworks a landscape, as an artist would, and
// fails if memory grows.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "levelsmith.h"

enum { ROOMS = 6, CAPACITY = 1 << 14, QUADS = 15, SIDE = 2 * QUADS + 1 };

// Parameters change after each spell of edits. Few spells have everything on, since that is slower.
enum { SPELL = 100, FREE_EVERY = 5, FURNISHED_EVERY = 12 };

static LsmError error = {.struct_size = sizeof error};
static LsmInstance difference[CAPACITY];

static void check(LsmStatus status) {
    if (status != LSM_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        exit(1);
    }
}

static double peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss;
}

// The rooms creep along X and take new ids, so that a cache that never forgets would show.
static void move_room(LsmHandle level, long edit, int is_furnished) {
    double x = (double)(edit / ROOMS * 50 + edit % 3 * 1000), y = (double)(edit % 2 * 800);
    double width = 1000 + rand() % 300, depth = 800 + rand() % 300;
    LsmPoint points[] = {{.at = {x, y}},
                         {.at = {x + width, y}},
                         {.at = {x + width, y + depth}},
                         {.at = {x, y + depth}}};
    LsmPoint marks[] = {{.at = {x + 800, y + 300}}, {.at = {x + 200, y + 300}}};
    LsmCurve room = {
        .id = edit, .points = points, .point_count = 4, .point_stride = sizeof *points};
    LsmCurve extra = {
        .id = -1 - edit, .points = marks, .point_count = 1, .point_stride = sizeof *marks};
    if (is_furnished) {
        const uint32_t roles[] = {LSM_CURVE_WINDOW, LSM_CURVE_PIECE, LSM_CURVE_RAMP};
        room.elevation = rand() % 4 * 60;
        room.height = 300 + rand() % 600;
        room.storey = rand() % 4 == 0;
        room.style = rand() % 4 ? LSM_STYLE_WALL : LSM_STYLE_GLASS;
        room.flags = rand() % 6 ? 0 : LSM_HAS_SKY;
        room.room = rand() % 2 ? "hall" : NULL;
        room.theme = rand() % 2 ? "lab" : NULL;
        extra.role = roles[rand() % 3];
        extra.point_count = extra.role == LSM_CURVE_RAMP ? 2 : 1;
        extra.piece = extra.role == LSM_CURVE_PIECE ? "table" : NULL;
    }
    LsmCurve curves[] = {room, extra};
    check(lsm_level_remove_curve(level, room.id - ROOMS, &error));
    check(lsm_level_remove_curve(level, extra.id + ROOMS, &error));
    check(lsm_level_update_curves(level, curves, is_furnished ? 2 : 1, sizeof room, &error));
}

static void start_spell(LsmHandle level, long spell, int is_furnished) {
    const char *features[] = {"railings", "windows",     "exterior",  "dressing",
                              "lights",   "floor_tiles", "wall_sides"};
    LsmRule rule = {.piece = "bin", .place = LSM_SOCKET_CORNER, .weight = 1, .clearance = -1};
    check(lsm_params_set(level, "seed", (double)spell, &error));
    check(lsm_params_set_text(level, "layout", spell % FREE_EVERY ? "grid" : "free", &error));
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        check(lsm_params_set(level, features[i], is_furnished, &error));
    check(lsm_level_set_rules(level, &rule, is_furnished ? 1 : 0, sizeof rule, &error));
    check(lsm_level_set_overrides(level, NULL, 0, sizeof(LsmOverride), &error));
}

// Turns one instance by hand, with an anchor on its curve.
static void edit_by_hand(LsmHandle level, LsmHandle cooked, uint64_t id) {
    LsmOverride edit = {.id = id, .yaw = 10};
    check(lsm_snapshot_anchor(cooked, id, &edit.anchor, &error));
    check(lsm_level_set_overrides(level, &edit, 1, sizeof edit, &error));
}

static uint16_t ground[SIDE][SIDE];

// Copies between `values` and a rectangle of the ground.
static size_t exchange(LsmRect rect, uint16_t *values, int is_written) {
    size_t width = (size_t)(rect.x2 - rect.x1 + 1), count = 0;
    for (int y = rect.y1; y <= rect.y2; y++, count += width) {
        uint16_t *ours = &ground[y][rect.x1], *theirs = &values[count];
        memcpy(is_written ? ours : theirs, is_written ? theirs : ours, width * sizeof *values);
    }
    return count;
}

// Erodes one component, which joins the work `earlier` or replaces it, and gives the new work.
static LsmHandle rework_ground(LsmHandle earlier, long spell) {
    LsmComponent components[] = {
        {.key = {0, 0}}, {.key = {1, 0}}, {.key = {0, 1}}, {.key = {1, 1}}};
    LsmLandscape landscape = {.struct_size = sizeof landscape,
                              .component_quads = QUADS,
                              .scale = {100, 100, 100},
                              .components = components,
                              .component_count = 4,
                              .component_stride = sizeof *components};
    LsmSelection selection = {.struct_size = sizeof selection,
                              .keys = components[spell % 4].key,
                              .key_count = 1,
                              .border = LSM_BORDER_NATURAL,
                              .work = spell % 3 ? LSM_WORK_ADD : LSM_WORK_REPLACE};
    LsmOperators operators = {
        .struct_size = sizeof operators,
        .json = "{\"version\": 1, \"ops\": [{\"op\": \"erode\", \"scale\": 600, \"depth\": 90}]}"};
    LsmHandle task, update;
    LsmTerrainPart parts[16];
    uint16_t values[SIDE * SIDE];
    size_t count, copied;
    check(lsm_terrain_begin_apply(&landscape, &selection, &operators, earlier, &task, &error));
    check(lsm_terrain_reads(task, parts, 16, sizeof *parts, &count, &error));
    for (size_t i = 0; i < count; i++)
        check(lsm_terrain_supply(task, i, values, exchange(parts[i].rect, values, 0), &error));
    check(lsm_terrain_finish(task, 0, &update, &error));
    check(lsm_terrain_parts(update, parts, 16, sizeof *parts, &count, &error));
    for (size_t i = 0; i < count; i++) {
        check(lsm_terrain_copy(update, parts[i].plane, 0, parts[i].rect, values, SIDE * SIDE,
                               &copied, &error));
        exchange(parts[i].rect, values, 1);
    }
    check(lsm_destroy(task, &error));
    if (earlier)
        check(lsm_destroy(earlier, &error));
    return update;
}

int main(int argc, char **argv) {
    long edits = argc > 1 ? atol(argv[1]) : 100000;
    LsmHandle level, shown = 0, work = 0;
    double settled = 0;
    check(lsm_level_create(&level, &error));
    for (int i = 0; i < SIDE * SIDE; i++)
        ground[i / SIDE][i % SIDE] = (uint16_t)(32768 + i / SIDE * (i % SIDE));
    for (long edit = 0; edit < edits; edit++) {
        long spell = edit / SPELL;
        int is_furnished = spell % FURNISHED_EVERY == 0;
        move_room(level, edit, is_furnished);
        if (edit % SPELL == 0) {
            start_spell(level, spell, is_furnished);
            work = rework_ground(work, spell);
        }
        LsmHandle cooked;
        LsmDifference parts = {.struct_size = sizeof parts};
        size_t count;
        check(lsm_level_cook(level, 0, &cooked, &error));
        check(lsm_snapshot_difference(shown, cooked, LSM_ENGINE_UNREAL, &parts, difference,
                                      CAPACITY, sizeof *difference, &count, &error));
        if (is_furnished && parts.added)
            edit_by_hand(level, cooked, difference[count - 1].id);
        if (shown)
            check(lsm_destroy(shown, &error));
        shown = cooked;
        if (edit == edits / 10)
            settled = peak_memory();
    }
    double growth = peak_memory() / settled - 1;
    printf("after the first tenth of %ld edits, peak memory grew by %.1f%%\n", edits, growth * 100);
    return growth > 0.1;
}
