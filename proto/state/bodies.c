#include "proto/state/bodies.h"

enum { MM_PER_M = 1000, POSITION_MM_MAX = 16383, QUAT_STEPS = 2047, URGENCY_STEPS = 255 };

static void wire_scaled(Wire *wire, float *value, int32_t steps_per_unit, int32_t min,
                        int32_t max) {
    int32_t steps = round_within(*value * (float)steps_per_unit, min, max);
    wire_int(wire, &steps, min, max);
    if (wire->reading) {
        *value = (float)steps / (float)steps_per_unit;
    }
}

static void wire_position(Wire *wire, Vec3 *position) {
    float *const axes[] = {&position->x, &position->y, &position->z};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        wire_scaled(wire, axes[i], MM_PER_M, -POSITION_MM_MAX, POSITION_MM_MAX);
    }
}

static void wire_body(Wire *wire, Body *body) {
    for (BodyPose *pose = body->parts; pose < body->parts + BODY_PART_COUNT; pose++) {
        Quat *turn = &pose->rotation;
        float *const components[] = {&turn->x, &turn->y, &turn->z, &turn->w};
        wire_bool(wire, &pose->tracked);
        wire_position(wire, &pose->position);
        for (int i = 0; i < COUNT_OF(components); i++) {
            wire_scaled(wire, components[i], QUAT_STEPS, -QUAT_STEPS, QUAT_STEPS);
        }
        if (wire->reading) {
            *turn = quat_unit(*turn);
        }
    }
}

void body_report_wire(Wire *wire, BodyReport *report) {
    wire_u16(wire, &report->taken_ms);
    wire_body(wire, &report->body);
}

void floor_wire(Wire *wire, Floor *floor) {
    for (Neighbour *person = floor->people; person < floor->people + STATIONS_MAX; person++) {
        wire_bool(wire, &person->present);
        if (person->present) {
            wire_bool(wire, &person->lost);
            wire_int(wire, &person->seat, NO_SEAT, SEATS_MAX - 1);
            wire_int(wire, &person->age_ms, 0, BODY_AGE_MS_MAX);
            wire_body(wire, &person->body);
        }
    }
    WIRE_ENUM(wire, floor->hazard.kind, HAZARD_KIND_COUNT);
    if (floor->hazard.kind != HAZARD_NONE) {
        wire_scaled(wire, &floor->hazard.urgency, URGENCY_STEPS, 0, URGENCY_STEPS);
        wire_position(wire, &floor->hazard.place);
    }
}
