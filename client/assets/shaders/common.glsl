// What every scene shader starts with. Colours here are linear light.
// HIGH_QUALITY is a constant bool. Put derivatives and `discard` under #ifdef FRAGMENT_STAGE.

const int LIGHTS_MAX = 8;

// The same layout as SceneBlock in client/render/scene_block.h.
layout(std140) uniform Scene {
    mat4 view_projection; // of positions relative to the eye
    vec3 eye;
    float time_s;
    vec3 zenith;
    float stars;
    vec3 horizon;
    float fog_per_m;
    vec3 sun_direction;
    float sun_radius;
    vec3 sun;
    float sun_stripes;
    vec3 ridge;
    float ridge_height;
    vec3 light_direction;
    float mist_top_m;
    vec3 light;
    float mist_per_m;
    vec3 ambient_above;
    int light_count;
    vec3 ambient_below;
    float unused_1;
    vec3 rim;
    float unused_2;
    vec4 light_places[LIGHTS_MAX]; // w is one over the reach squared
    vec4 light_colours[LIGHTS_MAX];
    vec4 sky_rays[3]; // to the bottom left corner, and from there across and up
} scene;

struct Surface {
    vec3 position;      // in the world
    vec3 normal;        // on the side that faces the eye
    vec3 colour;        // the paint, tinted
    float glow;
    float alpha;        // counts only on an instance whose tint is see-through
    vec3 local;         // in the mesh, scaled but not yet turned or moved
    vec2 uv;            // Corner.u and Corner.v
    vec4 extra;         // Instance.extra
    vec3 lit_at_vertex; // lit() of the moved vertices, blended: far cheaper than lit() by pixel
};

vec3 to_linear(vec3 srgb) {
    return srgb * srgb;
}

// From 0 to 1.
float hash(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1371, 0.1193, 0.0977));
    mixed += dot(mixed, mixed.yzx + 19.19);
    return fract((mixed.x + mixed.y) * mixed.z);
}

// Smooth, from 0 to 1, with features about one unit across.
float value_noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 share = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), share.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), share.x), share.y);
}

// What the point lights shed on a face.
vec3 lamplight(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < scene.light_count; i++) {
        vec3 toward = scene.light_places[i].xyz - position;
        float squared = dot(toward, toward) + 1e-4;
        float fade = max(1.0 - squared * scene.light_places[i].w, 0.0);
        float facing = max(dot(normal, toward) * inversesqrt(squared), 0.0);
        sum += scene.light_colours[i].rgb * (fade * fade * fade * (0.25 + 0.75 * facing));
    }
    return sum;
}

vec3 lit(Surface surface) {
    vec3 toward_eye = normalize(scene.eye - surface.position);
    vec3 arriving = mix(scene.ambient_below, scene.ambient_above, surface.normal.y * 0.5 + 0.5);
    arriving += scene.light * max(dot(surface.normal, scene.light_direction), 0.0);
    arriving += lamplight(surface.position, surface.normal);
    float edge = 1.0 - abs(dot(surface.normal, toward_eye));
    vec3 reflected = surface.colour * arriving;
    reflected += scene.rim * (edge * edge * edge) * (0.15 + surface.colour);
    return reflected * max(1.0 - surface.glow, 0.0) + surface.colour * surface.glow;
}

// The sky's gradient and the sun's haze, along a unit direction. Fog and water take this colour.
vec3 sky_colour(vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    low *= low;
    low *= low;
    float haze = max(dot(direction, scene.sun_direction), 0.0);
    haze *= haze;
    haze *= haze;
    haze *= haze;
    return mix(scene.zenith, scene.horizon, low * low) + scene.sun * (0.22 * haze * haze * low);
}

// How much of a point the fog hides, from 0 to 1.
float fog_share(vec3 position) {
    float mist = clamp((scene.mist_top_m - position.y) * scene.mist_per_m, 0.0, 1.0);
    float depth = distance(position, scene.eye) * scene.fog_per_m * (1.0 + 2.0 * mist * mist);
    return 1.0 - exp2(-depth * sqrt(depth));
}

// The fog's colour and share.
vec4 fog_at(vec3 position) {
    return vec4(sky_colour(normalize(position - scene.eye)), fog_share(position));
}

// Tone mapping. Light beyond what a screen can show spills into white, as it does on film.
vec3 to_display(vec3 light) {
    light += 0.08 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    return sqrt(light * inversesqrt(1.0 + light * light) * 1.06);
}

// High quality keeps light in a float target until after bloom.
vec3 to_target(vec3 light) {
    return HIGH_QUALITY ? light : to_display(light);
}

// What the target gets of a surface's light, through what fog_at gives.
vec4 fogged(vec3 light, vec4 fog, float alpha) {
    return vec4(to_target(max(mix(light, fog.rgb, fog.a), 0.0)), alpha);
}
