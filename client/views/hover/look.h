/* look.h: hover's palette and sky. */
#pragma once

#include "client/render/renderer.h"
#include "shared/track/track.h"

#define NEON_CYAN RGB(0x20e0ff)
#define NEON_MAGENTA RGB(0xff30c0)
#define NEON_VIOLET RGB(0x9060ff)
#define NEON_AMBER RGB(0xffb840)
#define STEEL RGB(0x4a4888)
#define DARK_STEEL RGB(0x24204c)

/* The road is carried high over the streets. */
static inline float street_level_m(const Track *track) {
    return track->low.y - 46.0f;
}

static inline Paint matt(Colour colour) {
    return (Paint){.colour = colour};
}

static inline Paint neon(Colour colour, float glow) {
    return (Paint){.colour = colour, .glow = glow};
}

/* The sun sets at the end of the starting straight. */
Atmosphere hover_atmosphere(const Track *track);
