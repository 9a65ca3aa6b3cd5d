/* flock.h: boids that harry a goal among tree trunks. Metres and seconds.
 *
 * A flock lives in one block of the caller's, with no pointers in it, so memcpy saves it. A boid
 * keeps its slot for life. A step allocates nothing and gives the same bits on every machine. */
#pragma once

#include "shared/core/schema.h"
#include "shared/core/vector.h"

/* An upright cylinder of any height. */
typedef struct {
    float x;
    float z;
    float radius_m;
} Trunk;

#define TRUNK_RADIUS_MAX_M 1.0f
/* No boid's centre comes nearer to bark than this. Trunks stand over twice as far apart. */
#define TRUNK_CLEARANCE_M 0.2f

/* Sorted by z. */
typedef struct {
    const Trunk *items;
    int count;
} Trunks;

/* Those whose centre has a z in this range. */
Trunks trunks_between(Trunks trunks, float z_min, float z_max);
/* The position itself, or the nearest one that is `clearance_m` from the trunk it was too near. */
Vec3 trunks_push_out(Trunks trunks, Vec3 position, float clearance_m);

typedef struct {
    float sight_m; /* neighbours are those within this */
    float space_m; /* and those within this are too near */
    float cohesion;
    float separation;
    float alignment;
    float pull_mps2;   /* toward the goal */
    float overshoot_m; /* within this, a boid that faces away from the goal is not pulled */
    float speed_min_mps;
    float speed_max_mps;
    float turn_mps2; /* the most that all of the above add up to */
    float floor_m;
    float ceiling_m;
    float look_ahead_m; /* for trunks */
    float swerve_mps2;
} FlockRules;

extern const Schema flock_rules_schema;

typedef struct {
    float *x;
    float *y;
    float *z;
    float *vx;
    float *vy;
    float *vz;
} BoidArrays;

/* The instructions that a step uses. The result does not depend on them. */
typedef enum { FLOCK_PORTABLE, FLOCK_AVX2 } FlockPath;

/* Points into the block. Set a boid with flock_place, and remove it by clearing `alive`. */
typedef struct {
    int capacity;
    FlockPath path; /* flock_at picks the fastest that this processor has */
    BoidArrays boids;
    uint8_t *alive;
    /* Rebuilt by each step: see grid.h. */
    BoidArrays sorted;
    int32_t *slots;
    int32_t *cell_starts;
} Flock;

/* A multiple of 8. The block is aligned for floats; zeroed, it is an empty flock. */
size_t flock_size(int capacity);
Flock flock_at(void *block, int capacity);

void flock_place(const Flock *flock, int slot, Vec3 position, Vec3 velocity);

static inline Vec3 boid_position(const BoidArrays *boids, int index) {
    return (Vec3){boids->x[index], boids->y[index], boids->z[index]};
}

static inline Vec3 boid_velocity(const BoidArrays *boids, int index) {
    return (Vec3){boids->vx[index], boids->vy[index], boids->vz[index]};
}

/* Returns how many boids failed to steer round a trunk, and were slid along it instead. */
int flock_step(const Flock *flock, const FlockRules *rules, Vec3 goal, Trunks trunks, float step_s);
