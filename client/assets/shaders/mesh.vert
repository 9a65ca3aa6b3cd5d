// The locations are Attribute in client/render/mesh_data.h.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 finish; // u, v, glow, and whether the tint applies
layout(location = 4) in vec3 instance_position;
layout(location = 5) in vec4 instance_rotation;
layout(location = 6) in vec3 instance_scale;
layout(location = 7) in vec4 instance_tint;
layout(location = 8) in float instance_glow;
layout(location = 9) in vec4 instance_extra;

// Without `centroid`, a thin face's edge samples would take values from far outside it.
centroid out vec3 v_position;
centroid out vec3 v_normal;
centroid out vec3 v_colour;
centroid out vec2 v_glow_alpha;
out vec3 v_local;
out vec2 v_uv;
flat out vec4 v_extra;
centroid out vec3 v_lit;
centroid out vec4 v_fog;
centroid out vec4 v_pixel;

vec3 rotate(vec4 rotation, vec3 v) {
    vec3 twice = 2.0 * cross(rotation.xyz, v);
    return v + rotation.w * twice + cross(rotation.xyz, twice);
}

void main() {
    Surface surface;
    surface.local = position * instance_scale;
    surface.position = instance_position + rotate(instance_rotation, surface.local);
    surface.normal = normalize(rotate(instance_rotation, normal / instance_scale));
    surface.normal *= dot(surface.normal, scene.eye - surface.position) < 0.0 ? -1.0 : 1.0;
    surface.colour = to_linear(colour.rgb * mix(vec3(1.0), instance_tint.rgb, finish.w));
    surface.glow = finish.z + instance_glow;
    surface.alpha = colour.a * instance_tint.a;
    surface.uv = finish.xy;
    surface.extra = instance_extra;
    surface.lit_at_vertex = vec3(0.0);
    material_move(surface);

    v_position = surface.position;
    v_normal = surface.normal;
    v_colour = surface.colour;
    v_glow_alpha = vec2(surface.glow, surface.alpha);
    v_local = surface.local;
    v_uv = surface.uv;
    v_extra = surface.extra;
    v_lit = lit(surface);
    v_fog = fog_at(surface.position);
#ifdef COLOURED_BY_VERTEX
    surface.lit_at_vertex = v_lit;
    v_pixel = fogged(material_colour(surface), v_fog, surface.alpha);
#endif
    gl_Position = scene.view_projection * vec4(surface.position - scene.eye, 1.0);
}
