/* stencil.h: a picture of one channel, which materials read as `uniform sampler2D stencil`. */
#pragma once

#include "client/render/window.h"

typedef struct {
    unsigned texture; /* OpenGL's name */
} Stencil;

/* A byte for each pixel, from the top row down, so v runs downward. */
Stencil stencil_create(PixelSize size, const uint8_t *pixels);
void stencil_destroy(Stencil *stencil);
/* Makes it the one that this scene's materials read. */
void stencil_show(const Stencil *stencil);
