/* canvas_data.h: the canvas's insides. Only client/render includes this. */
#pragma once

#include "client/render/glyphs.h"

/* A pixel's alpha is the colour's times clamp(field * gain + bias), where the field comes from the
 * glyphs' texture. A plain shape has no gain and a bias of 1, so shapes and text are one draw. */
typedef struct {
    Point position;
    Point texture;
    float gain, bias;
    Colour colour;
} CanvasVertex;

struct Canvas {
    Stream stream;
    Glyphs *glyphs;
    GLuint program;
    GLint size_uniform;
    RenderStats *stats;
    Rect bounds;
    float pixels_per_unit;
};

/* Counts into `stats`. NULL on failure. */
Canvas *canvas_create(RenderStats *stats, Error *error);
/* Takes NULL. */
void canvas_destroy(Canvas *canvas);
void canvas_begin(Canvas *canvas, PixelSize size);
/* Draws into the bound framebuffer. */
void canvas_flush(Canvas *canvas);
/* As stream_add_grid, counting what does not fit. */
CanvasVertex *canvas_add_grid(Canvas *canvas, int rows, int columns);
