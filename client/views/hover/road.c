#include "client/views/hover/road.h"

#include "shared/core/memory.h"

/* Each stretch in sight costs a draw call or two. */
enum { STRETCHES_MAX = 40, STRETCH_SECTIONS_MIN = 16, FAR_SECTIONS_PER_SLICE = 3 };
enum { TWISTED_STRIPS = 6, TUNNEL_RING_SECTIONS = 2, TUNNEL_COLOUR_SECTIONS = 8 };
#define NEAR_M 260.0f
#define WALL_M 1.5f
#define WALL_LEAN_M 0.5f
/* What is painted on a wall stands this far from it. */
#define PROUD_M 0.06f
/* Corners tighter than this have arrows on their outer wall. */
#define ARROW_RADIUS_M 260.0f
/* More twist than this within a slice would fold a quad that spanned the road. */
#define TWIST_MAX 0.004f

typedef struct {
    Mesh *surface;
    Mesh *trim;
    Mesh *distant;
    Vec3 centre;
    float radius_m;
    float distance_m; /* from the camera */
} Stretch;

struct Road {
    Material *material;
    Stretch stretches[STRETCHES_MAX]; /* the nearest first */
    int stretch_count;
};

/* The road between two frames, on one side: -1 is the left, and 1 the right. */
typedef struct {
    SplineFrame from;
    SplineFrame to;
    float side;
} Slice;

/* A point of the cross-section: how far out from the road's edge, and how high. */
typedef struct {
    float out_m;
    float height_m;
} Offset;

static Slice slice_of(const Track *track, float from_m, float to_m) {
    Slice slice = {spline_frame(track->spline, 0.0f, from_m),
                   spline_frame(track->spline, 0.0f, to_m), 1.0f};
    slice.from.along_m = from_m;
    slice.to.along_m = to_m; /* which would otherwise wrap to 0 at the line */
    return slice;
}

static Vec3 edge_point(const SplineFrame *frame, float side, Offset offset) {
    return road_point(frame, side * (0.5f * frame->width_m + offset.out_m), offset.height_m);
}

static Vec3 slice_point(const Slice *slice, float share, Offset offset) {
    return vec3_lerp(edge_point(&slice->from, slice->side, offset),
                     edge_point(&slice->to, slice->side, offset), share);
}

static void add_band(MeshBuilder *builder, const Slice *slice, Offset a, Paint paint_a, Offset b,
                     Paint paint_b) {
    Corner corners[] = {{.position = slice_point(slice, 0.0f, a), .paint = paint_a},
                        {.position = slice_point(slice, 1.0f, a), .paint = paint_a},
                        {.position = slice_point(slice, 1.0f, b), .paint = paint_b},
                        {.position = slice_point(slice, 0.0f, b), .paint = paint_b}};
    mesh_face(builder, corners, COUNT_OF(corners));
}

static void add_plain_band(MeshBuilder *builder, const Slice *slice, Offset a, Offset b,
                           Paint paint) {
    add_band(builder, slice, a, paint, b, paint);
}

/* From one side's offset to the other's. */
static void add_span(MeshBuilder *builder, const Slice *slice, Offset offset, Paint paint) {
    builder->paint = paint;
    mesh_quad(builder, edge_point(&slice->from, -1.0f, offset),
              edge_point(&slice->to, -1.0f, offset), edge_point(&slice->to, 1.0f, offset),
              edge_point(&slice->from, 1.0f, offset));
}

static Colour side_colour(float side) {
    return side < 0.0f ? NEON_CYAN : NEON_MAGENTA;
}

/* The surface's shader takes u from -1 to 1 across the road, and v in metres along it. */
static Corner surface_corner(const SplineFrame *frame, float across, bool roofed) {
    return (Corner){road_point(frame, 0.5f * across * frame->width_m, 0.0f),
                    matt(roofed ? COLOUR_BLACK : COLOUR_WHITE), across, frame->along_m};
}

static void add_surface(MeshBuilder *builder, const Slice *slice, bool roofed) {
    float twist = vec3_dot(vec3_sub(slice->to.right, slice->from.right), slice->from.up);
    int strips = fabsf(twist) > TWIST_MAX ? TWISTED_STRIPS : 2;
    for (int strip = 0; strip < strips; strip++) {
        float left = 2.0f * (float)strip / (float)strips - 1.0f;
        float right = 2.0f * (float)(strip + 1) / (float)strips - 1.0f;
        Corner corners[] = {
            surface_corner(&slice->from, left, roofed), surface_corner(&slice->to, left, roofed),
            surface_corner(&slice->to, right, roofed), surface_corner(&slice->from, right, roofed)};
        mesh_face(builder, corners, COUNT_OF(corners));
    }
}

static void add_wall(MeshBuilder *builder, const Slice *slice) {
    Colour colour = side_colour(slice->side);
    Offset top = {WALL_LEAN_M, WALL_M};
    Offset ridge = {WALL_LEAN_M + 0.2f, WALL_M + 0.28f};
    Offset back = {WALL_LEAN_M + 0.6f, WALL_M};
    add_band(builder, slice, (Offset){0.0f, -0.1f}, matt(DARK_STEEL), top,
             neon(colour_mix(DARK_STEEL, colour, 0.3f), 0.9f));
    add_plain_band(builder, slice, top, ridge, neon(colour, 3.2f));
    add_plain_band(builder, slice, ridge, back, neon(colour, 3.2f));
    add_band(builder, slice, back, matt(STEEL), (Offset){0.0f, -2.0f}, matt(DARK_STEEL));
}

static Vec3 on_wall(const Slice *slice, float share, float height_share) {
    return slice_point(slice, share,
                       (Offset){WALL_LEAN_M * height_share - PROUD_M, WALL_M * height_share});
}

static void add_arrow(MeshBuilder *builder, const Slice *slice) {
    builder->paint = neon(NEON_AMBER, 2.6f);
    for (int half = 0; half < 2; half++) {
        float tip = half == 0 ? 0.12f : 0.88f;
        mesh_quad(builder, on_wall(slice, 0.0f, tip), on_wall(slice, 0.45f, tip),
                  on_wall(slice, 0.9f, 0.5f), on_wall(slice, 0.45f, 0.5f));
    }
}

static void add_wall_lamp(MeshBuilder *builder, const Slice *slice) {
    builder->paint = neon(colour_mix(side_colour(slice->side), COLOUR_WHITE, 0.5f), 2.2f);
    mesh_quad(builder, on_wall(slice, 0.1f, 0.35f), on_wall(slice, 0.8f, 0.35f),
              on_wall(slice, 0.9f, 0.55f), on_wall(slice, 0.2f, 0.55f));
}

static const Offset vault[] = {
    {WALL_LEAN_M + 0.6f, WALL_M}, {2.0f, 4.6f}, {0.0f, 7.4f}, {-4.0f, TRACK_HEADROOM_M - 0.2f}};

static void add_vault(MeshBuilder *builder, Slice slice, Colour colour) {
    Paint dim = neon(colour_mix(RGB(0x100c2c), colour, 0.1f), 0.9f);
    Paint washed = neon(colour_mix(DARK_STEEL, colour, 0.24f), 0.9f);
    for (int side = -1; side <= 1; side += 2) {
        slice.side = (float)side;
        for (int i = 0; i + 1 < COUNT_OF(vault); i++) {
            add_band(builder, &slice, vault[i], i == 1 ? dim : washed, vault[i + 1], dim);
        }
    }
    add_span(builder, &slice, vault[COUNT_OF(vault) - 1], dim);
}

static void add_vault_lights(MeshBuilder *builder, Slice slice) {
    float roof_m = TRACK_HEADROOM_M - 0.4f;
    for (int side = -1; side <= 1; side += 2) {
        slice.side = (float)side;
        add_plain_band(builder, &slice, (Offset){-5.0f, roof_m}, (Offset){-5.6f, roof_m},
                       neon(RGB(0xd0e0ff), 2.4f));
        add_plain_band(builder, &slice, (Offset){1.6f, 4.4f}, (Offset){1.6f, 4.7f},
                       neon(side_colour(slice.side), 2.4f));
    }
}

/* A rib that faces along the road, so that it shows from far down the tunnel. */
static void add_vault_ring(MeshBuilder *builder, const SplineFrame *frame, Paint paint,
                           float depth_m) {
    enum { POINTS = 2 * COUNT_OF(vault) };
    Vec3 outer[POINTS];
    Vec3 inner[POINTS];
    Vec3 middle = road_point(frame, 0.0f, -0.3f * frame->width_m);
    for (int i = 0; i < POINTS; i++) {
        bool left = i < COUNT_OF(vault);
        outer[i] = edge_point(frame, left ? -1.0f : 1.0f, vault[left ? i : POINTS - 1 - i]);
        inner[i] = vec3_step(outer[i], vec3_unit(vec3_sub(middle, outer[i]), VEC3_UP), depth_m);
    }
    builder->paint = paint;
    for (int i = 0; i + 1 < POINTS; i++) {
        mesh_quad(builder, outer[i], outer[i + 1], inner[i + 1], inner[i]);
    }
}

static bool is_tunnel(const Track *track, int section) {
    int count = track->section_count;
    return track->sections[(section + count) % count].kind == SECTION_TUNNEL;
}

static Colour tunnel_colour(int section) {
    return section / TUNNEL_COLOUR_SECTIONS % 2 ? NEON_VIOLET : NEON_CYAN;
}

static void add_tunnel(MeshBuilder *builder, const Track *track, int index, const Slice *slice) {
    add_vault(builder, *slice, colour_scaled(tunnel_colour(index), index % 2 ? 1.0f : 0.55f));
    if (index % TUNNEL_RING_SECTIONS != 0) {
        add_vault_lights(builder, *slice);
    }
    if (!is_tunnel(track, index - 1)) {
        add_vault_ring(builder, &slice->from, neon(NEON_AMBER, 3.0f), -1.2f);
    } else if (index % TUNNEL_RING_SECTIONS == 0) {
        add_vault_ring(builder, &slice->from, neon(tunnel_colour(index), 3.0f), 0.3f);
    }
    if (!is_tunnel(track, index + 1)) {
        add_vault_ring(builder, &slice->to, neon(NEON_AMBER, 3.0f), -1.2f);
    }
}

static void add_near_section(MeshBuilder *surface, MeshBuilder *trim, const Track *track,
                             int index) {
    const Section *section = &track->sections[index];
    float outer_side = section->turn > 0.0f ? -1.0f : 1.0f;
    bool tight = fabsf(section->turn) * ARROW_RADIUS_M > section->length_m;
    for (int half = 0; half < 2; half++) {
        float from_m = section->along_m + 0.5f * section->length_m * (float)half;
        Slice slice = slice_of(track, from_m, from_m + 0.5f * section->length_m);
        add_surface(surface, &slice, section->kind == SECTION_TUNNEL);
        add_span(trim, &slice, (Offset){0.0f, -2.0f}, matt(STEEL));
        for (int side = -1; side <= 1; side += 2) {
            slice.side = (float)side;
            add_wall(trim, &slice);
            if (half == 0 && tight && slice.side == outer_side) {
                add_arrow(trim, &slice);
            } else if (half == 0) {
                add_wall_lamp(trim, &slice);
            }
        }
    }
    if (section->kind == SECTION_TUNNEL) {
        Slice slice = slice_of(track, section->along_m, section->along_m + section->length_m);
        add_tunnel(trim, track, index, &slice);
    }
}

/* Its rails are thicker, or they would be less than a pixel. */
static void add_distant(MeshBuilder *builder, const Track *track, int first, int end) {
    Slice slice = slice_of(track, spline_knot_along(track->spline, first),
                           spline_knot_along(track->spline, end));
    add_span(builder, &slice, (Offset){0}, neon(RGB(0x484088), 0.9f));
    for (int side = -1; side <= 1; side += 2) {
        slice.side = (float)side;
        Offset rail = {0.0f, 0.7f};
        add_plain_band(builder, &slice, (Offset){0.0f, -2.0f}, rail, matt(DARK_STEEL));
        add_plain_band(builder, &slice, rail, (Offset){1.0f, WALL_M + 0.3f},
                       neon(side_colour(slice.side), 2.2f));
    }
    if (is_tunnel(track, first)) {
        add_vault(builder, slice, tunnel_colour(first));
    }
}

static Stretch build_stretch(const Track *track, int first, int end) {
    MeshBuilder surface = mesh_builder();
    MeshBuilder trim = mesh_builder();
    MeshBuilder distant = mesh_builder();
    for (int index = first; index < end; index++) {
        add_near_section(&surface, &trim, track, index);
    }
    for (int index = first; index < end;) {
        SectionKind kind = track->sections[index].kind;
        int step = kind == SECTION_LOOP || kind == SECTION_CORKSCREW ? 1 : FAR_SECTIONS_PER_SLICE;
        add_distant(&distant, track, index, min_int(index + step, end));
        index += step;
    }
    float from_m = spline_knot_along(track->spline, first);
    float to_m = spline_knot_along(track->spline, end);
    return (Stretch){.surface = mesh_finish(&surface),
                     .trim = mesh_finish(&trim),
                     .distant = mesh_finish(&distant),
                     .centre = spline_frame(track->spline, 0.0f, 0.5f * (from_m + to_m)).position,
                     .radius_m = 0.5f * (to_m - from_m)};
}

Road *road_create(const Track *track, bool five_lanes, Renderer *renderer, Error *error) {
    Material *material = material_create_given(renderer, "shaders/hover_road.glsl",
                                               five_lanes ? "#define FIVE_LANES\n" : "", error);
    if (material == NULL) {
        return NULL;
    }
    Road *road = NEW(Road);
    road->material = material;
    int sections = track->section_count;
    int count = clamp_int(sections / STRETCH_SECTIONS_MIN, 1, STRETCHES_MAX);
    for (int i = 0; i < count; i++) {
        road->stretches[i] = build_stretch(track, sections * i / count, sections * (i + 1) / count);
    }
    road->stretch_count = count;
    return road;
}

void road_destroy(Road *road) {
    if (road == NULL) {
        return;
    }
    for (int i = 0; i < road->stretch_count; i++) {
        mesh_destroy(road->stretches[i].surface);
        mesh_destroy(road->stretches[i].trim);
        mesh_destroy(road->stretches[i].distant);
    }
    material_destroy(road->material);
    free(road);
}

/* An insertion sort, for the order hardly changes between frames. */
static void sort_by_distance(Road *road, Vec3 eye) {
    for (int i = 0; i < road->stretch_count; i++) {
        Stretch stretch = road->stretches[i];
        stretch.distance_m = vec3_distance(eye, stretch.centre) - stretch.radius_m;
        int slot = i;
        for (; slot > 0 && road->stretches[slot - 1].distance_m > stretch.distance_m; slot--) {
            road->stretches[slot] = road->stretches[slot - 1];
        }
        road->stretches[slot] = stretch;
    }
}

void road_draw(Road *road, Renderer *renderer, const Camera *camera) {
    Instance in_place = instance_at(VEC3_ZERO, QUAT_IDENTITY);
    float near_m = renderer_quality(renderer) == QUALITY_HIGH ? 2.0f * NEAR_M : NEAR_M;
    sort_by_distance(road, camera->position);
    for (int i = 0; i < road->stretch_count; i++) {
        const Stretch *stretch = &road->stretches[i];
        if (stretch->distance_m < near_m) {
            renderer_draw_with(renderer, stretch->surface, road->material, &in_place);
            renderer_draw(renderer, stretch->trim, &in_place);
        } else {
            renderer_draw(renderer, stretch->distant, &in_place);
        }
    }
}
