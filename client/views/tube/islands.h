/* islands.h: the meshes of the scenery. Each stands on the origin, and is about 1 high and 1 in
 * radius, for an instance to scale. */
#pragma once

#include "client/render/mesh.h"

typedef enum { PROP_CRAG, PROP_STACK, PROP_ISLET, PROP_PALM, PROP_CLOUD, PROP_KIND_COUNT } PropKind;

Mesh *island_prop_mesh(PropKind kind);
/* The palm in a fifth of the triangles. */
Mesh *island_far_palm_mesh(void);
