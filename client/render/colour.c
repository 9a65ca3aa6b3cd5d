#include "client/render/colour.h"

Colour colour_of_seat(int seat) {
    /* They differ in lightness and along the blue-yellow axis, which nearly every eye keeps. */
    static const Colour colours[] = {
        RGB_INIT(0x1cd0ff), RGB_INIT(0xffa600), RGB_INIT(0xe0ffff), RGB_INIT(0x4c4cff),
        RGB_INIT(0xffec4e), RGB_INIT(0xcc34a8), RGB_INIT(0x64d48c), RGB_INIT(0x60883c),
    };
    return colours[(unsigned)seat % COUNT_OF(colours)];
}
