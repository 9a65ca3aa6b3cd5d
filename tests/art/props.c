/* What every level shows: the rider, the ground, the horizon, particles and the border. Grey parts
 * are tinted by the game. client/views/carpet/decor.c knows how many frames each has. */
#include "tests/art/easel.h"

enum { ROLLS = 9, RIPPLES = 4 };

/* `depth` is 0 at the near hem and 1 at the far one, and `side` is -1 to 1. */
static At on_rug(float side, float depth, float phase) {
    float ripple = maths_sin(phase + depth * 5 + side * 1.5f) * (1.9f - depth);
    return (At){side * lerp(37, 23, depth), 21 + depth * 17 + ripple + side * side * 2.5f};
}

static Dye weave(float side, float depth, bool dyed) {
    float edge = max_float(fabsf(side), fabsf(depth * 2 - 1) * 0.97f);
    float lozenge = fabsf(side) * 1.3f + fabsf(depth * 2 - 1);
    if (edge > 0.9f || (lozenge > 0.72f && lozenge < 0.88f && edge < 0.7f)) {
        return dyed ? CLEAR : GOLD[2];
    }
    if (edge > 0.7f) {
        return dyed ? CLEAR : (int)((side + 1) * 9) % 2 ? PLUM[0] : PLUM[1];
    }
    return dyed ? CLOTH[lozenge < 0.8f ? 2 : 3] : CLEAR;
}

static void rug(Easel *easel, float phase, bool dyed) {
    enum { WARP = 60, WEFT = 16 };
    for (int row = WEFT; row >= 0; row--) {
        for (int thread = 0; thread <= WARP; thread++) {
            float side = (float)thread / WARP * 2 - 1;
            float depth = (float)row / WEFT;
            At at = on_rug(side, depth, phase);
            paint_oval(easel, at, 1.3f, 1.5f, weave(side, depth, dyed));
            if (row == 0 && !dyed) {
                paint_oval(easel, (At){at.x, at.y - 2}, 1.2f, 1.1f, GOLD[0]);
            }
            if (row == 0 && !dyed && thread % 6 == 0) {
                At end = {at.x * 1.06f + maths_sin(phase + (float)thread), at.y - 6};
                paint_stroke(easel, (At){at.x, at.y - 2}, end, 0.7f, 1.3f, GOLD[2]);
            }
        }
    }
}

/* From behind, cross-legged, with the arms out for balance. */
static void rider(Easel *easel, float phase, float lean, bool dyed) {
    static const Ramp none = {CLEAR};
    const Dye *linen = dyed ? none : CHALK;
    const Dye *skin = dyed ? none : WOOD;
    const Dye *silk = dyed ? CLOTH : none;
    const Dye *trim = dyed ? none : GOLD;
    for (int side = -1; side <= 1; side += 2) {
        At elbow = {side * 14 + lean, 43};
        At hand = {side * 21 + lean, 46 + maths_sin(phase) * 0.6f};
        paint_ball(easel, (At){side * 8, 32}, 8, 4.5f, linen);
        paint_stroke(easel, elbow, hand, 1.9f, 2.0f, skin[2]);
        paint_stroke(easel, (At){side * 7 + lean, 48}, elbow, 3, 2.8f, linen[side < 0 ? 3 : 1]);
    }
    paint_ball(easel, (At){0, 32}, 9, 5.5f, linen);
    paint_ball(easel, (At){lean * 0.7f, 43}, 8, 9.5f, dyed ? none : PLUM);
    paint_column(easel, -7, 33, 7, 37, trim);
    paint_ball(easel, (At){lean * 1.3f, 54}, 4.5f, 4.5f, skin);
    paint_ball(easel, (At){lean * 1.5f, 60}, 8, 5.8f, linen);
    paint_stroke(easel, (At){lean * 1.5f - 6, 57.5f}, (At){lean * 1.5f + 6, 62}, 1.2f, 1.2f,
                 silk[2]);
    paint_stroke(easel, (At){lean * 1.5f, 65}, (At){lean + 2, 71}, 1.0f, 1.8f, trim[2]);
    At tail = {lean * 1.3f + 2, 52};
    for (int i = 1; i <= 4; i++) {
        At next = {tail.x + 2 - lean * 0.7f + 2 * maths_sin(phase + (float)i * 1.5f), tail.y - 3};
        paint_stroke(easel, tail, next, 1.7f, 2.0f, silk[2 + i % 2]);
        tail = next;
    }
}

/* The dyed parts are a sheet of their own, which shows through holes in the other. */
static Easel carpet(bool dyed) {
    Easel easel = easel_create(96, 80, ROLLS, RIPPLES);
    easel.pivot_y = 30;
    for (easel.row = 0; easel.row < RIPPLES; easel.row++) {
        for (easel.column = 0; easel.column < ROLLS; easel.column++) {
            float bank = (float)(2 * easel.column - (ROLLS - 1)) / (ROLLS - 1);
            float phase = TAU * (float)easel.row / RIPPLES;
            easel.roll = bank * 0.42f;
            rug(&easel, phase, dyed);
            rider(&easel, phase, bank * 2, dyed);
        }
    }
    return easel;
}

/* Darkens all round the two sheets together, so that a rider shows against sand and sky alike. */
static void outline_carpet(Easel *plain, const Easel *dyed) {
    int width = plain->width;
    for (int i = width; i < width * (plain->height - 1); i++) {
        const int around[] = {i - 1, i + 1, i - width, i + width};
        for (int k = 0; k < COUNT_OF(around) && !plain->pixels[i] && !dyed->pixels[i]; k++) {
            Dye beside = plain->pixels[around[k]] | dyed->pixels[around[k]];
            plain->pixels[i] = beside && beside != INK ? INK : CLEAR;
        }
    }
}

/* From above, at 4 pixels to the metre. It repeats along the road, and beyond its sides. */
static Easel ground(void) {
    Easel easel = easel_create(512, 64, 1, 1);
    paint_box(&easel, -256, 0, 256, 32, 0xf2c884ff);
    paint_box(&easel, -256, 32, 256, 64, 0xe9b974ff);
    paint_flecks(&easel, 0xf2c884ff, 0xfadca0ff, 500, 14);
    paint_flecks(&easel, 0xe9b974ff, 0xd9a264ff, 500, 14);
    for (int y = 0; y < 64; y += 8) {
        paint_box(&easel, -48, y, 48, y + 8, y < 32 ? 0xc8946cff : 0xbc8664ff);
        for (int x = y % 16 / 2 - 48; x < 44; x += 8) {
            Dye stone = (y < 32 ? 0xdcb084ff : 0xd0a078ff) +
                        0x06060400u * (Dye)random_below(&easel.random, 3);
            paint_box(&easel, x, y, x + 7, y + 7, stone);
        }
    }
    easel.mirrored = true;
    for (int y = 0; y < 64; y += 16) {
        paint_box(&easel, 44, y, 50, y + 16, y % 32 ? CHALK[3] : TEAL[2]);
    }
    paint_box(&easel, 50, 0, 51, 64, CLAY[0]);
    return easel;
}

/* Two frames, far and near, each of which repeats sideways. */
static Easel horizon(void) {
    Easel easel = easel_create(512, 64, 1, 2);
    for (int x = -256; x < 256; x++) {
        float turn = TAU * (float)x / 512;
        float peak = 52 - 26 * fabsf(maths_sin(turn * 1.5f + 1)) - 12 * fabsf(maths_sin(turn * 4)) -
                     4 * fabsf(maths_sin(turn * 11.5f));
        float ridge = maths_sin((turn * 1.5f + 1) * 2) + maths_sin(turn * 8) * 0.8f;
        for (int y = 0; y < peak; y++) {
            float lit = ridge + maths_sin((float)y * 0.35f + turn * 9) * 0.35f - (peak - y) / 26;
            *easel_pixel(&easel, x, y) = lit < -0.9f ? 0xe6e6e6ff : CLOTH[3];
        }
    }
    easel.row = 1;
    for (int x = -245; x < 245; x += 9) {
        float top = easel_between(&easel, 4, 13);
        int ornament = random_below(&easel.random, 7);
        paint_box(&easel, x - 12, 0, x + 12, top * 0.5f, CLOTH[3]);
        paint_box(&easel, x - 5, 0, x + 5, top, CLOTH[3]);
        if (ornament < 2) {
            paint_archway(&easel, (At){x, top}, 5.5f, 9, CLOTH[3]);
        } else if (ornament == 2) {
            paint_archway(&easel, (At){x, 0}, 1.6f, top + 20, CLOTH[3]);
            paint_box(&easel, x - 3, top + 11, x + 3, top + 13, CLOTH[3]);
        }
    }
    return easel;
}

/* A puff, a sparkle, a disc and a glow. */
static Easel motes(void) {
    Easel easel = easel_create(32, 32, 4, 1);
    static const Ramp dust = {0xc8c8c8ff, 0xe0e0e0ff, 0xffffffff, 0xffffffff};
    paint_ball(&easel, (At){-5, 19}, 10, 10, dust);
    paint_ball(&easel, (At){7, 17}, 8, 8, dust);
    paint_ball(&easel, (At){0, 10}, 10, 8, dust);
    easel.column++;
    for (int arm = 0; arm < 4; arm++) {
        At tip = {15 * maths_sin(arm * PI / 2), 16 + 15 * maths_cos(arm * PI / 2)};
        paint_stroke(&easel, (At){0, 16}, tip, 4, 0.6f, CLOTH[3]);
    }
    easel.column++;
    paint_oval(&easel, (At){0, 16}, 16, 16, CLOTH[3]);
    easel.column++;
    for (int radius = 16; radius > 0; radius--) {
        paint_oval(&easel, (At){0, 16}, radius, radius,
                   0xffffff00 | (Dye)((17 - radius) * (17 - radius) * 255 / 256));
    }
    return easel;
}

static Easel finish(void) {
    Easel easel = easel_create(224, 160, 1, 1);
    for (int x = -102; x < 102; x += 6) {
        for (int row = 0; row < 3; row++) {
            float y = 120 + row * 6 + (float)(x * x) / 1400;
            paint_box(&easel, x, y, x + 6, y + 6, (x / 6 + row) % 2 ? INK : CHALK[3]);
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        for (int y = 0; y < 140; y += 10) {
            paint_column(&easel, side * 104 - 4, y, side * 104 + 4, y + 10, y % 20 ? TEAL : CHALK);
        }
        paint_dome(&easel, (At){side * 104, 140}, 7, GOLD);
    }
    return easel;
}

/* A tile of the rug that lies round a picture which does not fill its pane. */
static Easel border(void) {
    Easel easel = easel_create(40, 40, 1, 1);
    static const Dye bands[] = {0x6c4a30ff, 0x14424eff, 0x14424eff, 0x1c1430ff,
                                0x4a1c44ff, 0x1c1430ff, 0x241838ff, 0x1c1430ff};
    for (int y = 0; y < 40; y++) {
        for (int x = -20; x < 20; x++) {
            int steps = (int)(fabsf((float)x + 0.5f) / 2) + (int)(fabsf((float)y - 19.5f) / 2);
            *easel_pixel(&easel, x, y) = bands[min_int(min_int(steps, 18 - steps), 7)];
        }
    }
    return easel;
}

void draw_props(const char *folder) {
    static const struct {
        const char *name;
        Easel (*draw)(void);
    } props[] = {{"ground", ground},
                 {"horizon", horizon},
                 {"motes", motes},
                 {"finish", finish},
                 {"border", border}};
    for (int i = 0; i < COUNT_OF(props); i++) {
        Easel easel = props[i].draw();
        easel_save(&easel, folder, props[i].name);
    }
    Easel plain = carpet(false);
    Easel dyed = carpet(true);
    outline_carpet(&plain, &dyed);
    easel_save(&plain, folder, "rider");
    easel_save(&dyed, folder, "rider_dye");
}
