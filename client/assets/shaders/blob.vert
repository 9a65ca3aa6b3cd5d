layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 light; // premultiplied

out vec2 v_uv;
centroid out vec4 v_light;

void main() {
    v_uv = uv;
    v_light = light * (1.0 - fog_share(position));
    if (!HIGH_QUALITY) {
        // The target already holds display colours, in which faint light would add up to too much.
        v_light.rgb = light.a > 0.0 ? to_display(v_light.rgb / max(v_light.a, 1e-4)) * v_light.a
                                    : v_light.rgb * inversesqrt(0.5 + dot(v_light.rgb, vec3(0.35)));
    }
    gl_Position = scene.view_projection * vec4(position - scene.eye, 1.0);
}
