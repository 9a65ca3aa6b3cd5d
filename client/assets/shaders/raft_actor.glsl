// Creatures, people and what they hold. A fill light from the eye keeps them out of the dark.
// extra.x is menace, which reddens their edges, and extra.y the flash of a hit.

#define COLOURED_BY_VERTEX

const float WATER_Y = -0.3;
const vec3 FILL = vec3(0.2, 0.22, 0.22);
const vec3 MENACE = vec3(1.0, 0.07, 0.02);

void material_move(inout Surface surface) {
}

vec3 material_colour(inout Surface surface) {
    float facing = abs(dot(surface.normal, normalize(scene.eye - surface.position)));
    float edge = 1.0 - facing;
    vec3 light = HIGH_QUALITY ? lit(surface) : surface.lit_at_vertex;
    light += surface.colour * FILL * facing * max(1.0 - surface.glow, 0.0);
    light += MENACE * surface.extra.x * (0.04 + edge * edge * edge);
    light += (surface.colour + 0.25) * surface.extra.y;
    // What is under water shows as no more than a shadow. At low quality the water hides it.
    float above = smoothstep(WATER_Y - 0.25, WATER_Y, surface.position.y);
    return HIGH_QUALITY ? light * mix(0.03, 1.0, above) : light;
}
