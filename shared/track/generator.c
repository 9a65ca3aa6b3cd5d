#include "shared/track/generator.h"

#include "shared/core/hash.h"
#include "shared/track/layout.h"
#include "shared/track/shaping.h"

#include <string.h>

enum {
    LEVELS = 10,      /* of each difficulty; the last is full length */
    DRAWS_MAX = 5000, /* a handful is usual */
    HILL_WAVES = 3,
    BRIDGE_SECTIONS_MAX = 14, /* a longer one crosses at too flat an angle to read */
    CLEAR_OF_START_SECTIONS = 40,
    TUNNEL_SECTIONS_MIN = 24,
    TUNNEL_SECTIONS_MAX = 56,
    TUNNEL_MARGIN_SECTIONS = 12,
    TUNNEL_TRIES = 32,
};
static const float HILL_LENGTHS_M[HILL_WAVES] = {2400.0f, 1100.0f, 550.0f};
static const float WIDTH_WAVE_M = 900.0f;
static const float WIDTH_SWELL = 0.1f;
/* Each level's corners are this much tighter than the last's. */
static const float TIGHTENING = 0.015f;

typedef struct {
    const char *name;
    float length_first; /* shares of full length, at levels 1 and 9 */
    float length_ninth;
    LayoutStyle layout;
    float bank_rad;
    float hill_slope;
    int tunnels;
    bool stunts;
} Difficulty;

static const Difficulty difficulties[] = {
    {.name = "easy",
     .length_first = 0.43f,
     .length_ninth = 0.47f,
     .layout = {.width_m = 28.0f,
                .radius_min_m = 170.0f,
                .radius_max_m = 290.0f,
                .tightest_m = 150.0f,
                .corner_min_rad = 1.0f,
                .swing_rad = 1.5f,
                .straight_max_m = 240.0f},
     .bank_rad = 0.26f},
    {.name = "normal",
     .length_first = 0.58f,
     .length_ninth = 0.72f,
     .layout = {.width_m = 25.0f,
                .radius_min_m = 115.0f,
                .radius_max_m = 230.0f,
                .tightest_m = 95.0f,
                .corner_min_rad = 0.8f,
                .swing_rad = 1.7f,
                .straight_max_m = 360.0f},
     .bank_rad = 0.38f,
     .hill_slope = 0.055f,
     .tunnels = 2},
    {.name = "hard",
     .length_first = 0.72f,
     .length_ninth = 0.9f,
     .layout = {.width_m = 22.0f,
                .radius_min_m = 72.0f,
                .radius_max_m = 170.0f,
                .tightest_m = 60.0f,
                .corner_min_rad = 0.6f,
                .swing_rad = 1.9f,
                .straight_max_m = 400.0f},
     .bank_rad = 0.5f,
     .hill_slope = 0.085f,
     .tunnels = 3,
     .stunts = true},
};
_Static_assert(COUNT_OF(difficulties) * LEVELS == GENERATOR_LISTED_COUNT, "ten of each");

typedef struct {
    const Difficulty *difficulty;
    int level; /* 1 to LEVELS */
    uint64_t seed;
} Recipe;

/* --- Names --- */

void generator_listed_name(int index, char name[NAME_SIZE]) {
    text_format(name, NAME_SIZE, "%s-%d", difficulties[index / LEVELS].name, index % LEVELS + 1);
}

static bool recipe_of(const char *name, Recipe *recipe) {
    Hash hash = {0};
    hash_bytes(&hash, bytes_of_text(name));
    for (int index = 0; index < GENERATOR_LISTED_COUNT; index++) {
        const Difficulty *difficulty = &difficulties[index / LEVELS];
        char listed[NAME_SIZE];
        generator_listed_name(index, listed);
        if (text_equal(name, listed)) {
            *recipe = (Recipe){difficulty, index % LEVELS + 1, hash.value};
            return true;
        }
        size_t length = strlen(difficulty->name);
        if (text_starts_with(name, difficulty->name) && name[length] == ':' && name[length + 1]) {
            *recipe = (Recipe){difficulty, 1 + (int)(hash.value % (LEVELS - 1)), hash.value};
            return true;
        }
    }
    return false;
}

/* --- The road --- */

static LayoutStyle style_of(const Recipe *recipe) {
    const Difficulty *difficulty = recipe->difficulty;
    int level = recipe->level;
    float share =
        lerp(difficulty->length_first, difficulty->length_ninth, (float)(level - 1) / (LEVELS - 2));
    float tightness = 1.0f - TIGHTENING * (float)(level - 1);
    LayoutStyle style = difficulty->layout;
    /* A few to spare, so that full length holds in metres too. */
    style.sections = level == LEVELS ? GENERATOR_FULL_SECTIONS + LAYOUT_START_SECTIONS
                                     : (int)(share * GENERATOR_FULL_SECTIONS);
    style.radius_min_m *= tightness;
    style.radius_max_m *= tightness;
    style.tightest_m *= tightness;
    style.figure_eight = level % 3 == 1;
    style.loop = difficulty->stunts && (level % 3 == 0 || level == LEVELS);
    style.corkscrew = difficulty->stunts && level > 2 && level % 2 == 0;
    return style;
}

/* A sine that fits the lap a whole number of times. */
typedef struct {
    float radians_per_section;
    float phase;
} Wave;

static Wave random_wave(Random *random, int sections, float length_m) {
    float stretch = random_between(random, 0.8f, 1.25f);
    int32_t cycles = round_within((float)sections * SECTION_M / (length_m * stretch), 1, sections);
    return (Wave){TAU * (float)cycles / (float)sections, random_between(random, 0.0f, TAU)};
}

static float wave_at(Wave wave, int section) {
    return maths_sin(wave.phase + wave.radians_per_section * (float)section);
}

static void add_hills(Blueprint *blueprint, Random *random, float slope) {
    for (int i = 0; i < HILL_WAVES; i++) {
        Wave wave = random_wave(random, blueprint->count, HILL_LENGTHS_M[i]);
        float height_m = slope * SECTION_M / wave.radians_per_section;
        for (int at = 0; at < blueprint->count; at++) {
            blueprint->points[at].position.y += height_m * wave_at(wave, at);
        }
    }
}

static void vary_width(Blueprint *blueprint, Random *random) {
    Wave wave = random_wave(random, blueprint->count, WIDTH_WAVE_M);
    for (int at = 0; at < blueprint->count; at++) {
        blueprint->points[at].width_m *= 1.0f + WIDTH_SWELL * wave_at(wave, at);
    }
}

static bool bridges_are_tidy(const Blueprint *blueprint) {
    int run = 0;
    for (int at = 0; at < blueprint->count; at++) {
        run = blueprint->points[at].kind == SECTION_BRIDGE ? run + 1 : 0;
        if (run > BRIDGE_SECTIONS_MAX ||
            (run > 0 && ring_gap(0, at, blueprint->count) < CLEAR_OF_START_SECTIONS)) {
            return false;
        }
    }
    return true;
}

static bool try_tunnel(Blueprint *blueprint, Random *random) {
    int length =
        TUNNEL_SECTIONS_MIN + random_below(random, TUNNEL_SECTIONS_MAX - TUNNEL_SECTIONS_MIN);
    int room = blueprint->count - 2 * CLEAR_OF_START_SECTIONS - length;
    int first = CLEAR_OF_START_SECTIONS + random_below(random, room);
    for (int at = -TUNNEL_MARGIN_SECTIONS; at < length + TUNNEL_MARGIN_SECTIONS; at++) {
        if (blueprint->points[first + at].kind != SECTION_OPEN) {
            return false;
        }
    }
    for (int at = 0; at < length; at++) {
        blueprint->points[first + at].kind = SECTION_TUNNEL;
    }
    return true;
}

static bool add_tunnels(Blueprint *blueprint, Random *random, int wanted) {
    int dug = 0;
    for (int tries = 0; tries < TUNNEL_TRIES && dug < wanted; tries++) {
        dug += try_tunnel(blueprint, random);
    }
    return dug == wanted;
}

static bool try_road(const Recipe *recipe, const LayoutStyle *style, Random *random,
                     Blueprint *blueprint) {
    const Difficulty *difficulty = recipe->difficulty;
    if (!layout_draw(style, random, blueprint)) {
        return false;
    }
    add_hills(blueprint, random, difficulty->hill_slope);
    vary_width(blueprint, random);
    shaping_bank(blueprint, difficulty->bank_rad, style->radius_min_m);
    Overlap stuck;
    return shaping_bridge(blueprint, &stuck) && bridges_are_tidy(blueprint) &&
           add_tunnels(blueprint, random, difficulty->tunnels);
}

bool generator_build(const char *name, Blueprint *blueprint) {
    Recipe recipe;
    if (!recipe_of(name, &recipe)) {
        return false;
    }
    LayoutStyle style = style_of(&recipe);
    *blueprint = blueprint_create(style.sections);
    blueprint->scenery_seed = recipe.seed;
    for (uint64_t draw = 0; draw < DRAWS_MAX; draw++) {
        Random random = random_seeded(recipe.seed, draw);
        if (try_road(&recipe, &style, &random, blueprint)) {
            shaping_centre(blueprint);
            return true;
        }
    }
    blueprint_destroy(blueprint);
    return false;
}
