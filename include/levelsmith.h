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

// Merged heights as `uint16_t`: what the landscape shows, with the actor's own level at 32768.
#define LSM_PLANE_HEIGHTS 0

// The target edit layer's own heights as `uint16_t`, where 32768 adds nothing.
#define LSM_PLANE_EDIT_LAYER 1

// The weights of one paint layer as `uint8_t`. Unlike heights they do not add up across edit
// layers, so read and write them in the one edit layer that holds the paint.
#define LSM_PLANE_WEIGHTS 2

// How much of a change each vertex takes, as `uint8_t` out of 255.
#define LSM_PLANE_MASK 3

// An export's heights as `float` metres above the landscape actor.
#define LSM_PLANE_METRES 4

// The component is loaded and may be written.
#define LSM_COMPONENT_WRITABLE 0

// The component is loaded. It may be read and exported, but an update that selects it is refused.
#define LSM_COMPONENT_READ_ONLY 1

// The component exists but is not loaded. A task that reaches it is refused.
#define LSM_COMPONENT_UNLOADED 2

// The edit layer is locked.
#define LSM_EDIT_LAYER_LOCKED 1

// The edit layer is hidden.
#define LSM_EDIT_LAYER_HIDDEN 2

// The edit layer does not simply add its heights: it holds splines or patches, say.
#define LSM_EDIT_LAYER_PROCEDURAL 4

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

// A rectangle of vertices in the landscape's own coordinates. It includes both corners, and its
// values are packed row by row, with X varying fastest.
typedef struct LsmRect {
    // The first column.
    int32_t x1;
    // The first row.
    int32_t y1;
    // The last column.
    int32_t x2;
    // The last row.
    int32_t y2;
} LsmRect;

// The size of an export or an update.
typedef struct LsmTerrainInfo {
    // `sizeof(LsmTerrainInfo)`.
    uint32_t struct_size;
    // How many layers it has weights for: all of the landscape's, or none if it leaves paint alone.
    uint32_t layer_count;
    // The vertices that it has values for.
    struct LsmRect rect;
    // How many vertices an update changes, in height or paint.
    uint64_t changed;
    // How many vertices would have left the range that the landscape can store.
    uint64_t clamped;
} LsmTerrainInfo;

// One kind of value over one rectangle: something to read, to write or to copy out.
typedef struct LsmTerrainPart {
    // The vertices.
    struct LsmRect rect;
    // One of `LSM_PLANE_*`.
    uint32_t plane;
    // For `LSM_PLANE_WEIGHTS`, an index into the landscape's layers.
    uint32_t layer;
    // In the parts of an export or an update, the key of the component.
    int32_t component[2];
} LsmTerrainPart;

// Something that the artist should know about a result that is still usable.
typedef struct LsmWarning {
    // Where to look, if `has_position` is 1.
    double position[3];
    // What to select.
    struct LsmSubject subject;
    // 1 or 0.
    uint32_t has_position;
    // A stable name in snake case.
    char code[44];
    // The thing, the cause and the way out.
    char message[512];
} LsmWarning;

// A landscape component.
typedef struct LsmComponent {
    // Its first vertex divided by the component size. May be negative.
    int32_t key[2];
    // The actor that holds it, for messages. May be null.
    const char *owner;
    // One of `LSM_COMPONENT_*`.
    uint32_t state;
    // 0.
    uint32_t reserved;
} LsmComponent;

// A paint layer. Holes are a layer that is not blended.
typedef struct LsmPaintLayer {
    // Any text that no other layer has.
    const char *name;
    // 1 if it shares a total weight of 255 with the other blended layers, else 0.
    uint32_t blended;
    // 0.
    uint32_t reserved;
} LsmPaintLayer;

// A landscape, without its heights and weights.
typedef struct LsmLandscape {
    // `sizeof(LsmLandscape)`.
    uint32_t struct_size;
    // Quads along one side of a component.
    uint32_t component_quads;
    // The actor's scale.
    double scale[3];
    // Where vertex (0, 0) is in the world, at the stored height 32768.
    double origin[3];
    // The actor's turn about Z.
    double yaw;
    // Every component, of every streaming proxy. One that is not listed is missing, and acts as
    // the landscape's edge.
    const struct LsmComponent *components;
    // How many there are.
    size_t component_count;
    // `sizeof(LsmComponent)`.
    size_t component_stride;
    // Every paint layer.
    const struct LsmPaintLayer *layers;
    // How many there are.
    size_t layer_count;
    // `sizeof(LsmPaintLayer)`.
    size_t layer_stride;
    // The name of the edit layer that takes a change of height, or null to write merged heights.
    const char *edit_layer;
    // Its height alpha.
    double edit_layer_alpha;
    // Any of `LSM_EDIT_LAYER_*`, each of which refuses an apply or an import.
    uint32_t edit_layer_flags;
    // 0.
    uint32_t reserved;
} LsmLandscape;

// The part of a landscape that may change.
//
// A vertex changes only if every component that owns it is selected.
typedef struct LsmSelection {
    // `sizeof(LsmSelection)`.
    uint32_t struct_size;
    // Over how many vertices a change fades in: usually 8, or 0 for a hard edge.
    uint32_t feather;
    // X and Y of each selected component's key. With none, the brush selects what it covers.
    const int32_t *keys;
    // How many keys there are: half the number of integers.
    size_t key_count;
    // For each vertex of `brush_rect`, the most of a change that it takes, out of 255. May be null.
    const uint8_t *brush;
    // Beyond it the brush is 0.
    struct LsmRect brush_rect;
} LsmSelection;

// An operator list.
typedef struct LsmOperators {
    // `sizeof(LsmOperators)`.
    uint32_t struct_size;
    // 0.
    uint32_t reserved;
    // The list, as in a file: `{"version": 1, "ops": [{"op": "raise", "height": 100}]}`.
    const char *json;
    // The folder from which a flatten's `"scene"` is found. May be null.
    const char *folder;
    // Cooked levels. A flatten names one by its index, as `"snapshot": 0`, in place of a scene.
    const LsmHandle *snapshots;
    // How many there are.
    size_t snapshot_count;
} LsmOperators;

// An export as another process has edited it: a folder, or arrays. What is null is unchanged.
typedef struct LsmEdited {
    // `sizeof(LsmEdited)`.
    uint32_t struct_size;
    // 1 to add the change to what others have done since the export; 0 to be refused then, with
    // `LSM_ERROR_CONFLICT`.
    uint32_t rebase;
    // The folder of `lsm_terrain_write_files`. With it, the arrays must be null.
    const char *folder;
    // With a folder: a file to read in place of its `height.png`.
    const char *height_file;
    // Two world heights: those of black and white in the file, or of 0 and 65535 in `heights`.
    // Null for the landscape's own range.
    const double *range;
    // Heights over the export's rectangle.
    const uint16_t *heights;
    // Or the same in metres above the landscape actor.
    const float *metres;
    // For each of the export's layers, its weights or null.
    const uint8_t *const *weights;
    // How many pointers `weights` has: 0, or the number of the export's layers.
    size_t layer_count;
    // How many values each of these arrays has.
    size_t vertex_count;
} LsmEdited;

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

// Reads the size of an export or an update.
LsmStatus lsm_terrain_info(LsmHandle result, struct LsmTerrainInfo *info, struct LsmError *error);

// Lists an export's components with their rectangles, or everything that an update must write.
//
// An update has parts only where values change, and none takes in a vertex of an unchanged
// component. Heights come first, as `LSM_PLANE_EDIT_LAYER` if the landscape named an edit layer.
// The layers that change in one place follow each other, with the same rectangle.
LsmStatus lsm_terrain_parts(LsmHandle result,
                            struct LsmTerrainPart *buffer,
                            size_t capacity,
                            size_t stride,
                            size_t *count,
                            struct LsmError *error);

// Copies out values of an export, or the new values of an update.
//
// `plane` is one of `LSM_PLANE_*` and gives the buffer's type; `layer` counts only for weights.
// `rect` is that of a part, or any other within `LsmTerrainInfo::rect`.
LsmStatus lsm_terrain_copy(LsmHandle result,
                           uint32_t plane,
                           uint32_t layer,
                           struct LsmRect rect,
                           void *buffer,
                           size_t capacity,
                           size_t *count,
                           struct LsmError *error);

// Compares what the host reads in the rectangle of an update's part with what should be there.
//
// `part` is an index into `lsm_terrain_parts`. `values` are the merged heights, also for an edit
// layer's part, or the layer's weights; `count` is width x height. With `written` 0, before
// writing, this checks that nothing has changed since the task read it. With 1, after writing and
// merging, it checks that the landscape shows the update. A difference is `LSM_ERROR_CONFLICT`.
LsmStatus lsm_terrain_verify(LsmHandle update,
                             size_t part,
                             uint32_t written,
                             const void *values,
                             size_t count,
                             struct LsmError *error);

// Lists the warnings of an export or an update.
LsmStatus lsm_terrain_warnings(LsmHandle result,
                               struct LsmWarning *buffer,
                               size_t capacity,
                               size_t stride,
                               size_t *count,
                               struct LsmError *error);

// Gives compressed bytes to keep with an actor: an export's baseline, or an update's delta.
//
// Every later release can load them, on any platform.
LsmStatus lsm_terrain_save(LsmHandle result,
                           uint8_t *buffer,
                           size_t capacity,
                           size_t *count,
                           struct LsmError *error);

// Loads the bytes of `lsm_terrain_save`: an export, or a delta that serves as `earlier`.
//
// Free it with `lsm_destroy`.
LsmStatus lsm_terrain_load(const uint8_t *bytes,
                           size_t count,
                           LsmHandle *loaded,
                           struct LsmError *error);

// Writes an export to a folder as `lsm terrain export` does, making the folder if need be.
LsmStatus lsm_terrain_write_files(LsmHandle exported, const char *folder, struct LsmError *error);

// Begins a task that runs operators on a selection, and finishes as an update.
//
// A task is used in this order: `lsm_terrain_reads`, `lsm_terrain_supply` for each read, then
// `lsm_terrain_finish`. Free it with `lsm_destroy`.
//
// `earlier` is 0, or an update or loaded delta that the landscape holds now, in the same edit
// layer. The new update takes back just that, even outside the selection, and keeps what others
// have done since. With an empty operator list it only takes back.
LsmStatus lsm_terrain_begin_apply(const struct LsmLandscape *landscape,
                                  const struct LsmSelection *selection,
                                  const struct LsmOperators *operators,
                                  LsmHandle earlier,
                                  LsmHandle *task,
                                  struct LsmError *error);

// Begins a task that merges a selection into one heightfield, and finishes as an export.
//
// `margin` adds that many vertices of read-only context. `pad`, unless 0, extends the export to a
// square of that side. The task is used as that of `lsm_terrain_begin_apply`.
LsmStatus lsm_terrain_begin_export(const struct LsmLandscape *landscape,
                                   const struct LsmSelection *selection,
                                   uint32_t margin,
                                   uint32_t pad,
                                   LsmHandle *task,
                                   struct LsmError *error);

// Begins a task that brings an edited export back, and finishes as an update.
//
// The result is baseline + mask x change. `exported` may be 0 if `edited` names a folder; if both
// are given, they must be the same export. `earlier` is 0, or the update or loaded delta that was
// last written. If it came from this export, the new update replaces it; otherwise it is ignored.
// The task is used as that of `lsm_terrain_begin_apply`.
LsmStatus lsm_terrain_begin_import(const struct LsmLandscape *landscape,
                                   LsmHandle exported,
                                   const struct LsmEdited *edited,
                                   LsmHandle earlier,
                                   LsmHandle *task,
                                   struct LsmError *error);

// Lists what a task needs the host to read: `LSM_PLANE_HEIGHTS`, `LSM_PLANE_EDIT_LAYER` and
// `LSM_PLANE_WEIGHTS`, over the selection and what it reaches, never the whole landscape.
LsmStatus lsm_terrain_reads(LsmHandle task,
                            struct LsmTerrainPart *buffer,
                            size_t capacity,
                            size_t stride,
                            size_t *count,
                            struct LsmError *error);

// Hands in the values of the read with the given index: one for each vertex of its rectangle, so
// `count` is width x height. Where no loaded component owns a vertex, its value is ignored.
LsmStatus lsm_terrain_supply(LsmHandle task,
                             size_t read,
                             const void *values,
                             size_t count,
                             struct LsmError *error);

// Runs a task whose reads are all supplied, and gives its export or update.
//
// This is the only long call; `job` may be 0. Free the result with `lsm_destroy`.
LsmStatus lsm_terrain_finish(LsmHandle task,
                             LsmHandle job,
                             LsmHandle *result,
                             struct LsmError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LEVELSMITH_H */
