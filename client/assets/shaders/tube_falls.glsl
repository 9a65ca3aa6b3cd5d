// The falls from one lagoon to the next. Patterns follow the mesh and not the world, whose origin
// moves, and repeat within a minute.

const float TAU = 6.2831853;

void material_move(inout Surface surface) {
}

vec3 material_colour(inout Surface surface) {
    vec3 local = surface.local;
    float thread = value_noise(vec2(local.x * 0.22, local.z * 0.012));
    float gush = sin(local.z * 0.25 + TAU * (scene.time_s * 0.8 + 4.0 * thread));
    return mix(vec3(0.1, 0.7, 0.95), vec3(1.3, 1.45, 1.5), smoothstep(0.25, 0.7, thread + 0.1 * gush));
}
