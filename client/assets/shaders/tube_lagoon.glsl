// The lagoons under the tube's slide. Patterns follow the mesh and not the world, whose origin
// moves. Whatever moves repeats within a minute.

const float TAU = 6.2831853;

void material_move(inout Surface surface) {
}

vec3 material_colour(inout Surface surface) {
    vec2 at = surface.local.xz;
    float shoal = value_noise(at * 0.009);
    float ripple = HIGH_QUALITY ? value_noise(at * vec2(0.05, 0.11)) : 0.5;
    shoal += 0.14 * (ripple - 0.5);
    vec3 water = mix(vec3(0.0, 0.3, 0.5), vec3(0.03, 0.72, 0.62), smoothstep(0.3, 0.7, shoal));
    water = mix(water, vec3(0.45, 0.95, 0.7), smoothstep(0.76, 0.9, shoal));
    float lapping = 0.03 * sin(TAU * (scene.time_s * 0.25 + 3.0 * shoal));
    water += HIGH_QUALITY ? 0.25 * smoothstep(0.82, 0.86, ripple + lapping) : 0.0;
    // extra.x is the lagoon's length. It foams where the falls come in, and where they go out.
    float from_falls_m = min(-at.y, surface.extra.x + at.y);
    return mix(water, vec3(1.3, 1.45, 1.5), smoothstep(16.0, 10.0, from_falls_m + 16.0 * (ripple - 0.5)));
}
