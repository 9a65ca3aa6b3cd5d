#include "client/views/raft/weather.h"

/* One scenery's sky blends into the next over this many samples along the river. */
enum { BLEND_SAMPLES = 48 };
static const float BLEND_M = 30.0f;

typedef struct {
    Colour zenith;
    Colour horizon;
    Colour disc; /* the sun or the moon */
    Colour light;
    Colour ambient;
    float bearing; /* of the disc */
    float elevation;
    float disc_radius;
    float stars;
    float fog_half_m;
} Sky;

// clang-format off
#define SKY(zenith, horizon, disc, light, ambient, ...) \
    {RGB_INIT(zenith), RGB_INIT(horizon), RGB_INIT(disc), RGB_INIT(light), RGB_INIT(ambient), __VA_ARGS__}

static const Sky skies[SCENERY_COUNT] = {
    [SCENERY_LANDING] =   SKY(0x1c4c60, 0xd8a060, 0xffd890, 0xe0b078, 0x789090, -0.2f, 0.13f, 0.06f, 0.1f, 62),
    [SCENERY_REEDS] =     SKY(0x143c54, 0x94a878, 0xffd080, 0xc0b080, 0x708c8c, -0.3f, 0.09f, 0.06f, 0.4f, 56),
    [SCENERY_MANGROVES] = SKY(0x0a2834, 0x4c9078, 0xe0f8d0, 0x88b898, 0x648480, 0.2f, 0.36f, 0.045f, 0.8f, 40),
    [SCENERY_CYPRESS] =   SKY(0x245860, 0x78b4a8, 0xe8fff0, 0x98c0b8, 0x608080, 0.1f, 0.42f, 0.045f, 0.3f, 27),
    [SCENERY_RUINS] =     SKY(0x081c34, 0x48849c, 0xe0f0ff, 0x90b0d0, 0x7c98b0, 0.45f, 0.3f, 0.055f, 1, 44),
    [SCENERY_LAKE] =      SKY(0x061c2c, 0x449490, 0xf0f8d8, 0x90c0b8, 0x648488, -0.42f, 0.3f, 0.11f, 1, 60),
};
static const Sky fury_sky = SKY(0x1c0c20, 0xa85438, 0xffb070, 0xd08860, 0x80747c, -0.42f, 0.3f, 0.12f, 0.6f, 54);
static const Sky doom_sky = SKY(0x0c0408, 0x701818, 0xc03018, 0x904038, 0x584048, -0.42f, 0.3f, 0.13f, 0, 34);
static const Sky dawn_sky = SKY(0x3c88a8, 0xf8c888, 0xfff0c0, 0xffe0b0, 0x98a8a8, -0.2f, 0.16f, 0.08f, 0, 80);
// clang-format on

static const float DAWN_BY = 0.6f; /* of an ending */
static const float DOOM_BY = 0.3f;
/* The light comes from higher than the disc, or the deck would get none of it. */
static const float LIGHT_LIFT = 0.45f;

static Sky mix(const Sky *from, const Sky *to, float share) {
    return (Sky){colour_mix(from->zenith, to->zenith, share),
                 colour_mix(from->horizon, to->horizon, share),
                 colour_mix(from->disc, to->disc, share),
                 colour_mix(from->light, to->light, share),
                 colour_mix(from->ambient, to->ambient, share),
                 lerp(from->bearing, to->bearing, share),
                 lerp(from->elevation, to->elevation, share),
                 lerp(from->disc_radius, to->disc_radius, share),
                 lerp(from->stars, to->stars, share),
                 lerp(from->fog_half_m, to->fog_half_m, share)};
}

static const Sky *sky_of_point(const River *river, float distance_m) {
    return &skies[river_point_at(river, distance_m).scenery];
}

/* The mean over the river just behind. Each sample is blended too, so that it never steps. */
static Sky sky_on_river(const River *river, float distance_m) {
    Sky mean = {0};
    for (int i = 0; i < BLEND_SAMPLES; i++) {
        float at_m = distance_m - BLEND_M * (float)i / BLEND_SAMPLES;
        float share = at_m / RIVER_SPACING_M - floorf(at_m / RIVER_SPACING_M);
        Sky sample =
            mix(sky_of_point(river, at_m - RIVER_SPACING_M), sky_of_point(river, at_m), share);
        mean = mix(&mean, &sample, 1.0f / (float)(i + 1));
    }
    return mean;
}

static Vec3 toward(const Moment *moment, float bearing, float elevation) {
    return quat_rotate(quat_inverse(moment->raft.rotation),
                       bearing_point(bearing, cosf(elevation), sinf(elevation)));
}

Atmosphere weather_over(const Moment *moment, float fury) {
    Sky sky = sky_on_river(&moment->world->river, moment->distance_m);
    sky = mix(&sky, &fury_sky, fury);
    sky = mix(&sky, &doom_sky, smoothstep(0.0f, DOOM_BY, moment->doom));
    sky = mix(&sky, &dawn_sky, smoothstep(0.0f, DAWN_BY, moment->victory));
    return (Atmosphere){
        .zenith = sky.zenith,
        .horizon = sky.horizon,
        .sun_direction = toward(moment, sky.bearing, sky.elevation),
        .sun = sky.disc,
        .sun_radius = sky.disc_radius,
        .stars = sky.stars,
        .ridge = colour_mix(sky.horizon, sky.zenith, 0.4f),
        .ridge_height = 0.06f,
        .light_direction = toward(moment, sky.bearing, sky.elevation + LIGHT_LIFT),
        .light = sky.light,
        .ambient_above = sky.ambient,
        .ambient_below = colour_scaled(sky.ambient, 0.55f),
        .rim = colour_scaled(sky.horizon, 0.6f),
        .fog_half_m = sky.fog_half_m,
        .mist_top_m = 2.5f,
        .mist_depth_m = 9.0f,
        .bloom = 1.0f,
    };
}
