/* picture.h: a frame read back from OpenGL. */
#pragma once

#include "client/render/window.h"

enum { PICTURE_CHANNELS = 3 };

typedef struct {
    PixelSize size;
    uint8_t *pixels; /* red, green and blue, from the top row down */
} Picture;

/* Call it between renderer_end_frame and window_present. */
Picture picture_take(PixelSize size);
bool picture_save_png(const Picture *picture, const char *path, Error *error);
void picture_free(Picture *picture);
