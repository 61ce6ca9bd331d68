// Random calls on scene files, and on the dressing rules that they hold.

static LsmRule random_rule(int is_companion) {
    const char *pieces[] = {"table", "chair", "bin", "locker"};
    LsmRule rule = {.spacing = number(below(2) * (10 + below(600))),
                    .weight = number(1),
                    .clearance = number(below(200) - 100.0),
                    .height = number(below(2) * (below(600) - 300.0)),
                    .offset = {number(below(200)), number(below(200)), number(0)},
                    .yaw = number(below(360)),
                    .jitter = number(below(90)),
                    .place = code(LSM_SOCKET_ON_PIECE + 1),
                    .scope = code(LSM_SCOPE_CORRIDORS + 1),
                    .row = code(5),
                    .is_companion = is_companion || rarely(),
                    .on_top = below(2)};
    strcpy(rule.piece, PICK(pieces));
    strcpy(rule.theme, below(4) ? "" : "lab");
    strcpy(rule.on, rule.place == LSM_SOCKET_ON_PIECE ? "table" : "");
    if (rarely())
        memset(rule.piece, below(2) ? 'x' : 0xff, sizeof rule.piece);
    return rule;
}

static void dress(void) {
    size_t count = below(5);
    LsmRule *rules = allocate(count, sizeof *rules);
    for (size_t i = 0; i < count; i++)
        rules[i] = random_rule(i && below(3) == 0);
    size_t stride = stride_of(rules, count, sizeof *rules);
    CALL(lsm_level_set_rules, handle(LEVEL), OR_NULL(rules), count, stride);

    LsmHandle kit = handle(KIT), snapshot = handle(SNAPSHOT);
    LsmPiece lamp = {.name = "torch",
                     .kind = below(2) ? LSM_PIECE_LIGHT : some_kind(),
                     .bounds = {{-20, 0, 0}, {20, number(30), number(40)}},
                     .span = number(40),
                     .weight = 1,
                     .light = {.direction = {0, number(below(2)), 0},
                               .intensity = number(500),
                               .range = number(900),
                               .colour = {1, 1, 1},
                               .cone = (float)number(below(90))}};
    MAKE(KIT, lsm_kit_extend, kit, OR_NULL(&lamp), below(2), size(sizeof lamp), OR_NULL(rules),
         count, stride);
    free(rules);
    READ(LsmRule, lsm_kit_rules, kit);
    READ(LsmPlacedLight, lsm_snapshot_lights, snapshot);
}

static void write_and_read_scene(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/scene.json", export_folder);
    CALL(lsm_level_write_scene, handle(LEVEL), text(below(2) ? NULL : "blockout"), OR_NULL(path));
    MAKE(SCENE, lsm_scene_read, OR_NULL(path), code(4));
    LsmHandle scene = handle(SCENE);
    LsmSceneInfo info = {.struct_size = size(sizeof info)};
    CALL(lsm_scene_describe, scene, OR_NULL(&info));
    READ(LsmCurve, lsm_scene_curves, scene);
    READ(LsmOverride, lsm_scene_overrides, scene);
    READ(LsmRule, lsm_scene_rules, scene);
    READ(LsmWarning, lsm_scene_warnings, scene);
    READ(LsmParam, lsm_params_describe, scene);

    snprintf(path, sizeof path, "%s/kit.json", export_folder);
    FILE *file = fopen(path, "w");
    if (file) {
        fputs("{\"version\": 1, \"unit\": 200, \"wall_height\": 300, \"pieces\": ["
              "{\"name\": \"wall\", \"kind\": \"wall\", \"span\": 200,"
              " \"bounds\": {\"min\": [-100, -10, 0], \"max\": [100, 10, 300]}},"
              "{\"name\": \"floor\", \"kind\": \"floor\","
              " \"bounds\": {\"min\": [-100, -100, -10], \"max\": [100, 100, 0]}}]}",
              file);
        fclose(file);
    }
    MAKE(KIT, lsm_kit_read, OR_NULL(path));
}
