/* flume.h: the slide's trough, water, arches and hazards. Meshes are made a short stretch at a
 * time ahead of the camera, each in the place of one that it has left behind. */
#pragma once

#include "client/render/renderer.h"
#include "client/views/tube/slide.h"

typedef struct Flume Flume;

/* NULL on failure. */
Flume *flume_create(Renderer *renderer, Error *error);
/* Takes NULL. */
void flume_destroy(Flume *flume);
/* What lies around this distance, on which the slide is centred. */
void flume_draw(Flume *flume, const Slide *slide, double distance_m);
