uniform sampler2D source;
uniform float threshold;

in vec2 v_uv;
out vec4 pixel;

vec3 tap(vec2 offset) {
    return min(texture(source, v_uv + offset / vec2(textureSize(source, 0))).rgb, 16.0);
}

void main() {
    vec3 light = 0.25 * (tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1)));
    float peak = max(light.r, max(light.g, light.b));
    pixel = vec4(light * (peak * peak / (peak * peak + threshold * threshold + 1e-6)), 1.0);
}
