/* inflatables.h: the meshes of tubes and their riders. The origin is on the waterline, and an
 * instance's tint colours a tube's stripes and a rider's vest. */
#pragma once

#include "client/render/mesh.h"
#include "shared/modes/tube/tube.h"

/* `air` is 0 for a limp skin, and 1 for a taut one. */
Mesh *inflatable_mesh(TubeStyle style, float air);
/* Lying back, and either holding on or throwing both arms in the air. */
Mesh *bather_mesh(bool cheering);
