#include "shared/modes/hover/pads.h"

enum { PAD_COUNT = 4 };
/* How far out the pads sit, as a share of the craft's length and width. */
static const float PAD_SPREAD = 0.35f;
/* A ray flatter to a surface than this cosine misses it. */
static const float GRAZING = 0.05f;
/* A pad this far under the road is beneath it, not sunk into it. */
static const float SUNK_MAX_M = 1.5f;

/* How far a wall tips its ray's vote for "down". With a full vote, a craft that once leant on a
 * wall would aim its rays there, and go on finding it. */
static const float WALL_SAY = 0.2f;

typedef struct {
    float distance_m;
    Vec3 normal;
    bool wall;
} Hit;

/* A ray is short beside the road's curves, so the floor and wall are planes through `place`. */
static void cast_at_floor(const SplinePlace *place, Vec3 direction, Hit *nearest) {
    const SplineFrame *road = &place->frame;
    float closing = -vec3_dot(direction, road->normal);
    if (closing < GRAZING || place->height_m < -SUNK_MAX_M) {
        return;
    }
    float distance_m = place->height_m * vec3_dot(road->up, road->normal) / closing;
    float across_m = place->across_m + distance_m * vec3_dot(direction, road->right);
    if (distance_m < nearest->distance_m && fabsf(across_m) <= road->width_m / 2.0f) {
        *nearest = (Hit){distance_m, road->normal, false};
    }
}

static void cast_at_wall(const SplinePlace *place, Vec3 direction, Hit *nearest) {
    const SplineFrame *road = &place->frame;
    float side = place->across_m < 0.0f ? -1.0f : 1.0f;
    float closing = side * vec3_dot(direction, road->right);
    float gap_m = road->width_m / 2.0f - fabsf(place->across_m);
    if (closing < GRAZING || gap_m < 0.0f) {
        return;
    }
    float distance_m = gap_m / closing;
    float height_m = place->height_m + distance_m * vec3_dot(direction, road->up);
    if (distance_m < nearest->distance_m && height_m >= 0.0f && height_m <= TRACK_WALL_HEIGHT_M) {
        *nearest = (Hit){distance_m, vec3_scale(road->right, -side), true};
    }
}

static Vec3 pad_offset(const CraftTuning *model, int pad) {
    float side = pad % 2 ? PAD_SPREAD : -PAD_SPREAD;
    float end = pad / 2 ? PAD_SPREAD : -PAD_SPREAD;
    return (Vec3){side * model->width_m, 0.0f, end * model->length_m};
}

Ground pads_feel(const HoverWorld *world, const Craft *craft, float bob_s) {
    const PadTuning *pads = &world->tuning->pads;
    const CraftTuning *model = hover_craft_tuning(world->tuning, craft->model);
    const Body *body = &craft->body;
    float rest_m = pads->height_m + pads->bob_m * maths_sin(TAU * pads->bob_hz * bob_s);
    Ground ground = {0};
    /* On its back, a craft's pads face the sky. */
    bool upright = vec3_dot(quat_rotate(body->rotation, VEC3_UP), body->down) < 0.0f;
    for (int pad = 0; upright && pad < PAD_COUNT; pad++) {
        Vec3 arm = quat_rotate(body->rotation, pad_offset(model, pad));
        SplinePlace place =
            spline_follow(world->track->spline, vec3_add(body->position, arm), craft->place.arc);
        Hit hit = {.distance_m = pads->reach_m};
        cast_at_floor(&place, body->down, &hit);
        cast_at_wall(&place, body->down, &hit);
        if (hit.distance_m >= pads->reach_m) {
            continue;
        }
        Vec3 velocity = vec3_add(body->velocity, vec3_cross(body->spin, arm));
        float lift = pads->spring_per_s2 * (rest_m - hit.distance_m) -
                     pads->damping_per_s * vec3_dot(velocity, hit.normal);
        float least = hit.wall ? 0.0f : -pads->pull_mps2;
        Vec3 force = vec3_scale(hit.normal, max_float(lift, least) / PAD_COUNT);
        ground.push.force = vec3_add(ground.push.force, force);
        ground.push.torque = vec3_add(ground.push.torque, vec3_cross(arm, force));
        Vec3 vote = vec3_lerp(place.frame.normal, hit.normal, WALL_SAY);
        ground.normal = vec3_add(ground.normal, vote);
        ground.grounded = true;
    }
    ground.normal = vec3_unit(ground.normal, vec3_scale(body->down, -1.0f));
    return ground;
}

Vec3 pads_follow_down(const PadTuning *tuning, Vec3 down, Vec3 ground_normal) {
    Vec3 change = vec3_sub(vec3_scale(ground_normal, -1.0f), down);
    Vec3 eased = vec3_scale(change, tuning->down_easing_per_s * TICK_S);
    return vec3_unit(vec3_add(down, vec3_limit(eased, tuning->down_rate_radps * TICK_S)), down);
}
