/* trough.h: the solid parts of the flume, as shapes in a section's space. */
#pragma once

#include "client/render/mesh.h"
#include "shared/modes/tube/section.h"

/* The flume's cross-section, swept between two distances along. */
void trough_extrude(MeshBuilder *builder, const Kit *kit, const SlideSection *section, float from_m,
                    float to_m, float step_m);
/* Whatever arches, legs and jump hoops stand from `from_m` up to `to_m`. */
void trough_furnish(MeshBuilder *builder, const Kit *kit, const SlideSection *section, float from_m,
                    float to_m);
