centroid in vec3 v_position;
centroid in vec3 v_normal;
centroid in vec3 v_colour;
centroid in vec2 v_glow_alpha;
in vec3 v_local;
in vec2 v_uv;
flat in vec4 v_extra;
centroid in vec3 v_lit;
centroid in vec4 v_fog;

out vec4 pixel;

void main() {
    Surface surface = Surface(v_position, v_normal, v_colour, v_glow_alpha.x, v_glow_alpha.y,
                              v_local, v_uv, v_extra, v_lit);
    vec3 light = material_colour(surface);
    vec4 fog = HIGH_QUALITY ? fog_at(v_position) : v_fog;
    pixel = vec4(to_target(max(mix(light, fog.rgb, fog.a), 0.0)), surface.alpha);
}
