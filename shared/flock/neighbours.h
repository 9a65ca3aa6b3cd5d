/* neighbours.h: sums up what a boid sees of those around it, which is most of a step's work.
 *
 * Boids are taken LANES at a time, each into its own lane, and the lanes are added in a fixed order
 * at the end. Vector instructions of any width therefore give the same bits as plain ones. */
#pragma once

#include "shared/flock/flock.h"

enum { LANES = 8 };

/* Keeps the push between two boids in almost one place finite. */
#define SOFTENING_M2 0.01f

/* Boids that lie side by side in their arrays. Up to LANES - 1 past the end are read. */
typedef struct {
    int first;
    int end;
} BoidRun;

/* The cells around a boid. A row beyond the grid's edge is empty. */
typedef struct {
    BoidRun rows[3];
} Runs;

typedef struct {
    float count;
    Vec3 offset;   /* the sum of the ways to each neighbour */
    Vec3 velocity; /* the sum of their velocities */
    Vec3 crowding; /* away from those that are too near, and longer the nearer they are */
} Neighbours;

/* For the boid at `index`. */
Neighbours neighbours_sum(const BoidArrays *boids, const Runs *runs, const FlockRules *rules,
                          int index);
#ifdef __x86_64__
/* The same, on a processor that has AVX2. */
Neighbours neighbours_sum_avx2(const BoidArrays *boids, const Runs *runs, const FlockRules *rules,
                               int index);
#endif
