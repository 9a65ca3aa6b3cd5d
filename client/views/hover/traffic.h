/* traffic.h: draws the arcade game's civilian cars and its barriers. */
#pragma once

#include "client/render/renderer.h"
#include "shared/modes/hover/hover.h"

typedef struct Traffic Traffic;

/* Borrows the world. */
Traffic *traffic_create(const HoverWorld *world);
/* Takes NULL. */
void traffic_destroy(Traffic *traffic);
/* Those in sight of the craft at `along_m`, as they are at that craft's own `tick`. */
void traffic_draw(const Traffic *traffic, Renderer *renderer, const Camera *camera, float along_m,
                  double tick);
