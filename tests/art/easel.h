/* easel.h: pixel art, drawn by shapes. `make art` runs the program in this folder, which writes the
 * carpet's sprites and levels as the PNG files that the game embeds. */
#pragma once

#include "shared/core/maths.h"
#include "shared/core/random.h"

/* 0xRRGGBBAA. Shapes replace what is there, so CLEAR cuts a hole. */
typedef uint32_t Dye;
#define CLEAR 0u

/* The palette. A ramp runs from shadow to light. */
enum { RAMP_STEPS = 4 };
typedef Dye Ramp[RAMP_STEPS];
extern const Ramp CLAY, CHALK, BRICK, TEAL, GOLD, LEAF, WOOD, PLUM, CLOTH;
#define INK 0x3b1f3bffu

/* Shapes are placed from the middle of the present frame's foot, with y up. */
typedef struct {
    int width, height;
    int frame_width, frame_height;
    Dye *pixels;
    int column, row; /* of the present frame */
    bool mirrored;   /* each shape also appears with its x negated */
    float roll;      /* shapes are turned clockwise by this, about `pivot_y` */
    float pivot_y;
    Random random;
} Easel;

typedef struct {
    float x, y;
} At;

Easel easel_create(int frame_width, int frame_height, int columns, int rows);
/* Saves FOLDER/NAME.png and frees the easel, or ends the program. */
void easel_save(Easel *easel, const char *folder, const char *name);
/* The pixel to the right of and above a place, or NULL outside the frame. */
Dye *easel_pixel(const Easel *easel, int x, int y);
float easel_between(Easel *easel, float low, float high);

void paint_box(Easel *easel, float left, float foot, float right, float top, Dye dye);
void paint_oval(Easel *easel, At middle, float half_width, float half_height, Dye dye);
/* An oval, lit from the upper left. */
void paint_ball(Easel *easel, At middle, float half_width, float half_height, const Ramp ramp);
/* A box that is lit as if it were round. */
void paint_column(Easel *easel, float left, float foot, float right, float top, const Ramp ramp);
/* With round ends, and tapering. */
void paint_stroke(Easel *easel, At from, At to, float from_radius, float to_radius, Dye dye);
/* Upright sides, and a pointed top. */
void paint_archway(Easel *easel, At foot, float half_width, float height, Dye dye);
/* An onion dome with a finial. */
void paint_dome(Easel *easel, At foot, float half_width, const Ramp ramp);
/* Short level dashes of one dye on another: bricks, strata, ripples. */
void paint_flecks(Easel *easel, Dye on, Dye dye, int count, int length);
/* Recolours the frame's outermost pixels. */
void paint_edge(Easel *easel, Dye dye);

/* Each saves its files under the project's top folder. */
void draw_buildings(const char *folder);
void draw_wildlife(const char *folder);
void draw_props(const char *folder);
void draw_levels(const char *folder);
