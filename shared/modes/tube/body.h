/* body.h: one tube, in track space. It is rounded to its fields after every tick, so what a client
 * is sent is exactly what the server has, and is as fine 100 km out as at the start. */
#pragma once

#include "shared/game/frame.h"

enum { TUBE_HOLES_MAX = 15, TUBE_DISTANCE_MAX_M = 250000 };

typedef struct {
    double distance_m;
    float across_m;
    float height_m; /* of its waterline, over still water */
    float speed_mps;
    float drift_mps;
    float climb_mps;
    float pitch; /* the rise of its ring for each metre along, and for each metre across */
    float roll;
    float pitch_per_s;
    float roll_per_s;
    float spin; /* radians, anticlockwise from above */
    float spin_per_s;
    float squash; /* 1 just after a hard knock, fading to 0 */
    float air;    /* 1 is full, and 0 is flat for good */
    float steer;  /* -1 to 1 */
    int32_t holes;
    int32_t struck_row; /* 1 + the row of this section that it last hit, for each hits once */
} TubeBody;

enum { TUBE_BODY_FIELD_COUNT = 17 };
extern const Field tube_body_fields[TUBE_BODY_FIELD_COUNT];

/* Into its fields' ranges. */
void tube_body_pack(const TubeBody *body, int32_t values[TUBE_BODY_FIELD_COUNT]);
TubeBody tube_body_unpack(const int32_t values[TUBE_BODY_FIELD_COUNT]);
/* From a Scene, whose values have fractions and may be a little out of range. */
TubeBody tube_body_blended(const double values[TUBE_BODY_FIELD_COUNT]);
void tube_body_round(TubeBody *body);

static inline bool tube_is_flat(const TubeBody *body) {
    return body->air <= 0.0f;
}
