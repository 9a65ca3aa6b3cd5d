// A bat, whose wings bend here so that a whole swarm is one draw. extra.xyz is how far a point
// rises for each metre that it is out from the body, and extra.w how much more the tips do.

#define COLOURED_BY_VERTEX

void material_move(inout Surface surface) {
    float span = max(abs(surface.local.x) - 0.05, 0.0);
    surface.position += surface.extra.xyz * span * (1.0 + surface.extra.w * span);
}

vec3 material_colour(inout Surface surface) {
    return surface.lit_at_vertex;
}
