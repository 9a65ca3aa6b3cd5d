/* city_plan.h: where the towers round a track stand. The same track always has the same city.
 * Sites come from several grids with odd steps, the sparsest and tallest first, so none shows. */
#pragma once

#include "client/views/hover/sign_cycle.h"
#include "shared/track/track.h"

enum { TOWERS_MAX = 1800 };
/* Between a tower and the road's edge. */
#define TOWER_CLEARANCE_M 14.0f
/* A sign hangs from this share of its tower's height, and its square glyphs are this share of its
 * width. */
#define SIGN_TOP_SHARE 0.94f
#define SIGN_WIDTH_SHARE 0.7f

typedef enum {
    TOWER_SLAB,
    TOWER_STEPPED,
    TOWER_ROUND,
    TOWER_SPIRE,
    TOWER_SIGNED, /* tall, narrow and square, with a neon sign on each wall */
    TOWER_SHAPE_COUNT,
} TowerShape;

typedef struct {
    TowerShape shape;
    Vec3 base; /* its middle, at street level */
    Vec3 size;
    float turn;
    float radius_m; /* of a circle that holds its base */
    float luck;     /* 0 to 1, which picks its colours and lit windows */
    Sign sign;      /* of a TOWER_SIGNED */
} Tower;

typedef struct {
    Tower towers[TOWERS_MAX];
    int count;
} CityPlan;

/* Release by free. */
CityPlan *city_plan_create(const Track *track);
