// The material of an ordinary mesh, and the pattern for a view's own.

// At low quality, this has material_colour, fog and tone mapping worked out at the vertices and
// blended between them, which leaves a software renderer next to nothing to do for a pixel.
#define COLOURED_BY_VERTEX

void material_move(inout Surface surface) {
}

vec3 material_colour(inout Surface surface) {
    return HIGH_QUALITY ? lit(surface) : surface.lit_at_vertex;
}
