// Random calls on kits, pieces and meshes.

static uint32_t some_kind(void) { return code(LSM_PIECE_LIGHT + 1); }

static void make_kit(void) {
    LsmHandle made;
    if (CALL(lsm_module_params_create, OR_NULL(&made)) && (keep(MODULES, made), below(3) == 0))
        MAKE(KIT, lsm_kit_generate, handle(MODULES));
    MAKE(KIT, lsm_kit_built_in, text(below(4) ? "blockout" : "scifi"));
    CALL(lsm_level_set_kit, handle(LEVEL), handle(KIT));
}

static void free_mesh(LsmMesh mesh) {
    free(mesh.vertices);
    free(mesh.indices);
    free(mesh.sections);
    free(mesh.boxes);
}

static LsmMesh read_mesh(LsmHandle owner, uint64_t key) {
    LsmMesh mesh = {.struct_size = size(sizeof mesh),
                    .vertex_stride = sizeof(LsmVertex),
                    .section_stride = sizeof(LsmSection)};
    CALL(lsm_piece_mesh, owner, key, OR_NULL(&mesh));
    if (rarely())
        mesh.index_count = below(mesh.index_count);
    mesh.vertices = allocate(mesh.vertex_count, sizeof *mesh.vertices);
    mesh.indices = allocate(mesh.index_count, sizeof *mesh.indices);
    mesh.sections = allocate(mesh.section_count, sizeof *mesh.sections);
    mesh.boxes = allocate(mesh.box_count, sizeof *mesh.boxes);
    // The call sets the counts to what is needed, which may be more than was allocated.
    LsmMesh filled = mesh;
    CALL(lsm_piece_mesh, owner, key, &filled);
    return mesh;
}

static void spoil_mesh(LsmMesh *mesh) {
    if (mesh->vertex_count && mesh->index_count) {
        float *value = &mesh->vertices[below(mesh->vertex_count)].position[below(3)];
        *value = rarely() ? NAN : *value;
        mesh->indices[below(mesh->index_count)] += rarely() ? below(1000) : 0;
    }
    if (mesh->section_count && rarely())
        mesh->sections[0].vertex_count += below(2) ? 1 : (size_t)-1 / 2;
}

static void read_piece(void) {
    LsmHandle snapshot = handle(SNAPSHOT);
    uint64_t key = some_instance(snapshot).piece;
    LsmPiece *piece = allocate(1, sizeof *piece);
    CALL(lsm_piece_describe, snapshot, key, OR_NULL(piece), size(sizeof *piece));
    free_mesh(read_mesh(snapshot, key));
    free(piece);
}

static void measure(const LsmMesh *mesh, const char *name) {
    LsmCandidate candidate = {
        .mesh = OR_NULL(mesh), .name = text(name), .has_kind = below(2), .kind = some_kind()};
    LsmModule dimensions = {.struct_size = size(sizeof dimensions), .unit = number(0)};
    LsmPiece *piece = allocate(1, sizeof *piece);
    LsmFinding *finding = allocate(1, sizeof *finding);
    CALL(lsm_kit_measure, OR_NULL(&candidate), 1, size(sizeof candidate), OR_NULL(&dimensions),
         OR_NULL(piece), size(sizeof *piece), OR_NULL(finding), size(sizeof *finding));
    free(piece);
    free(finding);
}

// Reads a kit back, spoils it a little, and makes a new one of it.
static void copy_kit(void) {
    LsmHandle kit = handle(KIT);
    LsmModule dimensions = {.struct_size = size(sizeof dimensions)};
    READ(LsmWarning, lsm_kit_check, kit);
    if (below(4) == 0)
        MAKE(KIT, lsm_kit_furnish, handle(KIT));
    READ(LsmPiece, lsm_kit_describe, kit, OR_NULL(&dimensions));
    LsmPiece *pieces = allocate(400, sizeof *pieces);
    size_t count;
    if (CALL(lsm_kit_describe, kit, &dimensions, pieces, 400, sizeof *pieces, &count)) {
        LsmPiece *piece = &pieces[below(count)];
        LsmMesh mesh = read_mesh(kit, piece->key);
        spoil_mesh(&mesh);
        measure(&mesh, piece->name);
        piece->mesh = OR_NULL(&mesh);
        for (int i = 0; i < 10; i++) {
            piece = &pieces[below(count)];
            piece->span = number(piece->span);
            piece->weight = number(piece->weight);
            piece->height = number(piece->height);
            piece->sill = number(piece->sill);
            piece->lintel = number(piece->lintel);
            piece->light.intensity = number(piece->light.intensity);
            piece->light.range = number(piece->light.range);
            piece->pivot[0] = number(piece->pivot[0]);
            piece->kind = rarely() ? some_kind() : piece->kind;
        }
        if (rarely())
            memset(piece->name, 'x', sizeof piece->name);
        dimensions.unit = number(dimensions.unit);
        dimensions.scale = number(dimensions.scale);
        size_t kept = count - below(count) / 2, stride = stride_of(pieces, kept, sizeof *pieces);
        MAKE(KIT, lsm_kit_create, OR_NULL(&dimensions), OR_NULL(pieces), kept, stride);
        free_mesh(mesh);
    }
    free(pieces);
}
