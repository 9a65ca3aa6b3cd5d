// The water in the tube's flume. client/views/tube/water.c defines the waves, and packs the track's
// frame into each vertex's colour and its half width into the glow. uv is across and along.

// The current carries foam one section in one period, so that neither has a seam.
const float CURRENT_MPS = SECTION_M / PERIOD_S;

vec3 turned(vec4 rotation, vec3 v) {
    vec3 twice = 2.0 * cross(rotation.xyz, v);
    return v + rotation.w * twice + cross(rotation.xyz, twice);
}

// How much of the sky it mirrors, and how much of its grain shows from this far.
vec2 seen_from_eye(Surface surface) {
    vec3 toward_eye = scene.eye - surface.position;
    float glancing = 1.0 - abs(dot(normalize(surface.normal), normalize(toward_eye)));
    return vec2(0.4 * pow(clamp(glancing, 0.0, 1.0), 6.0),
                1.0 - smoothstep(30.0, 110.0, length(toward_eye)));
}

void material_move(inout Surface surface) {
    float aside = abs(surface.uv.x) / surface.glow;
    float strength = surface.extra.x * mix(1.0, AT_SIDE, smoothstep(CALM_FROM, 1.0, aside));
    vec2 sway = vec2(0.0);
    vec2 slope = vec2(0.0);
    float height = 0.0;
    for (int i = 0; i < WAVE_COUNT; i++) {
        float phase = dot(WAVES[i].per_m, surface.uv) - WAVES[i].per_s * scene.time_s;
        sway += strength * WAVES[i].sway_m * cos(phase) * normalize(WAVES[i].per_m);
        slope += strength * WAVES[i].height_m * cos(phase) * WAVES[i].per_m;
        height += strength * WAVES[i].height_m * sin(phase);
    }
    vec4 frame = vec4(surface.colour * 2.0 - 1.0, surface.alpha);
    surface.position += turned(frame, vec3(sway.x, height, -sway.y));
    surface.normal = turned(frame, normalize(vec3(-slope.x, 0.5, slope.y)));
    // From here on: how far it is from the side, how high, and for low quality how it is seen.
    vec2 seen = seen_from_eye(surface);
    surface.colour = vec3(surface.glow - abs(surface.uv.x), height, seen.x);
    surface.glow = seen.y;
    surface.alpha = 1.0;
}

// Noise that drifts with the current, in cells of this size.
float streaks(vec2 at, vec2 cell_m) {
    vec2 place = vec2(at.x, at.y - CURRENT_MPS * scene.time_s) / cell_m;
    vec2 cell = floor(place);
    vec2 share = smoothstep(0.0, 1.0, place - cell);
    float near = mod(cell.y, SECTION_M / cell_m.y);
    float far = mod(cell.y + 1.0, SECTION_M / cell_m.y);
    return mix(mix(hash(vec2(cell.x, near)), hash(vec2(cell.x + 1.0, near)), share.x),
               mix(hash(vec2(cell.x, far)), hash(vec2(cell.x + 1.0, far)), share.x), share.y);
}

vec3 material_colour(inout Surface surface) {
    float from_side_m = surface.colour.x;
    float height_m = surface.colour.y;
    vec2 seen = HIGH_QUALITY ? seen_from_eye(surface) : vec2(surface.colour.z, surface.glow);
    float nearness = seen.y;
    float broad = streaks(surface.uv, vec2(1.1, 4.0));
    float fine = HIGH_QUALITY ? streaks(surface.uv + 0.7 * broad, vec2(0.3, 1.5)) : 0.5;

    vec3 deep = vec3(0.0, 0.22, 0.62);
    vec3 shallow = vec3(0.02, 0.72, 0.95);
    float lightness = 0.45 + 1.3 * height_m + 0.35 * smoothstep(2.5, 0.0, from_side_m);
    vec3 water = mix(deep, shallow, clamp(lightness + 0.3 * (broad - 0.5), 0.0, 1.0));
    water = mix(water, vec3(0.3, 0.85, 1.1), seen.x);

    float grain = mix(0.5, 0.6 * broad + 0.4 * fine, nearness);
    float vein = smoothstep(0.035, 0.01, abs(grain - 0.56)) * nearness;
    float crest = smoothstep(0.86, 0.9, grain + 1.1 * height_m);
    float wash = smoothstep(0.0, 0.12, 1.5 * grain - 0.2 - from_side_m);
    return mix(water, vec3(1.25, 1.4, 1.45), max(max(0.22 * vein, 0.6 * crest), 0.9 * wash));
}
