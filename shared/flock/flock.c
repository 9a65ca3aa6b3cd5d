#include "shared/flock/flock.h"

#include "shared/flock/grid.h"

enum { BOID_FIELDS = 6, BATCH = 16 };

/* A boid aims to pass bark by this much. */
static const float BERTH_M = 0.7f;
/* The floor and ceiling start to push from this far away. */
static const float CUSHION_M = 1.0f;
/* Boids climb and dive less readily than they turn. */
static const float CLIMB_DRAG_PER_S = 0.8f;

static const SchemaRow rule_rows[] = {
    SCHEMA_FLOAT(FlockRules, sight_m, 0.5, 6),
    SCHEMA_FLOAT(FlockRules, space_m, 0.1, 6),
    SCHEMA_FLOAT(FlockRules, cohesion, 0, 50),
    SCHEMA_FLOAT(FlockRules, separation, 0, 50),
    SCHEMA_FLOAT(FlockRules, alignment, 0, 50),
    SCHEMA_FLOAT(FlockRules, pull_mps2, 1, 50),
    SCHEMA_FLOAT(FlockRules, overshoot_m, 0, 25),
    SCHEMA_FLOAT(FlockRules, speed_min_mps, 3.5, 15),
    SCHEMA_FLOAT(FlockRules, speed_max_mps, 3.5, 15),
    SCHEMA_FLOAT(FlockRules, turn_mps2, 4, 100),
    SCHEMA_FLOAT(FlockRules, floor_m, 0, 12),
    SCHEMA_FLOAT(FlockRules, ceiling_m, 0, 12),
    SCHEMA_FLOAT(FlockRules, look_ahead_m, 0.5, 8),
    SCHEMA_FLOAT(FlockRules, swerve_mps2, 0, 200),
};
const Schema flock_rules_schema = SCHEMA_OF(rule_rows);

/* Each array has a spare block at its end, which the last block of a run may read into. */
static size_t stride_of(int capacity) {
    return ((size_t)capacity + LANES - 1) / LANES * LANES + LANES;
}

size_t flock_size(int capacity) {
    size_t stride = stride_of(capacity);
    size_t cells = stride_of(grid_cell_capacity(capacity));
    return stride * 2 * BOID_FIELDS * sizeof(float) + (stride + cells) * sizeof(int32_t) + stride;
}

static BoidArrays arrays_at(float *first, size_t stride) {
    return (BoidArrays){first,
                        first + stride,
                        first + 2 * stride,
                        first + 3 * stride,
                        first + 4 * stride,
                        first + 5 * stride};
}

static FlockPath fastest_path(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") ? FLOCK_AVX2 : FLOCK_PORTABLE;
#else
    return FLOCK_PORTABLE;
#endif
}

Flock flock_at(void *block, int capacity) {
    size_t stride = stride_of(capacity);
    float *floats = block;
    int32_t *ints = (void *)(floats + stride * 2 * BOID_FIELDS);
    return (Flock){.capacity = capacity,
                   .path = fastest_path(),
                   .boids = arrays_at(floats, stride),
                   .sorted = arrays_at(floats + stride * BOID_FIELDS, stride),
                   .slots = ints,
                   .cell_starts = ints + stride,
                   .alive = (uint8_t *)block + flock_size(capacity) - stride};
}

void flock_place(const Flock *flock, int slot, Vec3 position, Vec3 velocity) {
    flock->alive[slot] = 1;
    flock->boids.x[slot] = position.x;
    flock->boids.y[slot] = position.y;
    flock->boids.z[slot] = position.z;
    flock->boids.vx[slot] = velocity.x;
    flock->boids.vy[slot] = velocity.y;
    flock->boids.vz[slot] = velocity.z;
}

static Vec3 keep_company(const FlockRules *rules, const Neighbours *near, Vec3 velocity) {
    if (near->count == 0.0f) {
        return VEC3_ZERO;
    }
    float each = 1.0f / near->count;
    Vec3 mismatch = vec3_sub(vec3_scale(near->velocity, each), velocity);
    Vec3 steer = vec3_scale(near->offset, each * rules->cohesion);
    steer = vec3_step(steer, mismatch, rules->alignment);
    return vec3_step(steer, near->crowding, rules->separation);
}

/* One that has just passed the goal is left to fly on, and comes back in a long arc. */
static Vec3 seek(const FlockRules *rules, Vec3 to_goal, Vec3 velocity) {
    float distance_m = vec3_length(to_goal);
    bool leaving = vec3_dot(to_goal, velocity) < 0.0f;
    if (distance_m < VEC3_TINY || (leaving && distance_m < rules->overshoot_m)) {
        return VEC3_ZERO;
    }
    Vec3 way = vec3_scale(to_goal, 1.0f / distance_m);
    if (leaving) {
        /* A pull from dead astern only brakes: it must turn instead. */
        Vec3 heading = vec3_unit(velocity, VEC3_FORWARD);
        Vec3 aside = vec3_unit(vec3_cross(heading, VEC3_UP), VEC3_RIGHT);
        way = vec3_unit(vec3_step(way, aside, vec3_dot(way, aside) < 0.0f ? -1.0f : 1.0f), aside);
    }
    return vec3_scale(way, rules->pull_mps2);
}

static float keep_height(const FlockRules *rules, float height_m, float climb_mps) {
    float low = max_float(rules->floor_m + CUSHION_M - height_m, 0.0f);
    float high = max_float(height_m - rules->ceiling_m + CUSHION_M, 0.0f);
    return (low - high) / CUSHION_M * rules->turn_mps2 - climb_mps * CLIMB_DRAG_PER_S;
}

/* Turns a boid that would hit a trunk along the tangent on the side that it already favours. */
static Vec3 swerve(const FlockRules *rules, Trunks trunks, Vec3 position, Vec3 velocity) {
    Vec3 heading = vec3_unit((Vec3){velocity.x, 0.0f, velocity.z}, VEC3_FORWARD);
    Vec3 right = {-heading.z, 0.0f, heading.x};
    Vec3 steer = VEC3_ZERO;
    for (int i = 0; i < trunks.count; i++) {
        const Trunk *trunk = &trunks.items[i];
        Vec3 to_axis = {trunk->x - position.x, 0.0f, trunk->z - position.z};
        float ahead_m = vec3_dot(to_axis, heading);
        float aside_m = vec3_dot(to_axis, right);
        float berth_m = trunk->radius_m + BERTH_M;
        if (fabsf(aside_m) > berth_m || ahead_m < 0.0f ||
            ahead_m > rules->look_ahead_m + trunk->radius_m) {
            continue;
        }
        Vec3 inward = vec3_unit(to_axis, heading);
        Vec3 tangent = vec3_scale((Vec3){-inward.z, 0.0f, inward.x}, aside_m < 0.0f ? 1.0f : -1.0f);
        float urgency = 1.0f - (ahead_m - trunk->radius_m) / rules->look_ahead_m;
        steer = vec3_step(steer, vec3_sub(tangent, heading), urgency * rules->swerve_mps2);
    }
    return steer;
}

static Vec3 keep_speed(const FlockRules *rules, Vec3 velocity) {
    float speed_mps =
        clamp_float(vec3_length(velocity), rules->speed_min_mps, rules->speed_max_mps);
    return vec3_scale(vec3_unit(velocity, VEC3_FORWARD), speed_mps);
}

typedef struct {
    const Flock *flock;
    const FlockRules *rules;
    Grid grid;
    Vec3 goal;
    Trunks trunks;
    float trunk_reach_m;
    float step_s;
} Step;

/* What a boid would do in open air. */
static Vec3 wish_of(const Step *step, const Neighbours *neighbours, int index) {
    Vec3 to_goal = vec3_sub(step->goal, boid_position(&step->flock->sorted, index));
    Vec3 velocity = boid_velocity(&step->flock->sorted, index);
    Vec3 steer = vec3_add(keep_company(step->rules, neighbours, velocity),
                          seek(step->rules, to_goal, velocity));
    return vec3_limit(steer, step->rules->turn_mps2);
}

/* True if it had to be slid along a trunk. */
static bool fly(const Step *step, Vec3 wish, int index) {
    const Flock *flock = step->flock;
    const FlockRules *rules = step->rules;
    Vec3 position = boid_position(&flock->sorted, index);
    Vec3 velocity = boid_velocity(&flock->sorted, index);
    Trunks near = trunks_between(step->trunks, position.z - step->trunk_reach_m,
                                 position.z + step->trunk_reach_m);
    Vec3 steer =
        vec3_add(wish, near.count > 0 ? swerve(rules, near, position, velocity) : VEC3_ZERO);
    steer.y += keep_height(rules, position.y, velocity.y);
    velocity = keep_speed(rules, vec3_step(velocity, steer, step->step_s));

    Vec3 moved = vec3_step(position, velocity, step->step_s);
    moved.y = clamp_float(moved.y, rules->floor_m, rules->ceiling_m);
    Vec3 clear = trunks_push_out(near, moved, TRUNK_CLEARANCE_M);
    flock_place(flock, flock->slots[index], clear, velocity);
    return clear.x != moved.x || clear.z != moved.z;
}

/* One boid's step is a long chain of roots and quotients, each of which waits for the last. With
 * a batch taken through each stage together, the processor works on several chains at once. */
static int step_batch(const Step *step, int first, int count) {
    Neighbours neighbours[BATCH];
    Vec3 wishes[BATCH];
    int scrapes = 0;
    for (int i = 0; i < count; i++) {
        neighbours[i] = grid_neighbours(step->flock, &step->grid, step->rules, first + i);
    }
    for (int i = 0; i < count; i++) {
        wishes[i] = wish_of(step, &neighbours[i], first + i);
    }
    for (int i = 0; i < count; i++) {
        scrapes += fly(step, wishes[i], first + i);
    }
    return scrapes;
}

int flock_step(const Flock *flock, const FlockRules *rules, Vec3 goal, Trunks trunks,
               float step_s) {
    Grid grid = grid_build(flock, rules->sight_m);
    float reach_m = rules->look_ahead_m + TRUNK_RADIUS_MAX_M + BERTH_M;
    Trunks around = trunks_between(trunks, grid.low.z - reach_m, grid.high.z + reach_m);
    Step step = {flock, rules, grid, goal, around, reach_m, step_s};
    int scrapes = 0;
    for (int first = 0; first < grid.count; first += BATCH) {
        scrapes += step_batch(&step, first, min_int(BATCH, grid.count - first));
    }
    return scrapes;
}
