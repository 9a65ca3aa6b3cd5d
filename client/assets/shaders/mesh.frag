centroid in vec3 v_position;
centroid in vec3 v_normal;
centroid in vec3 v_colour;
centroid in vec2 v_glow_alpha;
in vec3 v_local;
in vec2 v_uv;
flat in vec4 v_extra;
centroid in vec3 v_lit;
centroid in vec4 v_fog;
#ifdef COLOURED_BY_VERTEX
centroid in vec4 v_pixel;
#endif

out vec4 pixel;

void main() {
    Surface surface = Surface(v_position, v_normal, v_colour, v_glow_alpha.x, v_glow_alpha.y,
                              v_local, v_uv, v_extra, v_lit);
#ifdef COLOURED_BY_VERTEX
    if (!HIGH_QUALITY) {
        pixel = v_pixel;
        return;
    }
#endif
    vec3 light = material_colour(surface);
    pixel = fogged(light, HIGH_QUALITY ? fog_at(v_position) : v_fog, surface.alpha);
}
