#include "client/link/smoother.h"

#include "shared/core/memory.h"

/* An offset shrinks to a third in this time. */
static const double FADE_S = 0.15;

Smoother smoother_create(const FrameLayout *layout) {
    return (Smoother){scene_create(layout), scene_create(layout),
                      NEW_ARRAY(double, layout->value_count)};
}

void smoother_destroy(Smoother *smoother) {
    scene_destroy(&smoother->before);
    scene_destroy(&smoother->after);
    free(smoother->offsets);
}

void smoother_look_before(Smoother *smoother, const Receiver *receiver, double tick) {
    receiver_scene(receiver, tick, &smoother->before);
}

void smoother_look_after(Smoother *smoother, const Receiver *receiver, double tick) {
    const FrameLayout *layout = &smoother->after.layout;
    receiver_scene(receiver, tick, &smoother->after);
    for (int kind = 0; kind < layout->kind_count; kind++) {
        const EntityKind *declared = &layout->kinds[kind];
        for (int index = 0; index < layout->capacity[kind]; index++) {
            int slot = layout_slot(layout, kind, index);
            int first = layout_value(layout, kind, index);
            double *shown = smoother->before.values + first;
            double *offsets = smoother->offsets + first;
            if (smoother->after.lives[slot] &&
                smoother->after.lives[slot] == smoother->before.lives[slot]) {
                entity_shift(declared, shown, offsets, 1.0);
                entity_difference(declared, smoother->after.values + first, shown, offsets);
            } else {
                smoother->after.lives[slot] = 0;
            }
        }
    }
}

void smoother_draw(Smoother *smoother, double elapsed_s, Scene *scene) {
    const FrameLayout *layout = &scene->layout;
    double kept = exp(-fmax(elapsed_s, 0.0) / FADE_S);
    for (int kind = 0; kind < layout->kind_count; kind++) {
        const EntityKind *declared = &layout->kinds[kind];
        for (int index = 0; index < layout->capacity[kind]; index++) {
            int slot = layout_slot(layout, kind, index);
            int first = layout_value(layout, kind, index);
            bool same = scene->lives[slot] && scene->lives[slot] == smoother->after.lives[slot];
            for (int i = 0; i < declared->field_count; i++) {
                smoother->offsets[first + i] *= same ? kept : 0.0;
            }
            entity_shift(declared, scene->values + first, smoother->offsets + first, 1.0);
        }
    }
}
