// Seeded choices, a pool of handles that all threads share, and the judge of every call.

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "levelsmith.h"

#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define PICK(array) (array)[below(COUNT(array))]

static __thread uint64_t state;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static uint32_t below(size_t end) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return end ? (uint32_t)((state >> 33) % end) : 0;
}

static __thread uint32_t odds = 40;

static int rarely(void) { return below(odds) == 0; }

// Each of these gives a sound argument, or now and then one that a faulty host might pass.
#define OR_NULL(pointer) (rarely() ? NULL : (pointer))

static double number(double sound) {
    const double odd[] = {NAN, INFINITY, -INFINITY, 1e300, -1e9, 0, -1, 1e-300, 0.5};
    return below(300) ? sound : PICK(odd);
}

static uint32_t code(uint32_t end) { return below(200) ? below(end) : end + below(2) * 0x7fffffff; }

// A size from before the struct existed, or one that was never set.
static uint32_t size(size_t sound) {
    const uint32_t odd[] = {0, 4, (uint32_t)sound - 4, 0xcdcdcdcd};
    return below(80) ? (uint32_t)sound : PICK(odd);
}

// As `size`, for the stride of an array. No library can tell that a possible stride is not the true
// one, so the elements are moved up to match it.
static uint32_t stride_of(void *array, size_t count, size_t each) {
    uint32_t stride = size(each);
    for (size_t i = 1; i < count && stride == each - 4; i++)
        memmove((char *)array + i * stride, (char *)array + i * each, stride);
    return stride;
}

static const char *text(const char *sound) {
    const char *odd[] = {NULL, "", "\xff\xfe", "%s%n", "\xe5\x9f\xba\xe5\x9c\xb0"};
    return rarely() ? PICK(odd) : sound;
}

// Exactly as large as asked, so that the sanitiser sees a single byte too many.
static void *allocate(size_t count, size_t each) {
    void *memory = calloc(count * each + (count * each == 0), 1);
    if (!memory)
        abort();
    return memory;
}

static struct {
    const char *name;
    unsigned worked, failed;
} tally[128];

static __thread LsmError report;

static LsmError *fresh_error(void) {
    report.struct_size = sizeof report;
    report.status = LSM_OK;
    report.message[0] = 0;
    return &report;
}

static int judge(const char *name, LsmStatus status) {
    if (status >= LSM_ERROR_INTERNAL || status != report.status || !status != !report.message[0]) {
        fprintf(stderr, "%s gave status %u: %s\n", name, status, report.message);
        exit(1);
    }
    pthread_mutex_lock(&lock);
    size_t row = 0;
    while (tally[row].name && strcmp(tally[row].name, name))
        row++;
    tally[row].name = name;
    *(status == LSM_OK ? &tally[row].worked : &tally[row].failed) += 1;
    pthread_mutex_unlock(&lock);
    return status == LSM_OK;
}

// Whether the call worked. It may fail, but only with a message, and never by a fault of its own.
#define CALL(function, ...) judge(#function, function(__VA_ARGS__, fresh_error()))

// Counts an array, then reads it into a buffer that may be short, or a later release's wider one.
#define READ(Type, function, ...)                                                                  \
    do {                                                                                           \
        size_t count = 0, stride = sizeof(Type) + (rarely() ? 12 : 0);                             \
        CALL(function, __VA_ARGS__, NULL, 0, 0, OR_NULL(&count));                                  \
        size_t capacity = rarely() ? below(count) : count;                                         \
        void *buffer = allocate(capacity, stride);                                                 \
        CALL(function, __VA_ARGS__, buffer, capacity, size(stride), OR_NULL(&count));              \
        free(buffer);                                                                              \
    } while (0)

typedef enum { JOB, LEVEL, MODULES, KIT, SNAPSHOT, CHECK, TASK, EXPORT, UPDATE, SCENE, KINDS } Kind;

static LsmHandle pool[KINDS][3];

// Usually of the kind asked for, though it may have been destroyed.
static LsmHandle handle(Kind kind) {
    const LsmHandle odd[] = {0, 1, (LsmHandle)-1, state};
    pthread_mutex_lock(&lock);
    LsmHandle *row = pool[rarely() ? below(KINDS) : kind];
    LsmHandle found = row[below(COUNT(pool[0]))];
    pthread_mutex_unlock(&lock);
    return rarely() ? PICK(odd) : found;
}

// Puts a new object in the pool, and destroys an old one that another thread may be using.
static void keep(Kind kind, LsmHandle made) {
    pthread_mutex_lock(&lock);
    LsmHandle *slot = &PICK(pool[kind]), old = *slot;
    *slot = made;
    pthread_mutex_unlock(&lock);
    CALL(lsm_destroy, old);
}

#define MAKE(kind, function, ...)                                                                  \
    do {                                                                                           \
        LsmHandle made = 0;                                                                        \
        if (CALL(function, __VA_ARGS__, OR_NULL(&made)))                                           \
            keep(kind, made);                                                                      \
    } while (0)

static LsmHandle some_job(void) { return below(3) ? 0 : handle(JOB); }
