/* blobs.h: soft shapes: shadows, sprites and ribbons. Their alpha is premultiplied, so those that
 * add light and those that cover share one draw call. Only client/render includes this. */
#pragma once

#include "client/render/gl.h"
#include "client/render/scene_block.h"

Stream blobs_create(int vertices_max);
/* Each is false if there is no room. `light.w` is how much of what lies behind is covered. */
bool blobs_add_ellipse(Stream *blobs, Vec3 centre, Vec3 radius_a, Vec3 radius_b, Vec4 light);
bool blobs_add_sprite(Stream *blobs, const Camera *camera, const Sprite *sprite);
bool blobs_add_ribbon(Stream *blobs, const Camera *camera, const RibbonPoint *points, int count,
                      float glow);
