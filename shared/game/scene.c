#include "shared/game/scene.h"

#include "shared/core/memory.h"

#include <math.h>

enum { QUAT_FIELDS = 4 };

Scene scene_create(const FrameLayout *layout) {
    return (Scene){.layout = *layout,
                   .lives = NEW_ARRAY(uint8_t, layout->slot_count),
                   .values = NEW_ARRAY(double, layout->value_count)};
}

void scene_destroy(Scene *scene) {
    free(scene->lives);
    free(scene->values);
    *scene = (Scene){0};
}

int scene_life(const Scene *scene, int kind, int index) {
    bool inside = index >= 0 && index < scene->layout.capacity[kind];
    return inside ? scene->lives[layout_slot(&scene->layout, kind, index)] : 0;
}

const double *scene_get(const Scene *scene, int kind, int index) {
    if (!scene_life(scene, kind, index)) {
        return NULL;
    }
    return scene->values + layout_value(&scene->layout, kind, index);
}

static double span_of(const Field *field) {
    return (double)field->max - field->min + 1.0;
}

/* q and -q are one rotation, so go to whichever is nearer. */
static void rotation_difference(const double *from, const double *to, double *difference) {
    double dot = 0.0;
    for (int i = 0; i < QUAT_FIELDS; i++) {
        dot += from[i] * to[i];
    }
    for (int i = 0; i < QUAT_FIELDS; i++) {
        difference[i] = (dot < 0.0 ? -to[i] : to[i]) - from[i];
    }
}

void entity_difference(const EntityKind *kind, const double *from, const double *to,
                       double *difference) {
    for (int i = 0; i < kind->field_count; i++) {
        const Field *field = &kind->fields[i];
        switch (field->blend) {
        case BLEND_STEP:
            difference[i] = 0.0;
            break;
        case BLEND_LINEAR:
            difference[i] = to[i] - from[i];
            break;
        case BLEND_WRAP:
            difference[i] = remainder(to[i] - from[i], span_of(field));
            break;
        case BLEND_ROTATION:
            rotation_difference(from + i, to + i, difference + i);
            i += QUAT_FIELDS - 1;
            break;
        }
    }
}

void entity_shift(const EntityKind *kind, double *values, const double *difference, double share) {
    for (int i = 0; i < kind->field_count; i++) {
        const Field *field = &kind->fields[i];
        values[i] += difference[i] * share;
        if (field->blend == BLEND_WRAP) {
            values[i] -= span_of(field) * floor((values[i] - field->min) / span_of(field));
        }
    }
}

static void widen(double *out, const int32_t *values, int count) {
    for (int i = 0; i < count; i++) {
        out[i] = values[i];
    }
}

void scene_entity_between(Scene *scene, int kind, int index, const Frame *from, const Frame *to,
                          double share) {
    const EntityKind *declared = &scene->layout.kinds[kind];
    int slot = layout_slot(&scene->layout, kind, index);
    int first = layout_value(&scene->layout, kind, index);
    bool past = share >= 1.0;
    const Frame *current = past ? to : from;
    scene->lives[slot] = current->lives[slot];
    if (!scene->lives[slot]) {
        return;
    }
    widen(scene->values + first, current->values + first, declared->field_count);
    if (from != to && from->lives[slot] == to->lives[slot]) {
        double other[ENTITY_FIELDS_MAX] = {0};
        double difference[ENTITY_FIELDS_MAX] = {0};
        widen(other, (past ? from : to)->values + first, declared->field_count);
        entity_difference(declared, scene->values + first, other, difference);
        entity_shift(declared, scene->values + first, difference, past ? 1.0 - share : share);
    }
}

void scene_between(Scene *scene, const Frame *from, const Frame *to, double share) {
    scene->tick = from->tick + ((double)to->tick - from->tick) * share;
    scene->own_tick = scene->tick;
    for (int kind = 0; kind < scene->layout.kind_count; kind++) {
        for (int index = 0; index < scene->layout.capacity[kind]; index++) {
            scene_entity_between(scene, kind, index, from, to, share);
        }
    }
}
