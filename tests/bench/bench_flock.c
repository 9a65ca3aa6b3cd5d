/* What a step of a flock costs for each boid, by each path, against a plain grid written here.
 * Boids fly in open air, spread so that each has about 20 neighbours whatever their number. */
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "shared/modes/raft/world.h"
#include "tests/support/raft_script.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { FEW = 1000, MANY = 10000, STEPS = 10, BOID_STEPS_PER_ROUND = 200000, ROUNDS = 15 };
#define BOIDS_PER_M2 1.9f
#define LAYER_M 3.0f
#define GOAL ((Vec3){0.0f, 3.0f, 0.0f})
#define SPEED_UP_TARGET 2.5
#define GROWTH_TARGET 1.3

/* --- The baseline: an array of structs, sorted into square cells, and one boid at a time --- */

typedef struct {
    Vec3 position;
    Vec3 velocity;
    int slot;
} Boid;

typedef struct {
    int count;
    Boid *boids;
    Boid *sorted;
    int side; /* in cells of one sight each, round the origin */
    int *starts;
    long neighbours_seen;
} PlainGrid;

static int plain_cell_along(const PlainGrid *grid, const FlockRules *rules, float at_m) {
    return clamp_int((int)(at_m / rules->sight_m + (float)grid->side / 2), 0, grid->side - 1);
}

static int plain_cell(const PlainGrid *grid, const FlockRules *rules, Vec3 at) {
    return plain_cell_along(grid, rules, at.z) * grid->side + plain_cell_along(grid, rules, at.x);
}

static void plain_sort(PlainGrid *grid, const FlockRules *rules) {
    int cells = grid->side * grid->side;
    memset(grid->starts, 0, (size_t)(cells + 2) * sizeof *grid->starts);
    for (int i = 0; i < grid->count; i++) {
        grid->starts[plain_cell(grid, rules, grid->boids[i].position) + 2]++;
    }
    for (int cell = 0; cell < cells; cell++) {
        grid->starts[cell + 2] += grid->starts[cell + 1];
    }
    for (int i = 0; i < grid->count; i++) {
        int cell = plain_cell(grid, rules, grid->boids[i].position);
        grid->sorted[grid->starts[cell + 1]++] = grid->boids[i];
    }
}

/* Cohesion, alignment and separation. */
static Vec3 plain_company(PlainGrid *grid, const FlockRules *rules, const Boid *self) {
    const float sight_m2 = rules->sight_m * rules->sight_m;
    const float space_m2 = rules->space_m * rules->space_m;
    int column = plain_cell_along(grid, rules, self->position.x);
    int row = plain_cell_along(grid, rules, self->position.z);
    int count = 0;
    Vec3 offset = VEC3_ZERO;
    Vec3 velocity = VEC3_ZERO;
    Vec3 crowding = VEC3_ZERO;
    for (int near = max_int(row - 1, 0); near <= min_int(row + 1, grid->side - 1); near++) {
        const int *starts = grid->starts + near * grid->side;
        const Boid *end = grid->sorted + starts[min_int(column + 2, grid->side)];
        for (const Boid *other = grid->sorted + starts[max_int(column - 1, 0)]; other < end;
             other++) {
            Vec3 way = vec3_sub(other->position, self->position);
            float apart_m2 = vec3_dot(way, way);
            if (apart_m2 >= sight_m2 || other == self) {
                continue;
            }
            count++;
            offset = vec3_add(offset, way);
            velocity = vec3_add(velocity, other->velocity);
            if (apart_m2 < space_m2) {
                crowding = vec3_step(crowding, way, (apart_m2 - space_m2) / (apart_m2 + 0.01f));
            }
        }
    }
    grid->neighbours_seen += count;
    if (count == 0) {
        return VEC3_ZERO;
    }
    Vec3 mismatch = vec3_sub(vec3_scale(velocity, 1.0f / (float)count), self->velocity);
    Vec3 steer = vec3_scale(offset, rules->cohesion / (float)count);
    return vec3_step(vec3_step(steer, mismatch, rules->alignment), crowding, rules->separation);
}

/* It does less than flock_step: nothing for trunks, the floor's cushion or a goal left astern. */
static void plain_step(PlainGrid *grid, const FlockRules *rules) {
    plain_sort(grid, rules);
    for (const Boid *boid = grid->sorted; boid < grid->sorted + grid->count; boid++) {
        Vec3 to_goal = vec3_unit(vec3_sub(GOAL, boid->position), VEC3_ZERO);
        Vec3 steer = vec3_step(plain_company(grid, rules, boid), to_goal, rules->pull_mps2);
        Vec3 velocity = vec3_step(boid->velocity, vec3_limit(steer, rules->turn_mps2), TICK_S);
        float speed_mps = vec3_length(velocity);
        float kept_mps = clamp_float(speed_mps, rules->speed_min_mps, rules->speed_max_mps);
        velocity = vec3_scale(velocity, kept_mps / speed_mps);
        Vec3 position = vec3_step(boid->position, velocity, TICK_S);
        position.y = clamp_float(position.y, rules->floor_m, rules->ceiling_m);
        grid->boids[boid->slot] = (Boid){position, velocity, boid->slot};
    }
}

/* --- Timing --- */

typedef struct {
    double plain_ns;
    double portable_ns;
    double chosen_ns;
    double neighbours;
    FlockPath chosen;
} Costs;

static double cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static float width_m(int count) {
    return sqrtf((float)count / BOIDS_PER_M2);
}

static void scatter(Boid *boids, int count, Random *random) {
    float half_m = width_m(count) / 2;
    for (int slot = 0; slot < count; slot++) {
        Boid *boid = &boids[slot];
        boid->slot = slot;
        boid->position.x = random_between(random, -half_m, half_m);
        boid->position.y = GOAL.y + random_between(random, -LAYER_M / 2, LAYER_M / 2);
        boid->position.z = random_between(random, -half_m, half_m);
        boid->velocity = bearing_point(random_between(random, -PI, PI), 5.0f, 0.0f);
    }
}

static double time_flock(Flock flock, FlockPath path, const FlockRules *rules, const Boid *boids) {
    flock.path = path;
    for (int slot = 0; slot < flock.capacity; slot++) {
        flock_place(&flock, slot, boids[slot].position, boids[slot].velocity);
    }
    double start_ns = cpu_ns();
    for (int step = 0; step < STEPS; step++) {
        flock_step(&flock, rules, GOAL, (Trunks){0}, TICK_S);
    }
    return cpu_ns() - start_ns;
}

static double time_plain(PlainGrid *grid, const FlockRules *rules) {
    double start_ns = cpu_ns();
    for (int step = 0; step < STEPS; step++) {
        plain_step(grid, rules);
    }
    return cpu_ns() - start_ns;
}

/* All three start from the same boids, which are scattered again before they can bunch up. */
static Costs measure_round(const FlockRules *rules, int count, Random *random) {
    void *block = memory_new(1, flock_size(count));
    Flock flock = flock_at(block, count);
    int side = (int)(width_m(count) / rules->sight_m) + 3;
    PlainGrid grid = {count, NEW_ARRAY(Boid, count), NEW_ARRAY(Boid, count), side,
                      NEW_ARRAY(int, side *side + 2)};
    Costs costs = {.chosen = flock.path};
    for (int done = 0; done < BOID_STEPS_PER_ROUND; done += count * STEPS) {
        scatter(grid.boids, count, random);
        costs.portable_ns +=
            time_flock(flock, FLOCK_PORTABLE, rules, grid.boids) / BOID_STEPS_PER_ROUND;
        costs.chosen_ns += time_flock(flock, flock.path, rules, grid.boids) / BOID_STEPS_PER_ROUND;
        costs.plain_ns += time_plain(&grid, rules) / BOID_STEPS_PER_ROUND;
    }
    costs.neighbours = (double)grid.neighbours_seen / BOID_STEPS_PER_ROUND;
    free(grid.starts);
    free(grid.sorted);
    free(grid.boids);
    free(block);
    return costs;
}

static Costs report(const FlockRules *rules, int count) {
    Random random = random_seeded(1, 0);
    Costs best = measure_round(rules, count, &random);
    for (int round = 1; round < ROUNDS; round++) {
        Costs costs = measure_round(rules, count, &random);
        best.plain_ns = fmin(best.plain_ns, costs.plain_ns);
        best.portable_ns = fmin(best.portable_ns, costs.portable_ns);
        best.chosen_ns = fmin(best.chosen_ns, costs.chosen_ns);
    }
    printf("%6d %11.1f %11.0f %9.0f %7.0f %8.2fx (target: at least %.1fx)\n", count,
           best.neighbours, best.plain_ns, best.portable_ns, best.chosen_ns,
           best.plain_ns / best.chosen_ns, SPEED_UP_TARGET);
    return best;
}

int main(void) {
    World *world = raft_world_from(NULL, NULL);
    const FlockRules *rules = &((const RaftWorld *)world->data)->tuning->flock;
    printf("CPU time for one boid and one step, in ns; the best of %d rounds\n", ROUNDS);
    printf(" boids  neighbours  plain grid  portable  chosen  speed-up\n");
    Costs few = report(rules, FEW);
    Costs many = report(rules, MANY);
    printf("The path chosen is %s. A boid among %d costs %.2fx one among %d (target: at most "
           "%.1fx)\n",
           few.chosen == FLOCK_AVX2 ? "AVX2" : "the portable one", MANY,
           many.chosen_ns / few.chosen_ns, FEW, GROWTH_TARGET);
    world_release(world);
    return EXIT_DONE;
}
