#include "shared/flock/neighbours.h"

typedef struct {
    float count[LANES];
    float offset[3][LANES];
    float velocity[3][LANES];
    float crowding[3][LANES];
} LaneSums;

/* Has no branch: a boid out of sight, or past the run's end, is added with a weight of 0. */
static void add_run(LaneSums *restrict sums, const BoidArrays *boids, const FlockRules *rules,
                    Vec3 self, int first, int end) {
    const BoidArrays in = *boids;
    const float sight_m2 = rules->sight_m * rules->sight_m;
    const float space_m2 = rules->space_m * rules->space_m;
    for (int block = first; block < end; block += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            int other = block + lane;
            float dx = in.x[other] - self.x;
            float dy = in.y[other] - self.y;
            float dz = in.z[other] - self.z;
            float apart_m2 = dx * dx + dy * dy + dz * dz;
            int seen = (other < end) & (apart_m2 < sight_m2) & (apart_m2 > 0.0f);
            float weight = (float)seen;
            float too_near = (float)(seen & (apart_m2 < space_m2));
            float push = too_near * (space_m2 - apart_m2) / (apart_m2 + SOFTENING_M2);
            sums->count[lane] += weight;
            sums->offset[0][lane] += weight * dx;
            sums->offset[1][lane] += weight * dy;
            sums->offset[2][lane] += weight * dz;
            sums->velocity[0][lane] += weight * in.vx[other];
            sums->velocity[1][lane] += weight * in.vy[other];
            sums->velocity[2][lane] += weight * in.vz[other];
            sums->crowding[0][lane] -= push * dx;
            sums->crowding[1][lane] -= push * dy;
            sums->crowding[2][lane] -= push * dz;
        }
    }
}

/* In the order that halving a vector three times gives. */
static float total(const float lanes[LANES]) {
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

static Vec3 total_vector(float lanes[3][LANES]) {
    return (Vec3){total(lanes[0]), total(lanes[1]), total(lanes[2])};
}

Neighbours neighbours_sum(const BoidArrays *boids, const Runs *runs, const FlockRules *rules,
                          int index) {
    Vec3 self = boid_position(boids, index);
    LaneSums sums = {0};
    for (int row = 0; row < COUNT_OF(runs->rows); row++) {
        add_run(&sums, boids, rules, self, runs->rows[row].first, runs->rows[row].end);
    }
    return (Neighbours){total(sums.count), total_vector(sums.offset), total_vector(sums.velocity),
                        total_vector(sums.crowding)};
}
