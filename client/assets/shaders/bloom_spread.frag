// Each wider halo is a little fainter, or bloom would veil the whole picture.
const float FALLOFF = 0.85;

uniform sampler2D source;

in vec2 v_uv;
out vec4 pixel;

vec3 tap(vec2 offset) {
    return texture(source, v_uv + 0.75 * offset / vec2(textureSize(source, 0))).rgb;
}

void main() {
    vec3 sum = tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1));
    pixel = vec4(0.25 * FALLOFF * sum, 1.0);
}
