#include "client/views/hover/furniture.h"

#include "client/views/hover/road.h"
#include "shared/core/memory.h"
#include "shared/modes/mode.h"

/* Pieces are modelled for a road this wide, and stretched to the real one. */
#define MODEL_WIDTH_M 24.0f
#define HALF_M (0.5f * MODEL_WIDTH_M)
#define GANTRY_LIGHTS_M 10.4f
#define PILLAR_RADIUS_M 2.6f
/* Pieces and the pools of light under them are left out beyond these distances. */
#define SIGHT_M 900.0f
#define POOL_SIGHT_M 160.0f
/* Within this, they also light the craft that pass. */
#define LIGHT_SIGHT_M 45.0f
#define LIGHT_HEIGHT_M 5.0f
#define LIGHT_REACH_M 22.0f
enum { LAMP_SECTIONS = 6, PILLAR_SECTIONS = 8, HOOP_SECTIONS = 4, TRUSS_SECTIONS = 2 };
enum { ROOF_LAMP_SECTIONS = 4 };
enum { CHEQUER_COLUMNS = 16, CHEQUER_ROWS = 4, START_LIGHTS = GO_TICK / TICK_HZ };

typedef enum {
    PIECE_GANTRY,
    PIECE_GATE,
    PIECE_HOOP,
    PIECE_LAMPS,
    PIECE_TRUSS,
    PIECE_PILLAR,
    PIECE_ROOF_LAMP,
    PIECE_COUNT,
} PieceKind;

typedef struct {
    PieceKind kind;
    Instance instance;
} Piece;

/* How much light each kind sheds on the road under it. */
static const float sheds[PIECE_COUNT] = {
    [PIECE_GANTRY] = 0.3f, [PIECE_GATE] = 0.5f, [PIECE_TRUSS] = 0.22f, [PIECE_ROOF_LAMP] = 0.3f};

struct Furniture {
    Mesh *meshes[PIECE_COUNT];
    Mesh *start_light;
    SplineFrame start;
    Buffer pieces;
};

/* Square beams from point to point. */
static void add_beams(MeshBuilder *builder, const Vec3 *points, int count, float radius_m,
                      Vec3 shift) {
    for (int i = 0; i + 1 < count; i++) {
        mesh_cylinder(builder, vec3_add(points[i], shift), vec3_add(points[i + 1], shift), radius_m,
                      radius_m, 4);
    }
}

static Paint untinted(Paint paint) {
    paint.untinted = true;
    return paint;
}

/* A dark frame with a tube of light on each face. */
static void add_arch(MeshBuilder *builder, float height_m, float radius_m) {
    Vec3 half[] = {{HALF_M + 1.0f, -1.5f, 0.0f},
                   {HALF_M + 3.6f, 0.42f * height_m, 0.0f},
                   {HALF_M - 1.6f, height_m, 0.0f},
                   {0.0f, height_m, 0.0f}};
    builder->mirrored = true;
    builder->paint = untinted(matt(DARK_STEEL));
    add_beams(builder, half, COUNT_OF(half), radius_m, VEC3_ZERO);
    builder->paint = neon(COLOUR_WHITE, 3.4f);
    add_beams(builder, half, COUNT_OF(half), 0.3f * radius_m, (Vec3){.z = radius_m});
    add_beams(builder, half, COUNT_OF(half), 0.3f * radius_m, (Vec3){.z = -radius_m});
}

static void add_chequers(MeshBuilder *builder, float width_m, int rows) {
    float size_m = width_m / CHEQUER_COLUMNS;
    for (int i = 0; i < rows * CHEQUER_COLUMNS; i++) {
        int row = i / CHEQUER_COLUMNS;
        int column = i % CHEQUER_COLUMNS;
        Vec3 centre = {size_m * ((float)column + 0.5f) - 0.5f * width_m, 0.0f,
                       size_m * ((float)row + 0.5f - 0.5f * (float)rows)};
        builder->paint = untinted(neon((row + column) % 2 ? RGB(0xe8f0ff) : RGB(0x100c28), 1.0f));
        mesh_box(builder, centre, (Vec3){size_m, 0.12f, size_m});
    }
}

static void build_gantry(MeshBuilder *builder) {
    add_chequers(builder, MODEL_WIDTH_M, CHEQUER_ROWS);
    builder->origin = (Vec3){0.0f, 14.6f, 0.0f};
    builder->rotation = quat_about(VEC3_RIGHT, 0.5f * PI);
    add_chequers(builder, MODEL_WIDTH_M - 5.0f, 2);
    builder->origin = VEC3_ZERO;
    builder->rotation = QUAT_IDENTITY;
    add_arch(builder, 12.5f, 1.0f);
    builder->paint = untinted(matt(DARK_STEEL));
    mesh_box(builder, (Vec3){2.4f, GANTRY_LIGHTS_M, 0.0f}, (Vec3){4.8f, 2.6f, 0.8f});
}

static void build_gate(MeshBuilder *builder) {
    add_arch(builder, TRACK_HEADROOM_M + 1.0f, 0.7f);
    builder->paint = untinted(neon(COLOUR_WHITE, 2.5f));
    Vec3 wing[] = {{0.0f, 8.0f, 0.2f}, {2.4f, 9.3f, 0.2f}, {1.2f, 9.3f, 0.2f}, {0.0f, 8.6f, 0.2f}};
    mesh_prism(builder, wing, COUNT_OF(wing), (Vec3){.z = -0.4f});
}

static void build_hoop(MeshBuilder *builder) {
    Vec3 half[] = {{0.0f, -5.0f, 0.0f},
                   {HALF_M - 1.0f, -5.0f, 0.0f},
                   {HALF_M + 3.5f, 2.0f, 0.0f},
                   {HALF_M - 1.0f, 8.6f, 0.0f},
                   {0.0f, 8.6f, 0.0f}};
    builder->mirrored = true;
    builder->paint = neon(COLOUR_WHITE, 3.0f);
    add_beams(builder, half, COUNT_OF(half), 0.25f, VEC3_ZERO);
}

static void build_lamps(MeshBuilder *builder) {
    Vec3 elbow = {HALF_M + 2.4f, 5.0f, 0.0f};
    builder->mirrored = true;
    builder->paint = untinted(matt(STEEL));
    mesh_cylinder(builder, (Vec3){HALF_M + 1.0f, 0.0f, 0.0f}, elbow, 0.4f, 0.2f, 3);
    builder->paint = neon(COLOUR_WHITE, 3.5f);
    mesh_cylinder(builder, elbow, (Vec3){HALF_M + 0.2f, 7.2f, 0.0f}, 0.2f, 0.12f, 3);
}

static void build_truss(MeshBuilder *builder) {
    float x = HALF_M + 1.5f;
    float reach_m = 0.5f * TRUSS_SECTIONS * SECTION_M;
    Vec3 top = {x, TRACK_HEADROOM_M - 0.5f, 0.0f};
    Vec3 zigzag[] = {{x, 0.0f, reach_m}, top, {x, 0.0f, -reach_m}};
    builder->mirrored = true;
    builder->paint = neon(COLOUR_WHITE, 2.6f);
    add_beams(builder, zigzag, COUNT_OF(zigzag), 0.2f, VEC3_ZERO);
    builder->paint = untinted(matt(STEEL));
    mesh_cylinder(builder, top, (Vec3){0.0f, top.y, 0.0f}, 0.4f, 0.4f, 4);
    mesh_cylinder(builder, (Vec3){x, top.y, reach_m}, (Vec3){x, top.y, -reach_m}, 0.45f, 0.45f, 4);
}

/* One metre tall, from the road down. */
static void build_pillar(MeshBuilder *builder) {
    builder->paint = untinted(matt(STEEL));
    mesh_cylinder(builder, VEC3_ZERO, (Vec3){.y = -1.0f}, PILLAR_RADIUS_M, 1.4f, 4);
    builder->paint = neon(COLOUR_WHITE, 2.5f);
    mesh_cylinder(builder, (Vec3){.y = -0.16f}, (Vec3){.y = -0.18f}, PILLAR_RADIUS_M,
                  PILLAR_RADIUS_M, 4);
}

static void build_roof_lamp(MeshBuilder *builder) {
    builder->paint = neon(COLOUR_WHITE, 3.0f);
    mesh_box(builder, (Vec3){.y = TRACK_HEADROOM_M - 0.5f}, (Vec3){5.0f, 0.2f, 2.0f});
}

static void add_piece(Furniture *furniture, PieceKind kind, const SplineFrame *frame, Colour tint) {
    Piece piece = {kind, instance_at(frame->position, quat_look(frame->forward, frame->up))};
    piece.instance.scale.x = frame->width_m / MODEL_WIDTH_M;
    piece.instance.tint = tint;
    buffer_append(&furniture->pieces, &piece, sizeof piece);
}

/* Whether another part of the road is in the column from `low_m` to `high_m` at a frame. */
static bool column_is_taken(const Track *track, const Vec3 *centres, const SplineFrame *frame,
                            float radius_m, float low_m, float high_m) {
    for (int i = 0; i < track->section_count; i++) {
        float reach_m = radius_m + 0.5f * track->sections[i].width_m + SECTION_M;
        Vec3 apart = vec3_flatten(vec3_sub(centres[i], frame->position), VEC3_UP);
        if (centres[i].y > low_m && centres[i].y < high_m &&
            vec3_dot(apart, apart) < reach_m * reach_m &&
            fabsf(track_gap(track, frame->along_m, track->sections[i].along_m)) > 2.0f * reach_m) {
            return true;
        }
    }
    return false;
}

static void add_pillar(Furniture *furniture, const Track *track, const Vec3 *centres,
                       const SplineFrame *frame) {
    if (frame->up.y < 0.8f ||
        column_is_taken(track, centres, frame, PILLAR_RADIUS_M, -INFINITY, frame->position.y)) {
        return;
    }
    Piece piece = {PIECE_PILLAR, instance_at(road_point(frame, 0.0f, -2.0f), QUAT_IDENTITY)};
    piece.instance.scale.y = piece.instance.position.y - street_level_m(track);
    piece.instance.tint = NEON_VIOLET;
    buffer_append(&furniture->pieces, &piece, sizeof piece);
}

static void furnish_section(Furniture *furniture, const Track *track, const Vec3 *centres,
                            int index) {
    const Section *section = &track->sections[index];
    SplineFrame frame = spline_frame(track->spline, 0.0f, section->along_m);
    bool stunt = section->kind == SECTION_LOOP || section->kind == SECTION_CORKSCREW;
    if (stunt && index % HOOP_SECTIONS == 0) {
        add_piece(furniture, PIECE_HOOP, &frame,
                  index / HOOP_SECTIONS % 2 ? NEON_AMBER : NEON_VIOLET);
    }
    if (section->kind == SECTION_BRIDGE && index % TRUSS_SECTIONS == 0) {
        add_piece(furniture, PIECE_TRUSS, &frame, NEON_AMBER);
    }
    if (section->kind == SECTION_TUNNEL && index % ROOF_LAMP_SECTIONS == 1) {
        add_piece(furniture, PIECE_ROOF_LAMP, &frame, RGB(0xa0b8ff));
    }
    if (section->kind == SECTION_OPEN && index % LAMP_SECTIONS == LAMP_SECTIONS / 2) {
        add_piece(furniture, PIECE_LAMPS, &frame, RGB(0xb0c8ff));
    }
    if (!stunt && section->kind != SECTION_BRIDGE && index % PILLAR_SECTIONS == 0) {
        add_pillar(furniture, track, centres, &frame);
    }
}

static void add_gates(Furniture *furniture, const Track *track, const Vec3 *centres) {
    add_piece(furniture, PIECE_GANTRY, &furniture->start, NEON_CYAN);
    for (int i = 1; i < track->checkpoint_count; i++) {
        SplineFrame frame = spline_frame(track->spline, 0.0f, track_checkpoint_along(track, i));
        float y = frame.position.y;
        if (track_section_at(track, frame.along_m)->kind == SECTION_OPEN &&
            !column_is_taken(track, centres, &frame, HALF_M, y, y + 2.0f * TRACK_HEADROOM_M)) {
            add_piece(furniture, PIECE_GATE, &frame, i % 2 ? NEON_MAGENTA : NEON_CYAN);
        }
    }
}

Furniture *furniture_create(const Track *track) {
    static void (*const builders[PIECE_COUNT])(MeshBuilder *) = {
        [PIECE_GANTRY] = build_gantry,       [PIECE_GATE] = build_gate,
        [PIECE_HOOP] = build_hoop,           [PIECE_LAMPS] = build_lamps,
        [PIECE_TRUSS] = build_truss,         [PIECE_PILLAR] = build_pillar,
        [PIECE_ROOF_LAMP] = build_roof_lamp,
    };
    Furniture *furniture = NEW(Furniture);
    MeshBuilder builder = mesh_builder();
    for (int kind = 0; kind < PIECE_COUNT; kind++) {
        builders[kind](&builder);
        furniture->meshes[kind] = mesh_finish(&builder);
    }
    builder.paint = neon(COLOUR_WHITE, 1.0f);
    mesh_cylinder(&builder, (Vec3){.z = -0.5f}, (Vec3){.z = 0.5f}, 0.9f, 0.9f, 12);
    furniture->start_light = mesh_finish(&builder);
    furniture->start = spline_frame(track->spline, 0.0f, 0.0f);

    Vec3 *centres = NEW_ARRAY(Vec3, track->section_count);
    for (int i = 0; i < track->section_count; i++) {
        centres[i] = spline_frame(track->spline, 0.0f, track->sections[i].along_m).position;
    }
    for (int i = 0; i < track->section_count; i++) {
        furnish_section(furniture, track, centres, i);
    }
    add_gates(furniture, track, centres);
    free(centres);
    return furniture;
}

void furniture_destroy(Furniture *furniture) {
    if (furniture == NULL) {
        return;
    }
    for (int kind = 0; kind < PIECE_COUNT; kind++) {
        mesh_destroy(furniture->meshes[kind]);
    }
    mesh_destroy(furniture->start_light);
    buffer_free(&furniture->pieces);
    free(furniture);
}

static void draw_start_lights(const Furniture *furniture, Renderer *renderer, double tick) {
    const SplineFrame *start = &furniture->start;
    for (int i = 0; i < START_LIGHTS; i++) {
        float across_m = ((float)i - 0.5f * (START_LIGHTS - 1)) * start->width_m / 8.0f;
        Instance light = instance_at(road_point(start, across_m, GANTRY_LIGHTS_M),
                                     quat_look(start->forward, start->up));
        bool lit = tick > i * TICK_HZ;
        light.tint = tick >= GO_TICK ? NEON_CYAN : lit ? COLOUR_DANGER : STEEL;
        light.glow = lit ? 3.0f : 0.0f;
        renderer_draw(renderer, furniture->start_light, &light);
    }
}

static void shed_light(Renderer *renderer, const Piece *piece, float distance_m) {
    const Instance *lamp = &piece->instance;
    float strength = sheds[piece->kind] * smoothstep(POOL_SIGHT_M, 0.7f * POOL_SIGHT_M, distance_m);
    Vec3 across = quat_rotate(lamp->rotation, (Vec3){.x = 1.2f * HALF_M * lamp->scale.x});
    Vec3 along = quat_rotate(lamp->rotation, (Vec3){.z = 9.0f});
    Vec3 centre = vec3_add(lamp->position, quat_rotate(lamp->rotation, (Vec3){.y = 0.25f}));
    renderer_light_pool(renderer, centre, across, along, colour_faded(lamp->tint, strength));
    if (distance_m < LIGHT_SIGHT_M) {
        Vec3 above = vec3_add(centre, quat_rotate(lamp->rotation, (Vec3){.y = LIGHT_HEIGHT_M}));
        strength *= smoothstep(LIGHT_SIGHT_M, LIGHT_REACH_M, distance_m);
        renderer_light(renderer, &(Light){above, lamp->tint, 4.0f * strength, LIGHT_REACH_M});
    }
}

void furniture_draw(const Furniture *furniture, Renderer *renderer, const Camera *camera,
                    double tick, bool calm) {
    const Piece *pieces = (const Piece *)furniture->pieces.data;
    for (size_t i = 0; i < furniture->pieces.size / sizeof(Piece); i++) {
        const Piece *piece = &pieces[i];
        float distance_m = vec3_distance(camera->position, piece->instance.position);
        if (distance_m < SIGHT_M) {
            renderer_draw(renderer, furniture->meshes[piece->kind], &piece->instance);
        }
        if (sheds[piece->kind] > 0.0f && distance_m < POOL_SIGHT_M && !calm) {
            shed_light(renderer, piece, distance_m);
        }
    }
    draw_start_lights(furniture, renderer, tick);
}
