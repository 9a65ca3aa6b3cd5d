/* craft_meshes.h: the three craft. Their livery takes an instance's tint, and their engines sit
 * where the tuning says. */
#pragma once

#include "client/render/mesh.h"
#include "shared/modes/hover/tuning.h"

Mesh *craft_mesh_create(CraftModel model, const CraftTuning *tuning);
/* A cone of radius 1 that reaches 1 m behind the origin. */
Mesh *flame_mesh_create(void);
