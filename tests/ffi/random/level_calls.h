// Random calls on levels and snapshots.

static void make_level(void) {
    LsmHandle made;
    if (CALL(lsm_level_create, OR_NULL(&made)))
        keep(LEVEL, made);
}

// Sets the keys that suit the role of `curve`, and now and then those that do not.
static void give_heights(LsmCurve *curve) {
    int has_floor = curve->role <= LSM_CURVE_CORRIDOR, is_wall = curve->role == LSM_CURVE_WALL;
    if ((has_floor || is_wall) ? below(2) : below(200) == 0) {
        curve->elevation = number(below(2) * (below(12) * 50.0 - 200));
        curve->height = number(below(2) * (1 + below(1200)));
        curve->style = below(2) ? LSM_STYLE_WALL : code(LSM_STYLE_NONE + 1);
        curve->origin[0] = number(below(900));
        curve->flags = below(2) * LSM_HAS_ORIGIN + below(2) * LSM_HAS_ELEVATION;
        curve->flags += below(3) ? 0 : is_wall ? LSM_HAS_FOLLOW_Z : LSM_HAS_SKY;
    }
    if (curve->role == LSM_CURVE_WINDOW) {
        curve->width = number(below(2) * below(500));
        curve->sill = number(below(2) * below(500));
        curve->flags = below(2) * LSM_HAS_SILL;
    }
    if (curve->role == LSM_CURVE_PIECE) {
        curve->piece = text(below(2) ? "table" : "crate_small");
        curve->yaw = number(below(360));
    }
    curve->flags += code(1);
}

static LsmCurve random_curve(int64_t id) {
    const size_t fewest[] = {3, 2, 3, 2, 1, 2, 2, 1, 1}, spare[] = {4, 3, 2, 3, 1, 1, 1, 1, 1};
    uint32_t role = below(5) < 2 ? LSM_CURVE_ROOM : below(COUNT(fewest));
    size_t count = rarely() ? below(9) : fewest[role] + below(spare[role]);
    LsmPoint *points = allocate(count, sizeof *points);
    double step = below(2) ? 200 : 193.7;
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            points[i].at[axis] = number(below(14) * step - 600);
            points[i].arrive[axis] = points[i].leave[axis] = number(below(2000) - 1000.0);
        }
        points[i].z = number(below(400) - 100.0);
        points[i].flags = below(8) ? 0 : code(rarely() ? 8 : 4);
    }
    size_t stride = stride_of(points, count, sizeof *points);
    if (below(100) == 0) {
        free(points);
        points = NULL;
    }
    LsmCurve curve = {.id = id,
                      .points = points,
                      .point_count = count,
                      .point_stride = stride,
                      .room = text(below(3) ? NULL : "hall"),
                      .theme = text(below(6) ? NULL : "lab"),
                      .width = number(role == LSM_CURVE_CORRIDOR ? 200 + below(400) : 0),
                      .role = rarely() ? code(COUNT(fewest)) : role,
                      .closed = below(5) == 0,
                      .storey = below(4) ? 0 : (int32_t)code(3) - 1,
                      .door = code(3)};
    give_heights(&curve);
    return curve;
}

static void edit_curves(void) {
    LsmCurve drawn[5];
    size_t count = below(COUNT(drawn) + 1);
    LsmCurve *curves = allocate(count, sizeof *curves);
    for (size_t i = 0; i < count; i++)
        curves[i] = drawn[i] = random_curve(rarely() ? 0 : (int64_t)(2 * i + below(2)));
    size_t stride = stride_of(curves, count, sizeof *curves);
    if (below(2))
        CALL(lsm_level_set_curves, handle(LEVEL), OR_NULL(curves), count, stride);
    else
        CALL(lsm_level_update_curves, handle(LEVEL), OR_NULL(curves), count, stride);
    CALL(lsm_level_remove_curve, handle(LEVEL), below(30));
    for (size_t i = 0; i < count; i++)
        free((void *)drawn[i].points);
    free(curves);
}

static void edit_params(void) {
    LsmHandle owner = handle(below(3) ? LEVEL : MODULES);
    READ(LsmParam, lsm_params_describe, owner);
    LsmParam *table = allocate(200, sizeof *table);
    size_t count;
    if (CALL(lsm_params_describe, owner, table, 200, sizeof *table, &count)) {
        const LsmParam *param = &table[below(count)];
        double value = param->min + (param->max - param->min) * below(5) / 4;
        value = param->kind == LSM_PARAM_NUMBER ? value : floor(value);
        CALL(lsm_params_set, owner, text(param->name), number(value));
        // Putting several back keeps most cooks and kits possible.
        for (int i = 0; i < 8; i++)
            CALL(lsm_params_set_text, owner, text(table[below(count)].name), text(NULL));
    }
    CALL(lsm_params_set_text, owner, "layout", text(below(2) ? "grid" : "free"));
    free(table);
}

// `edit_params` alone would seldom have two of these on at once.
static void switch_features(void) {
    const char *names[] = {"railings", "windows",     "exterior",  "dressing",
                           "lights",   "floor_tiles", "wall_sides"};
    LsmHandle level = handle(LEVEL);
    for (size_t i = 0; i < COUNT(names); i++)
        CALL(lsm_params_set, level, names[i], number(below(3) > 0));
    CALL(lsm_params_set, level, "foundation", number(below(2) * below(900)));
}

// An instance of some snapshot, or else one of zeros.
static LsmInstance some_instance(LsmHandle snapshot) {
    LsmInstance found = {0};
    size_t count = 0;
    CALL(lsm_snapshot_instances, snapshot, 0, NULL, 0, 0, &count);
    LsmInstance *all = allocate(count, sizeof *all);
    if (CALL(lsm_snapshot_instances, snapshot, 0, all, count, sizeof *all, &count) && count)
        found = all[below(count)];
    free(all);
    return found;
}

static void edit_by_hand(void) {
    size_t count = below(4);
    LsmOverride *edits = allocate(count, sizeof *edits);
    LsmHandle snapshot = handle(SNAPSHOT);
    LsmPiece piece = {0};
    CALL(lsm_piece_describe, snapshot, some_instance(snapshot).piece, &piece, sizeof piece);
    for (LsmOverride *edit = edits; edit < edits + count; edit++) {
        *edit = (LsmOverride){.id = rarely() ? state : some_instance(snapshot).id,
                              .piece = text(below(2) ? NULL : piece.name),
                              .offset = {number(10), number(-20), number(0)},
                              .yaw = number(below(360)),
                              .hide = below(3) == 0,
                              .carried = below(2)};
        if (below(2))
            CALL(lsm_snapshot_anchor, snapshot, edit->id, OR_NULL(&edit->anchor));
        edit->anchor.at[below(2)] += number(0);
        uint64_t instance;
        double turn;
        CALL(lsm_snapshot_follow, snapshot, OR_NULL(edit), size(sizeof *edit), OR_NULL(&instance),
             &turn);
        LsmPlace place = {.struct_size = size(sizeof place)};
        CALL(lsm_id_locate, edit->id, OR_NULL(&place));
        CALL(lsm_id_move, edit->id, number(place.at[0] + 200 * below(2)), number(place.at[1]),
             place.storey + (int32_t)code(1), OR_NULL(&edit->id));
    }
    size_t stride = stride_of(edits, count, sizeof *edits);
    CALL(lsm_level_set_overrides, handle(LEVEL), OR_NULL(edits), count, stride);
    free(edits);
}

static void cook(void) { MAKE(SNAPSHOT, lsm_level_cook, handle(LEVEL), some_job()); }

static void read_snapshot(void) {
    LsmHandle snapshot = handle(SNAPSHOT);
    LsmSnapshotInfo info = {.struct_size = size(sizeof info)};
    LsmDifference parts = {.struct_size = size(sizeof parts)};
    CALL(lsm_snapshot_describe, snapshot, OR_NULL(&info));
    READ(LsmGroup, lsm_snapshot_groups, snapshot);
    READ(LsmInstance, lsm_snapshot_instances, snapshot, code(2));
    READ(LsmInstance, lsm_snapshot_difference, handle(SNAPSHOT), snapshot, code(2),
         OR_NULL(&parts));
    READ(LsmWarning, lsm_snapshot_warnings, snapshot);
    size_t count = below(60);
    LsmFootprintPoint *corners = allocate(count, sizeof *corners);
    CALL(lsm_snapshot_footprint, snapshot, (int32_t)code(2), OR_NULL(corners), count,
         OR_NULL(&count));
    free(corners);
}

static void check_snapshot(void) {
    LsmAgent agent = {.struct_size = size(sizeof agent),
                      .radius = number(35 + below(60)),
                      .height = number(180),
                      .step = number(35)};
    if (below(4) == 0)
        MAKE(CHECK, lsm_snapshot_check, handle(SNAPSHOT), OR_NULL(&agent), some_job());
    LsmHandle check = handle(CHECK);
    LsmCheckInfo info = {.struct_size = size(sizeof info)};
    CALL(lsm_check_describe, check, OR_NULL(&info));
    READ(LsmWarning, lsm_check_faults, check);
    READ(LsmWarning, lsm_check_warnings, check);
}
