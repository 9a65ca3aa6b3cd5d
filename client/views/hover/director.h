/* director.h: chooses whom to watch and from where, and works the camera. */
#pragma once

#include "client/views/hover/racers.h"

typedef enum {
    SHOT_CHASE,
    SHOT_TRACKSIDE,
    SHOT_NOSE,    /* from in front, looking back */
    SHOT_FLANK,   /* low, beside the tail */
    SHOT_CRANE,   /* high behind */
    SHOT_FLYOVER, /* along the road, when there is nobody on it */
} Shot;

/* Zero it to start. Others read the first four members. */
typedef struct {
    Camera camera;
    Vec3 velocity; /* of the camera */
    Shot shot;
    int seat; /* or FOLLOW_DIRECTOR for nobody */

    bool rolling;
    int take; /* how many automatic shots there have been */
    float take_s;
    float flown_m;
    float shake; /* 0 to 1 */
    /* Springs act on directions and not on the position, so that speed adds no lag. */
    Spring heading;
    Spring up;
    float height_m;
    float pace;
} Director;

void director_update(Director *director, const Track *track, const Racers *racers,
                     const ViewFrame *frame, float aspect);
/* `strength` is 0 to 1. */
void director_shake(Director *director, float strength);
