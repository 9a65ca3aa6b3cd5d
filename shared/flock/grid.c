#include "shared/flock/grid.h"

#include <string.h>

/* The most cells along a side: a flock that is spread wider gets larger cells. */
static int side_max(int capacity) {
    return 2 * (int)sqrtf((float)capacity) + 2;
}

int grid_cell_capacity(int capacity) {
    return side_max(capacity) * side_max(capacity) + 2;
}

static int cell_along(const Grid *grid, float offset_m, int cells) {
    return (int)clamp_float(offset_m * grid->cells_per_m, 0.0f, (float)(cells - 1));
}

static int cell_of(const Grid *grid, float x, float z) {
    return cell_along(grid, z - grid->low.z, grid->rows) * grid->columns +
           cell_along(grid, x - grid->low.x, grid->columns);
}

static Grid measure(const Flock *flock, float sight_m) {
    Grid grid = {0};
    for (int slot = 0; slot < flock->capacity; slot++) {
        if (!flock->alive[slot]) {
            continue;
        }
        Vec3 at = {flock->boids.x[slot], 0.0f, flock->boids.z[slot]};
        if (grid.count++ == 0) {
            grid.low = at;
            grid.high = at;
        }
        grid.low = (Vec3){min_float(grid.low.x, at.x), 0.0f, min_float(grid.low.z, at.z)};
        grid.high = (Vec3){max_float(grid.high.x, at.x), 0.0f, max_float(grid.high.z, at.z)};
    }
    int side = side_max(flock->capacity);
    Vec3 size = vec3_sub(grid.high, grid.low);
    grid.cells_per_m = 1.0f / max_float(sight_m, max_float(size.x, size.z) / (float)side);
    grid.columns = cell_along(&grid, size.x, side) + 1;
    grid.rows = cell_along(&grid, size.z, side) + 1;
    return grid;
}

static void copy_boid(const BoidArrays *to, int index, const BoidArrays *from, int slot) {
    to->x[index] = from->x[slot];
    to->y[index] = from->y[slot];
    to->z[index] = from->z[slot];
    to->vx[index] = from->vx[slot];
    to->vy[index] = from->vy[slot];
    to->vz[index] = from->vz[slot];
}

/* A counting sort. Counts are kept two places on, so that filling leaves each cell's start. */
Grid grid_build(const Flock *flock, float sight_m) {
    Grid grid = measure(flock, sight_m);
    const BoidArrays *boids = &flock->boids;
    int32_t *starts = flock->cell_starts;
    int cells = grid.columns * grid.rows;
    memset(starts, 0, (size_t)(cells + 2) * sizeof *starts);
    for (int slot = 0; slot < flock->capacity; slot++) {
        if (flock->alive[slot]) {
            starts[cell_of(&grid, boids->x[slot], boids->z[slot]) + 2]++;
        }
    }
    for (int cell = 0; cell < cells; cell++) {
        starts[cell + 2] += starts[cell + 1];
    }
    for (int slot = 0; slot < flock->capacity; slot++) {
        if (flock->alive[slot]) {
            int index = starts[cell_of(&grid, boids->x[slot], boids->z[slot]) + 1]++;
            flock->slots[index] = slot;
            copy_boid(&flock->sorted, index, boids, slot);
        }
    }
    return grid;
}

static Runs runs_around(const Flock *flock, const Grid *grid, int index) {
    int column = cell_along(grid, flock->sorted.x[index] - grid->low.x, grid->columns);
    int row = cell_along(grid, flock->sorted.z[index] - grid->low.z, grid->rows);
    Runs runs = {0};
    for (int near = max_int(row - 1, 0); near <= min_int(row + 1, grid->rows - 1); near++) {
        const int32_t *starts = flock->cell_starts + near * grid->columns;
        int first = starts[max_int(column - 1, 0)];
        int end = starts[min_int(column + 2, grid->columns)];
        if (end - first > RUN_MAX) {
            int middle = near == row ? index : (starts[column] + starts[column + 1]) / 2;
            first = clamp_int(middle - RUN_MAX / 2, first, end - RUN_MAX);
            end = first + RUN_MAX;
        }
        runs.rows[near - row + 1] = (BoidRun){first, end};
    }
    return runs;
}

Neighbours grid_neighbours(const Flock *flock, const Grid *grid, const FlockRules *rules,
                           int index) {
    Runs runs = runs_around(flock, grid, index);
#ifdef __x86_64__
    if (flock->path == FLOCK_AVX2) {
        return neighbours_sum_avx2(&flock->sorted, &runs, rules, index);
    }
#endif
    return neighbours_sum(&flock->sorted, &runs, rules, index);
}
