/* props.h: what stands where along a river. Trees stand on the game's own trunks; the rest is only
 * to be looked at, and keeps out of the channel. Positions are in the world's frame. */
#pragma once

#include "client/views/raft/models.h"
#include "shared/modes/raft/world.h"

typedef struct {
    ModelId model;
    Vec3 position; /* at height 0 */
    Quat rotation;
    Vec3 scale;
    float shade;   /* about 1 */
    float sway;    /* in metres for each of its height */
    float sight_m; /* it is not drawn from farther off */
} Prop;

#define PROP_SIGHT_MAX_M 95.0f

/* Sorted by z. Release `items` by free. */
typedef struct {
    Prop *items;
    int count;
} Props;

Props props_plan(const RaftWorld *world);
/* The index of the first whose z is at least this. */
int props_first_from(const Props *props, float z);
