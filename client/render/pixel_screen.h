/* pixel_screen.h: shows a small picture, drawn by the CPU, as a frame's scene. It is scaled up by
 * any factor with square, sharp pixels, each blended only across its very edge. */
#pragma once

#include "client/render/renderer.h"

typedef struct PixelScreen PixelScreen;

/* NULL on failure. */
PixelScreen *pixel_screen_create(Renderer *renderer, Error *error);
/* Takes NULL. */
void pixel_screen_destroy(PixelScreen *screen);
/* In place of renderer_begin_scene and renderer_end_scene. The picture is RGBA bytes from the top
 * row down. It keeps its shape, in the middle of black. */
void pixel_screen_show(PixelScreen *screen, const uint8_t *pixels, PixelSize size);
