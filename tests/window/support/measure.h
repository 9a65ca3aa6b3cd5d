/* measure.h: figures about pictures and sound. A region is in shares of the picture, 0 to 1. */
#pragma once

#include "client/audio/audio.h"
#include "client/render/canvas.h"
#include "client/render/picture.h"

#define WHOLE_PICTURE ((Rect){0.0f, 0.0f, 1.0f, 1.0f})

Colour picture_at(const Picture *picture, float share_x, float share_y);
Colour picture_mean(const Picture *picture, Rect region);
/* As it would be in greyscale, 0 to 1. */
float colour_brightness(Colour colour);
/* The share of a region's pixels that clearly differ between two pictures of one size. */
float picture_change(const Picture *a, const Picture *b, Rect region);
/* Saves NAME.png into $SLIPWAKE_PICTURES, if that is set, for a person to look at. */
void picture_keep(const Picture *picture, const char *name);

typedef struct {
    float left; /* these two are root mean squares */
    float right;
    float peak;
    float strongest_hz; /* from 40 Hz to 4 kHz, within about 1% */
} Hearing;

/* Pairs of left and right. Under 0.1 s leaves `strongest_hz` at 0. */
Hearing frames_hear(const float *frames, int count);
/* The same of the next stretch of a loopback device. */
Hearing audio_hear(Audio *audio, float seconds);
