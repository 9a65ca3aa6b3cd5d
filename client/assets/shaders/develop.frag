uniform sampler2D picture;
uniform sampler2D bloom;
uniform float bloom_strength;

in vec2 v_uv;
out vec4 pixel;

void main() {
    pixel = texture(picture, v_uv);
    if (HIGH_QUALITY) {
        vec3 light = pixel.rgb + texture(bloom, v_uv).rgb * bloom_strength;
        vec2 aside = v_uv - 0.5;
        pixel = vec4(to_display(light * (1.0 - 0.7 * dot(aside, aside))), 1.0);
    }
}
