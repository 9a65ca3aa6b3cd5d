/* placement.h: where one frame lies in another. A headset has three:
 *
 *     stage  the runtime's own, with the floor at height 0
 *     room   a venue's arena, or at home the stage as the sticks have moved it
 *     scene  the view's */
#pragma once

#include "shared/core/vector.h"

typedef struct {
    Vec3 position;
    Quat rotation;
} Placement;

#define PLACEMENT_IDENTITY ((Placement){VEC3_ZERO, QUAT_IDENTITY})

static inline Vec3 placement_apply(Placement placement, Vec3 point) {
    return vec3_add(placement.position, quat_rotate(placement.rotation, point));
}

/* Where `inner`, which is given in `outer`'s frame, lies in the frame that `outer` is given in. */
static inline Placement placement_join(Placement outer, Placement inner) {
    return (Placement){placement_apply(outer, inner.position),
                       quat_multiply(outer.rotation, inner.rotation)};
}

static inline Placement placement_inverse(Placement placement) {
    Quat back = quat_inverse(placement.rotation);
    return (Placement){quat_rotate(back, vec3_scale(placement.position, -1.0f)), back};
}

static inline Vec3 placement_forward(Placement placement) {
    return quat_rotate(placement.rotation, VEC3_FORWARD);
}

/* Facing the same way, but upright. The ears tell the heading even of a head that looks down. */
static inline Placement placement_levelled(Placement placement) {
    Vec3 right = quat_rotate(placement.rotation, VEC3_RIGHT);
    return (Placement){placement.position, quat_about(VEC3_UP, atan2f(-right.z, right.x))};
}
