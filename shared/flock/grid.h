/* grid.h: finds a boid's neighbours. Living boids are copied, in the order of the square cells
 * they are over, into Flock.sorted, so that three cells side by side are one run of each array. */
#pragma once

#include "shared/flock/neighbours.h"

/* No more of a run than this is looked at, which bounds the cost of a flock in a heap. */
enum { RUN_MAX = 6 * LANES };

typedef struct {
    int count; /* of Flock.sorted, and of Flock.slots, which says where each came from */
    Vec3 low;  /* the corners of a box round the boids, level with the origin */
    Vec3 high;
    float cells_per_m;
    int columns;
    int rows;
} Grid;

/* How long Flock.cell_starts is. */
int grid_cell_capacity(int capacity);
Grid grid_build(const Flock *flock, float sight_m);
/* Of the boid at `index` in Flock.sorted. */
Neighbours grid_neighbours(const Flock *flock, const Grid *grid, const FlockRules *rules,
                           int index);
