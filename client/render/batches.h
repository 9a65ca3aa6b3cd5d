/* batches.h: a scene's instances, gathered by mesh and material so that each pair costs one draw
 * call. Only client/render includes this. */
#pragma once

#include "client/render/gl.h"

typedef struct Batches Batches;

Batches *batches_create(bool in_software);
void batches_destroy(Batches *batches);
/* False if there is no room. */
bool batches_add(Batches *batches, const Mesh *mesh, GLuint program, const Instance *instance,
                 float distance_m);
/* Call it once all are added, and before drawing. */
void batches_upload(Batches *batches);
void batches_draw(const Batches *batches, bool see_through, RenderStats *stats);
void batches_clear(Batches *batches);
