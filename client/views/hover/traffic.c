#include "client/views/hover/traffic.h"

#include "client/views/hover/look.h"
#include "shared/core/memory.h"

#define PANEL ((Paint){.colour = RGB(0xf0f0f0), .glow = 0.3f})
#define TRIM ((Paint){.colour = RGB(0x2c2a48), .untinted = true})
#define WINDOW ((Paint){.colour = RGB(0x58b8e8), .glow = 0.7f, .untinted = true})
#define LAMP(hex) ((Paint){.colour = RGB(hex), .glow = 3.5f, .untinted = true})
#define TAIL_LIGHT 0xff2828
#define HEAD_LIGHT 0xfff0d0
#define WARNING 0xff7a18
#define SIGHT_AHEAD_M 800.0f
#define SIGHT_BEHIND_M 300.0f
/* Tail lights trail this far, which shows a car's lane from a long way back. */
#define TAIL_STREAK_M 9.0f
#define RIDE_HEIGHT_M 1.25f
#define BOB_M 0.06f
#define BOB_RADIANS_PER_M 0.06f
/* Whatever is this near the camera fades, rather than filling the picture. */
#define CROWDING_M 6.0f
/* Barriers are modelled this wide, and stretched to their lane. */
#define BARRIER_WIDTH_M 5.0f
#define SHEET_OPACITY 0.4f
#define WARNING_STEP_M 14.0f
enum { WARNING_MARKS = 5, BARRIER_STRIPES = 4, PAINT_BITS = 8 };

typedef enum { BODY_SALOON, BODY_TAXI, BODY_VAN, BODY_COUNT } CarBody;

static const Colour paints[] = {RGB_INIT(0xe8ecf8), RGB_INIT(0x48c8b8), RGB_INIT(0xf8f0c0),
                                RGB_INIT(0x78a0f8), RGB_INIT(0xb8e070), RGB_INIT(0xf0b890)};
#define TAXI_PAINT RGB(0xffd020)

struct Traffic {
    const HoverWorld *world;
    Mesh *cars[BODY_COUNT];
    Mesh *barrier;
    Mesh *sheet;
    Mesh *mark;
};

static void add_box(MeshBuilder *builder, Paint paint, Vec3 centre, Vec3 size) {
    builder->paint = paint;
    builder->mirrored = centre.x != 0.0f;
    mesh_box(builder, centre, size);
}

/* An outline seen from the side, as (height, distance to the tail), made this wide. */
static void add_profile(MeshBuilder *builder, Paint paint, const Point corners[4], float width_m) {
    Vec3 outline[4];
    for (int i = 0; i < 4; i++) {
        outline[i] = (Vec3){-width_m / 2.0f, corners[i].x, corners[i].y};
    }
    builder->paint = paint;
    builder->mirrored = false;
    mesh_prism(builder, outline, 4, (Vec3){.x = width_m});
}

static void add_chassis(MeshBuilder *builder) {
    const float end_m = CAR_LENGTH_M / 2.0f;
    add_profile(builder, PANEL,
                (Point[]){{-0.35f, -end_m}, {0.1f, -end_m}, {0.45f, end_m}, {-0.35f, end_m}},
                CAR_WIDTH_M - 0.3f);
    add_box(builder, TRIM, (Vec3){0, -0.42f, 0}, (Vec3){CAR_WIDTH_M - 0.2f, 0.2f, 5.7f});
    add_box(builder, LAMP(TAIL_LIGHT), (Vec3){0.68f, 0.2f, end_m}, (Vec3){0.7f, 0.22f, 0.1f});
    add_box(builder, LAMP(HEAD_LIGHT), (Vec3){0.7f, -0.08f, -end_m}, (Vec3){0.5f, 0.16f, 0.1f});
    add_box(builder, TRIM, (Vec3){0, -0.05f, end_m}, (Vec3){0.55f, 0.26f, 0.08f});
    for (int end = -1; end <= 1; end += 2) {
        Vec3 pod = {CAR_WIDTH_M / 2.0f - 0.25f, -0.45f, 1.75f * (float)end};
        add_box(builder, TRIM, pod, (Vec3){0.5f, 0.5f, 1.2f});
        pod.y -= 0.28f;
        add_box(builder, LAMP(0x60d0ff), pod, (Vec3){0.4f, 0.08f, 1.0f});
    }
}

static Mesh *car_mesh(CarBody body) {
    MeshBuilder builder = mesh_builder();
    add_chassis(&builder);
    if (body == BODY_VAN) {
        add_profile(&builder, WINDOW,
                    (Point[]){{0.1f, -2.3f}, {1.2f, -1.5f}, {1.2f, -0.8f}, {0.1f, -0.8f}}, 1.9f);
        add_box(&builder, PANEL, (Vec3){0, 1.05f, 0.95f}, (Vec3){2.15f, 1.4f, 3.6f});
        add_box(&builder, TRIM, (Vec3){0, 1.05f, 2.76f}, (Vec3){0.06f, 1.3f, 0.04f});
        add_box(&builder, WINDOW, (Vec3){0.5f, 1.25f, 2.76f}, (Vec3){0.7f, 0.45f, 0.04f});
        add_box(&builder, LAMP(WARNING), (Vec3){0.9f, 1.78f, 2.65f}, (Vec3){0.25f, 0.1f, 0.2f});
    } else {
        add_profile(&builder, WINDOW,
                    (Point[]){{0.15f, -1.5f}, {1.0f, -0.4f}, {1.0f, 1.2f}, {0.35f, 2.2f}}, 1.7f);
        add_box(&builder, PANEL, (Vec3){0, 1.04f, 0.4f}, (Vec3){1.76f, 0.1f, 1.75f});
        add_box(&builder, PANEL, (Vec3){0, 0.65f, 0.45f}, (Vec3){1.76f, 0.75f, 0.18f});
    }
    if (body == BODY_TAXI) {
        add_box(&builder, LAMP(0xffe070), (Vec3){0, 1.22f, 0.5f}, (Vec3){0.8f, 0.26f, 0.25f});
    }
    return mesh_finish(&builder);
}

/* Two posts, with slanting bars of light between them. */
static Mesh *barrier_mesh(void) {
    const float half_m = BARRIER_WIDTH_M / 2.0f - 0.2f;
    const float pitch_m = 2.0f * half_m / (BARRIER_STRIPES + 0.5f);
    const float top_m = OBSTACLE_HEIGHT_M - 0.6f;
    MeshBuilder builder = mesh_builder();
    add_box(&builder, TRIM, (Vec3){half_m, top_m / 2.0f, 0}, (Vec3){0.4f, top_m, 0.5f});
    add_box(&builder, TRIM, (Vec3){0, 0.1f, 0}, (Vec3){BARRIER_WIDTH_M, 0.2f, 0.9f});
    add_box(&builder, LAMP(TAIL_LIGHT), (Vec3){half_m, top_m + 0.3f, 0}, (Vec3){0.5f, 0.5f, 0.5f});
    add_box(&builder, LAMP(WARNING), (Vec3){0, top_m - 0.1f, 0}, (Vec3){2 * half_m, 0.12f, 0.1f});
    builder.paint.glow = 1.8f;
    for (int i = 0; i < BARRIER_STRIPES; i++) {
        float x = (float)i * pitch_m - half_m;
        Vec3 stripe[] = {{x, 0.4f, 0},
                         {x + 0.5f * pitch_m, 0.4f, 0},
                         {x + 1.5f * pitch_m, top_m - 0.4f, 0},
                         {x + pitch_m, top_m - 0.4f, 0}};
        mesh_prism(&builder, stripe, COUNT_OF(stripe), (Vec3){.z = 0.08f});
    }
    return mesh_finish(&builder);
}

static Mesh *sheet_mesh(void) {
    const float top_m = OBSTACLE_HEIGHT_M - 0.6f;
    MeshBuilder builder = mesh_builder();
    add_box(&builder, neon(RGB(TAIL_LIGHT), 1.0f), (Vec3){0, top_m / 2.0f, -0.1f},
            (Vec3){BARRIER_WIDTH_M - 0.6f, top_m, 0.04f});
    return mesh_finish(&builder);
}

/* A bar across the lane. A row of them warns of a barrier from far off. */
static Mesh *mark_mesh(void) {
    MeshBuilder builder = mesh_builder();
    add_box(&builder, neon(RGB(WARNING), 1.5f), (Vec3){0, 0.08f, 0},
            (Vec3){BARRIER_WIDTH_M, 0.06f, 1.2f});
    return mesh_finish(&builder);
}

Traffic *traffic_create(const HoverWorld *world) {
    Traffic *traffic = NEW(Traffic);
    traffic->world = world;
    for (CarBody body = 0; body < BODY_COUNT; body++) {
        traffic->cars[body] = car_mesh(body);
    }
    traffic->barrier = barrier_mesh();
    traffic->sheet = sheet_mesh();
    traffic->mark = mark_mesh();
    return traffic;
}

void traffic_destroy(Traffic *traffic) {
    if (traffic == NULL) {
        return;
    }
    for (int body = 0; body < BODY_COUNT; body++) {
        mesh_destroy(traffic->cars[body]);
    }
    mesh_destroy(traffic->barrier);
    mesh_destroy(traffic->sheet);
    mesh_destroy(traffic->mark);
    free(traffic);
}

/* On the road's surface in the obstacle's lane, and as wide as it. */
static Instance in_lane(const Track *track, const Obstacle *obstacle, float along_m) {
    float width_m = spline_frame(track->spline, 0.0f, along_m).width_m;
    SplineFrame road = spline_frame(track->spline, obstacle_across(obstacle, width_m), along_m);
    Instance instance =
        instance_at(road.position, quat_look(vec3_flatten(road.forward, road.normal), road.normal));
    if (obstacle->kind == OBSTACLE_BARRIER) {
        instance.scale.x = obstacle_width(obstacle, width_m) / BARRIER_WIDTH_M;
    }
    return instance;
}

static Vec3 point_of(const Instance *instance, Vec3 local) {
    return vec3_add(instance->position, quat_rotate(instance->rotation, local));
}

static void light_road(Renderer *renderer, const Instance *ground, float aft_m, float length_m,
                       Colour colour) {
    renderer_light_pool(renderer, point_of(ground, (Vec3){0, 0.1f, aft_m}),
                        quat_rotate(ground->rotation, (Vec3){.z = length_m}),
                        quat_rotate(ground->rotation, (Vec3){.x = CAR_WIDTH_M}), colour);
}

static void draw_car(const Traffic *traffic, Renderer *renderer, const Obstacle *car,
                     Instance ground, float along_m, float opacity) {
    CarBody body = (CarBody)(car->look % BODY_COUNT);
    Colour paint = paints[(car->look >> PAINT_BITS) % (uint32_t)COUNT_OF(paints)];
    float height_m = RIDE_HEIGHT_M + BOB_M * sinf(BOB_RADIANS_PER_M * along_m);
    Instance instance = instance_at(point_of(&ground, (Vec3){.y = height_m}), ground.rotation);
    instance.tint = colour_faded(body == BODY_TAXI ? TAXI_PAINT : paint, opacity);
    renderer_draw(renderer, traffic->cars[body], &instance);
    light_road(renderer, &ground, 0.0f, CAR_LENGTH_M, colour_faded(NEON_CYAN, 0.25f));
    light_road(renderer, &ground, -2.0f * CAR_LENGTH_M, 1.6f * CAR_LENGTH_M,
               colour_faded(RGB(HEAD_LIGHT), 0.2f));
    for (int side = -1; side <= 1; side += 2) {
        Vec3 lamp = {0.68f * (float)side, 0.2f, CAR_LENGTH_M / 2.0f + 0.3f};
        renderer_sprite(
            renderer, &(Sprite){.position = point_of(&instance, lamp),
                                .stretch = quat_rotate(ground.rotation, (Vec3){.z = TAIL_STREAK_M}),
                                .radius_m = 0.6f,
                                .colour = colour_faded(RGB(TAIL_LIGHT), opacity),
                                .glow = 0.6f});
    }
}

static void draw_barrier(const Traffic *traffic, Renderer *renderer, const Obstacle *barrier,
                         Instance ground, float opacity) {
    ground.tint.a = opacity;
    renderer_draw(renderer, traffic->barrier, &ground);
    ground.tint.a *= SHEET_OPACITY;
    renderer_draw(renderer, traffic->sheet, &ground);
    light_road(renderer, &ground, 4.0f, 9.0f, colour_faded(RGB(WARNING), 0.4f));
    for (int i = 1; i <= WARNING_MARKS; i++) {
        Instance mark =
            in_lane(traffic->world->track, barrier, barrier->start_m - WARNING_STEP_M * (float)i);
        mark.scale.x *= 1.0f - (float)i / (WARNING_MARKS + 2);
        renderer_draw(renderer, traffic->mark, &mark);
    }
}

void traffic_draw(const Traffic *traffic, Renderer *renderer, const Camera *camera, float along_m,
                  double tick) {
    const HoverWorld *world = traffic->world;
    Sighting near[OBSTACLES_NEAR_MAX];
    int count = obstacles_near(&world->obstacles, world->track, tick, along_m, SIGHT_BEHIND_M,
                               SIGHT_AHEAD_M, near);
    for (int i = 0; i < count; i++) {
        const Obstacle *obstacle = near[i].obstacle;
        float at_m = along_m + near[i].ahead_m;
        Instance ground = in_lane(world->track, obstacle, at_m);
        float opacity = smoothstep(0.5f * CROWDING_M, CROWDING_M,
                                   vec3_distance(camera->position, ground.position));
        if (obstacle->kind == OBSTACLE_CAR) {
            draw_car(traffic, renderer, obstacle, ground, at_m, opacity);
        } else {
            draw_barrier(traffic, renderer, obstacle, ground, opacity);
        }
    }
}
