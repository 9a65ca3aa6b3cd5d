// One glyph of a neon sign, on a dark board between two tubes. extra.xy is its corner in the sheet,
// and extra.zw its size there. The instance's glow is how brightly it is lit.
uniform sampler2D stencil;

void material_move(inout Surface surface) {
}

vec3 material_colour(inout Surface surface) {
    float ink = texture(stencil, surface.extra.xy + surface.uv * surface.extra.zw).r;
    float tube = smoothstep(0.44, 0.48, abs(surface.uv.x - 0.5));
    return surface.colour * (0.012 + 1.1 * tube + surface.glow * (0.012 + ink * ink));
}
