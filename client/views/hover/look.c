#include "client/views/hover/look.h"

#define SUN_HEIGHT 0.15f

Atmosphere hover_atmosphere(const Track *track) {
    Vec3 straight = spline_frame(track->spline, 0.0f, 0.0f).forward;
    Vec3 west = vec3_unit(vec3_flatten(straight, VEC3_UP), VEC3_FORWARD);
    return (Atmosphere){
        .zenith = RGB(0x120c3c),
        .horizon = RGB(0x9c2c8c),
        .sun_direction = vec3_unit(vec3_step(west, VEC3_UP, SUN_HEIGHT), west),
        .sun = RGB(0xffc060),
        .sun_radius = 0.17f,
        .sun_stripes = 1.0f,
        .stars = 1.0f,
        .ridge = RGB(0x381868),
        .ridge_height = 0.085f,
        .light_direction = vec3_unit(vec3_step(VEC3_UP, vec3_cross(west, VEC3_UP), 1.0f), VEC3_UP),
        .light = RGB(0xf0e0f0),
        .ambient_above = RGB(0x7074c0),
        .ambient_below = RGB(0x704090),
        .rim = RGB(0xa070d0),
        .fog_half_m = 1300.0f,
        .bloom = 0.8f,
    };
}
