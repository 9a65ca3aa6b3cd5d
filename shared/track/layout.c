#include "shared/track/layout.h"

#include "shared/core/memory.h"
#include "shared/track/shaping.h"

enum {
    LOOP_SECTIONS = 64,
    CORKSCREW_SECTIONS = 64,
    RUN_UP_SECTIONS = 12, /* of straight before and after a stunt */
    EASING_PASSES = 16,   /* of blur, which leads each corner in and out */
    CLOSING_ROUNDS = 12,
};
/* A heading that swings as a sine of this size draws a closed figure of eight: Bessel's J0 = 0. */
static const float EIGHT_SWING_RAD = 2.405f;
static const float STRAY_LEAST = 0.3f;
/* How often a corner of about a right angle is taken the long way round, over its own approach. */
static const float CURL_CHANCE = 0.15f;
static const float CURL_MIN_RAD = 1.2f;
static const float CURL_MAX_RAD = 2.0f;
/* Room between a loop's way in and way out. */
static const float LOOP_GAP_M = 22.0f;
static const float CLOSED_WITHIN_M = 0.05f;

/* One section of the line. */
typedef struct {
    SectionKind kind;
    float turn;    /* radians to the right at its start */
    float heading; /* the sum of the turns so far */
    float pitch;
    float roll;
    float ahead_m; /* its step, along its heading, to the right of that, and up */
    float aside_m;
    float rise_m;
} Stride;

typedef struct {
    const LayoutStyle *style;
    Random *random;
    Stride *strides;
    int laid;
    int end;       /* where the straight to the line begins */
    float way;     /* 1 for clockwise, or -1 */
    float swing;   /* the side to which the next corner strays, 1 or -1 */
    float heading; /* not counting curls */
    float curls;   /* whole turns that they add, in radians */
} Pen;

/* --- Drawing --- */

/* The heading that would lead round the plain ring or eight, at a section. */
static float way_round(const Pen *pen, int section) {
    float share = min_float((float)section / (float)pen->style->sections, 1.0f);
    if (pen->style->figure_eight) {
        return pen->way * EIGHT_SWING_RAD * maths_sin(TAU * share);
    }
    return pen->way * TAU * share;
}

static void draw_corner(Pen *pen) {
    const LayoutStyle *style = pen->style;
    float radius_m = random_between(pen->random, style->radius_min_m, style->radius_max_m);
    float stray = pen->swing * style->swing_rad * random_between(pen->random, STRAY_LEAST, 1.0f);
    int usual_sections = (int)(radius_m * PI / 2.0f / SECTION_M);
    float angle = way_round(pen, pen->laid + usual_sections) + stray - pen->heading;
    angle = copysignf(clamp_float(fabsf(angle), style->corner_min_rad, PI), angle);
    bool curl = random_chance(pen->random, CURL_CHANCE) && fabsf(angle) > CURL_MIN_RAD &&
                fabsf(angle) < CURL_MAX_RAD;
    float whole_turn = curl ? -copysignf(TAU, angle) : 0.0f;
    if (curl) {
        radius_m = style->radius_min_m;
    }
    int sections = 1 + (int)(fabsf(angle + whole_turn) * radius_m / SECTION_M);
    for (int i = 0; i < sections && pen->laid < pen->end; i++) {
        pen->strides[pen->laid++].turn = (angle + whole_turn) / (float)sections;
    }
    pen->heading += angle;
    pen->curls += whole_turn;
    pen->swing = -pen->swing;
}

static void draw_straight(Pen *pen) {
    float share = random_between(pen->random, 0.0f, 1.0f);
    pen->laid += (int)(share * share * pen->style->straight_max_m / SECTION_M);
}

/* From 0 to 1, starting and ending at rest. */
static float eased(float share) {
    return share - maths_sin(TAU * share) / TAU;
}

/* A teardrop, tightest at the top, that steps aside so as to miss its own way in. */
static void draw_loop(Pen *pen) {
    float aside_m = pen->swing * (pen->style->width_m + LOOP_GAP_M);
    for (int i = 0; i < LOOP_SECTIONS; i++) {
        float from = (float)i / LOOP_SECTIONS;
        float to = (float)(i + 1) / LOOP_SECTIONS;
        Stride *stride = &pen->strides[pen->laid++];
        stride->kind = SECTION_LOOP;
        stride->pitch = TAU * smoothstep(0.0f, 1.0f, from);
        float pitch = TAU * smoothstep(0.0f, 1.0f, (from + to) / 2.0f);
        stride->ahead_m = SECTION_M * maths_cos(pitch);
        stride->rise_m = SECTION_M * maths_sin(pitch);
        stride->aside_m = aside_m * (smoothstep(0.0f, 1.0f, to) - smoothstep(0.0f, 1.0f, from));
    }
}

/* One whole roll, over a hump that keeps its edges above the road before it. */
static void draw_corkscrew(Pen *pen) {
    float steepest_m = pen->style->width_m * PI / CORKSCREW_SECTIONS;
    for (int i = 0; i < CORKSCREW_SECTIONS; i++) {
        Stride *stride = &pen->strides[pen->laid++];
        stride->kind = SECTION_CORKSCREW;
        stride->roll = pen->swing * TAU * eased((float)i / CORKSCREW_SECTIONS);
        stride->rise_m = steepest_m * maths_sin(TAU * ((float)i + 0.5f) / CORKSCREW_SECTIONS);
    }
}

/* Draws it if the pen has come as far as `due` and there is room. */
static bool try_stunt(Pen *pen, void (*draw)(Pen *), int sections, float due) {
    if ((float)pen->laid < due * (float)pen->end ||
        pen->laid + sections + 2 * RUN_UP_SECTIONS > pen->end) {
        return false;
    }
    pen->laid += RUN_UP_SECTIONS;
    draw(pen);
    pen->laid += RUN_UP_SECTIONS;
    return true;
}

/* False if a stunt found no room. */
static bool draw_lap(Pen *pen) {
    bool loop_wanted = pen->style->loop;
    bool corkscrew_wanted = pen->style->corkscrew;
    float loop_due = random_between(pen->random, 0.1f, 0.4f);
    float corkscrew_due = random_between(pen->random, 0.45f, 0.75f);
    while (pen->laid < pen->end) {
        draw_corner(pen);
        if (loop_wanted && try_stunt(pen, draw_loop, LOOP_SECTIONS, loop_due)) {
            loop_wanted = false;
        } else if (corkscrew_wanted &&
                   try_stunt(pen, draw_corkscrew, CORKSCREW_SECTIONS, corkscrew_due)) {
            corkscrew_wanted = false;
        } else {
            draw_straight(pen);
        }
    }
    return !loop_wanted && !corkscrew_wanted;
}

/* --- Closing --- */

/* Eases the corners, and shares out among them what they lack of `total`. */
static void set_headings(Stride *strides, int count, float total) {
    float *turns = NEW_ARRAY(float, count);
    float sum = 0.0f;
    float size = VEC3_TINY;
    for (int i = 0; i < count; i++) {
        turns[i] = strides[i].turn;
        sum += turns[i];
        size += fabsf(turns[i]);
    }
    for (int i = 0; i < count; i++) {
        turns[i] += (total - sum) * fabsf(turns[i]) / size;
    }
    shaping_blur(turns, count, EASING_PASSES);
    double heading = 0.0;
    for (int i = 0; i < count; i++) {
        heading += turns[i];
        strides[i].heading = (float)heading;
    }
    free(turns);
}

static Vec3 direction_of(float heading) {
    return (Vec3){maths_sin(heading), 0.0f, -maths_cos(heading)};
}

static Vec3 right_of(Vec3 direction) {
    return (Vec3){-direction.z, 0.0f, direction.x};
}

static Vec3 step_of(const Stride *stride) {
    Vec3 ahead = direction_of(stride->heading);
    Vec3 step = vec3_step(vec3_scale(ahead, stride->ahead_m), right_of(ahead), stride->aside_m);
    step.y = stride->rise_m;
    return step;
}

/* One round of Newton's method on the gap between the line's ends, which it returns. Each heading
 * changes by a function of itself alone, so straights stay straight and corners stay smooth. */
static Vec3 close_further(Stride *strides, int count) {
    Vec3 gap = VEC3_ZERO;
    Vec3 by_x = VEC3_ZERO; /* how the gap answers to each part of the pull */
    Vec3 by_z = VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        Vec3 step = step_of(&strides[i]);
        Vec3 right = right_of(direction_of(strides[i].heading));
        gap = vec3_add(gap, step);
        by_x = vec3_step(by_x, right_of(step), right.x);
        by_z = vec3_step(by_z, right_of(step), right.z);
    }
    float determinant = max_float(by_x.x * by_z.z - by_z.x * by_x.z, 1.0f);
    Vec3 pull = {(by_z.x * gap.z - by_z.z * gap.x) / determinant, 0.0f,
                 (by_x.z * gap.x - by_x.x * gap.z) / determinant};
    pull = vec3_limit(pull, 0.5f);
    for (int i = 0; i < count; i++) {
        strides[i].heading += vec3_dot(pull, right_of(direction_of(strides[i].heading)));
    }
    return gap;
}

static bool close_line(Stride *strides, int count) {
    for (int round = 0; round < CLOSING_ROUNDS; round++) {
        if (vec3_length(close_further(strides, count)) < CLOSED_WITHIN_M) {
            return true;
        }
    }
    return false;
}

static bool is_gentle(const Stride *strides, int count, float radius_m) {
    for (int i = 1; i < count; i++) {
        if (fabsf(strides[i].heading - strides[i - 1].heading) > SECTION_M / radius_m) {
            return false;
        }
    }
    return true;
}

static void place_points(const Stride *strides, float width_m, Blueprint *blueprint) {
    Vec3 position = VEC3_ZERO;
    for (int i = 0; i < blueprint->count; i++) {
        const Stride *stride = &strides[i];
        Vec3 ahead = direction_of(stride->heading);
        Vec3 up = quat_rotate(quat_about(right_of(ahead), stride->pitch), VEC3_UP);
        up = quat_rotate(quat_about(ahead, stride->roll), up);
        blueprint->points[i] = (RoadPoint){position, up, width_m, stride->kind};
        position = vec3_add(position, step_of(stride));
    }
    /* What rounding has left of the gap is spread over the lap. */
    for (int i = 0; i < blueprint->count; i++) {
        Vec3 *point = &blueprint->points[i].position;
        *point = vec3_step(*point, position, -(float)i / (float)blueprint->count);
    }
}

bool layout_draw(const LayoutStyle *style, Random *random, Blueprint *blueprint) {
    int count = style->sections;
    Pen pen = {.style = style,
               .random = random,
               .strides = NEW_ARRAY(Stride, count),
               .laid = 2 * LAYOUT_START_SECTIONS,
               .end = count - LAYOUT_START_SECTIONS - RUN_UP_SECTIONS / 2};
    pen.way = random_chance(random, 0.5f) ? 1.0f : -1.0f;
    pen.swing = random_chance(random, 0.5f) ? 1.0f : -1.0f;
    for (int i = 0; i < count; i++) {
        pen.strides[i].ahead_m = SECTION_M;
    }
    bool drawn = draw_lap(&pen);
    if (drawn) {
        set_headings(pen.strides, count, way_round(&pen, count) + pen.curls);
        drawn = close_line(pen.strides, count) && is_gentle(pen.strides, count, style->tightest_m);
    }
    if (drawn) {
        place_points(pen.strides, style->width_m, blueprint);
    }
    free(pen.strides);
    return drawn;
}
