/* The slide itself: properties that hold for every seed, and the files and names of courses. */
#include "shared/content/library.h"
#include "shared/modes/tube/hazards.h"
#include "tests/support/test.h"
#include "tests/support/tube_rig.h"

enum { SEEDS = 1000, SECTIONS_TO_HARDEST = 14 };

/* The built-in kit, for a test to give one seed after another. */
static Kit *kit_of(World *world, int seed) {
    Kit *kit = ((TubeWorld *)world->data)->kit;
    kit->plan.seed = seed;
    return kit;
}

typedef struct {
    float position_m;
    float axes;
    float width_m;
} Seam;

static void compare(Seam *worst, SplineFrame before, SplineFrame after, float apart_m) {
    Vec3 expected = vec3_step(before.position, before.forward, apart_m);
    worst->position_m = max_float(worst->position_m, vec3_distance(expected, after.position));
    worst->axes = max_float(worst->axes, vec3_distance(before.forward, after.forward));
    worst->axes = max_float(worst->axes, vec3_distance(before.up, after.up));
    worst->axes = max_float(worst->axes, vec3_distance(before.right, after.right));
    worst->width_m = max_float(worst->width_m, fabsf(before.width_m - after.width_m));
}

TEST(position_frame_and_width_are_continuous_across_every_join) {
    const float step_m = 0.002f;
    World *world = tube_world(1);
    Seam worst = {0};
    int joins = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const Kit *kit = kit_of(world, seed);
        SlideSection section;
        SlideSection next;
        section_lay(kit, 0, &next);
        for (int index = 0; index < SECTIONS_TO_HARDEST; index++) {
            section = next;
            section_lay(kit, index + 1, &next);
            for (int i = 1; i < section.piece_count; i++) {
                SlideSpot before =
                    section_query(kit, &section, 0, section.pieces[i].along_m - step_m);
                SlideSpot after = section_query(kit, &section, 0, section.pieces[i].along_m);
                assert_int_equal(after.piece, before.piece + 1);
                compare(&worst, before.frame, after.frame, step_m);
            }
            SplineFrame start = section_query(kit, &next, 0, 0).frame;
            start.position = vec3_add(start.position, section.end);
            compare(&worst, section_query(kit, &section, 0, SLIDE_SECTION_M).frame, start, 0);
            joins += section.piece_count;
        }
    }
    test_figure("%d joins of %d seeds: at worst %.2f mm and %.4f rad", joins, SEEDS,
                worst.position_m * 1000.0, worst.axes);
    assert_between(worst.position_m, 0, 0.001);
    assert_between(worst.axes, 0, 0.001);
    assert_between(worst.width_m, 0, 0.001);
    world_release(world);
}

TEST(every_row_has_a_gap_inside_the_flume) {
    World *world = tube_world(1);
    int hazards[SECTIONS_TO_HARDEST] = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        const Kit *kit = kit_of(world, seed);
        for (int index = 0; index < SECTIONS_TO_HARDEST; index++) {
            SlideSection section;
            section_make(kit, index, &section);
            for (const HazardRow *row = section.rows; row < section.rows + section.row_count;
                 row++) {
                float outer_m = fabsf(row->way_m) + TUBE_RADIUS_M;
                assert_int_equal(section_query(kit, &section, outer_m, row->along_m).footing,
                                 ON_TRACK);
                for (int i = 0; i < row->count; i++) {
                    float across_m = row->hazards[i].across_m;
                    assert_between(fabsf(across_m - row->way_m), HAZARD_REACH_M + 0.59, 14);
                    assert_int_equal(section_query(kit, &section, across_m, row->along_m).footing,
                                     ON_TRACK);
                }
                hazards[index] += row->count;
            }
        }
    }
    assert_true(hazards[0] > 5 * SEEDS && hazards[SECTIONS_TO_HARDEST - 1] > 2 * hazards[0]);
    world_release(world);
}

TEST(every_segment_is_used_but_none_before_its_distance) {
    World *world = tube_world(1);
    int uses[KIT_SEGMENTS_MAX] = {0};
    for (int seed = 1; seed <= SEEDS / 10; seed++) {
        const Kit *kit = kit_of(world, seed);
        for (int index = 0; index < SECTIONS_TO_HARDEST; index++) {
            SlideSection section;
            section_lay(kit, index, &section);
            for (const Piece *at = section.pieces; at < section.pieces + section.piece_count;
                 at++) {
                if (at->kind == PIECE_SEGMENT) {
                    uses[at->segment]++;
                    assert_true(kit->plan.segments[at->segment].from_m <=
                                index * SLIDE_SECTION_M + at->along_m);
                }
            }
        }
    }
    for (int i = 0; i < tube_kit(world)->plan.segment_count; i++) {
        assert_that(uses[i] > 20, "segment %d came %d times", i, uses[i]);
    }
    world_release(world);
}

TEST(a_query_says_which_way_it_is_off_the_track) {
    World *world = tube_world(1);
    const Kit *kit = tube_kit(world);
    SlideSection section;
    section_make(kit, 0, &section);
    assert_int_equal(section_query(kit, &section, 5.9f, 10).footing, ON_TRACK);
    assert_int_equal(section_query(kit, &section, 6.1f, 10).footing, OFF_RIGHT);
    assert_int_equal(section_query(kit, &section, -6.1f, 10).footing, OFF_LEFT);
    assert_int_equal(section_query(kit, &section, 0, section.lip_m - 0.1f).footing, ON_TRACK);
    assert_int_equal(section_query(kit, &section, 0, section.lip_m + 0.1f).footing, OFF_FRONT);
    assert_int_equal(section_query(kit, &section, 0, section.landing_m).footing, ON_TRACK);
    assert_near(section_query(kit, &section, 2, 10).frame.position.x, 2, 1e-6);
    world_release(world);
}

TEST(a_cursor_finds_the_same_origin_by_any_route) {
    World *world = tube_world(2);
    SlideCursor direct = {0};
    SlideCursor roundabout = {0};
    cursor_seek(&direct, tube_kit(world), 170);
    cursor_seek(&roundabout, tube_kit(world), 400);
    cursor_seek(&roundabout, tube_kit(world), 170);
    assert_memory_equal(direct.origin, roundabout.origin, sizeof direct.origin);
    assert_true(direct.origin[1] < -3000 && direct.origin[2] < -50000);
    world_release(world);
}

/* --- Courses --- */

static bool pack_named(const char *name, Buffer *packed) {
    Error error;
    Library *library = library_open(NULL, &error);
    bool found = library_course(library, &tube_mode, name, packed, &error);
    library_release(library);
    return found;
}

TEST(a_day_has_one_course_of_its_own) {
    const int64_t leap_day_ms = 19782LL * MS_PER_DAY;
    Buffer morning = {0};
    Buffer other = {0};
    assert_string_equal(course_on_day(&tube_mode, "daily", leap_day_ms).text, "daily-2024-02-29");
    int day = 0;
    assert_true(course_day("daily-2024-02-29", &day));
    assert_int_equal(day, 19782);
    assert_true(pack_named("daily-2024-02-29", &morning));
    assert_true(
        pack_named(course_on_day(&tube_mode, "daily", leap_day_ms + MS_PER_DAY - 1).text, &other));
    assert_true(bytes_equal(buffer_bytes(&morning), buffer_bytes(&other)));
    assert_true(
        pack_named(course_on_day(&tube_mode, "daily", leap_day_ms + MS_PER_DAY).text, &other));
    assert_false(bytes_equal(buffer_bytes(&morning), buffer_bytes(&other)));

    const char *const wrong[] = {"daily-2023-02-29", "daily-2024-13-01", "daily-2024-1-1",
                                 "daily-1969-12-31", "daily-2024-01-0x", "seed-0",
                                 "seed-01",          "seed--1",          "seed-1000000000"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_that(!pack_named(wrong[i], &other), "%s is a course", wrong[i]);
    }
    buffer_free(&morning);
    buffer_free(&other);
}

static Error refusal_of(const char *segment) {
    Buffer text = {0};
    Buffer packed = {0};
    const char *rows = "{\"spacing_m\": 30, \"clearance_m\": 1, \"weave\": 0.1, \"density\": 1, "
                       "\"mines\": 1}";
    buffer_printf(&text,
                  "{\"seed\": 1, \"hardest_at_m\": 1000, \"easiest\": %s, \"hardest\": %s,\n"
                  "\"segments\": [\n{\"name\": \"mine\", \"weight\": 1, \"hazards\": 1, "
                  "\"start_width_m\": 8, \"end_width_m\": 8, %s}]}",
                  rows, rows, segment);
    Error error = {""};
    author_of(&tube_mode)->pack(buffer_text(&text), "my.json", &packed, &error);
    buffer_free(&text);
    buffer_free(&packed);
    return error;
}

TEST(a_faulty_segment_is_named_with_its_line_and_its_fault) {
    assert_string_equal(refusal_of("\"knots\": [{\"ahead_m\": 50}]").text, "");
    assert_string_equal(refusal_of("\"knots\": [{\"ahead_m\": 20}]").text,
                        "my.json:3: segment \"mine\": it must be 40 to 300 m long, got 20.0");
    assert_contains(refusal_of("\"knots\": [{\"ahead_m\": -50}]").text, "points away");
    assert_contains(refusal_of("\"knots\": [{\"ahead_m\": 50, \"roll_deg\": 9}]").text,
                    "end level");
    assert_contains(
        refusal_of("\"knots\": [{\"ahead_m\": 4, \"right_m\": 3}, {\"ahead_m\": 60}]").text,
        "bends tighter");
    assert_contains(refusal_of("\"from_m\": 5, \"knots\": [{\"ahead_m\": 50}]").text,
                    "my.json:2: no segment can come first");
}

TEST(a_damaged_course_is_refused_or_can_be_ridden) {
    World *sound = tube_world(1);
    Random random = random_seeded(9, 0);
    Buffer bytes = {0};
    int ridden = 0;
    int tries = test_length(200, 5000);
    for (int i = 0; i < tries; i++) {
        buffer_assign(&bytes, buffer_bytes(&sound->course));
        for (int flips = 0; flips < 3; flips++) {
            int at = random_below(&random, (int)bytes.size);
            bytes.data[at] ^= (uint8_t)(1 << random_below(&random, 8));
        }
        Error error;
        World *world =
            world_load(&tube_mode, buffer_bytes(&bytes), buffer_bytes(&sound->tuning), &error);
        if (world) {
            Game *game = tube_game(world, 1, SEAT_BOT, SKILL_MAX);
            tube_place(game, 0, 6100, 0, 30);
            for (int tick = 0; tick < 3 * TICK_HZ; tick++) {
                tube_step(game, 0);
            }
            assert_between(tube_rider(game, 0)->body.distance_m, 6120, 6300);
            game_destroy(game);
            ridden++;
        }
    }
    assert_between(ridden, 1, tries - 1);
    buffer_free(&bytes);
    world_release(sound);
}
