/* blueprint.h: a closed road as control points, one at the start of each section. The generator
 * and the circuit reader both end in one. Packed, it is the course that clients and replays get,
 * so neither depends on how the road was made. */
#pragma once

#include "shared/track/track.h"

typedef struct {
    Vec3 position;
    Vec3 up; /* unit, with the banking in it */
    float width_m;
    SectionKind kind;
} RoadPoint;

typedef struct {
    RoadPoint *points;
    int count;
    uint64_t scenery_seed;
} Blueprint;

Blueprint blueprint_create(int count);
void blueprint_destroy(Blueprint *blueprint);

/* An index into a ring of `count`, from any number of laps either way. */
static inline int ring_index(int index, int count) {
    int rest = index % count;
    return rest < 0 ? rest + count : rest;
}

/* Steps between two indices of a ring, the short way round. */
static inline int ring_gap(int a, int b, int count) {
    int ahead = ring_index(b - a, count);
    return min_int(ahead, count - ahead);
}

static inline RoadPoint *blueprint_at(const Blueprint *blueprint, int index) {
    return &blueprint->points[ring_index(index, blueprint->count)];
}

/* Grows the box with these corners to hold a point. */
static inline void box_enclose(Vec3 *low, Vec3 *high, Vec3 at) {
    *low = (Vec3){min_float(low->x, at.x), min_float(low->y, at.y), min_float(low->z, at.z)};
    *high = (Vec3){max_float(high->x, at.x), max_float(high->y, at.y), max_float(high->z, at.z)};
}

/* Appends. Positions are kept to about a millimetre. */
void blueprint_pack(const Blueprint *blueprint, Buffer *packed);
/* Checks each value's range, but not the road's shape. On success, destroy the blueprint. */
bool blueprint_unpack(Bytes packed, Blueprint *blueprint, Error *error);
