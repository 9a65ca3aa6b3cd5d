// A tower. What glows is neon in the instance's tint; the rest is wall, which fades from purple
// and red at the top to black at the base, and has windows. extra.x is its height, and extra.y a
// number of its own from 0 to 1.

const vec3 PURPLE = vec3(0.1, 0.022, 0.36);
const vec3 RED = vec3(0.36, 0.014, 0.08);

void material_move(inout Surface surface) {
    bool wall = surface.glow == 0.0;
    float height = surface.local.y / surface.extra.x;
    float sunward = dot(surface.normal, scene.sun_direction);
    vec3 top = mix(PURPLE, RED, smoothstep(0.35, 0.85, surface.extra.y));
    vec3 shaded = top * (0.75 + 0.4 * sunward + 0.3 * surface.normal.x);
    surface.colour = wall ? shaded : surface.colour * surface.glow;
    // From here on, glow is how bright the windows are, and uv counts them.
    surface.glow = wall && abs(surface.normal.y) < 0.3 ? height : 0.0;
    // And alpha is the share of its colour that it keeps.
    surface.alpha = wall ? height : 1.0;
    vec2 level = vec2(-surface.normal.z, surface.normal.x);
    vec2 size_m = vec2(mix(2.4, 6.5, fract(surface.extra.y * 7.0)), 4.2);
    surface.uv = vec2(dot(surface.position.xz, level), surface.local.y) / size_m;
}

vec3 material_colour(inout Surface surface) {
    vec2 blur = vec2(1.0);
#ifdef FRAGMENT_STAGE
    blur = fwidth(surface.uv) + 1e-5;
#endif
    vec2 cell = floor(surface.uv);
    vec2 pane = clamp((vec2(0.36, 0.17) - abs(surface.uv - cell - 0.5)) / blur + 0.5, 0.0, 1.0);
    // Some floors are much busier than others.
    float busy = fract(cell.y * cell.y * 0.173 + surface.extra.y * 11.0);
    float luck = hash(cell);
    float lit = luck < 0.08 + 0.6 * busy * busy ? 0.35 + fract(luck * 37.0) : 0.0;
    // Windows smaller than a pixel blend into a faint sheen, or they would sparkle.
    float window = mix(pane.x * pane.y * lit, 0.04, clamp(max(blur.x, blur.y) * 2.2 - 0.7, 0.0, 1.0));
    vec3 lamp = fract(surface.extra.y * 29.0) < 0.45 ? vec3(1.0, 0.5, 0.22) : vec3(0.2, 0.62, 1.0);
    float fade = surface.alpha * surface.alpha;
    surface.alpha = 1.0;
    return surface.colour * fade + lamp * (window * surface.glow);
}
