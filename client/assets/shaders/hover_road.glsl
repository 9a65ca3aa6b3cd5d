// The road's surface: panels, lanes and lit edges under a gloss that mirrors the sunset.
// uv.x runs from -1 to 1 across it, and uv.y is metres along. Black paint means a roof overhead.

const vec3 LEFT_NEON = vec3(0.02, 0.75, 1.0);
const vec3 RIGHT_NEON = vec3(1.0, 0.04, 0.56);

vec3 gloss(Surface surface) {
    vec3 sight = normalize(surface.position - scene.eye);
    vec3 mirrored = reflect(sight, surface.normal);
    float grazing = 1.0 - abs(dot(sight, surface.normal));
    grazing *= grazing;
    // The sun's image is narrow but long, as on a wet street.
    vec3 miss = (mirrored - scene.sun_direction) * vec3(1.0, 0.3, 1.0);
    float glare = 1.0 / (1.0 + 110.0 * dot(miss, miss));
    return (sky_colour(mirrored) * 0.42 + scene.sun * (0.8 * glare * glare)) * grazing * grazing *
           surface.colour.r;
}

void material_move(inout Surface surface) {
    // Low quality has the gloss by vertex, carried in place of the paint.
    if (!HIGH_QUALITY) {
        surface.colour = gloss(surface);
    }
}

// How much of a pixel that spans `blur` is covered by a line of this half width.
float line(float away, float half_width, float blur) {
    return clamp((half_width - away) / blur + 0.5, 0.0, 1.0) * min(2.0 * half_width / blur, 1.0);
}

float to_lane_line(float aside) {
#ifdef FIVE_LANES
    return min(abs(aside - 0.2), abs(aside - 0.6));
#else
    return abs(aside - 0.3);
#endif
}

vec3 material_colour(inout Surface surface) {
    vec2 blur = vec2(1.0);
#ifdef FRAGMENT_STAGE
    blur = fwidth(surface.uv) + 1e-5;
#endif
    float aside = abs(surface.uv.x);
    vec3 neon = surface.uv.x < 0.0 ? LEFT_NEON : RIGHT_NEON;
    // Panels are shallow arrowheads, which point the way.
    float panels = (surface.uv.y + 4.0 * aside) / 16.0;
    float to_seam_m = abs(fract(panels) - 0.5) * 16.0;
    float shade = clamp((abs(fract(panels * 0.5) - 0.5) - 0.25) * 32.0 / blur.y, -0.5, 0.5);
    shade *= clamp(2.0 - blur.y * 0.25, 0.0, 1.0);
    float dash = clamp((abs(fract(surface.uv.y / 16.0) - 0.5) - 0.3) * 16.0 / blur.y + 0.5, 0.0, 1.0);

    vec3 light = vec3(0.024, 0.027, 0.125) * (1.0 + 0.5 * shade);
    light += vec3(0.05, 0.08, 0.3) * line(to_seam_m, 0.12, blur.y);
    light += vec3(0.7, 0.8, 1.2) * line(to_lane_line(aside), 0.007, blur.x) * dash;
    float spill = aside * aside;
    spill *= spill;
    light += neon * (0.16 * spill * spill + 1.7 * line(abs(aside - 0.9), 0.009, blur.x));
    return light + (HIGH_QUALITY ? gloss(surface) * (1.0 + 0.2 * shade) : surface.colour);
}
