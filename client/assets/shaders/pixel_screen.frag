uniform sampler2D picture;
uniform vec3 fit; // the frame's size in the picture's pixels, and how many of its own one covers

in vec2 v_uv;
out vec4 pixel;

void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 at = (vec2(v_uv.x, 1.0 - v_uv.y) - 0.5) * fit.xy + 0.5 * size;
    vec2 seam = floor(at + 0.5);
    vec2 sharp = seam + clamp((at - seam) * max(fit.z, 1.0), -0.5, 0.5);
    bool inside = all(lessThan(abs(at - 0.5 * size), 0.5 * size + 1.0 / fit.z));
    pixel = vec4(textureLod(picture, sharp / size, 0.0).rgb * float(inside), 1.0);
}
