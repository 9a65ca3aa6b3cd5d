#include "shared/core/random.h"
#include "shared/track/spline.h"
#include "tests/support/test.h"

enum { KNOTS_MAX = 24, SAMPLES = 4000, QUERIES = 12 };

typedef struct {
    SplineKnot knots[KNOTS_MAX];
    int count;
    bool closed;
    Spline *spline;
} Sample;

static Vec3 random_offset(Random *random, float reach_m) {
    Vec3 offset;
    offset.x = random_between(random, -reach_m, reach_m);
    offset.y = random_between(random, -reach_m, reach_m);
    offset.z = random_between(random, -reach_m, reach_m);
    return offset;
}

/* A ring of about 600 m, knocked about in all three dimensions; every other one is left open. */
static Sample random_spline(int seed) {
    Random random = random_seeded((uint64_t)seed, 0);
    Sample sample = {.count = 6 + random_below(&random, KNOTS_MAX - 6), .closed = seed % 2};
    for (int i = 0; i < sample.count; i++) {
        float angle = TAU * (float)i / (float)sample.count;
        Vec3 on_ring = {100.0f * maths_cos(angle), 0.0f, 100.0f * maths_sin(angle)};
        SplineKnot *knot = &sample.knots[i];
        knot->position = vec3_add(on_ring, random_offset(&random, 120.0f / (float)sample.count));
        knot->roll = random_between(&random, -0.6f, 0.6f);
        knot->width_m = random_between(&random, 5.0f, 20.0f);
    }
    sample.spline = spline_create(sample.knots, sample.count, sample.closed);
    assert_that(sample.spline, "seed %d makes no spline", seed);
    return sample;
}

static SplineFrame sample_at(const Spline *spline, int index) {
    return spline_frame(spline, 0.0f, spline_length(spline) * (float)index / SAMPLES);
}

static int spline_count(void) {
    return test_length(40, 1000);
}

TEST(it_passes_through_its_knots_at_their_width) {
    for (int seed = 0; seed < spline_count(); seed++) {
        Sample sample = random_spline(seed);
        for (int i = 0; i < sample.count + sample.closed; i++) {
            const SplineKnot *knot = &sample.knots[i % sample.count];
            float just_before_m = spline_knot_along(sample.spline, i) - 1e-3f;
            SplineFrame frame = spline_frame(sample.spline, 0.0f, just_before_m);
            assert_between(vec3_distance(frame.position, knot->position), 0.0, 2e-3);
            assert_near(frame.width_m, knot->width_m, 0.01);
        }
        spline_destroy(sample.spline);
    }
}

TEST(distance_along_is_what_brute_force_measures_and_frames_turn_smoothly) {
    for (int seed = 0; seed < spline_count(); seed++) {
        Sample sample = random_spline(seed);
        double step_m = spline_length(sample.spline) / SAMPLES;
        double measured_m = 0.0;
        SplineFrame last = sample_at(sample.spline, 0);
        for (int i = 1; i <= SAMPLES; i++) {
            SplineFrame frame = sample_at(sample.spline, i);
            measured_m += vec3_distance(frame.position, last.position);
            assert_near(measured_m, step_m * i, 0.01);
            assert_between(vec3_distance(frame.forward, last.forward), 0.0, 0.05);
            assert_between(vec3_distance(frame.up, last.up), 0.0, 0.05);
            assert_near(vec3_length(frame.up), 1.0, 1e-4);
            assert_between(vec3_distance(vec3_cross(frame.forward, frame.up), frame.right), 0,
                           1e-4);
            last = frame;
        }
        spline_destroy(sample.spline);
    }
}

TEST(the_nearest_point_is_what_brute_force_finds) {
    for (int seed = 0; seed < spline_count(); seed++) {
        Sample sample = random_spline(seed);
        Random random = random_seeded((uint64_t)seed, 1);
        Vec3 line[SAMPLES + 1];
        for (int i = 0; i <= SAMPLES; i++) {
            line[i] = sample_at(sample.spline, i).position;
        }
        for (int query = 0; query < QUERIES; query++) {
            Vec3 point = random_offset(&random, 130.0f);
            float brute_m = INFINITY;
            for (int i = 0; i <= SAMPLES; i++) {
                brute_m = min_float(brute_m, vec3_distance(point, line[i]));
            }
            float along_m = spline_nearest(sample.spline, point).frame.along_m;
            along_m = clamp_float(along_m, 0.0f, spline_length(sample.spline));
            Vec3 found = spline_frame(sample.spline, 0.0f, along_m).position;
            assert_between(vec3_distance(point, found), brute_m - 0.01, brute_m + 0.001);
        }
        spline_destroy(sample.spline);
    }
}

TEST(following_a_point_recovers_its_track_space_and_repeats_itself) {
    for (int seed = 0; seed < spline_count(); seed++) {
        Sample sample = random_spline(seed);
        int arc = 0;
        for (int joint = 1; joint < 2 * sample.count - 2; joint++) {
            float along_m = (spline_knot_along(sample.spline, joint / 2) +
                             spline_knot_along(sample.spline, (joint + 1) / 2)) /
                            2.0f;
            SplineFrame frame = spline_frame(sample.spline, 1.5f, along_m);
            Vec3 point = vec3_step(frame.position, frame.up, 0.5f);
            SplinePlace place = spline_follow(sample.spline, point, arc);
            assert_near(place.frame.along_m, along_m, 2e-3);
            assert_near(place.across_m, 1.5, 2e-3);
            assert_near(place.height_m, 0.5, 2e-3);
            arc = place.arc;
            SplinePlace again = spline_follow(sample.spline, point, arc);
            assert_int_equal(again.arc, arc);
            assert_true(again.frame.along_m == place.frame.along_m);
        }
        spline_destroy(sample.spline);
    }
}

TEST(knots_on_a_circle_give_that_circle) {
    const SplineKnot knots[] = {{.position = {50, 0, 0}},
                                {.position = {30, 0, 40}},
                                {.position = {-50, 0, 0}},
                                {.position = {0, 0, -50}}};
    Spline *spline = spline_create(knots, COUNT_OF(knots), true);
    assert_non_null(spline);
    assert_near(spline_length(spline), 50 * TAU, 1e-3);
    SplineFrame frame = spline_frame(spline, 10.0f, -3.25f * spline_length(spline));
    assert_between(vec3_distance(frame.position, (Vec3){0, 0, -40}), 0.0, 1e-3);
    assert_near(frame.bend_per_m, 1 / 50.0, 1e-6);
    assert_near(frame.dip_per_m, 0.0, 1e-6);
    spline_destroy(spline);
}

TEST(an_open_ribbon_rolls_and_widens_and_runs_on_past_its_ends) {
    const SplineKnot knots[] = {{.width_m = 10},
                                {.position = {0, 0, -100}, .roll = 1, .width_m = 20}};
    Spline *spline = spline_create(knots, COUNT_OF(knots), false);
    assert_non_null(spline);
    SplineFrame frame = spline_frame(spline, 8.0f, 50.0f);
    assert_near(frame.width_m, 15.0, 1e-4);
    assert_near(frame.position.y, -8.0 * sin(0.5), 1e-4);
    Vec3 on_surface = vec3_sub(spline_frame(spline, 8.0f, 50.5f).position,
                               spline_frame(spline, 8.0f, 49.5f).position);
    assert_near(vec3_dot(on_surface, frame.normal), 0.0, 1e-4);
    assert_near(spline_frame(spline, 0.0f, 130.0f).position.z, -130.0, 1e-4);
    assert_near(spline_nearest(spline, (Vec3){1, 0, 7}).frame.along_m, -7.0, 1e-4);
    assert_near(spline_follow(spline, (Vec3){1, 0, -120}, -5).frame.along_m, 120.0, 1e-4);
    spline_destroy(spline);
}

TEST(knots_that_make_no_curve_are_refused) {
    SplineKnot knots[] = {{.position = {0, 0, 0}}, {.position = {0, 0, -9}}};
    assert_null(spline_create(knots, 1, false));
    assert_null(spline_create(knots, 2, true));
    knots[1].forward = (Vec3){0, 0, 1};
    assert_null(spline_create(knots, 2, false));
    knots[1] = knots[0];
    assert_null(spline_create(knots, 2, false));
    knots[1].position.x = NAN;
    assert_null(spline_create(knots, 2, false));
}
