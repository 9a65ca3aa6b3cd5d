#include "shared/modes/tube/body.h"

#include "shared/modes/tube/section.h"

#include <string.h>

enum {
    FINE = 4096, /* steps to the unit */
    COARSE = 512,
    AIR_STEPS = 32768,
    STEER_STEPS = 127,
    TURN_STEPS = 4096,
};

/* Each float: its member, steps to the unit, range in steps, blend and usual change in bits. */
#define FLOATS(X)                                                                                  \
    X(across_m, FINE, -16 * FINE, 16 * FINE, BLEND_LINEAR, 11)                                     \
    X(height_m, FINE, -2 * FINE, 4 * FINE, BLEND_LINEAR, 9)                                        \
    X(speed_mps, COARSE, 0, 64 * COARSE, BLEND_LINEAR, 8)                                          \
    X(drift_mps, COARSE, -32 * COARSE, 32 * COARSE, BLEND_LINEAR, 9)                               \
    X(climb_mps, COARSE, -16 * COARSE, 16 * COARSE, BLEND_LINEAR, 8)                               \
    X(pitch, FINE, -FINE, FINE, BLEND_LINEAR, 7)                                                   \
    X(roll, FINE, -FINE, FINE, BLEND_LINEAR, 7)                                                    \
    X(pitch_per_s, COARSE, -16 * COARSE, 16 * COARSE, BLEND_LINEAR, 7)                             \
    X(roll_per_s, COARSE, -16 * COARSE, 16 * COARSE, BLEND_LINEAR, 7)                              \
    X(spin, TURN_STEPS / TAU, -TURN_STEPS / 2, TURN_STEPS / 2 - 1, BLEND_WRAP, 7)                  \
    X(spin_per_s, COARSE, -14 * COARSE, 14 * COARSE, BLEND_LINEAR, 7)                              \
    X(squash, COARSE, 0, COARSE, BLEND_LINEAR, 6)                                                  \
    X(air, AIR_STEPS, 0, AIR_STEPS, BLEND_LINEAR, 8)                                               \
    X(steer, STEER_STEPS, -STEER_STEPS, STEER_STEPS, BLEND_LINEAR, 5)
#define AS_FIELD(member, steps, ...) {#member, __VA_ARGS__},
#define AS_SCALE(member, steps, ...) {offsetof(TubeBody, member), (steps)},

enum { FIELD_DISTANCE, FIELD_HOLES, FIELD_STRUCK_ROW, FIELD_FLOATS };

const Field tube_body_fields[TUBE_BODY_FIELD_COUNT] = {
    {"distance_m", 0, (TUBE_DISTANCE_MAX_M * FINE), BLEND_LINEAR, 15},
    {"holes", 0, TUBE_HOLES_MAX, BLEND_STEP, 1},
    {"struck_row", 0, SECTION_ROWS_MAX, BLEND_STEP, 3},
    FLOATS(AS_FIELD)};

static const struct {
    size_t offset;
    float steps;
} scales[] = {FLOATS(AS_SCALE)};
_Static_assert(FIELD_FLOATS + COUNT_OF(scales) == TUBE_BODY_FIELD_COUNT, "a field is missing");

void tube_body_pack(const TubeBody *body, int32_t values[TUBE_BODY_FIELD_COUNT]) {
    int64_t whole[TUBE_BODY_FIELD_COUNT] = {(int64_t)floor(body->distance_m * FINE + 0.5),
                                            body->holes, body->struck_row};
    for (int i = 0; i < COUNT_OF(scales); i++) {
        float value;
        memcpy(&value, (const char *)body + scales[i].offset, sizeof value);
        whole[FIELD_FLOATS + i] = round_within(value * scales[i].steps, INT32_MIN, INT32_MAX);
    }
    for (int i = 0; i < TUBE_BODY_FIELD_COUNT; i++) {
        values[i] = field_bound(&tube_body_fields[i], whole[i]);
    }
}

static double in_range(const double *values, int index) {
    const Field *field = &tube_body_fields[index];
    double low = values[index] > field->min ? values[index] : field->min;
    return low < field->max ? low : field->max;
}

TubeBody tube_body_blended(const double values[TUBE_BODY_FIELD_COUNT]) {
    TubeBody body = {.distance_m = in_range(values, FIELD_DISTANCE) / FINE,
                     .holes = (int32_t)in_range(values, FIELD_HOLES),
                     .struck_row = (int32_t)in_range(values, FIELD_STRUCK_ROW)};
    for (int i = 0; i < COUNT_OF(scales); i++) {
        float value = (float)in_range(values, FIELD_FLOATS + i) / scales[i].steps;
        memcpy((char *)&body + scales[i].offset, &value, sizeof value);
    }
    return body;
}

TubeBody tube_body_unpack(const int32_t values[TUBE_BODY_FIELD_COUNT]) {
    double wide[TUBE_BODY_FIELD_COUNT];
    for (int i = 0; i < TUBE_BODY_FIELD_COUNT; i++) {
        wide[i] = values[i];
    }
    return tube_body_blended(wide);
}

void tube_body_round(TubeBody *body) {
    int32_t values[TUBE_BODY_FIELD_COUNT];
    tube_body_pack(body, values);
    *body = tube_body_unpack(values);
}
