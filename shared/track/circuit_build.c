#include "shared/core/hash.h"
#include "shared/core/memory.h"
#include "shared/track/circuit.h"
#include "shared/track/shaping.h"

enum {
    POINTS_MIN = 3,
    OPENING_ROUNDS_MAX = 4000,
    LINE_BLUR_PASSES = 3,
    WIDTH_BLUR_PASSES = 30,
};
/* These are in the file's own metres. */
static const double LENGTH_MIN_M = 200.0;
static const double LENGTH_MAX_M = 21500.0;
static const double SAME_POINT_M = 1.0;
static const double OPEN_GAP_MIN_M = 30.0;
/* A last step this many times the longest of the others means that the end is missing. */
static const double OPEN_GAP_RATIO = 3.0;

static const float WIDTH_MIN_M = 20.0f;
static const float WIDTH_MAX_M = 36.0f;
static const float RADIUS_MIN_M = 40.0f;
/* The line is done when no corner is more than this much sharper than it should be. */
static const float OPEN_WITHIN = 1.03f;
static const float BANK_RAD = 0.22f;
static const float BANK_FULL_RADIUS_M = 90.0f;
/* Cosines of a change of direction between rows. */
static const float REVERSAL = -0.95f;
static const float SHARP = 0.2f;

/* --- From rows to a line --- */

static double row_distance(const CircuitRow *a, const CircuitRow *b) {
    double east_m = a->x_m - b->x_m;
    double north_m = a->y_m - b->y_m;
    return sqrt(east_m * east_m + north_m * north_m);
}

/* Leaves out rows that repeat the one before, or the first. */
static Circuit distinct_rows(const Circuit *circuit) {
    Circuit kept = {.rows = NEW_ARRAY(CircuitRow, circuit->count)};
    for (int i = 0; i < circuit->count; i++) {
        if (i == 0 || row_distance(&circuit->rows[i], &kept.rows[kept.count - 1]) >= SAME_POINT_M) {
            kept.rows[kept.count++] = circuit->rows[i];
        }
    }
    while (kept.count > 1 && row_distance(&kept.rows[kept.count - 1], kept.rows) < SAME_POINT_M) {
        kept.count--;
    }
    return kept;
}

static bool check_extent(const Circuit *circuit, const char *file, Error *error) {
    if (circuit->count < POINTS_MIN) {
        return error_set(error, "%s: a circuit needs at least %d points a metre or more apart",
                         file, POINTS_MIN);
    }
    const CircuitRow *last = &circuit->rows[circuit->count - 1];
    double gap_m = row_distance(last, circuit->rows);
    double length_m = gap_m;
    double longest_m = 0.0;
    for (int i = 1; i < circuit->count; i++) {
        double step_m = row_distance(&circuit->rows[i - 1], &circuit->rows[i]);
        length_m += step_m;
        longest_m = step_m > longest_m ? step_m : longest_m;
    }
    if (gap_m > OPEN_GAP_MIN_M && gap_m > OPEN_GAP_RATIO * longest_m) {
        return error_set(error, "%s:%d: the circuit ends %.0f m from its start; is it cut short?",
                         file, last->line, gap_m);
    }
    if (length_m < LENGTH_MIN_M || length_m > LENGTH_MAX_M) {
        return error_set(error, "%s: a circuit must be %.0f to %.0f m long, and this is %.0f m",
                         file, LENGTH_MIN_M, LENGTH_MAX_M, length_m);
    }
    return true;
}

/* From the first row, so that map coordinates in the millions keep their precision. */
static Vec3 position_of(const Circuit *circuit, int index) {
    const CircuitRow *row = &circuit->rows[ring_index(index, circuit->count)];
    Vec3 offset = {(float)(row->x_m - circuit->rows->x_m), 0.0f,
                   (float)(circuit->rows->y_m - row->y_m)};
    return vec3_scale(offset, CIRCUIT_SCALE);
}

/* The cosine of the line's turn at a row, and the direction halfway through that turn. */
static float turn_at_row(const Circuit *circuit, int index, Vec3 *halfway) {
    Vec3 at = position_of(circuit, index);
    Vec3 in = vec3_unit(vec3_sub(at, position_of(circuit, index - 1)), VEC3_ZERO);
    Vec3 out = vec3_unit(vec3_sub(position_of(circuit, index + 1), at), VEC3_ZERO);
    *halfway = vec3_add(in, out);
    return vec3_dot(in, out);
}

static bool check_order(const Circuit *circuit, const char *file, Error *error) {
    for (int i = 0; i < circuit->count; i++) {
        Vec3 halfway;
        if (turn_at_row(circuit, i, &halfway) < REVERSAL) {
            return error_set(error, "%s:%d: the line turns back on itself; are the rows in order?",
                             file, circuit->rows[i].line);
        }
    }
    return true;
}

/* Knot n is row n. A curve through sparse rows is rounder than the straight lines between them. */
static Spline *trace(const Circuit *circuit) {
    SplineKnot *knots = NEW_ARRAY(SplineKnot, circuit->count);
    for (int i = 0; i < circuit->count; i++) {
        Vec3 halfway;
        bool sharp = turn_at_row(circuit, i, &halfway) < SHARP;
        knots[i].position = position_of(circuit, i);
        knots[i].forward = sharp ? halfway : VEC3_ZERO;
    }
    Spline *spline = spline_create(knots, circuit->count, true);
    free(knots);
    return spline;
}

/* --- From the line to a road --- */

static const CircuitRow *row_at(const Circuit *circuit, const Spline *line, float along_m) {
    return &circuit->rows[spline_arc_at(line, along_m) / 2];
}

static float along_of(const Spline *line, const Blueprint *blueprint, int index) {
    return spline_length(line) * (float)index / (float)blueprint->count;
}

/* Evenly spaced points, midway between the edges. */
static void lay_points(const Circuit *circuit, const Spline *line, Blueprint *blueprint) {
    float *widths_m = NEW_ARRAY(float, blueprint->count);
    float *shifts_m = NEW_ARRAY(float, blueprint->count);
    for (int i = 0; i < blueprint->count; i++) {
        const CircuitRow *row = row_at(circuit, line, along_of(line, blueprint, i));
        float width_m = CIRCUIT_SCALE * (float)(row->right_m + row->left_m);
        float shift_m = CIRCUIT_SCALE * (float)(row->right_m - row->left_m) / 2.0f;
        widths_m[i] = clamp_float(width_m, WIDTH_MIN_M, WIDTH_MAX_M);
        shifts_m[i] = clamp_float(shift_m, -widths_m[i] / 2.0f, widths_m[i] / 2.0f);
    }
    shaping_blur(widths_m, blueprint->count, WIDTH_BLUR_PASSES);
    shaping_blur(shifts_m, blueprint->count, WIDTH_BLUR_PASSES);
    for (int i = 0; i < blueprint->count; i++) {
        Vec3 position = spline_frame(line, shifts_m[i], along_of(line, blueprint, i)).position;
        position.y = 0.0f;
        blueprint->points[i] = (RoadPoint){position, VEC3_UP, widths_m[i], SECTION_OPEN};
    }
    free(widths_m);
    free(shifts_m);
}

/* Straightens the line a little at a point that is too sharp, and keeps the step after it about
 * SECTION_M long. Returns the sharpness found, where 1 is the limit. */
static float open_at(Vec3 *before, Vec3 *at, Vec3 *after) {
    const float sag_max_m = SECTION_M * SECTION_M / (2.0f * RADIUS_MIN_M);
    Vec3 sag = vec3_sub(vec3_lerp(*before, *after, 0.5f), *at);
    float sharpness = vec3_length(sag) / sag_max_m;
    if (sharpness <= 1.0f) {
        return sharpness;
    }
    Vec3 third = vec3_scale(sag, (1.0f - 1.0f / sharpness) / 3.0f);
    *before = vec3_sub(*before, third);
    *at = vec3_step(*at, third, 2.0f);
    *after = vec3_sub(*after, third);
    Vec3 step = vec3_sub(*after, *at);
    Vec3 stretch = vec3_sub(vec3_scale(vec3_unit(step, VEC3_ZERO), SECTION_M), step);
    *at = vec3_step(*at, stretch, -0.5f);
    *after = vec3_step(*after, stretch, 0.5f);
    return sharpness;
}

/* A hairpin cannot be cut, for its legs are too close. Bending it as a stiff wire would bend makes
 * it bulge instead. */
static void open_corners(Blueprint *blueprint) {
    RoadPoint *points = blueprint->points;
    float sharpest = INFINITY;
    for (int round = 0; round < OPENING_ROUNDS_MAX && sharpest > OPEN_WITHIN; round++) {
        sharpest = 0.0f;
        Vec3 *before = &points[blueprint->count - 2].position;
        Vec3 *at = &points[blueprint->count - 1].position;
        for (int i = 0; i < blueprint->count; i++) {
            sharpest = max_float(sharpest, open_at(before, at, &points[i].position));
            before = at;
            at = &points[i].position;
        }
    }
}

static void smooth_line(Blueprint *blueprint) {
    float *east_m = NEW_ARRAY(float, blueprint->count);
    float *south_m = NEW_ARRAY(float, blueprint->count);
    for (int i = 0; i < blueprint->count; i++) {
        east_m[i] = blueprint->points[i].position.x;
        south_m[i] = blueprint->points[i].position.z;
    }
    shaping_blur(east_m, blueprint->count, LINE_BLUR_PASSES);
    shaping_blur(south_m, blueprint->count, LINE_BLUR_PASSES);
    for (int i = 0; i < blueprint->count; i++) {
        blueprint->points[i].position = (Vec3){east_m[i], 0.0f, south_m[i]};
    }
    free(east_m);
    free(south_m);
}

static uint64_t seed_of(const Blueprint *blueprint) {
    Hash hash = {0};
    for (int i = 0; i < blueprint->count; i++) {
        hash_vec3(&hash, blueprint->points[i].position);
    }
    return hash.value;
}

static bool build_road(const Circuit *circuit, const Spline *line, const char *file,
                       Blueprint *blueprint, Error *error) {
    float sections = spline_length(line) / SECTION_M;
    *blueprint = blueprint_create(round_within(sections, TRACK_SECTIONS_MIN, TRACK_SECTIONS_MAX));
    lay_points(circuit, line, blueprint);
    open_corners(blueprint);
    smooth_line(blueprint);
    shaping_bank(blueprint, BANK_RAD, BANK_FULL_RADIUS_M);
    Overlap stuck;
    if (!shaping_bridge(blueprint, &stuck)) {
        error_set(error, "%s:%d: the road overlaps itself at line %d, with no room for a bridge",
                  file, row_at(circuit, line, along_of(line, blueprint, stuck.first))->line,
                  row_at(circuit, line, along_of(line, blueprint, stuck.second))->line);
        blueprint_destroy(blueprint);
        return false;
    }
    shaping_centre(blueprint);
    blueprint->scenery_seed = seed_of(blueprint);
    return true;
}

bool circuit_build(const Circuit *circuit, const char *file, Blueprint *blueprint, Error *error) {
    Circuit distinct = distinct_rows(circuit);
    bool built = check_extent(&distinct, file, error) && check_order(&distinct, file, error);
    if (built) {
        Spline *line = trace(&distinct);
        built = line ? build_road(&distinct, line, file, blueprint, error)
                     : error_set(error, "%s: no smooth line goes through these points", file);
        spline_destroy(line);
    }
    free(distinct.rows);
    return built;
}
