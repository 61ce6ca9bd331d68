// Levelsmith's C interface. Generated from src/ffi: `LSM_BLESS=1 cargo test --test header`.
//
// Rules for every function, unless its own comment says otherwise:
// - Lengths are centimetres and angles degrees, in Unreal's frame: left-handed, Z up.
// - It returns a status. On failure it changes nothing and fills `error`, which may be null.
// - It may be called from any thread, at the same time as any other, on the same objects too.
// - The caller owns every buffer. The library copies what it needs and keeps no pointer.
// - Text is UTF-8 and ends in a zero byte.
// - Set `struct_size` to `sizeof` the struct, for outputs too, and `stride` to `sizeof` an element.
// - To read an array, pass a null buffer to get its `count`, then a buffer of that `capacity`.

#ifndef LEVELSMITH_H
#define LEVELSMITH_H

#include <stddef.h>
#include <stdint.h>

// The version of this header. A host accepts a library whose `lsm_abi_version` is at least this.
#define LSM_ABI_VERSION 1

// About nothing in particular.
#define LSM_SUBJECT_NONE 0

// About `LsmSubject::curve`.
#define LSM_SUBJECT_CURVE 1

// About `LsmSubject::component`.
#define LSM_SUBJECT_COMPONENT 2

// About `LsmSubject::instance`.
#define LSM_SUBJECT_INSTANCE 3

// `LSM_OK`, or one of `LSM_ERROR_*`.
typedef uint32_t LsmStatus;

// Names an object of the library. Zero names none, and a destroyed handle is never valid again.
typedef uint64_t LsmHandle;

// The part of the input that an error or a warning is about.
typedef struct LsmSubject {
    // A curve's id.
    int64_t curve;
    // An instance's id.
    uint64_t instance;
    // A landscape component's key.
    int32_t component[2];
    // Which of the above is set: one of `LSM_SUBJECT_*`.
    uint32_t kind;
} LsmSubject;

// Why a call failed. A call that works leaves it alone.
typedef struct LsmError {
    // `sizeof(LsmError)`.
    uint32_t struct_size;
    // The status that the call returned.
    LsmStatus status;
    // The curve or component at fault.
    struct LsmSubject subject;
    // The thing, the cause and the way out.
    char message[1024];
} LsmError;

// The call worked.
#define LSM_OK 0

// The input is malformed or contradicts itself.
#define LSM_ERROR_INVALID 1

// The input is past a documented limit.
#define LSM_ERROR_LIMIT 2

// The job was cancelled.
#define LSM_ERROR_CANCELLED 3

// Someone else changed the data that the call would write.
#define LSM_ERROR_CONFLICT 4

// A file could not be read or written.
#define LSM_ERROR_IO 5

// A handle is zero, destroyed or of another kind.
#define LSM_ERROR_HANDLE 6

// A buffer is too short. Its `count` is set to the capacity that it needs.
#define LSM_ERROR_CAPACITY 7

// A fault in the library. Its objects remain usable.
#define LSM_ERROR_INTERNAL 8

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the interface that the library offers. Later versions only add to it.
uint32_t lsm_abi_version(void);

// Destroys an object of any kind. Calls that are using it finish first, and objects that were
// made from it stay valid.
LsmStatus lsm_destroy(LsmHandle handle, struct LsmError *error);

// Makes a job, through which another thread can watch or cancel a long call.
//
// The call uses at most `threads` threads, or one per core for 0, and ends them before it
// returns. Its result does not depend on their number. Free the job with `lsm_destroy`.
LsmStatus lsm_job_create(uint32_t threads, LsmHandle *job, struct LsmError *error);

// Makes every call under this job, running or later, return `LSM_ERROR_CANCELLED` soon.
LsmStatus lsm_job_cancel(LsmHandle job, struct LsmError *error);

// Reads how much of the job's current call is done, from 0 to 1.
LsmStatus lsm_job_progress(LsmHandle job, float *progress, struct LsmError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LEVELSMITH_H */
