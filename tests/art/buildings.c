/* What is built, at 8 pixels to the metre. */
#include "tests/art/easel.h"

static void wall(Easel *easel, float left, float foot, float right, float top, const Ramp ramp) {
    paint_box(easel, left, foot, right, top, ramp[2]);
    paint_box(easel, right - (right - left) / 7, foot, right, top, ramp[1]);
    paint_box(easel, left, foot, left + 2, top, ramp[3]);
    paint_box(easel, left, foot, right, foot + 3, ramp[1]);
    paint_box(easel, left, top - 5, right, top - 3, ramp[0]);
    paint_box(easel, left - 1, top - 3, right + 1, top, ramp[3]);
}

static void merlons(Easel *easel, int left, float foot, int right, const Ramp ramp) {
    for (int x = left; x + 5 <= right; x += 8) {
        paint_archway(easel, (At){x + 2.5f, foot}, 2.8f, 6, ramp[2]);
    }
}

static void window(Easel *easel, At foot, float half_width, float height, const Ramp frame) {
    paint_archway(easel, (At){foot.x, foot.y - 1}, half_width + 1.5f, height + 3, frame[2]);
    paint_archway(easel, foot, half_width, height, PLUM[0]);
    paint_box(easel, foot.x - half_width + 1, foot.y, foot.x + half_width - 1, foot.y + height / 3,
              GOLD[1]);
    paint_box(easel, foot.x - half_width - 2, foot.y - 2, foot.x + half_width + 2, foot.y, WOOD[1]);
}

static void door(Easel *easel, At foot, float half_width, float height, const Ramp paint) {
    paint_archway(easel, foot, half_width + 2, height + 3, CHALK[3]);
    paint_archway(easel, foot, half_width, height, paint[1]);
    paint_box(easel, foot.x - 0.5f, foot.y, foot.x + 0.5f, foot.y + height - 1, paint[0]);
    paint_box(easel, foot.x + 2, foot.y + height / 3, foot.x + 3, foot.y + height / 3 + 2, GOLD[2]);
}

static void awning(Easel *easel, int left, float foot, int right, float top, const Ramp ramp) {
    for (int x = left; x < right; x += 4) {
        const Dye *stripe = (x - left) % 8 ? CHALK : ramp;
        paint_oval(easel, (At){x + 2, foot}, 2, 2.2f, stripe[1]);
        paint_box(easel, x, foot + 1, x + 4, top, stripe[2]);
        paint_box(easel, x, top - 2, x + 4, top, stripe[3]);
    }
}

/* A band of glazed tiles. */
static void frieze(Easel *easel, int left, float foot, int right) {
    paint_box(easel, left, foot, right, foot + 7, GOLD[2]);
    paint_box(easel, left, foot + 1, right, foot + 6, TEAL[0]);
    for (int x = left + 3; x < right - 1; x += 6) {
        paint_oval(easel, (At){x + 0.5f, foot + 3.5f}, 2.1f, 2.1f, TEAL[2]);
        paint_box(easel, x, foot + 3, x + 1, foot + 4, CHALK[3]);
    }
}

/* A bright rim says "fly through here". */
static void opening(Easel *easel, At foot, float half_width, float height) {
    float sill = min_float(foot.y, 4);
    paint_archway(easel, (At){foot.x, foot.y - sill}, half_width + 7, height + sill + 9, TEAL[0]);
    paint_archway(easel, (At){foot.x, foot.y - sill}, half_width + 6, height + sill + 7, TEAL[2]);
    paint_flecks(easel, TEAL[2], TEAL[3], 250, 1);
    paint_archway(easel, (At){foot.x, foot.y - sill / 2}, half_width + 2, height + sill, GOLD[2]);
    paint_archway(easel, foot, half_width, height - 2, CLEAR);
}

static void weather(Easel *easel, const Ramp ramp) {
    int area = easel->frame_width * easel->frame_height;
    paint_flecks(easel, ramp[2], ramp[1], area / 110, 4);
    paint_flecks(easel, ramp[2], ramp[3], area / 140, 3);
    paint_flecks(easel, ramp[1], ramp[0], area / 150, 3);
    paint_edge(easel, ramp[0]);
}

static Easel small_house(void) {
    Easel easel = easel_create(60, 56, 1, 1);
    paint_dome(&easel, (At){11, 30}, 11, CHALK);
    wall(&easel, -28, 0, 28, 36, CLAY);
    merlons(&easel, -28, 36, -4, CLAY);
    for (int x = -23; x < 24; x += 9) {
        paint_box(&easel, x, 27, x + 2, 29, WOOD[0]);
    }
    door(&easel, (At){10.5f, 0}, 5, 19, TEAL);
    window(&easel, (At){-14, 9}, 4, 11, CLAY);
    awning(&easel, -24, 19, -4, 25, PLUM);
    paint_ball(&easel, (At){-2, 4}, 3.5f, 4.5f, BRICK);
    weather(&easel, CLAY);
    return easel;
}

static Easel big_house(void) {
    Easel easel = easel_create(80, 104, 1, 1);
    paint_dome(&easel, (At){-8, 69}, 16, TEAL);
    wall(&easel, -30, 38, 16, 73, CHALK);
    wall(&easel, 16, 38, 34, 60, CLAY);
    merlons(&easel, 15, 60, 37, CLAY);
    wall(&easel, -38, 0, 38, 42, CHALK);
    frieze(&easel, -38, 30, 38);
    for (int x = -21; x < 10; x += 13) {
        window(&easel, (At){x, 50}, 3, 12, TEAL);
    }
    door(&easel, (At){0.5f, 0}, 7, 24, BRICK);
    window(&easel, (At){-24, 11}, 4, 13, TEAL);
    window(&easel, (At){23, 11}, 4, 13, TEAL);
    paint_box(&easel, 19, 34, 30, 52, PLUM[1]);
    paint_oval(&easel, (At){24.5f, 43}, 3, 6, GOLD[2]);
    paint_oval(&easel, (At){24.5f, 43}, 1.5f, 3, TEAL[1]);
    weather(&easel, CHALK);
    return easel;
}

static Easel tower(void) {
    Easel easel = easel_create(40, 176, 1, 1);
    paint_column(&easel, -14, 0, 14, 112, CLAY);
    paint_column(&easel, -10, 112, 10, 146, CHALK);
    paint_dome(&easel, (At){0, 144}, 13, TEAL);
    paint_column(&easel, -16, 106, 16, 111, BRICK);
    paint_column(&easel, -19, 111, 19, 119, CHALK);
    paint_column(&easel, -17, 0, 17, 14, BRICK);
    for (int y = 34; y < 100; y += 32) {
        frieze(&easel, -14, y, 14);
        window(&easel, (At){0, y - 14}, 2, 9, CHALK);
    }
    window(&easel, (At){0, 124}, 3, 14, GOLD);
    weather(&easel, CLAY);
    return easel;
}

static Easel arch(void) {
    Easel easel = easel_create(128, 120, 1, 1);
    wall(&easel, -54, 0, 54, 104, CLAY);
    merlons(&easel, -42, 104, 46, CLAY);
    frieze(&easel, -54, 90, 54);
    for (int side = -1; side <= 1; side += 2) {
        paint_column(&easel, side * 54 - 8, 0, side * 54 + 8, 98, CHALK);
        paint_column(&easel, side * 54 - 10, 0, side * 54 + 10, 10, BRICK);
        paint_column(&easel, side * 54 - 10, 94, side * 54 + 10, 99, BRICK);
        paint_dome(&easel, (At){side * 54, 99}, 8, GOLD);
    }
    opening(&easel, (At){0, 0}, 35, 80);
    weather(&easel, CLAY);
    return easel;
}

/* Right across the road: a door, and two windows up high. */
static Easel gate(void) {
    Easel easel = easel_create(248, 168, 1, 1);
    paint_dome(&easel, (At){0, 124}, 20, GOLD);
    wall(&easel, -110, 0, 110, 130, BRICK);
    merlons(&easel, -98, 130, 102, BRICK);
    frieze(&easel, -110, 116, 110);
    frieze(&easel, -110, 30, 110);
    for (int side = -1; side <= 1; side += 2) {
        paint_column(&easel, side * 110 - 12, 0, side * 110 + 12, 138, CLAY);
        paint_column(&easel, side * 110 - 14, 132, side * 110 + 14, 139, CHALK);
        paint_dome(&easel, (At){side * 110, 139}, 12, TEAL);
        window(&easel, (At){side * 110, 100}, 3, 14, CHALK);
        opening(&easel, (At){side * 62, 58}, 24, 54);
    }
    paint_ball(&easel, (At){0, 92}, 13, 13, GOLD);
    paint_ball(&easel, (At){0, 92}, 8, 8, TEAL);
    opening(&easel, (At){0, 0}, 29, 62);
    weather(&easel, BRICK);
    return easel;
}

static Easel palace(void) {
    Easel easel = easel_create(160, 128, 1, 1);
    paint_dome(&easel, (At){0, 60}, 32, GOLD);
    for (int side = -1; side <= 1; side += 2) {
        paint_dome(&easel, (At){side * 45, 42}, 15, TEAL);
        paint_column(&easel, side * 71 - 5, 0, side * 71 + 5, 92, CHALK);
        paint_column(&easel, side * 71 - 8, 70, side * 71 + 8, 75, TEAL);
        paint_dome(&easel, (At){side * 71, 91}, 8, GOLD);
    }
    wall(&easel, -66, 0, 66, 45, CHALK);
    wall(&easel, -28, 0, 28, 64, CHALK);
    frieze(&easel, -28, 51, 28);
    door(&easel, (At){0.5f, 0}, 14, 42, TEAL);
    for (int i = 0; i < 8; i++) {
        window(&easel, (At){(i & 1 ? 1 : -1) * (i & 2 ? 39 : 54), i & 4 ? 7 : 26}, 3, 11, TEAL);
    }
    weather(&easel, CHALK);
    return easel;
}

static Easel stall(void) {
    static const Dye *const wares[] = {GOLD, LEAF, PLUM, BRICK};
    Easel easel = easel_create(44, 34, 1, 1);
    paint_box(&easel, -18, 0, 18, 26, WOOD[0]);
    for (int i = 0; i < COUNT_OF(wares); i++) {
        paint_ball(&easel, (At){i * 8 - 12, 12}, 4, 5, wares[i]);
    }
    wall(&easel, -18, 0, 18, 12, WOOD);
    awning(&easel, -22, 24, 22, 33, TEAL);
    paint_edge(&easel, WOOD[0]);
    return easel;
}

/* Thin, so it can only ever brush. */
static Easel bunting(void) {
    static const Dye *const flags[] = {PLUM, GOLD, TEAL, CHALK};
    Easel easel = easel_create(224, 24, 2, 1);
    for (; easel.column < 2; easel.column++) {
        for (int x = -112; x < 112; x++) {
            int y = 11 + x * x / 1100;
            *easel_pixel(&easel, x, y) = WOOD[0];
            int flag = (x + 112) / 14;
            float lean = (flag + easel.column) % 2 ? 1.5f : -1.0f;
            if ((x + 112) % 14 == 7) {
                paint_stroke(&easel, (At){x, y - 3}, (At){x + lean, y - 10}, 3.2f, 0.4f,
                             flags[flag % 4][2]);
            }
        }
    }
    return easel;
}

void draw_buildings(const char *folder) {
    static const struct {
        const char *name;
        Easel (*draw)(void);
    } sprites[] = {
        {"small_house", small_house},
        {"big_house", big_house},
        {"tower", tower},
        {"arch", arch},
        {"gate", gate},
        {"palace", palace},
        {"stall", stall},
        {"bunting", bunting},
    };
    for (int i = 0; i < COUNT_OF(sprites); i++) {
        Easel easel = sprites[i].draw();
        easel_save(&easel, folder, sprites[i].name);
    }
}
