#include "shared/modes/carpet/level.h"

#include "shared/core/hash.h"
#include "shared/core/memory.h"

#include <string.h>

enum { PACKING_VERSION = 1, RECENT_BITS = 6, RECENT_COUNT = 1 << RECENT_BITS };
static const float TIGHTEST_BEND_PER_M = 1.0f / 100.0f;
/* Things near each other are this far out of step for each metre between them. */
static const float STAGGER_S_PER_M = 0.13f;

static const char *const natures[NATURE_COUNT] = {
    [NATURE_SOLID] = "solid",
    [NATURE_CREATURE] = "creature",
    [NATURE_BOOST] = "boost",
    [NATURE_SCENERY] = "scenery",
};

static const SchemaRow traits_rows[] = {
    SCHEMA_CHOICE(Traits, nature, natures),
    SCHEMA_FLOAT(Traits, pixels_per_m, 1, 32),
    SCHEMA_INT(Traits, frames, 1, 16),
    SCHEMA_INT(Traits, frames_per_s, 1, 30),
    SCHEMA_FLOAT(Traits, roam_m, 0, 20),
    SCHEMA_FLOAT(Traits, roam_s, 1, 60),
    SCHEMA_BOOL(Traits, glows),
};
const Schema traits_schema = SCHEMA_OF(traits_rows);

/* --- Packing: each function both reads and writes --- */

static uint32_t pixel_word(Pixel pixel) {
    return pixel.r | (uint32_t)pixel.g << 8 | (uint32_t)pixel.b << 16 | (uint32_t)pixel.a << 24;
}

static void wire_pixel(Wire *wire, Pixel *pixel) {
    uint32_t word = pixel_word(*pixel);
    wire_u32(wire, &word);
    *pixel =
        (Pixel){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
}

static uint32_t recent_slot(Pixel colour) {
    return (uint32_t)(hash_scramble(pixel_word(colour)) % RECENT_COUNT);
}

/* Pixel art has few colours, so most are found in a small table of recent ones. */
static void wire_colour(Wire *wire, Pixel *colour, Pixel recent[RECENT_COUNT]) {
    uint32_t slot = recent_slot(*colour);
    bool known = pixel_word(recent[slot]) == pixel_word(*colour);
    wire_bool(wire, &known);
    if (known) {
        wire_bits(wire, &slot, RECENT_BITS);
        *colour = recent[slot];
    } else {
        wire_pixel(wire, colour);
        recent[recent_slot(*colour)] = *colour;
    }
}

static void wire_runs(Wire *wire, Pixel *pixels, uint32_t count) {
    Pixel recent[RECENT_COUNT] = {0};
    for (uint32_t at = 0; at < count && wire_ok(wire);) {
        Pixel colour = pixels[at];
        uint32_t repeats = 0;
        while (!wire->reading && at + repeats + 1 < count &&
               pixel_word(pixels[at + repeats + 1]) == pixel_word(colour)) {
            repeats++;
        }
        wire_colour(wire, &colour, recent);
        wire_small(wire, &repeats, 0);
        wire_require(wire, repeats < count - at);
        for (uint32_t i = 0; i <= repeats && wire_ok(wire); i++) {
            pixels[at++] = colour;
        }
    }
}

static void wire_kinds(Wire *wire, Level *level) {
    int pixels_left = LEVEL_SPRITE_PIXELS_MAX;
    wire_int(wire, &level->kind_count, 0, LEVEL_KINDS_MAX);
    for (int i = 0; i < level->kind_count && wire_ok(wire); i++) {
        ThingKind *kind = &level->kinds[i];
        Image *sprite = &kind->sprite;
        schema_wire(wire, &traits_schema, &kind->traits);
        wire_int(wire, &sprite->width, 1, SPRITE_WIDTH_MAX);
        wire_int(wire, &sprite->height, 1, SPRITE_HEIGHT_MAX);
        int count = sprite->width * sprite->height;
        pixels_left -= count;
        wire_require(wire,
                     pixels_left >= 0 && sprite->width % max_int(kind->traits.frames, 1) == 0);
        if (wire->reading) {
            sprite->pixels = NEW_ARRAY(Pixel, count);
        }
        wire_runs(wire, sprite->pixels, (uint32_t)count);
    }
}

static void wire_things(Wire *wire, Level *level) {
    wire_int(wire, &level->thing_count, 0, level->kind_count ? LEVEL_THINGS_MAX : 0);
    if (wire->reading) {
        level->things = NEW_ARRAY(Thing, level->thing_count + 1);
    }
    int32_t row = 0;
    int in_row = 0;
    for (int i = 0; i < level->thing_count && wire_ok(wire); i++) {
        Thing *thing = &level->things[i];
        uint32_t gap = (uint32_t)(thing->row - row);
        wire_small(wire, &gap, 0);
        in_row = gap == 0 ? in_row + 1 : 1;
        wire_require(wire, gap < (uint32_t)(level->rows - row) && in_row <= ROW_THINGS_MAX);
        row += wire_ok(wire) ? (int32_t)gap : 0;
        thing->row = row;
        WIRE_ENUM(wire, thing->column, level->columns);
        WIRE_ENUM(wire, thing->brightness, UINT8_MAX + 1);
        WIRE_ENUM(wire, thing->kind, level->kind_count);
    }
}

static void wire_curve(Wire *wire, Level *level) {
    if (wire->reading) {
        level->curve = NEW_ARRAY(uint8_t, level->rows);
    }
    uint8_t before = STRAIGHT_BRIGHTNESS;
    for (int row = 0; row < level->rows; row++) {
        bool changes = level->curve[row] != before;
        wire_bool(wire, &changes);
        if (changes) {
            WIRE_ENUM(wire, level->curve[row], UINT8_MAX + 1);
            before = level->curve[row];
        }
        level->curve[row] = before;
    }
}

static void wire_level(Wire *wire, Level *level) {
    uint16_t version = PACKING_VERSION;
    wire_u16(wire, &version);
    wire_require(wire, version == PACKING_VERSION);
    wire_int(wire, &level->columns, 1, LEVEL_COLUMNS_MAX);
    wire_int(wire, &level->rows, 1, LEVEL_ROWS_MAX);
    for (int band = 0; band < SKY_BANDS; band++) {
        wire_pixel(wire, &level->sky[band]);
    }
    wire_kinds(wire, level);
    wire_things(wire, level);
    wire_curve(wire, level);
}

void level_pack(Level *level, Buffer *packed) {
    Wire wire = wire_appender(packed);
    wire_level(&wire, level);
}

/* --- Loading --- */

static void measure_kind(ThingKind *kind) {
    const Image *sprite = &kind->sprite;
    kind->frame_width = sprite->width / kind->traits.frames;
    kind->width_m = (float)kind->frame_width / kind->traits.pixels_per_m;
    kind->height_m = (float)sprite->height / kind->traits.pixels_per_m;
    int stride = sprite->width + 1;
    uint32_t *sums = NEW_ARRAY(uint32_t, stride * (sprite->height + 1));
    for (int y = 0; y < sprite->height; y++) {
        uint32_t in_row = 0;
        for (int x = 0; x < sprite->width; x++) {
            in_row += sprite->pixels[y * sprite->width + x].a;
            sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + in_row;
        }
    }
    kind->opacity_sums = sums;
}

static void index_rows(Level *level) {
    level->row_starts = NEW_ARRAY(int32_t, level->rows + 1);
    for (int i = 0; i < level->thing_count; i++) {
        level->row_starts[level->things[i].row + 1]++;
    }
    for (int row = 0; row < level->rows; row++) {
        level->row_starts[row + 1] += level->row_starts[row];
    }
}

Level *level_load(Bytes packed, Error *error) {
    Level *level = NEW(Level);
    Wire wire = wire_reader(packed);
    wire_level(&wire, level);
    if (!wire_finished(&wire)) {
        level_destroy(level);
        error_set(error, "the level is damaged, or from a newer version");
        return NULL;
    }
    for (int i = 0; i < level->kind_count; i++) {
        measure_kind(&level->kinds[i]);
    }
    index_rows(level);
    return level;
}

void level_destroy(Level *level) {
    for (int i = 0; i < LEVEL_KINDS_MAX; i++) {
        free(level->kinds[i].sprite.pixels);
        free(level->kinds[i].opacity_sums);
    }
    free(level->things);
    free(level->curve);
    free(level->row_starts);
    free(level);
}

/* --- Looking --- */

Slice level_slice(const Level *level, int from_row, int to_row) {
    int from = clamp_int(from_row, 0, level->rows);
    int to = clamp_int(to_row, from, level->rows);
    return (Slice){level->things + level->row_starts[from], level->things + level->row_starts[to]};
}

float level_bend(const Level *level, int row) {
    int turn = row >= 0 && row < level->rows ? level->curve[row] - STRAIGHT_BRIGHTNESS : 0;
    return (float)turn * (TIGHTEST_BEND_PER_M / STRAIGHT_BRIGHTNESS);
}

Stance thing_stance(const Level *level, const Thing *thing, float time_s) {
    const Traits *traits = &level->kinds[thing->kind].traits;
    float own_s = time_s + STAGGER_S_PER_M * (float)(thing->row + thing->column);
    Stance stance = {
        .x_m = (float)(2 * thing->column + 1 - level->columns) / 2.0f,
        .y_m = (float)max_int(thing->brightness - GROUND_BRIGHTNESS, 0) / BRIGHTNESS_PER_M,
    };
    if (traits->frames > 1) {
        stance.frame = (int)(max_float(own_s, 0.0f) * (float)traits->frames_per_s) % traits->frames;
    }
    if (traits->roam_m > 0.0f) {
        stance.x_m += traits->roam_m * maths_sin(TAU * own_s / traits->roam_s);
    }
    return stance;
}
