/* colour.h: colours as a paint program shows them (sRGB, 0 to 1), in the world and on the canvas
 * alike. Shaders turn them into light. */
#pragma once

#include "shared/core/maths.h"

typedef struct {
    float r, g, b, a;
} Colour;

/* RGB_INIT is for static tables. */
#define RGB_INIT(hex)                                                                              \
    { ((hex) >> 16 & 255) / 255.0f, ((hex) >> 8 & 255) / 255.0f, ((hex)&255) / 255.0f, 1.0f }
#define RGB(hex) ((Colour)RGB_INIT(hex))
#define COLOUR_WHITE RGB(0xffffff)
#define COLOUR_BLACK RGB(0x000000)
#define COLOUR_DANGER RGB(0xff3030)

/* With its alpha multiplied by `share`. */
static inline Colour colour_faded(Colour colour, float share) {
    return (Colour){colour.r, colour.g, colour.b, colour.a * share};
}

static inline Colour colour_scaled(Colour colour, float factor) {
    return (Colour){colour.r * factor, colour.g * factor, colour.b * factor, colour.a};
}

static inline Colour colour_mix(Colour from, Colour to, float share) {
    return (Colour){lerp(from.r, to.r, share), lerp(from.g, to.g, share), lerp(from.b, to.b, share),
                    lerp(from.a, to.a, share)};
}

/* A seat's colour in every mode. The eight stay apart for colour-blind eyes, and none is red. */
Colour colour_of_seat(int seat);
