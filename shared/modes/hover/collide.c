/* What a craft runs into: walls, the floor and other craft. Its hull is a capsule: a keel along
 * its length, thickened by half its width. */
#include "shared/modes/hover/craft.h"

/* Walls and floor are solid this far in, which is more than anything moves in a tick. */
static const float SOLID_DEPTH_M = 2.0f * CRAFT_SPEED_MAX_MPS * TICK_S;
static const float FLOOR_CLEARANCE_M = 0.3f;
/* Two craft are tested at least this often along their paths through a tick. */
static const float SWEEP_STEP_M = 0.5f;
static const float DEFLECTION_MAX_RADPS = 6.0f;

typedef struct {
    Vec3 centre;
    Vec3 forward;
    float keel_m; /* from the centre to each end */
    float radius_m;
} Hull;

static Hull hull_of(const CraftTuning *model, const Craft *craft) {
    float keel_m = max_float(model->length_m - model->width_m, 0.0f) / 2.0f;
    return (Hull){craft->body.position, craft_forward(craft), keel_m, model->width_m / 2.0f};
}

/* --- The road --- */

static void rebound_from_wall(const HandlingTuning *handling, const CraftTuning *model,
                              Craft *craft, Vec3 outward, float impact_mps) {
    Body *body = &craft->body;
    Vec3 sliding = vec3_flatten(body->velocity, outward);
    float speed = vec3_length(sliding);
    float lost = handling->wall_friction * impact_mps + handling->wall_drag_per_s * speed * TICK_S;
    sliding = vec3_limit(sliding, max_float(speed - lost, 0.0f));
    body->velocity = vec3_step(sliding, outward, -model->bounce * impact_mps);

    Vec3 forward = craft_forward(craft);
    if (vec3_dot(forward, outward) > 0.0f) {
        Vec3 turn = vec3_scale(vec3_cross(outward, forward), handling->wall_deflection_per_m);
        Vec3 kick = vec3_limit(vec3_scale(turn, impact_mps), DEFLECTION_MAX_RADPS);
        body->spin = vec3_add(body->spin, kick);
    }
}

static float meet_wall(const HoverWorld *world, Craft *craft) {
    const CraftTuning *model = hover_craft_tuning(world->tuning, craft->model);
    const SplinePlace *place = &craft->place;
    Hull hull = hull_of(model, craft);
    int side = place->across_m < 0.0f ? -1 : 1;
    Vec3 outward = vec3_scale(place->frame.right, (float)side);
    float reach_m = hull.radius_m + hull.keel_m * fabsf(vec3_dot(hull.forward, outward));
    float depth_m = fabsf(place->across_m) + reach_m - place->frame.width_m / 2.0f;
    if (depth_m <= 0.0f || depth_m > SOLID_DEPTH_M || place->height_m > TRACK_WALL_HEIGHT_M ||
        place->height_m < -SOLID_DEPTH_M) {
        return 0.0f;
    }
    craft->scraping = side;
    craft->body.position = vec3_step(craft->body.position, outward, -depth_m);
    float impact_mps = vec3_dot(craft->body.velocity, outward);
    if (impact_mps <= 0.0f) {
        return 0.0f;
    }
    rebound_from_wall(&world->tuning->handling, model, craft, outward, impact_mps);
    return impact_mps;
}

static bool meet_floor(Craft *craft) {
    const SplinePlace *place = &craft->place;
    bool over_road = craft->scraping || fabsf(place->across_m) <= place->frame.width_m / 2.0f;
    float depth_m = FLOOR_CLEARANCE_M - place->height_m;
    if (!over_road || depth_m <= 0.0f || depth_m > SOLID_DEPTH_M) {
        return false;
    }
    Body *body = &craft->body;
    body->position = vec3_step(body->position, place->frame.up, depth_m);
    if (vec3_dot(body->velocity, place->frame.normal) < 0.0f) {
        body->velocity = vec3_flatten(body->velocity, place->frame.normal);
    }
    return true;
}

static void quantise_and_place(const Track *track, Craft *craft) {
    craft->body = body_quantised(&craft->body);
    craft->place = spline_follow(track->spline, craft->body.position, craft->place.arc);
}

float craft_settle(const HoverWorld *world, Craft *craft) {
    quantise_and_place(world->track, craft);
    craft->scraping = 0;
    float impact_mps = meet_wall(world, craft);
    if (meet_floor(craft) || craft->scraping) {
        quantise_and_place(world->track, craft);
    }
    return impact_mps;
}

/* --- Other craft --- */

typedef struct {
    Vec3 arm_a; /* from each centre to the keel's closest point */
    Vec3 arm_b;
    Vec3 gap; /* from a's closest point to b's */
} Closest;

static Vec3 arm_toward(const Hull *hull, Vec3 offset) {
    float along_m = clamp_float(vec3_dot(offset, hull->forward), -hull->keel_m, hull->keel_m);
    return vec3_scale(hull->forward, along_m);
}

/* `offset` is from a's centre to b's. Starting between them puts parallel keels' closest points in
 * the middle of their overlap, so that craft side by side do not twist each other. */
static Closest closest_points(const Hull *a, const Hull *b, Vec3 offset) {
    Closest closest = {.arm_a = arm_toward(a, vec3_scale(offset, 0.5f))};
    closest.arm_b = arm_toward(b, vec3_sub(closest.arm_a, offset));
    closest.arm_a = arm_toward(a, vec3_add(offset, closest.arm_b));
    closest.gap = vec3_sub(vec3_add(offset, closest.arm_b), closest.arm_a);
    return closest;
}

/* Where the hulls first touched in the tick that ends with them here. `moved` is b's motion as
 * a saw it. */
static bool first_touch(const Hull *a, const Hull *b, Vec3 moved, Closest *touch) {
    Vec3 offset = vec3_sub(b->centre, a->centre);
    float touching_m = a->radius_m + b->radius_m;
    float moved_m = vec3_length(moved);
    if (vec3_length(offset) > touching_m + a->keel_m + b->keel_m + moved_m) {
        return false;
    }
    int steps = 1 + (int)(moved_m / SWEEP_STEP_M);
    for (int left = steps - 1; left >= 0; left--) {
        *touch = closest_points(a, b, vec3_step(offset, moved, -(float)left / (float)steps));
        if (vec3_length(touch->gap) < touching_m) {
            return true;
        }
    }
    return false;
}

static void knock(const HandlingTuning *handling, Body *body, Vec3 arm, Vec3 shift, Vec3 kick) {
    body->position = vec3_add(body->position, shift);
    body->velocity = vec3_add(body->velocity, kick);
    body->spin = vec3_step(body->spin, vec3_cross(arm, kick), handling->contact_spin_per_m);
}

float craft_collide(const HoverWorld *world, Craft *a, Craft *b) {
    const CraftTuning *model_a = hover_craft_tuning(world->tuning, a->model);
    const CraftTuning *model_b = hover_craft_tuning(world->tuning, b->model);
    Vec3 offset = vec3_sub(b->body.position, a->body.position);
    float far_m = model_a->length_m + model_b->length_m + SOLID_DEPTH_M;
    if (vec3_dot(offset, offset) > far_m * far_m) {
        return 0.0f;
    }
    Hull hull_a = hull_of(model_a, a);
    Hull hull_b = hull_of(model_b, b);
    Vec3 relative = vec3_sub(b->body.velocity, a->body.velocity);
    Closest touch;
    if (!first_touch(&hull_a, &hull_b, vec3_scale(relative, TICK_S), &touch)) {
        return 0.0f;
    }
    /* Along the road's surface, so that neither is pushed into it or off it. */
    Vec3 normal = vec3_unit(vec3_flatten(touch.gap, a->place.frame.up), a->place.frame.right);
    Vec3 gap = vec3_sub(vec3_add(offset, touch.arm_b), touch.arm_a);
    float depth_m = max_float(hull_a.radius_m + hull_b.radius_m - vec3_dot(gap, normal), 0.0f);
    float impact_mps = max_float(-vec3_dot(relative, normal), 0.0f);
    float parting_mps = impact_mps * (1.0f + (model_a->bounce + model_b->bounce) / 2.0f);
    float share_b = model_a->mass_kg / (model_a->mass_kg + model_b->mass_kg);
    float share_a = share_b - 1.0f;
    const HandlingTuning *handling = &world->tuning->handling;
    knock(handling, &a->body, touch.arm_a, vec3_scale(normal, share_a * depth_m),
          vec3_scale(normal, share_a * parting_mps));
    knock(handling, &b->body, touch.arm_b, vec3_scale(normal, share_b * depth_m),
          vec3_scale(normal, share_b * parting_mps));
    return impact_mps;
}
