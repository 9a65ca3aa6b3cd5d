#include "shared/core/hash.h"
#include "shared/core/random.h"
#include "shared/track/generator.h"
#include "shared/track/shaping.h"
#include "tests/support/road_checks.h"
#include "tests/support/test.h"

static const char *const difficulties[] = {"easy", "normal", "hard"};
static const float FULL_LENGTH_M = GENERATOR_FULL_SECTIONS * SECTION_M;

static Buffer packed_track(const char *name) {
    Blueprint blueprint;
    assert_that(generator_build(name, &blueprint), "there is no track %s", name);
    Buffer packed = {0};
    blueprint_pack(&blueprint, &packed);
    blueprint_destroy(&blueprint);
    return packed;
}

static Track *generated(const char *name) {
    Buffer packed = packed_track(name);
    Error error;
    Track *track = track_load(buffer_bytes(&packed), &error);
    buffer_free(&packed);
    assert_that(track, "%s: %s", name, error.text);
    return track;
}

static void check_character(const char *name, const RoadFacts *facts) {
    assert_that(facts->steepest_bank > 0.1f, "%s is not banked", name);
    if (text_starts_with(name, "easy")) {
        assert_that(facts->tightest_m > 120.0f, "%s has a tight corner", name);
        assert_that(facts->sections[SECTION_TUNNEL] == 0, "%s has a tunnel", name);
        assert_that((facts->rise_m > 0.01f) == (facts->sections[SECTION_BRIDGE] > 0),
                    "%s must be level but for its bridges", name);
    } else {
        assert_that(facts->tightest_m > 45.0f, "%s has too tight a corner", name);
        assert_that(facts->sections[SECTION_TUNNEL] > 0, "%s has no tunnel", name);
        assert_that(facts->rise_m > 10.0f, "%s has no hills", name);
    }
    bool stunts = facts->sections[SECTION_LOOP] + facts->sections[SECTION_CORKSCREW] > 0;
    assert_that(facts->upside_down == stunts, "%s must turn over in its stunts alone", name);
    assert_that(!stunts || text_starts_with(name, "hard"), "%s has a stunt", name);
}

TEST(seeded_tracks_are_closed_and_smooth_and_clear_of_themselves) {
    int count = test_length(150, 1000);
    int bridged = 0;
    for (int seed = 0; seed < count; seed++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "%s:%d", difficulties[seed % 3], seed);
        Track *track = generated(name);
        RoadFacts facts = road_check(track, name);
        check_character(name, &facts);
        bridged += facts.sections[SECTION_BRIDGE] > 0;
        track_destroy(track);
    }
    assert_between(bridged, count / 4.0, count);
    test_figure("%d seeded tracks checked, of which %d bridge themselves", count, bridged);
}

TEST(the_thirty_tracks_get_longer_and_tighter) {
    float length_m[3] = {0};
    float tightest_m[3] = {0};
    int loops = 0;
    int corkscrews = 0;
    for (int index = 0; index < GENERATOR_LISTED_COUNT; index++) {
        char name[NAME_SIZE];
        generator_listed_name(index, name);
        Track *track = generated(name);
        RoadFacts facts = road_check(track, name);
        check_character(name, &facts);
        if (index % 10 == 9) {
            assert_true(track->section_count >= GENERATOR_FULL_SECTIONS);
            assert_true(track->length_m >= FULL_LENGTH_M);
        } else if (index < 10) {
            assert_near(track->length_m / FULL_LENGTH_M, 0.45, 0.025);
        }
        length_m[index / 10] += track->length_m;
        tightest_m[index / 10] += facts.tightest_m;
        loops += facts.sections[SECTION_LOOP] > 0;
        corkscrews += facts.sections[SECTION_CORKSCREW] > 0;
        track_destroy(track);
    }
    assert_true(length_m[0] < length_m[1] && length_m[1] < length_m[2]);
    assert_true(tightest_m[0] > tightest_m[1] && tightest_m[1] > tightest_m[2]);
    assert_between(loops, 2, 9);
    assert_between(corkscrews, 2, 9);
}

/* A board is named by its track's bytes, so a change here opens thirty new boards. */
TEST(the_thirty_tracks_are_the_same_on_every_machine) {
    Hash hash = {0};
    for (int index = 0; index < GENERATOR_LISTED_COUNT; index++) {
        char name[NAME_SIZE];
        generator_listed_name(index, name);
        Buffer packed = packed_track(name);
        hash_bytes(&hash, buffer_bytes(&packed));
        buffer_free(&packed);
    }
    assert_int_equal(hash.value, 0x84358a5152c6e1ef);
}

TEST(other_names_are_not_tracks) {
    const char *const names[] = {"", "easy", "easy-0", "easy-11", "easy-01", "easy:", "easyish:1"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Blueprint blueprint;
        assert_that(!generator_build(names[i], &blueprint), "\"%s\" is a track", names[i]);
    }
}

TEST(a_crossing_gets_a_bridge_with_a_ramp_on_both_sides) {
    Blueprint eight = blueprint_create(400);
    for (int i = 0; i < eight.count; i++) {
        float angle = TAU * (float)i / (float)eight.count;
        Vec3 position = {520.0f * maths_cos(angle), 0.0f, 260.0f * maths_sin(2.0f * angle)};
        eight.points[i] = (RoadPoint){position, VEC3_UP, 24.0f, SECTION_OPEN};
    }
    Overlap stuck;
    assert_true(shaping_bridge(&eight, &stuck));
    int upper = eight.points[100].kind == SECTION_BRIDGE ? 100 : 300;
    assert_int_equal(eight.points[upper].kind, SECTION_BRIDGE);
    assert_true(eight.points[400 - upper].position.y == 0.0f);
    assert_between(eight.points[upper].position.y, TRACK_HEADROOM_M, 2 * TRACK_HEADROOM_M);
    for (int away = 1; away < 100; away++) {
        for (int side = -1; side <= 1; side += 2) {
            float drop_m = blueprint_at(&eight, upper + side * (away - 1))->position.y -
                           blueprint_at(&eight, upper + side * away)->position.y;
            assert_between(drop_m, 0.0, 1.0);
        }
    }
    blueprint_destroy(&eight);
}

static void check_refused(Bytes packed, const char *cause) {
    Error error;
    assert_null(track_load(packed, &error));
    assert_contains(error.text, cause);
}

static void check_point_refused(Vec3 shift, float up_scale, const char *cause) {
    Blueprint blueprint;
    assert_true(generator_build("easy-2", &blueprint));
    blueprint.points[5].position = vec3_add(blueprint.points[5].position, shift);
    blueprint.points[5].up = vec3_scale(blueprint.points[5].up, up_scale);
    Buffer packed = {0};
    blueprint_pack(&blueprint, &packed);
    check_refused(buffer_bytes(&packed), cause);
    buffer_free(&packed);
    blueprint_destroy(&blueprint);
}

TEST(a_damaged_track_is_refused_with_its_cause) {
    Buffer packed = packed_track("easy-2");
    check_refused((Bytes){0}, "cut short");
    check_refused((Bytes){packed.data, packed.size - 1}, "cut short");
    packed.data[0] = 2;
    check_refused(buffer_bytes(&packed), "format 2");
    buffer_free(&packed);
    check_point_refused((Vec3){0, 30, 0}, 1.0f, "sharply");
    check_point_refused(VEC3_ZERO, -1.0f, "section 4 of the track twists");
    check_point_refused(VEC3_ZERO, 0.0f, "section 4 of the track twists");
}

TEST(a_track_with_flipped_bits_is_refused_or_sound) {
    Buffer packed = packed_track("easy-2");
    Random random = random_seeded(1, 0);
    int loaded = 0;
    int tries = test_length(300, 5000);
    for (int i = 0; i < tries; i++) {
        int bit = random_below(&random, (int)packed.size * 8);
        packed.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        Error error;
        Track *track = track_load(buffer_bytes(&packed), &error);
        if (track) {
            loaded++;
            assert_between(track->length_m, 3000, 4000);
        }
        track_destroy(track);
        packed.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_between(loaded, 1, tries - 1);
    buffer_free(&packed);
}
