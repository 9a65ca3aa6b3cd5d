/* obstacles.h: what the arcade game puts on the road. The road has five lanes. Barriers stand in
 * the middle and outer ones, and civilian traffic drives in the two between:
 *
 *     | barrier | traffic | barrier | traffic | barrier |
 *
 * All of a lane's traffic has one speed, so nothing ever runs into anything but a craft. Where an
 * obstacle is follows from the track and the tick alone. It has no state, takes no room in a
 * snapshot, and cannot answer what a player does. */
#pragma once

#include "shared/track/track.h"

enum { OBSTACLE_LANES = 5, OBSTACLES_NEAR_MAX = 32 };
#define CAR_LENGTH_M 5.6f
#define CAR_WIDTH_M 2.4f
#define OBSTACLE_HEIGHT_M 3.2f

typedef enum { OBSTACLE_BARRIER, OBSTACLE_CAR, OBSTACLE_KIND_COUNT } ObstacleKind;

typedef struct {
    ObstacleKind kind;
    int lane;      /* from 0, at the left */
    float start_m; /* along the track, at tick 0 */
    float speed_mps;
    uint32_t look; /* random bits, for a view to choose a body and paint by */
} Obstacle;

/* A zeroed one is a clear road. */
typedef struct {
    Obstacle *items;
    int count;
} Obstacles;

typedef struct {
    const Obstacle *obstacle;
    float ahead_m; /* negative if it is behind */
} Sighting;

/* Release by freeing `items`. */
Obstacles obstacles_create(const Track *track);
/* Lists those from `behind_m` before a place on the track to `ahead_m` past it, in no order. */
int obstacles_near(const Obstacles *obstacles, const Track *track, double tick, float along_m,
                   float behind_m, float ahead_m, Sighting near[OBSTACLES_NEAR_MAX]);

/* These two are for where the road is this wide. */
static inline float obstacle_across(const Obstacle *obstacle, float road_width_m) {
    return road_width_m * (((float)obstacle->lane + 0.5f) / OBSTACLE_LANES - 0.5f);
}

static inline float obstacle_width(const Obstacle *obstacle, float road_width_m) {
    return obstacle->kind == OBSTACLE_CAR ? CAR_WIDTH_M : road_width_m / OBSTACLE_LANES;
}
