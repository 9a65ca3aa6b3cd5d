/* The built-in levels. Each is a run of set pieces between scenery, and each set piece starts at
 * the present row and moves it on. Rings show a line that can be flown. */
#include "shared/content/source.h"
#include "shared/core/text.h"
#include "shared/modes/carpet/level.h"
#include "tests/art/easel.h"

#include <stdlib.h>

typedef enum {
    SMALL_HOUSE,
    BIG_HOUSE,
    TOWER,
    ARCH,
    GATE,
    PALACE,
    STALL,
    BUNTING,
    TREE,
    SHRUB,
    CLOUD,
    ROCK,
    MESA,
    ISLAND,
    CAMEL,
    BIRD,
    LANTERN,
    RING,
    LAYER_COUNT,
} Layer;

static const char *const names[LAYER_COUNT] = {
    "small_house", "big_house", "tower", "arch", "gate",   "palace", "stall", "bunting", "tree",
    "shrub",       "cloud",     "rock",  "mesa", "island", "camel",  "bird",  "lantern", "ring",
};

enum { COLUMNS = 129 };
static const float RING_RADIUS_M = 2.3f;

typedef struct {
    Easel layers[LAYER_COUNT];
    bool used[LAYER_COUNT];
    int rows;
    int row;
    Random random;
} Map;

static Dye grey(int brightness) {
    return 0x01010100u * (Dye)brightness | 0xff;
}

static float any(Map *map, float low, float high) {
    return random_between(&map->random, low, high);
}

static void put(Map *map, Layer layer, float x_m, float y_m, int ahead) {
    Dye *pixel = easel_pixel(&map->layers[layer], round_within(x_m, -99, 99), map->row + ahead);
    if (pixel) {
        *pixel = grey(round_within(GROUND_BRIGHTNESS + y_m * BRIGHTNESS_PER_M, 1, UINT8_MAX));
        map->used[layer] = true;
    }
}

static void ring(Map *map, float x_m, float y_m, int ahead) {
    put(map, RING, x_m, max_float(y_m - RING_RADIUS_M, 0), ahead);
}

/* --- Set pieces --- */

static void ring_run(Map *map, int count, float swing_m, float rise_m) {
    for (int i = 0; i < count; i++) {
        float turn = (float)i * 1.1f;
        ring(map, swing_m * maths_sin(turn), 3 + rise_m * (1 - maths_cos(turn)) / 2, 0);
        map->row += 42;
    }
    map->row += 20;
}

static void market(Map *map, int count) {
    for (int i = 0; i < count; i++) {
        float side = i % 2 ? 1 : -1;
        put(map, STALL, side * 9, 0, 0);
        put(map, STALL, side * 4, 0, 6);
        put(map, CAMEL, side * -9, 0, 14);
        put(map, BUNTING, 0, 8 + (float)(i % 3) * 2, 20);
        if (i % 2) {
            ring(map, -3, 2.5f, 8);
        }
        map->row += 34;
    }
    map->row += 30;
}

static void arches(Map *map, int count, float swing_m, int gap) {
    for (int i = 0; i < count; i++) {
        float x_m = swing_m * maths_sin((float)i * PI / 2);
        put(map, ARCH, x_m, 0, 0);
        if (i % 2 == 0) {
            ring(map, x_m, 4, 2);
        }
        map->row += gap;
    }
    map->row += 30;
}

/* The ring is in the door (0), or in a window (-1 or 1). */
static void gate(Map *map, int way) {
    put(map, GATE, 0, 0, 25);
    ring(map, (float)way * 8, way ? 10 : 3.2f, 27);
    for (int side = -1; side <= 1; side += 2) {
        put(map, BIG_HOUSE, (float)side * 20, 0, 26);
    }
    map->row += 105;
}

static void slalom(Map *map, Layer layer, int count, int gap) {
    for (int i = 0; i < count; i++) {
        float side = i % 2 ? 1 : -1;
        put(map, layer, side * 2, 0, 0);
        put(map, layer == BIG_HOUSE ? SMALL_HOUSE : layer, side * 10, 0, 3);
        if (i % 3 == 1) {
            ring(map, side * -5, 4, 0);
        }
        map->row += gap;
    }
    map->row += 25;
}

static void rooftops(Map *map, int count) {
    for (int i = 0; i < count; i++) {
        for (int lane = -1; lane <= 1; lane++) {
            bool tall = lane == (i % 2 ? 1 : -1);
            put(map, tall ? BIG_HOUSE : SMALL_HOUSE, (float)lane * 8, 0, lane + 1);
        }
        if (i % 2 == 0) {
            ring(map, 3, 9.5f, 0);
        }
        map->row += 40;
    }
    map->row += 30;
}

/* Either side of a path that winds. */
static void thicket(Map *map, Layer layer, int length, int gap, float low_m, float high_m) {
    for (int done = 0; done < length; done += gap) {
        float path_m = 6 * maths_sin((float)done / 36);
        float x_m = any(map, -13, 13);
        float y_m = any(map, low_m, high_m);
        if (fabsf(x_m - path_m) > (layer == CLOUD ? 8 : 4.5f)) {
            put(map, layer, x_m, y_m, done);
        }
        if (done / gap % (70 / gap) == 0) {
            ring(map, path_m, max_float((low_m + high_m) / 2, 3), done);
        }
    }
    map->row += length + 35;
}

static void caravan(Map *map, int count) {
    for (int i = 0; i < count; i++) {
        put(map, CAMEL, (float)(i % 6) * 4 - 10, 0, i * 7);
    }
    ring(map, 0, 6.5f, count * 4);
    map->row += count * 7 + 35;
}

static void flock(Map *map, float x_m, float y_m) {
    for (int i = -3; i <= 3; i++) {
        put(map, BIRD, x_m + (float)i * 2, y_m + fabsf((float)i) * 0.6f, max_int(i, -i) * 3);
    }
    map->row += 45;
}

static void islands(Map *map, int count) {
    for (int i = 0; i < count; i++) {
        float x_m = (float)(i % 3 - 1) * 7;
        float y_m = i % 2 ? 6.5f : 1.5f;
        put(map, ISLAND, x_m, y_m, 0);
        put(map, i % 3 == 1 ? TREE : SMALL_HOUSE, x_m, y_m + 3.5f, 1);
        if (i % 2) {
            ring(map, x_m, 3, 0);
        }
        map->row += 38;
    }
    map->row += 30;
}

/* --- Scenery, out of reach on both sides --- */

static void line_road(Map *map, Layer layer, int from, int to, int gap, float near_m, float far_m,
                      float high_m) {
    map->row = 0;
    for (int row = from; row < to; row += gap) {
        for (int side = -1; side <= 1; side += 2) {
            float x_m = (float)side * any(map, near_m, far_m);
            float y_m = high_m * any(map, 0.6f, 1);
            put(map, layer, x_m, y_m, row + random_below(&map->random, gap));
        }
    }
}

static void town(Map *map, int from, int to) {
    line_road(map, SMALL_HOUSE, from, to, 19, 17, 20, 0);
    line_road(map, BIG_HOUSE, from, to, 27, 20, 30, 0);
    line_road(map, TREE, from, to, 23, 15, 17, 0);
    line_road(map, TOWER, from, to, 90, 24, 42, 0);
    line_road(map, BIG_HOUSE, from, to, 45, 34, 56, 0);
    line_road(map, PALACE, from + 60, to, 210, 44, 60, 0);
}

static void desert(Map *map, int from, int to) {
    line_road(map, SHRUB, from, to, 9, 14, 34, 0);
    line_road(map, ROCK, from, to, 42, 18, 34, 0);
    line_road(map, MESA, from, to, 55, 38, 62, 0);
}

static void oasis(Map *map, int from, int to) {
    line_road(map, TREE, from, to, 8, 16, 40, 0);
    line_road(map, SHRUB, from, to, 7, 13, 26, 0);
}

/* --- The three --- */

static void bazaar(Map *map) {
    ring_run(map, 4, 5, 0);
    market(map, 5);
    arches(map, 3, 0, 40);
    flock(map, 0, 9);
    thicket(map, TREE, 170, 9, 0, 0);
    caravan(map, 12);
    gate(map, 0);
    rooftops(map, 4);
    thicket(map, CLOUD, 110, 10, 4, 12);
    slalom(map, BIG_HOUSE, 4, 55);
    arches(map, 4, 3, 50);
    gate(map, 1);
    town(map, 0, 560);
    oasis(map, 560, 900);
    town(map, 900, map->rows);
}

static void canyon(Map *map) {
    ring_run(map, 3, 6, 5);
    caravan(map, 12);
    slalom(map, ROCK, 6, 48);
    flock(map, -3, 3);
    flock(map, 4, 8);
    thicket(map, TREE, 200, 5, 0, 0);
    gate(map, -1);
    thicket(map, ROCK, 250, 14, 0, 0);
    ring_run(map, 4, -8, 8);
    thicket(map, BIRD, 140, 4, 1, 12);
    arches(map, 5, 5, 46);
    slalom(map, ROCK, 5, 42);
    gate(map, 1);
    desert(map, 0, map->rows);
    oasis(map, 650, 900);
    line_road(map, PALACE, map->rows - 120, map->rows, 60, 36, 50, 0);
}

static void midnight(Map *map) {
    thicket(map, LANTERN, 150, 5, 1, 12);
    gate(map, 0);
    slalom(map, TOWER, 7, 38);
    islands(map, 7);
    gate(map, -1);
    gate(map, 1);
    rooftops(map, 4);
    thicket(map, CLOUD, 120, 7, 1, 12);
    arches(map, 7, 6, 42);
    thicket(map, TOWER, 240, 9, 0, 0);
    market(map, 3);
    flock(map, 0, 4);
    gate(map, 1);
    gate(map, 0);
    gate(map, -1);
    town(map, 0, map->rows);
    line_road(map, LANTERN, 0, map->rows, 9, 14, 26, 16);
}

typedef struct {
    const char *name;
    void (*lay_out)(Map *map);
    int rows;
    float bend; /* the sharpest, from 0 to 1 */
    Dye sky[SKY_BANDS];
} Recipe;

static const Recipe recipes[] = {
    {"bazaar",
     bazaar,
     1900,
     0.45f,
     {0x166ebeff, 0x1a84ccff, 0x229ed6ff, 0x38b8dcff, 0x60cedeff, 0x96e0dcff, 0xd0ead2ff,
      0xffeabeff}},
    {"canyon",
     canyon,
     2320,
     0.6f,
     {0x2c2a78ff, 0x4a3290ff, 0x7c3c9cff, 0xb4489aff, 0xe46486ff, 0xf88c6cff, 0xffb466ff,
      0xffd88cff}},
    {"midnight",
     midnight,
     2640,
     0.7f,
     {0x080828ff, 0x0c1038ff, 0x121a4cff, 0x182860ff, 0x1e3a74ff, 0x245088ff, 0x2c6c98ff,
      0x4890a8ff}},
};

static void save_strips(const Recipe *recipe, const char *folder) {
    Easel curve = easel_create(1, recipe->rows, 1, 1);
    for (int row = 0; row < recipe->rows; row++) {
        float along = (float)row * recipe->bend;
        float wave = maths_sin(along / 34) + 0.5f * maths_sin(along / 15 + 2);
        float turn = clamp_float(wave, -1, 1) * recipe->bend * smoothstep(40, 160, (float)row) *
                     smoothstep(0, 150, (float)(recipe->rows - row));
        *easel_pixel(&curve, 0, row) = grey(STRAIGHT_BRIGHTNESS + (int)(turn * 40) * 2);
    }
    easel_save(&curve, folder, "curve");
    Easel sky = easel_create(1, SKY_BANDS, 1, 1);
    for (int band = 0; band < SKY_BANDS; band++) {
        sky.pixels[band] = recipe->sky[band];
    }
    easel_save(&sky, folder, "sky");
}

static void draw_level(const Recipe *recipe, const char *folder) {
    Map map = {.rows = recipe->rows, .row = 20, .random = random_seeded(1, (uint64_t)recipe->rows)};
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        map.layers[layer] = easel_create(COLUMNS, map.rows, 1, 1);
    }
    recipe->lay_out(&map);
    line_road(&map, CLOUD, 0, map.rows, 70, 22, 62, 20);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (map.used[layer]) {
            easel_save(&map.layers[layer], folder, names[layer]);
        } else {
            free(map.layers[layer].pixels);
        }
    }
    save_strips(recipe, folder);
}

void draw_levels(const char *folder) {
    for (int i = 0; i < COUNT_OF(recipes); i++) {
        char path[PATH_SIZE];
        text_format(path, sizeof path, "%s/%s", folder, recipes[i].name);
        draw_level(&recipes[i], path);
    }
}
