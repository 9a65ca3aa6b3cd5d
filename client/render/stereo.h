/* stereo.h: one scene, queued once and drawn for each eye of a headset.
 *
 *     stereo_hold_scene(stereo, true);
 *     view_draw(view, &frame);            its renderer_end_scene leaves the scene open,
 *     renderer_draw(renderer, ...);       so more can be added
 *     stereo_draw_eye(stereo, &left, ...);
 *     stereo_draw_eye(stereo, &right, ...);
 *     stereo_drop_scene(stereo);
 *
 * A frame that ends while its scene is held has the canvas alone, over nothing. */
#pragma once

#include "client/render/renderer.h"

typedef struct Stereo Stereo;

/* What lies over the edge of sight. Directions are unit vectors in the scene. */
typedef struct {
    float vignette; /* 0 to 1: darkens all but the middle, which eases motion sickness */
    float alarm;    /* 0 to 1: a red glow... */
    Vec3 alarm_way; /* ...that is strongest on this side */
} Periphery;

/* Borrows the renderer. NULL on failure. */
Stereo *stereo_create(Renderer *renderer, Error *error);
/* Takes NULL. */
void stereo_destroy(Stereo *stereo);

void stereo_hold_scene(Stereo *stereo, bool hold);
/* What the scene was begun with: the head. */
const Camera *stereo_head(const Stereo *stereo);
void stereo_draw_eye(Stereo *stereo, const Camera *eye, const Periphery *periphery,
                     const Sheet *sheet);
void stereo_drop_scene(Stereo *stereo);
