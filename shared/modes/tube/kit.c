#include "shared/modes/tube/kit.h"

#include "shared/core/memory.h"

enum { REACH_M = SEGMENT_LONGEST_M, FURTHEST_M = 100000 };
/* Round anything tighter, the inner side of a wide flume would fold over itself. */
static const float TIGHTEST_RADIUS_M = 9.0f;

static const SchemaRow knot_rows[] = {
    SCHEMA_FLOAT(SegmentKnot, right_m, -REACH_M, REACH_M, .optional = true),
    SCHEMA_FLOAT(SegmentKnot, up_m, -REACH_M, REACH_M, .optional = true),
    SCHEMA_FLOAT(SegmentKnot, ahead_m, -REACH_M, REACH_M),
    SCHEMA_FLOAT(SegmentKnot, roll_deg, -360, 360, .optional = true),
    SCHEMA_FLOAT(SegmentKnot, loop_deg, -360, 360, .optional = true),
};
static const Schema knot_schema = SCHEMA_OF(knot_rows);

static const SchemaRow segment_rows[] = {
    SCHEMA_TEXT(Segment, name),
    SCHEMA_FLOAT(Segment, from_m, 0, FURTHEST_M, .optional = true),
    SCHEMA_INT(Segment, weight, 1, 100),
    SCHEMA_FLOAT(Segment, start_width_m, 5, FLUME_WIDEST_M),
    SCHEMA_FLOAT(Segment, end_width_m, 5, FLUME_WIDEST_M),
    SCHEMA_FLOAT(Segment, turn_deg, -SEGMENT_TURN_MAX_DEG, SEGMENT_TURN_MAX_DEG, .optional = true),
    SCHEMA_FLOAT(Segment, hazards, 0, 1),
    SCHEMA_LIST(Segment, knots, knot_count, 1, &knot_schema),
};
static const Schema segment_schema = SCHEMA_OF(segment_rows);

static const SchemaRow row_rows[] = {
    SCHEMA_FLOAT(RowPlan, spacing_m, 20, 200), SCHEMA_FLOAT(RowPlan, clearance_m, 0.3, 3),
    SCHEMA_FLOAT(RowPlan, weave, 0, 0.15),     SCHEMA_FLOAT(RowPlan, density, 0, 1),
    SCHEMA_FLOAT(RowPlan, mines, 0, 1),
};
static const Schema row_schema = SCHEMA_OF(row_rows);

static const SchemaRow kit_rows[] = {
    SCHEMA_INT(KitPlan, seed, 0, KIT_SEED_MAX),
    SCHEMA_FLOAT(KitPlan, hardest_at_m, 100, FURTHEST_M),
    SCHEMA_GROUP(KitPlan, easiest, &row_schema),
    SCHEMA_GROUP(KitPlan, hardest, &row_schema),
    SCHEMA_LIST(KitPlan, segments, segment_count, 1, &segment_schema),
};
const Schema tube_kit_schema = SCHEMA_OF(kit_rows);

void tube_kit_plan_wire(Wire *wire, KitPlan *plan) {
    int32_t version = KIT_VERSION;
    wire_int(wire, &version, 0, UINT8_MAX);
    wire_require(wire, version == KIT_VERSION);
    schema_wire(wire, &tube_kit_schema, plan);
}

/* The flight is close to a thrown thing's, and comes down along the slope that it lands on. */
enum { JUMP_LIP = 1, JUMP_LANDING = 3 };
static const SplineKnot jump_knots[] = {
    {.position = {0, 0, 0}, .forward = {0, 0, -1}, .width_m = 9},
    {.position = {0, 3.5f, -22}, .forward = {0, 0.33f, -1}, .width_m = 8},
    {.position = {0, 6.8f, -42}, .forward = {0, 0, -1}, .width_m = 10},
    {.position = {0, 0.4f, -74}, .forward = {0, -0.4f, -1}, .width_m = 13},
    {.position = {0, -4.6f, -100}, .forward = {0, 0, -1}, .width_m = 12},
};

/* `hand` is 1, or -1 for the mirror image. NULL if the knots make no curve. */
static Spline *shape_of(const Segment *segment, float hand) {
    SplineKnot knots[SEGMENT_KNOTS_MAX + 1] = {{.forward = VEC3_FORWARD}};
    for (int i = 0; i < segment->knot_count; i++) {
        const SegmentKnot *knot = &segment->knots[i];
        float loop = knot->loop_deg * RADIANS_PER_DEGREE;
        knots[i + 1] = (SplineKnot){.position = {hand * knot->right_m, knot->up_m, -knot->ahead_m},
                                    .up = {0.0f, maths_cos(loop), maths_sin(loop)},
                                    .roll = hand * knot->roll_deg * RADIANS_PER_DEGREE};
    }
    float turn = hand * segment->turn_deg * RADIANS_PER_DEGREE;
    knots[segment->knot_count].forward = (Vec3){maths_sin(turn), 0.0f, -maths_cos(turn)};
    return spline_create(knots, segment->knot_count + 1, false);
}

/* An arc's curvature is the same all along, so a sample of each would do; one a metre can miss
 * only an arc that is shorter still, and the turn from sample to sample shows that. */
static bool check_bends(const Spline *shape, Error *error) {
    SplineFrame before = spline_frame(shape, 0.0f, 0.0f);
    for (int metre = 1; (float)metre < spline_length(shape) + 1.0f; metre++) {
        SplineFrame frame = spline_frame(shape, 0.0f, (float)metre);
        if (!(vec3_distance(frame.forward, before.forward) * TIGHTEST_RADIUS_M <= 1.0f)) {
            return error_set(error, "%d m along, it bends tighter than a radius of %.0f m", metre,
                             (double)TIGHTEST_RADIUS_M);
        }
        before = frame;
    }
    return true;
}

static bool build_segment(const Segment *segment, Spline *shapes[2], Error *error) {
    const SegmentKnot *last = &segment->knots[segment->knot_count - 1];
    if (last->roll_deg != 0.0f || last->loop_deg != 0.0f) {
        return error_set(error, "it must end level: give its last knot no roll_deg or loop_deg");
    }
    shapes[0] = shape_of(segment, 1.0f);
    shapes[1] = shape_of(segment, -1.0f);
    if (!shapes[0] || !shapes[1]) {
        return error_set(error, "a knot is on top of the next, or points away from it");
    }
    float length_m = spline_length(shapes[0]);
    if (!(length_m >= SEGMENT_SHORTEST_M && length_m <= SEGMENT_LONGEST_M)) {
        return error_set(error, "it must be %d to %d m long, got %.1f", SEGMENT_SHORTEST_M,
                         SEGMENT_LONGEST_M, (double)length_m);
    }
    return check_bends(shapes[0], error);
}

static bool build_segments(Kit *kit, int *faulty, Error *error) {
    bool can_begin = false;
    for (int i = 0; i < kit->plan.segment_count; i++) {
        const Segment *segment = &kit->plan.segments[i];
        if (!build_segment(segment, kit->shapes[i], error)) {
            *faulty = i;
            return error_prefix(error, "segment \"%s\"", segment->name);
        }
        can_begin = can_begin || segment->from_m == 0.0f;
    }
    return can_begin || error_set(error, "no segment can come first: give one a from_m of 0");
}

Kit *tube_kit_build(const KitPlan *plan, int *faulty, Error *error) {
    Kit *kit = NEW(Kit);
    kit->plan = *plan;
    *faulty = -1;
    if (!build_segments(kit, faulty, error)) {
        tube_kit_destroy(kit);
        return NULL;
    }
    kit->jump = spline_create(jump_knots, COUNT_OF(jump_knots), false);
    kit->lip_m = spline_knot_along(kit->jump, JUMP_LIP);
    kit->landing_m = spline_knot_along(kit->jump, JUMP_LANDING);
    return kit;
}

void tube_kit_destroy(Kit *kit) {
    if (!kit) {
        return;
    }
    for (int i = 0; i < kit->plan.segment_count; i++) {
        spline_destroy(kit->shapes[i][0]);
        spline_destroy(kit->shapes[i][1]);
    }
    spline_destroy(kit->jump);
    free(kit);
}

float tube_kit_difficulty(const Kit *kit, double distance_m) {
    return clamp_float((float)(distance_m / kit->plan.hardest_at_m), 0.0f, 1.0f);
}
