/* craft.h: one craft as a rigid body, with no gravity but what its pads find. A tick is
 *
 *     craft_move for each craft;  craft_collide for each pair;  craft_settle for each craft
 *
 * and ends with the Body on a grid of whole numbers, so that a snapshot holds it exactly. */
#pragma once

#include "shared/modes/hover/body.h"
#include "shared/modes/hover/hover.h"

/* Nothing moves faster, which lets a wall of finite thickness stop everything. */
#define CRAFT_SPEED_MAX_MPS 200.0f

typedef struct {
    float steer; /* -1 to 1 */
    float throttle;
    float brake;
} Controls;

typedef struct {
    CraftModel model;
    Body body;
    SplinePlace place;      /* of body.position */
    int32_t airborne_ticks; /* since a pad last felt the road */
    Controls controls;      /* of the last tick */
    int32_t scraping;       /* the wall that it touched in the last tick: -1, 0 or 1 */
} Craft;

static inline Vec3 craft_forward(const Craft *craft) {
    return quat_rotate(craft->body.rotation, VEC3_FORWARD);
}

/* The angle from the road's direction to `direction`; positive to the right. */
static inline float craft_bearing(const Craft *craft, Vec3 direction) {
    const SplineFrame *road = &craft->place.frame;
    return maths_atan2(vec3_dot(direction, road->right), vec3_dot(direction, road->forward));
}

/* Hovering over the road, and facing along it. */
Craft craft_on_road(const HoverWorld *world, CraftModel model, float across_m, float along_m,
                    float speed_mps);
/* Radians a second at full lock. */
float craft_turn_rate(const HoverWorld *world, const Craft *craft, float brake);
/* `bob_s` is the time that sets the phase of its bob. */
void craft_move(const HoverWorld *world, Craft *craft, Controls controls, float bob_s);
/* Pushes two craft apart, and returns the speed at which they met, or 0. */
float craft_collide(const HoverWorld *world, Craft *a, Craft *b);
/* Keeps it out of walls and floor, and returns the speed at which it met a wall, or 0. */
float craft_settle(const HoverWorld *world, Craft *craft);
