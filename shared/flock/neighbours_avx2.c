/* neighbours.c again, operation for operation, with the lanes in one register. Only these functions
 * are built for AVX2, so the program still runs without it. */
#include "shared/flock/neighbours.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

typedef struct {
    __m256 x, y, z;
} LaneVectors;

typedef struct {
    __m256 count;
    LaneVectors offset;
    LaneVectors velocity;
    LaneVectors crowding;
} LaneSums;

AVX2 static inline LaneVectors load(const float *x, const float *y, const float *z, int first) {
    return (LaneVectors){_mm256_loadu_ps(x + first), _mm256_loadu_ps(y + first),
                         _mm256_loadu_ps(z + first)};
}

AVX2 static inline LaneVectors add(LaneVectors a, LaneVectors b) {
    return (LaneVectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

AVX2 static inline LaneVectors subtract(LaneVectors a, LaneVectors b) {
    return (LaneVectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

AVX2 static inline LaneVectors scale(LaneVectors v, __m256 factor) {
    return (LaneVectors){factor * v.x, factor * v.y, factor * v.z};
}

/* `value` in the lanes where a < b, and 0 in the rest. */
AVX2 static inline __m256 where_less(__m256 a, __m256 b, __m256 value) {
    return _mm256_and_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ), value);
}

/* 1 in the first `count` lanes, and 0 in the rest. */
AVX2 static inline __m256 first_lanes(int count) {
    __m256i numbers = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    __m256i within = _mm256_cmpgt_epi32(_mm256_set1_epi32(count), numbers);
    return _mm256_and_ps(_mm256_castsi256_ps(within), _mm256_set1_ps(1.0f));
}

AVX2 static inline float total(__m256 lanes) {
    __m128 four = _mm256_castps256_ps128(lanes) + _mm256_extractf128_ps(lanes, 1);
    __m128 two = four + _mm_movehl_ps(four, four);
    return two[0] + two[1];
}

AVX2 static inline Vec3 total_vector(LaneVectors lanes) {
    return (Vec3){total(lanes.x), total(lanes.y), total(lanes.z)};
}

AVX2 Neighbours neighbours_sum_avx2(const BoidArrays *boids, const Runs *runs,
                                    const FlockRules *rules, int index) {
    const LaneVectors self = {_mm256_set1_ps(boids->x[index]), _mm256_set1_ps(boids->y[index]),
                              _mm256_set1_ps(boids->z[index])};
    const __m256 sight_m2 = _mm256_set1_ps(rules->sight_m * rules->sight_m);
    const __m256 space_m2 = _mm256_set1_ps(rules->space_m * rules->space_m);
    LaneSums sums = {0};
    for (const BoidRun *run = runs->rows; run < runs->rows + COUNT_OF(runs->rows); run++) {
        for (int block = run->first; block < run->end; block += LANES) {
            LaneVectors way = subtract(load(boids->x, boids->y, boids->z, block), self);
            LaneVectors velocity = load(boids->vx, boids->vy, boids->vz, block);
            __m256 apart_m2 = way.x * way.x + way.y * way.y + way.z * way.z;
            __m256 weight = where_less(apart_m2, sight_m2, first_lanes(run->end - block));
            weight = where_less(_mm256_setzero_ps(), apart_m2, weight);
            __m256 too_near = where_less(apart_m2, space_m2, weight);
            __m256 push = too_near * (space_m2 - apart_m2) / (apart_m2 + SOFTENING_M2);
            sums.count += weight;
            sums.offset = add(sums.offset, scale(way, weight));
            sums.velocity = add(sums.velocity, scale(velocity, weight));
            sums.crowding = subtract(sums.crowding, scale(way, push));
        }
    }
    return (Neighbours){total(sums.count), total_vector(sums.offset), total_vector(sums.velocity),
                        total_vector(sums.crowding)};
}

#endif
