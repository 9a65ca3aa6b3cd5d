#include "client/xr/props.h"

#include "client/xr/prop_models.h"
#include "shared/core/memory.h"

#define LINE_M 0.008f
#define EDGE_LINE_M 0.03f
#define EDGE_INSET_M 0.15f /* clear of a railing that a game builds on the edge itself */
#define ABOVE_FLOOR_M 0.03f
#define FENCE_CELL_M 0.3f
#define FENCE_HEIGHT_M 2.1f
#define FENCE_SEEN_M 0.9f /* from the head; a hand may come twice as near */
#define HAND_NEARNESS 2.0f
#define LOST_RADIUS_M 0.4f
#define LOST_HEIGHT_M_MIN 1.2f
#define RING_SPACING_M 0.35f
#define HAZARD_RADIUS_M 0.42f
#define NECK_M 0.2f
#define PULSE_RADIANS_PER_S 7.0f
#define MARK_RADIUS_M 0.12f
#define BEAD_M 0.025f
/* The renderer blends only what is not quite opaque. */
#define NEARLY_OPAQUE 0.999f

#define COLOUR_EDGE RGB(0x3be8ff)
#define COLOUR_LOST RGB(0xffc24a)
#define COLOUR_UNSEATED RGB(0xd8dcf0)
#define COLOUR_MARK RGB(0x5df2a6)

static const Atmosphere hall_air = {
    .zenith = RGB_INIT(0x0b0630),
    .horizon = RGB_INIT(0x4a2a80),
    .stars = 1.0f,
    .ridge = RGB_INIT(0x1c0d45),
    .ridge_height = 0.06f,
    .light_direction = {0.3f, 0.9f, 0.3f},
    .light = RGB_INIT(0xc0c0d0),
    .ambient_above = RGB_INIT(0x9088b8),
    .ambient_below = RGB_INIT(0x504878),
    .rim = RGB_INIT(0x6080c0),
    .fog_half_m = 18.0f,
    .bloom = 0.6f,
};

struct Props {
    Renderer *renderer;
    Material *sheet;
    Mesh *meshes[PROP_COUNT];
    Placement room;
    float pulse; /* 0 to 1 and back */
};

Props *props_create(Renderer *renderer, Error *error) {
    Material *sheet = material_create(renderer, "shaders/sheet.glsl", error);
    if (!sheet) {
        return NULL;
    }
    Props *props = NEW(Props);
    *props = (Props){.renderer = renderer, .sheet = sheet};
    for (int prop = 0; prop < PROP_COUNT; prop++) {
        props->meshes[prop] = prop_build((Prop)prop);
    }
    return props;
}

void props_destroy(Props *props) {
    if (props) {
        for (int prop = 0; prop < PROP_COUNT; prop++) {
            mesh_destroy(props->meshes[prop]);
        }
        material_destroy(props->sheet);
        free(props);
    }
}

void props_begin_hall(Props *props, const Camera *head, float time_s) {
    Instance floor = instance_at(VEC3_ZERO, QUAT_IDENTITY);
    renderer_begin_scene(props->renderer, head, &hall_air, time_s);
    renderer_draw(props->renderer, props->meshes[PROP_FLOOR], &floor);
}

void props_place_room(Props *props, Placement room_in_scene, float time_s) {
    props->room = room_in_scene;
    props->pulse = 0.5f + 0.5f * sinf(PULSE_RADIANS_PER_S * time_s);
}

static Instance instance_of(const Props *props, Placement place, Vec3 scale, Colour tint) {
    Placement in_scene = placement_join(props->room, place);
    return (Instance){in_scene.position, in_scene.rotation, scale, .tint = tint};
}

static void put(const Props *props, Prop prop, Placement place, Vec3 scale, Colour tint) {
    Instance instance = instance_of(props, place, scale, tint);
    renderer_draw(props->renderer, props->meshes[prop], &instance);
}

static void put_upright(const Props *props, Prop prop, Vec3 at, float size, Colour tint) {
    put(props, prop, (Placement){at, QUAT_IDENTITY}, (Vec3){size, size, size}, tint);
}

static void put_line(const Props *props, Vec3 from, Vec3 to, float thickness_m, Colour tint) {
    Vec3 way = vec3_sub(to, from);
    Vec3 up = fabsf(way.y) > hypotf(way.x, way.z) ? VEC3_RIGHT : VEC3_UP;
    put(props, PROP_BAR, (Placement){vec3_lerp(from, to, 0.5f), quat_look(way, up)},
        (Vec3){thickness_m, thickness_m, vec3_length(way)}, tint);
}

static Vec3 at_height(Vec3 point, float y) {
    return (Vec3){point.x, y, point.z};
}

static Placement placement_of(const BodyPose *pose) {
    return (Placement){pose->position, pose->rotation};
}

void props_panel(const Props *props, const Panel *panel) {
    Instance instance =
        instance_of(props, panel->place, (Vec3){panel->width_m, panel->height_m, 1.0f},
                    colour_faded(COLOUR_WHITE, NEARLY_OPAQUE));
    renderer_draw_with(props->renderer, props->meshes[PROP_PANEL], props->sheet, &instance);
}

void props_controller(const Props *props, const BodyPose *hand, Colour colour) {
    if (hand->tracked) {
        put(props, PROP_CONTROLLER, placement_of(hand), (Vec3){1.0f, 1.0f, 1.0f}, colour);
    }
}

void props_ray(const Props *props, Placement aim, float length_m, bool hits) {
    Vec3 end = vec3_step(aim.position, placement_forward(aim), length_m);
    put_line(props, aim.position, end, LINE_M / 2, hits ? COLOUR_EDGE : COLOUR_UNSEATED);
    if (hits) {
        put_upright(props, PROP_BEAD, end, LINE_M * length_m, COLOUR_WHITE);
    }
}

void props_person(const Props *props, const Neighbour *person) {
    Colour colour = person->seat == NO_SEAT ? COLOUR_UNSEATED : colour_of_seat(person->seat);
    Placement head = placement_of(&person->body.parts[BODY_HEAD]);
    Placement trunk = placement_levelled(head);
    trunk.position.y = 0.0f;
    put(props, PROP_HEAD, head, (Vec3){1.0f, 1.0f, 1.0f}, colour);
    put(props, PROP_TRUNK, trunk, (Vec3){1.0f, max_float(head.position.y - NECK_M, NECK_M), 1.0f},
        colour);
    props_controller(props, &person->body.parts[BODY_LEFT_HAND], colour);
    props_controller(props, &person->body.parts[BODY_RIGHT_HAND], colour);
}

static void put_rings(const Props *props, Vec3 top, float radius_m, Colour colour) {
    for (int ring = 0; (float)ring * RING_SPACING_M <= top.y + RING_SPACING_M / 2; ring++) {
        put_upright(props, PROP_RING, at_height(top, ABOVE_FLOOR_M + (float)ring * RING_SPACING_M),
                    radius_m, colour);
    }
}

void props_lost_marker(const Props *props, const Neighbour *person) {
    Vec3 head = person->body.parts[BODY_HEAD].position;
    head.y = max_float(head.y, LOST_HEIGHT_M_MIN);
    put_rings(props, head, LOST_RADIUS_M,
              colour_scaled(COLOUR_LOST, lerp(0.7f, 1.0f, props->pulse)));
    put_upright(props, PROP_WARNING, vec3_step(head, VEC3_UP, RING_SPACING_M), 1.0f, COLOUR_LOST);
}

/* 0 to 1. */
static float nearness(const Body *body, Vec3 point) {
    float nearest_m = FENCE_SEEN_M;
    for (int part = 0; part < BODY_PART_COUNT; part++) {
        Vec3 gap = vec3_sub(body->parts[part].position, point);
        if (part == BODY_HEAD || body->parts[part].tracked) {
            float weight = part == BODY_HEAD ? 1.0f : HAND_NEARNESS;
            nearest_m = min_float(nearest_m, weight * hypotf(gap.x, gap.z));
        }
    }
    return smoothstep(0.0f, 0.5f, 1.0f - nearest_m / FENCE_SEEN_M);
}

static void put_fence_cell(const Props *props, Vec3 from, Vec3 to, float opacity) {
    Colour colour = colour_faded(COLOUR_EDGE, opacity * NEARLY_OPAQUE);
    put_line(props, from, at_height(from, FENCE_HEIGHT_M), LINE_M, colour);
    for (int rail = 1; rail <= (int)lroundf(FENCE_HEIGHT_M / FENCE_CELL_M); rail++) {
        float y = (float)rail * FENCE_CELL_M;
        put_line(props, at_height(from, y), at_height(to, y), LINE_M, colour);
    }
}

static void put_side(const Props *props, Vec3 from, Vec3 to, const Body *body) {
    put_line(props, from, to, EDGE_LINE_M, COLOUR_EDGE);
    float cells = ceilf(vec3_distance(from, to) / FENCE_CELL_M);
    for (int cell = 0; cell < (int)cells; cell++) {
        Vec3 start = vec3_lerp(from, to, (float)cell / cells);
        Vec3 end = vec3_lerp(from, to, (float)(cell + 1) / cells);
        float opacity = nearness(body, vec3_lerp(start, end, 0.5f));
        if (opacity > 0.0f) {
            put_fence_cell(props, start, end, opacity);
        }
    }
}

void props_edge(const Props *props, const StationState *arena, const Body *body) {
    float x = arena->width_m / 2 - EDGE_INSET_M;
    float z = arena->length_m / 2 - EDGE_INSET_M;
    const Vec3 corners[] = {{-x, ABOVE_FLOOR_M, -z},
                            {x, ABOVE_FLOOR_M, -z},
                            {x, ABOVE_FLOOR_M, z},
                            {-x, ABOVE_FLOOR_M, z}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        put_side(props, corners[i], corners[(i + 1) % COUNT_OF(corners)], body);
    }
}

void props_marks(const Props *props, const StationState *arena) {
    for (int mark = 0; mark < ARENA_MARKS; mark++) {
        Vec3 at = {arena->marks[mark].x_m, ABOVE_FLOOR_M, arena->marks[mark].z_m};
        put_upright(props, PROP_RING, at, MARK_RADIUS_M, COLOUR_MARK);
        for (int bead = 0; bead <= mark; bead++) {
            put_upright(props, PROP_BEAD, vec3_step(at, VEC3_UP, 3.0f * BEAD_M * (float)bead),
                        BEAD_M, COLOUR_MARK);
        }
    }
}

void props_hazard(const Props *props, const Hazard *hazard) {
    Colour red = colour_scaled(COLOUR_DANGER, lerp(0.6f, 1.0f, props->pulse));
    if (hazard->kind == HAZARD_PERSON) {
        put_rings(props, hazard->place, HAZARD_RADIUS_M, red);
    } else if (hazard->kind == HAZARD_EDGE) {
        put_upright(props, PROP_WARNING, vec3_step(hazard->place, VEC3_UP, -NECK_M), 1.0f, red);
    }
}
