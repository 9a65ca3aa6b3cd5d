#include "client/views/tube/look.h"

FlumeColours flume_colours(int section) {
    static const FlumeColours colours[] = {
        {RGB_INIT(0xffc814), RGB_INIT(0xffe878)}, {RGB_INIT(0xff6ec8), RGB_INIT(0xffb0e0)},
        {RGB_INIT(0x8ce028), RGB_INIT(0xd0f878)}, {RGB_INIT(0xff9420), RGB_INIT(0xffc870)},
        {RGB_INIT(0xa070ff), RGB_INIT(0xd0b4ff)},
    };
    return colours[(section + COUNT_OF(colours)) % COUNT_OF(colours)];
}

Atmosphere tube_atmosphere(void) {
    return (Atmosphere){
        .zenith = RGB(0x148cff),
        .horizon = RGB(0xb0f4ff),
        .sun_direction = vec3_unit((Vec3){-0.5f, 0.5f, -0.75f}, VEC3_UP),
        .sun = RGB(0xfff8d8),
        .sun_radius = 0.05f,
        .ridge = RGB(0x58b4c8),
        .ridge_height = 0.07f,
        .light_direction = vec3_unit((Vec3){-0.5f, 0.85f, 0.35f}, VEC3_UP),
        .light = RGB(0xfff4dc),
        .ambient_above = RGB(0xc0d4e8),
        .ambient_below = RGB(0xb0d4d0),
        .rim = RGB(0x707c84),
        .fog_half_m = 1400.0f,
        .bloom = 0.35f,
    };
}
