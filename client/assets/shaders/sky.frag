in vec2 v_uv;
out vec4 pixel;

// From 0 to 1 and back, with a period of 1.
vec3 zigzag(vec3 at) {
    return abs(fract(at) * 2.0 - 1.0);
}

// 1 on the positive side, over one pixel.
float inside(float depth, float pixel_radians) {
    return clamp(depth / pixel_radians + 0.5, 0.0, 1.0);
}

vec3 starlight(vec3 direction) {
    vec2 at = direction.xz / (1.0 + abs(direction.y)) * 70.0;
    vec2 cell = floor(at);
    float luck = hash(cell);
    vec2 offset = at - cell - 0.2 - 0.6 * fract(luck * vec2(91.7, 313.3));
    float spot = max(1.0 - dot(offset, offset) * 90.0, 0.0);
    float brightness = max(luck - 0.86, 0.0) * 7.0;
    return vec3(0.8, 0.85, 1.0) * (spot * brightness * brightness * scene.stars *
                                   clamp(direction.y * 5.0 - 0.3, 0.0, 1.0));
}

vec3 with_sun(vec3 sky, vec3 direction, float pixel_radians) {
    float disc = inside(scene.sun_radius - distance(direction, scene.sun_direction), pixel_radians);
    float height = (direction.y - scene.sun_direction.y) / max(scene.sun_radius, 1e-4);
    float gap = scene.sun_stripes * (0.45 - height) * 0.42;
    float band = zigzag(vec3(height * 5.5 + scene.time_s * 0.1)).x;
    disc *= gap > 0.0 ? inside((band - gap) * scene.sun_radius / 11.0, pixel_radians) : 1.0;
    // A setting sun deepens toward its foot.
    vec3 foot = mix(scene.sun, scene.horizon * 2.2, scene.sun_stripes);
    vec3 face = mix(foot, scene.sun, smoothstep(-0.9, 0.9, height)) * 1.7;
    return mix(sky, face, scene.sun_radius > 0.0 ? disc : 0.0);
}

// Two ranges, which sink into the haze at their feet.
vec3 with_ridges(vec3 sky, vec3 haze, vec3 direction, float pixel_radians) {
    float quarter = 0.25 * direction.x / (abs(direction.x) + abs(direction.z) + 1e-6);
    float turn = direction.z > 0.0 ? quarter : 0.5 - quarter;
    float far = dot(zigzag(turn * vec3(7, 19, 53) + 0.3), vec3(0.55, 0.33, 0.12));
    float near = dot(zigzag(turn * vec3(11, 29, 71) + 0.7), vec3(0.32, 0.2, 0.07));
    float rise = clamp(direction.y / max(scene.ridge_height, 1e-4), 0.0, 1.0);
    float shown = scene.ridge_height > 0.0 ? 1.0 : 0.0;
    sky = mix(sky, mix(haze, scene.ridge, rise * 0.8),
              shown * inside(far * scene.ridge_height - direction.y, pixel_radians));
    return mix(sky, mix(haze, scene.ridge, min(rise * 2.4, 1.0)),
               shown * inside(near * scene.ridge_height - direction.y, pixel_radians));
}

void main() {
    vec3 direction = normalize(scene.sky_rays[0].xyz + scene.sky_rays[1].xyz * v_uv.x +
                               scene.sky_rays[2].xyz * v_uv.y);
    float pixel_radians = length(scene.sky_rays[2].xyz) * abs(dFdy(v_uv.y));
    vec3 haze = sky_colour(direction);
    vec3 sky = with_sun(haze + starlight(direction), direction, pixel_radians);
    pixel = vec4(to_target(with_ridges(sky, haze, direction, pixel_radians)), 1.0);
}
