/* sheet.h: a picture that frames are drawn into in place of the window. */
#pragma once

#include "client/render/window.h"

typedef struct {
    unsigned framebuffer; /* OpenGL's names */
    unsigned texture;
    PixelSize size;
} Sheet;

Sheet sheet_create(PixelSize size);
void sheet_destroy(Sheet *sheet);
/* Makes what it now holds the `sheet` that materials can read. Its alpha is premultiplied. */
void sheet_show(const Sheet *sheet);
