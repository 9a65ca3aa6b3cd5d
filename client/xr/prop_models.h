/* prop_models.h: the meshes of props.c. They are white where an instance's tint should show, and
 * those that keep people safe shine, so that no scene's darkness hides them. */
#pragma once

#include "client/render/mesh.h"

typedef enum {
    PROP_FLOOR,
    PROP_PANEL,      /* 1 by 1, facing +z */
    PROP_BAR,        /* a cube of side 1 */
    PROP_BEAD,       /* of radius 1 */
    PROP_RING,       /* level, of radius 1 */
    PROP_WARNING,    /* an exclamation mark that reads from every side */
    PROP_CONTROLLER, /* about its grip */
    PROP_HEAD,       /* about the eyes */
    PROP_TRUNK,      /* from the floor to shoulders at height 1 */
    PROP_COUNT,
} Prop;

Mesh *prop_build(Prop prop);
