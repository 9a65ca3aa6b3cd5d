// Dark water. extra.xy is where the mesh's middle lies in the swamp, so that ripples stay behind as
// the raft goes by. At high quality it is see-through, and the scenery's reflection lies under it.

const vec3 DEPTHS = vec3(0.002, 0.011, 0.011);

void material_move(inout Surface surface) {
}

vec2 wave(vec2 at, vec2 way, float speed) {
    // Two parabolas make a wave that is as good as a sine here, and far cheaper in software.
    float phase = fract((dot(at, way) + scene.time_s * speed) * 0.159) * 2.0 - 1.0;
    return normalize(way) * 4.0 * phase * (1.0 - abs(phase));
}

vec2 slope_at(vec2 at) {
    vec2 slope = wave(at, vec2(0.5, 1.3), 1.1) + wave(at, vec2(-1.1, 0.8), 0.9);
    at += slope * 0.45;
    slope += wave(at, vec2(1.4, -3.4), 1.9);
    if (HIGH_QUALITY) {
        at += slope * 0.2;
        slope += 0.7 * wave(at, vec2(-5.3, -4.1), 2.6) + 0.5 * wave(at, vec2(3.1, 10.7), 3.3);
    }
    return slope;
}

vec3 glints(vec3 position, vec3 mirrored) {
    float glitter = max(1.0 - 110.0 * (1.0 - dot(mirrored, scene.sun_direction)), 0.0);
    vec3 sum = scene.sun * glitter * glitter * glitter;
    for (int i = 0; HIGH_QUALITY && i < scene.light_count; i++) {
        vec3 toward = normalize(scene.light_places[i].xyz - position);
        sum += scene.light_colours[i].rgb * pow(max(dot(mirrored, toward), 0.0), 260.0) * 0.3;
    }
    return sum;
}

vec3 material_colour(inout Surface surface) {
    vec3 sight = surface.position - scene.eye;
    float range = length(sight);
    sight /= range;
    vec2 slope = slope_at(surface.local.xz + surface.extra.xy) * 0.04 / (1.0 + range * 0.035);
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    vec3 mirrored = reflect(sight, normal);
    mirrored.y = abs(mirrored.y);
    float grazing = 1.0 - abs(dot(sight, normal));
    float mirror = 0.05 + 0.62 * grazing * grazing * grazing * grazing;

    vec3 light = DEPTHS + surface.lit_at_vertex + glints(surface.position, mirrored);
    surface.alpha = 1.0 - mirror * 0.85;
    return light + sky_colour(mirrored) * mirror * (HIGH_QUALITY ? 0.15 : 0.62);
}
