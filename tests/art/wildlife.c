/* What grows, walks, flies or floats. */
#include "tests/art/easel.h"

static void frond(Easel *easel, At root, float angle, float length, Dye under, Dye over) {
    enum { JOINTS = 9 };
    At at = root;
    for (int joint = 1; joint <= JOINTS; joint++) {
        float share = (float)joint / JOINTS;
        At next = {root.x + maths_sin(angle) * length * share,
                   root.y + (maths_cos(angle) + 0.25f - 0.62f * share) * length * share};
        paint_stroke(easel, at, (At){next.x, next.y - 6.5f * maths_sin(share * 2.7f)}, 1.4f, 0.6f,
                     under);
        paint_stroke(easel, at, next, 2.2f - share, 2.0f - share * 1.3f, over);
        at = next;
    }
}

static Easel tree(void) {
    Easel easel = easel_create(60, 84, 1, 1);
    for (int y = 0; y < 62; y += 3) {
        float x = -4 + 5 * maths_sin((float)y / 30);
        paint_ball(&easel, (At){x, y + 1}, 4.0f - (float)y / 45, 2.8f, WOOD);
    }
    for (int i = -3; i <= 3; i += 2) {
        frond(&easel, (At){0, 62}, (float)i * 0.62f, 22, LEAF[0], LEAF[1]);
    }
    for (int i = -2; i <= 2; i++) {
        frond(&easel, (At){0, 63}, (float)i * 0.62f + 0.1f, 28, LEAF[1], LEAF[i < 1 ? 3 : 2]);
    }
    paint_ball(&easel, (At){-3, 59}, 2.6f, 3, GOLD);
    paint_ball(&easel, (At){3, 58}, 2.6f, 3, GOLD);
    return easel;
}

static Easel shrub(void) {
    Easel easel = easel_create(24, 14, 1, 1);
    for (int i = -4; i <= 4; i++) {
        At tip = {11 * maths_sin((float)i * 0.33f), 13 * maths_cos((float)i * 0.33f)};
        paint_stroke(&easel, (At){i * 0.6f, 0}, tip, 1.6f, 0.5f, LEAF[1 + (i + 4) % 3]);
    }
    return easel;
}

/* Not quite half opaque, so it slows and never kills. */
static Easel cloud(void) {
    static const Ramp vapour = {0xc8c4f088, 0xe8e4fc90, 0xffffff94, 0xffffff98};
    static const float puffs[][3] = {{-8, 25, 14}, {12, 23, 12}, {-25, 15, 11}, {28, 13, 10},
                                     {-36, 9, 7},  {37, 8, 6},   {-10, 12, 12}, {11, 11, 11}};
    Easel easel = easel_create(90, 40, 1, 1);
    for (int i = 0; i < COUNT_OF(puffs); i++) {
        paint_ball(&easel, (At){puffs[i][0], puffs[i][1]}, puffs[i][2] * 1.2f, puffs[i][2], vapour);
    }
    paint_box(&easel, -45, 0, 45, 3, CLEAR);
    return easel;
}

static void strata(Easel *easel, int foot, int top, float foot_width, float top_width) {
    for (int y = foot; y < top; y += 5) {
        float share = (float)(y - foot) / (float)(top - foot);
        float half = lerp(foot_width, top_width, sqrtf(share)) + easel_between(easel, -2, 2);
        float x = 2 * maths_sin((float)y / 17);
        paint_column(easel, x - half, y, x + half, y + 5, y / 5 % 6 == 4 ? CLAY : BRICK);
    }
    paint_flecks(easel, BRICK[2], BRICK[1], 160, 7);
    paint_flecks(easel, BRICK[1], BRICK[0], 160, 6);
    paint_flecks(easel, BRICK[2], BRICK[3], 110, 5);
}

static Easel rock(void) {
    Easel easel = easel_create(64, 140, 1, 1);
    strata(&easel, 0, 140, 29, 19);
    paint_box(&easel, 6, 115, 32, 140, CLEAR);
    paint_box(&easel, -32, 130, -9, 140, CLEAR);
    paint_edge(&easel, BRICK[0]);
    return easel;
}

static Easel mesa(void) {
    Easel easel = easel_create(112, 100, 1, 1);
    strata(&easel, 0, 96, 53, 32);
    paint_edge(&easel, BRICK[0]);
    return easel;
}

/* A house on top is 3.5 m above this one's foot. */
static Easel island(void) {
    Easel easel = easel_create(76, 32, 1, 1);
    strata(&easel, 0, 25, 2, 35);
    paint_ball(&easel, (At){0, 27}, 37, 4.5f, LEAF);
    paint_edge(&easel, PLUM[0]);
    return easel;
}

static void camel_frame(Easel *easel, float stride) {
    for (int leg = 0; leg < 4; leg++) {
        float hip = leg % 2 ? 9 : -13;
        float swing = 4 * maths_sin(stride + (leg < 2 ? 0 : PI) + (float)(leg % 2));
        At knee = {hip + swing, 11};
        paint_stroke(easel, (At){hip, 24}, knee, 3.4f, 1.6f, WOOD[leg < 2 ? 2 : 3]);
        paint_stroke(easel, knee, (At){hip + swing * 1.2f - 1, 1}, 1.6f, 1.6f, WOOD[2]);
    }
    paint_stroke(easel, (At){-17, 29}, (At){-21, 18}, 1.3f, 1.3f, WOOD[1]);
    paint_ball(easel, (At){-3, 35}, 9, 9, CLAY);
    paint_ball(easel, (At){-2, 27}, 16, 8.5f, CLAY);
    At head = {21, 41 + maths_sin(stride * 2)};
    paint_stroke(easel, (At){10, 27}, (At){18, 29}, 4.5f, 3.4f, CLAY[1]);
    paint_stroke(easel, (At){18, 29}, head, 3.4f, 2.6f, CLAY[2]);
    paint_ball(easel, (At){head.x + 2.5f, head.y}, 6, 3.4f, CLAY);
    paint_stroke(easel, head, (At){head.x - 3, head.y + 5}, 1.4f, 1, CLAY[1]);
    paint_box(easel, head.x + 1, head.y, head.x + 3, head.y + 1.5f, INK);
    paint_box(easel, -10, 24, 4, 26, GOLD[2]);
    paint_column(easel, -10, 26, 4, 41, PLUM);
    paint_oval(easel, (At){-3, 33}, 3, 4, TEAL[2]);
    paint_edge(easel, WOOD[0]);
}

static Easel camel(void) {
    Easel easel = easel_create(60, 50, 4, 1);
    for (; easel.column < 4; easel.column++) {
        camel_frame(&easel, TAU * (float)easel.column / 4);
    }
    return easel;
}

static Easel bird(void) {
    static const float beats[] = {8, 2, -6, 1};
    Easel easel = easel_create(44, 26, 4, 1);
    for (; easel.column < 4; easel.column++) {
        float beat = beats[easel.column];
        At wrist = {10, 14 + beat * 0.7f};
        easel.mirrored = true;
        paint_stroke(&easel, wrist, (At){20, 12 + beat * 1.3f}, 3.4f, 1.2f, TEAL[0]);
        paint_stroke(&easel, (At){2, 12}, wrist, 3.6f, 3.4f, CHALK[3]);
        paint_stroke(&easel, (At){0, 9}, (At){3, 2}, 2, 1.6f, TEAL[0]);
        easel.mirrored = false;
        paint_ball(&easel, (At){0, 11}, 5, 6, CHALK);
        paint_ball(&easel, (At){0, 17}, 4, 4, CHALK);
        easel.mirrored = true;
        paint_box(&easel, 1, 17, 2, 19, INK);
        paint_box(&easel, 0, 13, 1, 17, GOLD[1]);
        paint_edge(&easel, PLUM[0]);
    }
    return easel;
}

static Easel lantern(void) {
    Easel easel = easel_create(28, 32, 1, 1);
    paint_oval(&easel, (At){0, 17}, 14, 15, 0xffb04030);
    paint_oval(&easel, (At){0, 17}, 11.5f, 12.5f, 0xffc05060);
    paint_ball(&easel, (At){0, 17}, 9, 10, GOLD);
    paint_oval(&easel, (At){0, 16}, 4, 7, GOLD[3]);
    paint_box(&easel, -4, 26, 4, 29, BRICK[1]);
    paint_box(&easel, -4, 6, 4, 8, BRICK[1]);
    paint_box(&easel, -1, 0, 1, 6, PLUM[2]);
    return easel;
}

static Easel ring(void) {
    enum { GEMS = 8, FRAMES = 4 };
    Easel easel = easel_create(64, 64, FRAMES, 1);
    At middle = {0, 32};
    for (; easel.column < FRAMES; easel.column++) {
        paint_oval(&easel, middle, 32, 32, 0xfff0a048);
        paint_oval(&easel, middle, 30, 30, GOLD[0]);
        paint_oval(&easel, middle, 29, 29, GOLD[2]);
        paint_oval(&easel, middle, 27, 27, GOLD[3]);
        paint_oval(&easel, middle, 25, 25, GOLD[1]);
        paint_oval(&easel, middle, 23, 23, GOLD[0]);
        paint_oval(&easel, middle, 22, 22, 0xfff0a060);
        paint_oval(&easel, middle, 19, 19, 0xfff0a020);
        for (int gem = 0; gem < GEMS; gem++) {
            float angle = TAU * ((float)gem + (float)easel.column / FRAMES) / GEMS;
            paint_ball(&easel, (At){27 * maths_sin(angle), 32 + 27 * maths_cos(angle)}, 3.6f, 3.6f,
                       TEAL);
        }
    }
    return easel;
}

void draw_wildlife(const char *folder) {
    static const struct {
        const char *name;
        Easel (*draw)(void);
    } sprites[] = {
        {"tree", tree},       {"shrub", shrub},   {"cloud", cloud}, {"rock", rock},
        {"mesa", mesa},       {"island", island}, {"camel", camel}, {"bird", bird},
        {"lantern", lantern}, {"ring", ring},
    };
    for (int i = 0; i < COUNT_OF(sprites); i++) {
        Easel easel = sprites[i].draw();
        easel_save(&easel, folder, sprites[i].name);
    }
}
