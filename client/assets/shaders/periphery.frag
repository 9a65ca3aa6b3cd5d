// Periphery in client/render/stereo.h. It goes by direction, so that both eyes see it far away.
uniform vec4 ahead; // w is the vignette
uniform vec4 alarm; // w is its strength

in vec2 v_uv;
out vec4 pixel;

void main() {
    vec3 ray = normalize(scene.sky_rays[0].xyz + scene.sky_rays[1].xyz * v_uv.x +
                         scene.sky_rays[2].xyz * v_uv.y);
    float off_radians = acos(min(dot(ray, ahead.xyz), 1.0));
    float clear_radians = mix(0.9, 0.3, ahead.w);
    float dark = smoothstep(clear_radians, clear_radians + 0.3, off_radians) * min(4.0 * ahead.w, 1.0);
    float side = clamp(0.5 + 1.2 * dot(ray - ahead.xyz, alarm.xyz), 0.15, 1.0);
    float red = alarm.w * side * smoothstep(0.15, 0.7, off_radians);
    pixel = vec4(vec3(1.0, 0.12, 0.1) * red, max(dark, red));
}
