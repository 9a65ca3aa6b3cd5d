#include "shared/track/blueprint.h"

#include "shared/core/memory.h"
#include "shared/core/wire.h"

enum { PACKED_VERSION = 1, PACKED_VERSION_BITS = 8 };
static const float STEPS_PER_M = 1024.0f;
static const float STEPS_PER_UNIT = 16383.0f;

Blueprint blueprint_create(int count) {
    return (Blueprint){.points = NEW_ARRAY(RoadPoint, count), .count = count};
}

void blueprint_destroy(Blueprint *blueprint) {
    free(blueprint->points);
    *blueprint = (Blueprint){0};
}

static void wire_fixed(Wire *wire, float *value, float min, float max, float steps_per_unit) {
    int32_t low = (int32_t)(min * steps_per_unit);
    int32_t high = (int32_t)(max * steps_per_unit);
    int32_t steps = round_within(*value * steps_per_unit, low, high);
    wire_int(wire, &steps, low, high);
    if (wire->reading) {
        *value = (float)steps / steps_per_unit;
    }
}

static void wire_vector(Wire *wire, Vec3 *vector, float reach, float steps_per_unit) {
    wire_fixed(wire, &vector->x, -reach, reach, steps_per_unit);
    wire_fixed(wire, &vector->y, -reach, reach, steps_per_unit);
    wire_fixed(wire, &vector->z, -reach, reach, steps_per_unit);
}

static void wire_point(Wire *wire, RoadPoint *point) {
    wire_vector(wire, &point->position, TRACK_REACH_M, STEPS_PER_M);
    wire_vector(wire, &point->up, 1.0f, STEPS_PER_UNIT);
    wire_fixed(wire, &point->width_m, TRACK_WIDTH_MIN_M, TRACK_WIDTH_MAX_M, STEPS_PER_M);
    WIRE_ENUM(wire, point->kind, SECTION_KIND_COUNT);
}

static void wire_blueprint(Wire *wire, Blueprint *blueprint) {
    wire_u64(wire, &blueprint->scenery_seed);
    wire_int(wire, &blueprint->count, TRACK_SECTIONS_MIN, TRACK_SECTIONS_MAX);
    if (wire->reading) {
        blueprint->points = NEW_ARRAY(RoadPoint, blueprint->count);
    }
    for (int i = 0; i < blueprint->count; i++) {
        wire_point(wire, &blueprint->points[i]);
    }
}

void blueprint_pack(const Blueprint *blueprint, Buffer *packed) {
    Wire wire = wire_appender(packed);
    Blueprint written = *blueprint;
    uint32_t version = PACKED_VERSION;
    wire_bits(&wire, &version, PACKED_VERSION_BITS);
    wire_blueprint(&wire, &written);
}

bool blueprint_unpack(Bytes packed, Blueprint *blueprint, Error *error) {
    Wire wire = wire_reader(packed);
    uint32_t version = 0;
    wire_bits(&wire, &version, PACKED_VERSION_BITS);
    if (wire_ok(&wire) && version != PACKED_VERSION) {
        return error_set(error, "the track is of format %u, and this build reads format %d",
                         version, PACKED_VERSION);
    }
    *blueprint = (Blueprint){0};
    wire_blueprint(&wire, blueprint);
    if (!wire_finished(&wire)) {
        blueprint_destroy(blueprint);
        return error_set(error, "the track is damaged or cut short");
    }
    return true;
}
