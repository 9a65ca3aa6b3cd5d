/* lettering.h: a few words as a mesh, for where the canvas cannot go: in a headset's world. */
#pragma once

#include "client/render/canvas.h"
#include "client/render/mesh.h"

/* Bold and self-lit on a dark plate, in the canvas's fonts. It reads from +z, its em is 1, and the
 * middle of its baseline is the origin. */
Mesh *lettering_build(Canvas *canvas, const char *text);
