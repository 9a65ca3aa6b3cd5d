#include "client/xr/aligner.h"
#include "tests/support/test.h"

#define FRAME_S 0.02f

static const FloorMark marks[ARENA_MARKS] = {{-1.0f, 1.5f}, {1.0f, -1.5f}};
static const Vec3 mark_points[ARENA_MARKS] = {{-1.0f, 0.0f, 1.5f}, {1.0f, 0.0f, -1.5f}};

static Touches touches_at(Vec3 first, Vec3 second) {
    return (Touches){{marks[0], marks[1]}, {first, second}};
}

static Profile new_profile(void) {
    Profile profile = {0};
    text_copy(profile.folder, sizeof profile.folder, test_folder().text);
    return profile;
}

TEST(a_quarter_turn_worked_out_by_hand) {
    /* This stage's -z is the arena's -x, and its origin is at (2, 0, 1). */
    Touches touches = touches_at((Vec3){-0.5f, 0.0f, -3.0f}, (Vec3){2.5f, 0.0f, -1.0f});
    Alignment alignment;
    assert_true(alignment_solve(&touches, &alignment, &(Error){0}));
    Vec3 ahead = placement_apply(alignment.stage, (Vec3){0.0f, 1.6f, -1.0f});
    assert_near(vec3_distance(ahead, (Vec3){1.0f, 1.6f, 1.0f}), 0.0, 1e-4);
    assert_int_equal(alignment.error_mm, 0);
}

TEST(any_origin_and_heading_is_found_from_touches_that_miss_a_little) {
    const Vec3 corner = {2.0f, 2.0f, 2.5f};
    for (int degrees = -180; degrees <= 180; degrees += 5) {
        float angle = (float)degrees * RADIANS_PER_DEGREE;
        Placement stage = {
            {3.0f * sinf(7 * angle), 0.05f * sinf(3 * angle), 4.0f * cosf(5 * angle)},
            quat_about(VEC3_UP, angle)};
        Placement back = placement_inverse(stage);
        Vec3 miss = {0.004f * cosf(11 * angle), 0.0f, 0.004f * sinf(11 * angle)};
        Touches touches = touches_at(placement_apply(back, vec3_add(mark_points[0], miss)),
                                     placement_apply(back, vec3_sub(mark_points[1], miss)));
        Alignment alignment;
        assert_true(alignment_solve(&touches, &alignment, &(Error){0}));
        Vec3 found = placement_apply(alignment.stage, placement_apply(back, corner));
        assert_between(vec3_distance(found, corner), 0.0, 0.01);
    }
}

TEST(a_refusal_says_what_was_measured) {
    static const struct {
        Vec3 first, second;
        int error_mm;
        const char *words;
    } cases[] = {
        {{0, 0, 0}, {3.7256f, 0, 0}, 120, "3.73 m apart and the marks are 3.61 m: 12.0 cm off"},
        {{1, 0, 1}, {1, 0, 1}, 3606, "0.00 m apart"},
        {{0, 0.02f, 0}, {3.6056f, -0.03f, 0}, 50, "mark 2 was touched 5.0 cm lower than mark 1"},
        {{0, 0.25f, 0}, {3.6056f, 0.25f, 0}, 250, "25.0 cm above the headset's floor"},
        {{0, -0.09f, 0}, {3.6056f, -0.09f, 0}, 90, "9.0 cm below the headset's floor"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Touches touches = touches_at(cases[i].first, cases[i].second);
        Alignment alignment;
        Error error;
        assert_false(alignment_solve(&touches, &alignment, &error));
        assert_contains(error.text, cases[i].words);
        assert_int_equal(alignment.error_mm, cases[i].error_mm);
    }
}

static AlignerNews hold(Aligner *aligner, TrackedHand hand, float drift_mps) {
    Tracking tracking = tracking_unknown();
    AlignerNews news = aligner_update(aligner, &tracking, FRAME_S);
    tracking.hands[LEFT_HAND] = hand;
    for (int frame = 0; news == ALIGNER_QUIET && frame < 3 * TOUCH_S / FRAME_S; frame++) {
        tracking.hands[LEFT_HAND].aim.position.x += drift_mps * FRAME_S;
        news = aligner_update(aligner, &tracking, FRAME_S);
    }
    /* A trigger that stays down touches nothing more. */
    for (int frame = 0; news != ALIGNER_QUIET && frame < 3 * TOUCH_S / FRAME_S; frame++) {
        assert_int_equal(aligner_update(aligner, &tracking, FRAME_S), ALIGNER_QUIET);
    }
    return news;
}

static TrackedHand pressing(Vec3 tip) {
    return (TrackedHand){.tracked = true, .aim = {tip, QUAT_IDENTITY}, .trigger = 1.0f};
}

static Aligner aligner_of(const Profile *profile, const char *station) {
    Aligner aligner = {profile, station};
    aligner_set_marks(&aligner, marks);
    return aligner;
}

static void align(Aligner *aligner) {
    assert_int_equal(hold(aligner, pressing((Vec3){-0.5f, 0, -3}), 0), ALIGNER_TOUCHED);
    assert_int_equal(hold(aligner, pressing((Vec3){2.5f, 0, -1}), 0), ALIGNER_ALIGNED);
}

TEST(a_touch_needs_a_tip_that_is_tracked_and_still) {
    Profile profile = new_profile();
    Aligner aligner = aligner_of(&profile, "a");
    TrackedHand lost = pressing(VEC3_ZERO);
    lost.tracked = false;
    assert_int_equal(hold(&aligner, lost, 0.0f), ALIGNER_QUIET);
    assert_int_equal(hold(&aligner, pressing(VEC3_ZERO), 0.1f), ALIGNER_QUIET);
    assert_int_equal(hold(&aligner, pressing(VEC3_ZERO), 0.0f), ALIGNER_TOUCHED);
    assert_int_equal(hold(&aligner, pressing(VEC3_RIGHT), 0.0f), ALIGNER_REFUSED);
    assert_false(aligner.placed);
    align(&aligner);
    assert_string_equal(aligner.refusal.text, "");
}

TEST(an_alignment_is_kept_for_that_station_and_those_marks) {
    Profile profile = new_profile();
    Aligner aligner = aligner_of(&profile, "../a%");
    align(&aligner);
    Aligner again = aligner_of(&profile, "../a%");
    assert_int_equal(again.state, ALIGNMENT_GOOD);
    assert_memory_equal(&again.stage, &aligner.stage, sizeof again.stage);
    char path[PATH_SIZE + NAME_SIZE];
    text_format(path, sizeof path, "%s/alignment-..%%2Fa%%25.json", profile.folder);
    assert_true(source_exists(path));

    assert_false(aligner_of(&profile, "b").placed);
    aligner_set_marks(&again, (FloorMark[]){marks[1], marks[0]});
    assert_false(again.placed);
    assert_int_equal(again.state, ALIGNMENT_NONE);
}

TEST(realigning_keeps_the_old_placement_and_a_recentre_does_not) {
    Profile profile = new_profile();
    Aligner aligner = aligner_of(&profile, "a");
    align(&aligner);
    aligner_restart(&aligner);
    assert_int_equal(aligner.state, ALIGNMENT_NONE);
    assert_true(aligner.placed);

    align(&aligner);
    aligner_recentre(&aligner);
    assert_int_equal(aligner.state, ALIGNMENT_RECENTRED);
    assert_false(aligner.placed);
    assert_false(aligner_of(&profile, "a").placed);

    assert_int_equal(hold(&aligner, pressing(VEC3_ZERO), 0.0f), ALIGNER_TOUCHED);
    aligner_recentre(&aligner);
    assert_int_equal(aligner.mark, 0);
}

TEST(a_file_that_is_damaged_or_newer_is_named_and_not_used) {
    static const char *const texts[][2] = {
        {"{\"version\": 1, \"touches\": [", "alignment-a.json:1"},
        {"{\"version\": 2}", "version"},
        {"{\"version\": 1, \"touches\": []}", "touches"},
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Profile profile = new_profile();
        Path folder;
        text_copy(folder.text, sizeof folder.text, profile.folder);
        test_write(&folder, "alignment-a.json", texts[i][0]);
        bool found = true;
        Error error;
        assert_false(alignment_load(&profile, "a", &found, &(Touches){0}, &error));
        assert_contains(error.text, texts[i][1]);
        Aligner aligner = aligner_of(&profile, "a");
        assert_false(aligner.placed);
        align(&aligner);
    }
}
