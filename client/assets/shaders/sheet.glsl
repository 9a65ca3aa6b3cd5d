// Shows the sheet of client/render/sheet.h. Corner.u and Corner.v say which part.
uniform sampler2D sheet;

void material_move(inout Surface surface) {
}

vec3 material_colour(inout Surface surface) {
    vec4 shown = texture(sheet, surface.uv);
    surface.alpha = shown.a;
    return 1.1 * to_linear(shown.rgb / max(shown.a, 0.004));
}
