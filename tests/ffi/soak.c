// soak EDITS: drags the rooms of a level about as an artist would, and fails if memory grows.

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "levelsmith.h"

enum { ROOMS = 6, CAPACITY = 1 << 14 };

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
static void move_room(LsmHandle level, long edit) {
    double x = (double)(edit / ROOMS * 50 + edit % 3 * 1000), y = (double)(edit % 2 * 800);
    double width = 1000 + rand() % 300, depth = 800 + rand() % 300;
    LsmPoint points[] = {{.at = {x, y}},
                         {.at = {x + width, y}},
                         {.at = {x + width, y + depth}},
                         {.at = {x, y + depth}}};
    LsmCurve room = {
        .id = edit, .points = points, .point_count = 4, .point_stride = sizeof *points};
    check(lsm_level_remove_curve(level, edit - ROOMS, &error));
    check(lsm_level_update_curves(level, &room, 1, sizeof room, &error));
}

int main(int argc, char **argv) {
    long edits = argc > 1 ? atol(argv[1]) : 100000;
    LsmHandle level, shown = 0;
    double settled = 0;
    check(lsm_level_create(&level, &error));
    for (long edit = 0; edit < edits; edit++) {
        move_room(level, edit);
        if (edit % 100 == 0) {
            check(lsm_params_set(level, "seed", (double)edit, &error));
            check(lsm_params_set_text(level, "layout", edit % 500 ? "grid" : "free", &error));
        }
        LsmHandle cooked;
        LsmDifference parts = {.struct_size = sizeof parts};
        size_t count;
        check(lsm_level_cook(level, 0, &cooked, &error));
        check(lsm_snapshot_difference(shown, cooked, LSM_ENGINE_UNREAL, &parts, difference,
                                      CAPACITY, sizeof *difference, &count, &error));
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
