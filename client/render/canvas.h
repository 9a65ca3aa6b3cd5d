/* canvas.h: flat shapes and text over the scene, in the order they are given, after bloom.
 * Units do not depend on the window: (0, 0) is its top left, and it is always at least
 * CANVAS_WIDTH by CANVAS_HEIGHT, with more of one where its shape differs. */
#pragma once

#include "client/render/colour.h"

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };

typedef struct Canvas Canvas;

typedef struct {
    float x, y;
} Point;

typedef struct {
    float x, y, width, height;
} Rect;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size; /* of the em; capitals are about three quarters of it */
    Colour colour;
    Align align;
    bool bold;
    bool slanted;
    bool shadowed;   /* a soft dark edge, which keeps it legible over the scene */
    float spacing;   /* added between letters, in ems */
    float width_max; /* if not 0, longer text shrinks a little, and then is cut with an ellipsis */
} TextStyle;

/* The whole canvas. */
Rect canvas_bounds(const Canvas *canvas);
/* Where a share of the window's width and height, each 0 to 1, lies: for the mouse. */
Point canvas_point(const Canvas *canvas, float share_x, float share_y);

void canvas_rect(Canvas *canvas, Rect rect, Colour colour);
void canvas_gradient_down(Canvas *canvas, Rect rect, Colour top, Colour bottom);
void canvas_gradient_across(Canvas *canvas, Rect rect, Colour left, Colour right);
void canvas_rounded(Canvas *canvas, Rect rect, float radius, Colour colour);
/* Convex, with smooth edges. */
void canvas_polygon(Canvas *canvas, const Point *points, int count, Colour colour);
void canvas_line(Canvas *canvas, Point from, Point to, float thickness, Colour colour);
void canvas_path(Canvas *canvas, const Point *points, int count, bool closed, float thickness,
                 Colour colour);
void canvas_disc(Canvas *canvas, Point centre, float radius, Colour colour);
/* Radians run clockwise from the top. */
void canvas_arc(Canvas *canvas, Point centre, float radius, float from_radians, float to_radians,
                float thickness, Colour colour);

/* One line of UTF-8 in any script that an installed font covers. `at.y` is the middle of its
 * capitals. Digits are all as wide as each other. Both return the width. */
float canvas_text(Canvas *canvas, Point at, const TextStyle *style, const char *text);
float canvas_text_width(Canvas *canvas, const TextStyle *style, const char *text);
/* The font library allocates, and takes its time, for a letter outside ASCII that it has not seen.
 * This gets that done for a name, before a game shows it. */
void canvas_prepare_text(Canvas *canvas, const char *text);
