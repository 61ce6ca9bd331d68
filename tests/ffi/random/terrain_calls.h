// Random calls on a landscape of 3 x 3 components.

enum { QUADS = 15, SIDE = 3 * QUADS + 1 };

// Where exports are written. It is the only folder that any call is given.
static const char *export_folder;

static size_t area_of(LsmRect rect) {
    return (size_t)(rect.x2 - rect.x1 + 1) * (size_t)(rect.y2 - rect.y1 + 1);
}

// What the host holds for a part. It never changes, so that imports find their baseline.
static void *host_values(LsmTerrainPart part, size_t count) {
    int is_paint = part.plane == LSM_PLANE_WEIGHTS, width = part.rect.x2 - part.rect.x1 + 1;
    void *values = allocate(count, is_paint ? sizeof(uint8_t) : sizeof(uint16_t));
    for (int i = 0; i < (int)count; i++) {
        int x = part.rect.x1 + i % width, y = part.rect.y1 + i / width;
        if (is_paint)
            ((uint8_t *)values)[i] = part.layer ? 55 : 200;
        else
            ((uint16_t *)values)[i] = (uint16_t)(32768 + 7 * x * y);
    }
    return values;
}

static void run_task(LsmHandle task, Kind result) {
    keep(TASK, task);
    task = rarely() ? handle(TASK) : task;
    READ(LsmTerrainPart, lsm_terrain_reads, task);
    LsmTerrainPart reads[64];
    size_t count;
    if (!CALL(lsm_terrain_reads, task, reads, COUNT(reads), sizeof *reads, &count))
        count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t area = area_of(reads[i].rect) - (size_t)rarely();
        void *values = host_values(reads[i], area);
        CALL(lsm_terrain_supply, task, rarely() ? count : i, OR_NULL(values), area);
        free(values);
    }
    MAKE(result, lsm_terrain_finish, task, some_job());
}

static void apply(const LsmLandscape *landscape, const LsmSelection *selection, LsmHandle earlier) {
    const char *lists[] = {
        "{\"version\": 1, \"ops\": [{\"op\": \"raise\", \"height\": 100}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"smooth\", \"sigma\": 200}, {\"op\": \"hydraulic\", "
        "\"passes\": 2}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"paint\", \"layer\": \"Rock\", \"min_slope\": 5}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"flatten\", \"snapshot\": 0, \"height\": 90, "
        "\"bank\": 300}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"road\", \"points\": [[0, 0], [4000, 3000]], "
        "\"width\": 300}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"erode\", \"scale\": 600, \"depth\": 90}, {\"op\": "
        "\"paint\", \"layer\": \"Rock\", \"mask\": {\"field\": \"wear\"}}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"river\", \"points\": [[4000, 3000], [0, 0]], "
        "\"width\": 300, \"depth\": 90, \"layer\": \"Rock\", \"mask\": {\"layer\": \"Grass\"}}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"stamp\", \"image\": 0, \"at\": [2000, 2000], "
        "\"size\": [3000, 900], \"height\": 90, \"blend\": \"max\"}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"raise\", \"height\": 90, \"mask\": [{\"min_slope\": "
        "3, \"invert\": true}, {\"polygons\": [[[0, 0], [3000, 0], [0, 3000]]]}]}]}",
        "{\"version\": 1, \"ops\": [{\"op\": \"road\", \"points\": [[0, 0], [2000, 3000], [4000, "
        "0]], \"width\": 300, \"smooth\": true, \"bank_angle\": 30, \"layer\": \"Rock\"}]}",
        "{\"version\": 1, \"ops\": []}",
        "{\"version\": 1, \"ops\": [{\"op\": ",
    };
    LsmHandle snapshot = handle(SNAPSHOT), task;
    uint16_t pixels[4 * 3] = {0, 900, 65535};
    LsmStampImage image = {
        .values = OR_NULL(pixels), .width = rarely() ? UINT32_MAX : below(5), .height = below(4)};
    LsmOperators operators = {.struct_size = size(sizeof operators),
                              .json = text(PICK(lists)),
                              .snapshots = OR_NULL(&snapshot),
                              .snapshot_count = below(2),
                              .images = OR_NULL(&image),
                              .image_count = below(4) > 0,
                              .image_stride = size(sizeof image)};
    if (CALL(lsm_terrain_begin_apply, landscape, selection, OR_NULL(&operators), earlier,
             OR_NULL(&task)))
        run_task(task, UPDATE);
}

static void import(const LsmLandscape *landscape, LsmHandle earlier) {
    LsmHandle exported = handle(EXPORT), task;
    LsmTerrainInfo info = {.struct_size = size(sizeof info)};
    CALL(lsm_terrain_describe, exported, OR_NULL(&info));
    size_t area = area_of(info.rect) - (size_t)rarely();
    float *metres = allocate(area, sizeof *metres);
    if (area)
        metres[below(area)] = rarely() ? NAN : 30;
    LsmEdited edited = {.struct_size = size(sizeof edited),
                        .rebase = below(2),
                        .folder = rarely() ? export_folder : NULL,
                        .metres = below(4) ? metres : NULL,
                        .vertex_count = area,
                        .border = code(2),
                        .work = code(3),
                        .force = below(2)};
    if (CALL(lsm_terrain_begin_import, landscape, exported, OR_NULL(&edited), earlier,
             OR_NULL(&task)))
        run_task(task, UPDATE);
    free(metres);
}

static void undo(const LsmLandscape *landscape, LsmHandle earlier) {
    LsmHandle task;
    size_t capacity = below(10), count;
    int32_t *keys = allocate(capacity, 2 * sizeof *keys);
    CALL(lsm_terrain_components, earlier, landscape, OR_NULL(keys), capacity, OR_NULL(&count));
    free(keys);
    MAKE(UPDATE, lsm_terrain_follow, earlier, handle(UPDATE));
    if (CALL(lsm_terrain_begin_undo, landscape, earlier, OR_NULL(&task)))
        run_task(task, UPDATE);
}

static void begin_task(void) {
    LsmComponent components[9];
    for (int i = 0; i < 9; i++)
        components[i] = (LsmComponent){.key = {i % 3, i / 3 + (int32_t)code(1)},
                                       .state = below(100) ? 0 : code(3)};
    LsmPaintLayer layers[] = {{.name = text("Grass"), .blended = 1},
                              {.name = "Rock", .blended = 1}};
    uint32_t groups[] = {below(2), below(2)};
    LsmLandscape landscape = {.struct_size = size(sizeof landscape),
                              .component_quads = rarely() ? code(20) : QUADS,
                              .scale = {number(100), number(100), number(100)},
                              .yaw = number(0),
                              .components = OR_NULL(components),
                              .component_count = COUNT(components) - (size_t)rarely(),
                              .component_stride = size(sizeof *components),
                              .layers = OR_NULL(layers),
                              .layer_count = COUNT(layers),
                              .layer_stride = size(sizeof *layers),
                              .edit_layer = below(4) ? NULL : text("Layer"),
                              .edit_layer_alpha = number(1),
                              .edit_layer_flags = rarely() ? code(8) : 0,
                              .layer_groups = below(3) ? NULL : groups};
    int32_t keys[] = {(int32_t)code(3), (int32_t)code(3), 1, 1};
    uint8_t brush[SIDE * SIDE];
    memset(brush, 200, sizeof brush);
    LsmSelection selection = {.struct_size = size(sizeof selection),
                              .feather = code(9),
                              .keys = OR_NULL(keys),
                              .key_count = below(3),
                              .brush = below(3) ? NULL : brush,
                              .brush_rect = {0, 0, SIDE - 1, rarely() ? -5 : SIDE - 1},
                              .border = code(2),
                              .work = code(3)};
    LsmHandle earlier = below(2) ? 0 : handle(UPDATE), task;
    uint32_t choice = below(5);
    if (choice < 2)
        apply(OR_NULL(&landscape), OR_NULL(&selection), earlier);
    else if (choice == 2)
        import(OR_NULL(&landscape), earlier);
    else if (choice == 3)
        undo(OR_NULL(&landscape), handle(UPDATE));
    else if (CALL(lsm_terrain_begin_export, OR_NULL(&landscape), OR_NULL(&selection), code(5),
                  below(2) ? 0 : 64 + code(4), OR_NULL(&task)))
        run_task(task, EXPORT);
}

static void read_result(void) {
    LsmHandle result = handle(below(3) ? UPDATE : EXPORT);
    READ(LsmWarning, lsm_terrain_warnings, result);
    READ(LsmTerrainPart, lsm_terrain_parts, result);
    LsmTerrainPart parts[64];
    size_t count;
    if (!CALL(lsm_terrain_parts, result, parts, COUNT(parts), sizeof *parts, &count) || !count)
        return;
    size_t index = below(count), area = area_of(parts[index].rect) - (size_t)rarely();
    LsmTerrainPart part = parts[index];
    void *values = host_values(part, area);
    CALL(lsm_terrain_verify, result, rarely() ? count : index, below(4) == 0, OR_NULL(values),
         area);
    CALL(lsm_terrain_record_shown, result, rarely() ? count : index, OR_NULL(values), area);
    part.rect.x2 += rarely() ? 0x7fff0000 : 0;
    CALL(lsm_terrain_copy, result, part.plane, part.layer + code(1), part.rect, OR_NULL(values),
         area, OR_NULL(&count));
    free(values);
}

static void save_and_load(void) {
    Kind kind = below(2) ? EXPORT : UPDATE;
    LsmHandle result = handle(kind);
    size_t count = 0, needed;
    CALL(lsm_terrain_save, result, NULL, 0, OR_NULL(&count));
    count = rarely() ? below(count) : count;
    uint8_t *bytes = allocate(count, 1);
    CALL(lsm_terrain_save, result, bytes, count, &needed);
    if (count && below(3) == 0)
        bytes[below(count)] ^= (uint8_t)below(256);
    MAKE(kind, lsm_terrain_load, OR_NULL(bytes), below(5) ? count : below(count));
    free(bytes);
    if (below(2))
        CALL(lsm_terrain_write_files, result, OR_NULL(export_folder));
}
