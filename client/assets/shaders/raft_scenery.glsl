// Trees, banks and buildings. extra.x is how much they sway in the wind. extra.y is 1 for a
// reflection, which is a second copy, upside down under the water.

#define COLOURED_BY_VERTEX

void material_move(inout Surface surface) {
    float height = abs(surface.local.y);
    float gust = sin(scene.time_s * 1.3 + surface.position.x * 0.35 + surface.position.z * 0.2);
    float ripple = sin(scene.time_s * 2.1 + height * 2.3 + surface.position.z * 0.7);
    surface.position.x += gust * height * surface.extra.x;
    surface.position.xz += ripple * min(height, 1.0) * 0.1 * surface.extra.y;
    surface.colour *= 1.0 - 0.55 * surface.extra.y;
}

vec3 material_colour(inout Surface surface) {
    return HIGH_QUALITY ? lit(surface) : surface.lit_at_vertex;
}
