#include "client/render/colour.h"

Colour colour_of_seat(int seat) {
    /* They differ in lightness and along the blue-yellow axis, which nearly every eye keeps. */
    static const Colour colours[] = {
        RGB_INIT(0x40d8ff), RGB_INIT(0xff9a10), RGB_INIT(0xf4f4f4), RGB_INIT(0x3860ff),
        RGB_INIT(0xfff04a), RGB_INIT(0xd84898), RGB_INIT(0x50e8a0), RGB_INIT(0x5c8c28),
    };
    return colours[(unsigned)seat % COUNT_OF(colours)];
}
