// calls SEED THREADS STEPS FOLDER: seeded random calls over the whole interface, as a faulty host
// might make them. Prints each function with how often it worked and failed.

#include "chance.h"

#include "level_calls.h"

#include "kit_calls.h"
#include "terrain_calls.h"

#include "scene_calls.h"

static unsigned long steps;

static void use_jobs(void) {
    float progress = 0;
    CALL(lsm_job_cancel, handle(JOB));
    CALL(lsm_job_progress, handle(JOB), OR_NULL(&progress));
    if (!(progress >= 0 && progress <= 1))
        abort();
    MAKE(JOB, lsm_job_create, code(3));
}

static void destroy_something(void) {
    if (below(3) == 0)
        lsm_destroy(handle((Kind)below(KINDS)), NULL);
}

static void *play(void *seed) {
    void (*const moves[])(void) = {edit_curves,    edit_curves,
                                   edit_curves,    edit_params,
                                   edit_by_hand,   cook,
                                   cook,           cook,
                                   use_jobs,       make_kit,
                                   copy_kit,       read_piece,
                                   read_snapshot,  begin_task,
                                   begin_task,     read_result,
                                   read_result,    read_result,
                                   save_and_load,  destroy_something,
                                   check_snapshot, write_and_read_scene,
                                   dress,          switch_features};
    state = *(uint64_t *)seed;
    for (unsigned long step = 0; step < steps; step++) {
        // Careless spells make even the rarest call fail now and then.
        odds = step % 5 == 4 ? 4 : 60;
        if (step < 5 || below(2 * odds) == 0)
            make_level();
        PICK(moves)();
    }
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t threads[16];
    uint64_t seeds[COUNT(threads)];
    size_t thread_count = argc == 5 ? strtoul(argv[2], NULL, 10) : 0;
    if (thread_count < 1 || thread_count > COUNT(threads))
        return 2;
    steps = strtoul(argv[3], NULL, 10);
    export_folder = argv[4];
    for (size_t i = 0; i < thread_count; i++) {
        seeds[i] = strtoull(argv[1], NULL, 10) * COUNT(threads) + i;
        if (pthread_create(&threads[i], NULL, play, &seeds[i]))
            return 2;
    }
    for (size_t i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    // Whatever memory is still held after this has leaked.
    for (int kind = 0; kind < KINDS; kind++)
        for (size_t slot = 0; slot < COUNT(pool[0]); slot++)
            lsm_destroy(pool[kind][slot], NULL);
    for (size_t row = 0; tally[row].name; row++)
        printf("%s %u %u\n", tally[row].name, tally[row].worked, tally[row].failed);
    return 0;
}
