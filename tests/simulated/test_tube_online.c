/* The slide over the network. */
#include "shared/content/library.h"
#include "shared/modes/tube/tube.h"
#include "tests/support/lab.h"

static Join slide_for(int players, int bots, const char *course) {
    Join join = {"test", {"tube", .bots = bots, .players = players, .time_limit_s = 30}, 1};
    text_copy(join.plan.course, sizeof join.plan.course, course);
    return join;
}

TEST(a_lone_rider_on_a_clean_link_is_never_corrected) {
    Lab *lab = lab_create(1);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, slide_for(1, 0, "lagoon"));
    LAB_UNTIL(lab, 60, lab_saved(ada));
    assert_near(link_stats(ada->link).correction_max_m, 0, 0);
    assert_between(lab_replay(lab, 0).results.seats[0].score, 650, 900);
    lab_destroy(lab);
}

TEST(riders_on_bad_wifi_finish_the_daily_slide_and_the_replay_verifies) {
    Lab *lab = lab_create(2);
    LabClient *ada = lab_join(lab, "Ada", BAD_WIFI, slide_for(2, 2, "daily"));
    LabClient *bob = lab_join(lab, "Bob", BAD_WIFI, slide_for(2, 2, "daily"));
    LAB_UNTIL(lab, 90, lab_saved(ada) && lab_saved(bob));
    Replay replay = lab_replay(lab, 0);
    int day;
    assert_true(course_day(replay.label.course, &day));
    assert_int_equal(day, lab->now.unix_ms / MS_PER_DAY);
    assert_int_equal(results_played(&replay.results), TUBE_SEATS);
    assert_between(replay.results.seats[lab_seat(ada)].score, 550, 900);
    assert_between(replay.results.seats[lab_seat(bob)].score, 550, 900);
    test_figure("four tubes on bad Wi-Fi: corrections of %.3f m at the 99th percentile",
                link_stats(ada->link).correction_p99_m);
    assert_between(link_stats(ada->link).correction_p99_m, 0, 1);
    lab_destroy(lab);
}

/* While two tubes lean on each other, neither client can foresee its own. */
TEST(two_riders_who_want_the_same_line_fall_into_file_and_are_seldom_corrected) {
    float worst_m = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Lab *lab = lab_create(seed);
        Join join = slide_for(2, 0, "seed-7");
        join.plan.time_limit_s = 10;
        LabClient *ada = lab_join(lab, "Ada", BAD_WIFI, join);
        lab_join(lab, "Bob", BAD_WIFI, join);
        LAB_UNTIL(lab, 60, lab_saved(ada));
        worst_m = max_float(worst_m, link_stats(ada->link).correction_p99_m);
        lab_destroy(lab);
    }
    test_figure("two tubes that jostle off the start: %.3f m at the 99th percentile", worst_m);
    assert_between(worst_m, 0, 0.4);
}
