// The material of an ordinary mesh, and the pattern for a view's own.

void material_move(inout Surface surface) {
}

vec3 material_colour(inout Surface surface) {
    return HIGH_QUALITY ? lit(surface) : surface.lit_at_vertex;
}
