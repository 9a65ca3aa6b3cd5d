/* level.h: a level as the game uses it: decoded sprites, and things sorted by depth, so that a
 * stretch of road is a slice of one array. docs/levels.md says how one is painted.
 *
 * A layer's pixel is one metre square. Here x runs right from the road's middle, y up from the
 * ground, and rows forward from the start. The road's bends exist only in the picture. */
#pragma once

#include "shared/content/png.h"
#include "shared/core/maths.h"
#include "shared/core/schema.h"

enum {
    LEVEL_COLUMNS_MAX = 1024,
    LEVEL_ROWS_MAX = 32768,
    LEVEL_THINGS_MAX = 200000,
    ROW_THINGS_MAX = 1024,
    LEVEL_KINDS_MAX = 64,
    SPRITE_WIDTH_MAX = 1024,
    SPRITE_HEIGHT_MAX = 256,
    LEVEL_SPRITE_PIXELS_MAX = 1 << 19,
    SKY_BANDS = 8,
    /* A thing this dark or darker stands on the ground, and a white one is 20 m up. */
    GROUND_BRIGHTNESS = 55,
    BRIGHTNESS_PER_M = 10,
    STRAIGHT_BRIGHTNESS = 128,
};

typedef enum {
    NATURE_SOLID,    /* kills or bounces, by how opaque it is */
    NATURE_CREATURE, /* never kills, and is knocked away */
    NATURE_BOOST,    /* speeds up whoever passes inside its box */
    NATURE_SCENERY,  /* does nothing */
    NATURE_COUNT,
} Nature;

/* What sprites/NAME.json says. */
typedef struct {
    int32_t nature;
    float pixels_per_m;
    int32_t frames; /* side by side in the sprite */
    int32_t frames_per_s;
    float roam_m; /* it wanders this far to each side */
    float roam_s; /* there and back */
    bool glows;   /* as bright at night as by day */
} Traits;

extern const Schema traits_schema;

typedef struct {
    Traits traits;
    Image sprite;
    /* level_load fills in the rest. */
    int frame_width;
    float width_m;
    float height_m;
    uint32_t *opacity_sums; /* of all that is above and left of each corner between pixels */
} ThingKind;

typedef struct {
    int32_t row;
    int16_t column;
    uint8_t brightness;
    uint8_t kind;
} Thing;

typedef struct {
    int32_t columns;
    int32_t rows;
    int32_t kind_count;
    ThingKind kinds[LEVEL_KINDS_MAX];
    int32_t thing_count;
    Thing *things;
    uint8_t *curve;       /* by row: under STRAIGHT_BRIGHTNESS bends left, and over it right */
    Pixel sky[SKY_BANDS]; /* from the zenith to the horizon */
    int32_t *row_starts;  /* from level_load */
} Level;

typedef struct {
    const Thing *first;
    const Thing *end;
} Slice;

/* The level is within the limits above, and its things are in the order of their rows. */
void level_pack(Level *level, Buffer *packed);
/* The bytes may come from a stranger. NULL on failure. */
Level *level_load(Bytes packed, Error *error);
void level_destroy(Level *level);

/* The things from one row to just before another, either of which may lie outside the level. */
Slice level_slice(const Level *level, int from_row, int to_row);
/* How fast the road turns right, in radians a metre. */
float level_bend(const Level *level, int row);

/* Where the middle of a thing's foot is at some time, and which frame it shows. */
typedef struct {
    float x_m;
    float y_m;
    int frame;
} Stance;

Stance thing_stance(const Level *level, const Thing *thing, float time_s);
