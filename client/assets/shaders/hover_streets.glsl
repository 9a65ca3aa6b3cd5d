// The streets far below the road: a grid of light on dark ground.

const float BLOCK_M = 60.0;

void material_move(inout Surface surface) {
    surface.uv = surface.position.xz / BLOCK_M;
}

vec3 material_colour(inout Surface surface) {
    vec2 blur = vec2(1.0);
#ifdef FRAGMENT_STAGE
    blur = fwidth(surface.uv) + 1e-5;
#endif
    vec2 away = abs(fract(surface.uv) - 0.5);
    vec2 street = clamp((0.012 - away) / blur + 0.5, 0.0, 1.0) * min(0.024 / blur, 1.0);
    return vec3(0.006, 0.004, 0.026) + vec3(0.5, 0.08, 0.9) * (street.x + street.y);
}
