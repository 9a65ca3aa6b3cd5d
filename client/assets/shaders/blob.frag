in vec2 v_uv;
centroid in vec4 v_light;
out vec4 pixel;

void main() {
    float core = max(1.0 - dot(v_uv, v_uv), 0.0);
    // Light has a hot centre; smoke and shadow are fuller.
    pixel = v_light * (v_light.a > 0.0 ? core * core * (3.0 - 2.0 * core) : core * core * core);
}
