/* grid.h: finds a boid's neighbours. Living boids are copied, in the order of the square cells
 * they are over, into Flock.sorted, so that three cells side by side are one run of each array.
 *
 * A run is summed LANES boids at a time, each into its own lane, and the lanes are added in a fixed
 * order at the end. Vector instructions of any width therefore give the same bits as plain ones. */
#pragma once

#include "shared/flock/flock.h"

enum {
    LANES = 8,
    /* No more of a run than this is looked at, which bounds the cost of a flock in a heap. */
    RUN_MAX = 6 * LANES,
};

typedef struct {
    int count; /* of Flock.sorted, and of Flock.slots, which says where each came from */
    Vec3 low;  /* the corners of a box round the boids, level with the origin */
    Vec3 high;
    float cells_per_m;
    int columns;
    int rows;
} Grid;

typedef struct {
    float count;
    Vec3 offset;   /* the sum of the ways to each neighbour */
    Vec3 velocity; /* the sum of their velocities */
    Vec3 crowding; /* away from those that are too near, and longer the nearer they are */
} Neighbours;

/* How long Flock.cell_starts is. */
int grid_cell_capacity(int capacity);
Grid grid_build(const Flock *flock, float sight_m);
/* Of the boid at `index` in Flock.sorted. */
Neighbours grid_neighbours(const Flock *flock, const Grid *grid, const FlockRules *rules,
                           int index);
