// The lagoons under the tube's slide, and the falls from each to the next. Patterns follow the
// mesh and not the world, whose origin moves. Whatever moves repeats within a minute.

const float TAU = 6.2831853;

void material_move(inout Surface surface) {
}

vec3 falls(vec3 local) {
    float thread = value_noise(vec2(local.x * 0.22, local.z * 0.012));
    float gush = sin(local.z * 0.25 + TAU * (scene.time_s * 0.8 + 4.0 * thread));
    return mix(vec3(0.1, 0.7, 0.95), vec3(1.3, 1.45, 1.5), smoothstep(0.25, 0.7, thread + 0.1 * gush));
}

vec3 material_colour(inout Surface surface) {
    if (abs(surface.normal.y) < 0.5) {
        return falls(surface.local);
    }
    vec2 at = surface.local.xz;
    float shoal = value_noise(at * 0.009);
    float ripple = HIGH_QUALITY ? value_noise(at * vec2(0.05, 0.11)) : 0.5;
    shoal += 0.14 * (ripple - 0.5);
    vec3 water = mix(vec3(0.0, 0.3, 0.5), vec3(0.03, 0.72, 0.62), smoothstep(0.3, 0.7, shoal));
    water = mix(water, vec3(0.45, 0.95, 0.7), smoothstep(0.76, 0.9, shoal));
    float lapping = 0.03 * sin(TAU * (scene.time_s * 0.25 + 3.0 * shoal));
    water += 0.25 * smoothstep(0.82, 0.86, ripple + lapping);
    // extra.x is the lagoon's length. It foams where the falls come in, and where they go out.
    float from_falls_m = min(-at.y, surface.extra.x + at.y);
    return mix(water, vec3(1.3, 1.45, 1.5), smoothstep(16.0, 10.0, from_falls_m + 16.0 * (ripple - 0.5)));
}
