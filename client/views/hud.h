/* hud.h: the parts of a HUD that every mode shares, so that they look alike. */
#pragma once

#include "client/input/controls.h"
#include "client/render/camera.h"
#include "client/render/canvas.h"

/* From the window's edge. */
#define HUD_MARGIN 32.0f
#define HUD_DIM RGB(0xc4c8e8)
#define HUD_PANEL ((Colour){0.03f, 0.02f, 0.10f, 0.55f})

/* One control, and what it is called on each device, as input/legend.h explains. */
typedef struct {
    const char *action;
    const char *keyboard;
    const char *gamepad;
} Hint;

/* Bold and slanted, for a figure. */
TextStyle hud_figure(float size, Colour colour, Align align);
/* Small and spaced, for capitals that name a figure. */
TextStyle hud_label(Align align);

/* 3, 2, 1 and GO, around GO_TICK. Draws nothing at other times. */
void hud_countdown(Canvas *canvas, double tick, Colour colour);
/* Across the upper middle. It slides in, and is gone when `age_s` reaches `life_s`. */
void hud_banner(Canvas *canvas, const char *title, const char *detail, Colour colour, float age_s,
                float life_s);
/* A row of keys along the bottom, in the names of one player's bindings and pad. */
void hud_prompts(Canvas *canvas, const Hint *hints, int count, Device device, const Legend *legend,
                 float opacity);
/* A name over a place in the world, if that is in sight. */
void hud_name_tag(Canvas *canvas, const Camera *camera, Vec3 position, const char *name,
                  Colour colour);
