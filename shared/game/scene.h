/* scene.h: a Frame between ticks, which is what a view draws. Values are in their fields' units,
 * with fractions. A blended or extrapolated value may lie a little outside its field's range. */
#pragma once

#include "shared/game/frame.h"

typedef struct {
    FrameLayout layout;
    double tick;     /* the time of what is interpolated */
    double own_tick; /* the time of what is predicted, a little later */
    uint8_t *lives;
    double *values;
} Scene;

Scene scene_create(const FrameLayout *layout);
void scene_destroy(Scene *scene);
/* NULL if the entity does not exist. */
const double *scene_get(const Scene *scene, int kind, int index);
/* Changes when a slot is reused or its entity jumps. */
int scene_life(const Scene *scene, int kind, int index);

/* The scene `share` of the way between two frames, which may be the same one. */
void scene_between(Scene *scene, const Frame *from, const Frame *to, double share);
/* The same for one entity. A share above 1 extrapolates. */
void scene_entity_between(Scene *scene, int kind, int index, const Frame *from, const Frame *to,
                          double share);

/* to - from for each field of one entity, the way the field blends: 0 for BLEND_STEP. */
void entity_difference(const EntityKind *kind, const double *from, const double *to,
                       double *difference);
/* Adds `share` of a difference. */
void entity_shift(const EntityKind *kind, double *values, const double *difference, double share);
