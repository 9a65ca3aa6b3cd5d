/* water.h: the water in the flume: a flat strip, which its shader moves by the simulation's waves.
 */
#pragma once

#include "client/render/renderer.h"
#include "shared/modes/tube/section.h"

#define TUBE_WATER_SHADER "shaders/tube_water.glsl"

/* The waves of shared/modes/tube/waves.h, as GLSL. */
Buffer tube_water_definitions(void);
/* The scene's time must be waves_time_s, and Instance.extra[0] the tuning's wave_scale. */
Material *tube_water_material(Renderer *renderer, Error *error);
/* Adds the water between two distances along a section, in the section's space. */
void tube_water_strip(MeshBuilder *builder, const Kit *kit, const SlideSection *section,
                      float from_m, float to_m, float step_m);
