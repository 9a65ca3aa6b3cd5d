/* Carpets on a server: prediction, and levels that change in mid-flight. */
#include "tests/support/carpet_rig.h"
#include "tests/support/lab.h"

#include <stdlib.h>
#include <unistd.h>

enum { ROWS = 900 };

static Join carpet_race(const char *level, int players, int bots) {
    Join join = {.room = "test", .seats = 1};
    join.plan = (RoomPlan){"carpet", .laps = MODE_DEFAULT, .bots = bots, .players = players};
    text_copy(join.plan.course, NAME_SIZE, level);
    return join;
}

static LabClient *join_by_hand(Lab *lab, const char *name, Weather weather, Join join) {
    LabClient *client = lab_client(lab, name, weather);
    client->def.hello.autopilot = false;
    lab_enter(client, join);
    return client;
}

TEST(a_lone_flier_is_never_corrected_through_bounces_crashes_and_respawns) {
    Lab *lab = lab_create(1);
    LabClient *ada = join_by_hand(lab, "Ada", CLEAN_LAN, carpet_race("bazaar", 1, 0));
    for (int tick = 0; tick < 150 * TICK_HZ && !lab_saved(ada); tick++) {
        float time_s = (float)tick * TICK_S;
        Input weaving = {{(int16_t)(70 * maths_sin(time_s * 1.7f)),
                          (int16_t)(40 * maths_sin(time_s * 0.9f) - 15)}};
        link_set_input(ada->link, 0, &weaving);
        lab_tick(lab);
    }
    assert_true(lab_saved(ada));
    SeatResult result = lab_replay(lab, 0).results.seats[0];
    assert_true(result.finished && result.respawns > 0 && result.stats[CARPET_STAT_BOUNCES] > 0);
    assert_true(link_stats(ada->link).correction_max_m == 0.0f);
    lab_destroy(lab);
}

TEST(two_autopilots_and_two_bots_race_on_a_bad_network) {
    Lab *lab = lab_create(2);
    LabClient *ada = lab_join(lab, "Ada", BAD_WIFI, carpet_race("canyon", 2, 2));
    LabClient *bo = lab_join(lab, "Bo", BAD_WIFI, carpet_race("canyon", 2, 2));
    LAB_UNTIL(lab, 90, lab_saved(ada) && lab_saved(bo));
    Results results = lab_replay(lab, 0).results;
    assert_int_equal(results_played(&results), CARPET_SEATS);
    float worst_m =
        fmaxf(link_stats(ada->link).correction_p99_m, link_stats(bo->link).correction_p99_m);
    test_figure("carpet on bad wifi: correction p99 %.3f m", worst_m);
    assert_between(worst_m, 0, 0.3);
    lab_destroy(lab);
}

static bool all_have_the_servers_world(const Lab *lab, const World *old) {
    const World *now = lab_game(lab)->world;
    bool have = now != old;
    for (int i = 0; i < lab->client_count; i++) {
        const World *world = lab_status(&lab->clients[i])->world;
        assert_non_null(world);
        have &= bytes_equal(buffer_bytes(&world->course), buffer_bytes(&now->course)) &&
                bytes_equal(buffer_bytes(&world->tuning), buffer_bytes(&now->tuning));
    }
    return have;
}

/* A real server takes about 0.2 s more to notice the save. */
static void expect_reload(Lab *lab, const char *what) {
    World *old = world_hold(lab_game(lab)->world);
    uint64_t saved_at = lab->ticks;
    lab_reload(lab);
    LAB_UNTIL(lab, 1, all_have_the_servers_world(lab, old));
    assert_between(lab->ticks - saved_at, 1, 0.6 * TICK_HZ);
    test_figure("a new %s reaches every client in %d ms", what,
                (int)(lab->ticks - saved_at) * MS_PER_S / TICK_HZ);
    world_release(old);
}

TEST(a_practice_room_takes_a_layer_a_sprite_and_tuning_in_mid_flight) {
    Lab *lab = lab_create(3);
    carpet_draw_box(&lab->content, "wall", 30, 16, 0);
    carpet_paint(&lab->content, "wall", ROWS, DOTS({0, 0, 800}));
    Join join = carpet_race("test", 2, 0);
    join.plan.practice = true;
    LabClient *ada = join_by_hand(lab, "Ada", CLEAN_LAN, join);
    join_by_hand(lab, "Bo", CLEAN_LAN, join);
    join.seats = 0;
    join_by_hand(lab, "Watcher", CLEAN_LAN, join);
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK + TICK_HZ);

    Path layer = carpet_paint(&lab->content, "wall", ROWS, DOTS({0, 0, 400}));
    expect_reload(lab, "layer");
    carpet_draw_box(&lab->content, "wall", 30, 16, UINT8_MAX);
    expect_reload(lab, "sprite");
    const World *sound = lab_game(lab)->world;
    assert_int_equal(truncate(layer.text, 70), 0);
    lab_reload(lab);
    lab_run(lab, 1);
    assert_ptr_equal(lab_game(lab)->world, sound);

    const Flier *flier = carpet_flier(lab_game(lab), lab_seat(ada));
    LAB_UNTIL(lab, 15, flier->respawns == 1);
    assert_near(metres(flier->crash_z), 400, 0.5);
    assert_true(link_stats(ada->link).correction_max_m == 0.0f);
    carpet_paint(&lab->content, "wall", ROWS, DOTS({0, 0, 400}));
    test_write(&lab->content, "tuning.json", "{\"carpet\": {\"flight\": {\"cruise_mps\": 60}}}");
    expect_reload(lab, "tuning");

    /* The level now ends behind the carpets. */
    carpet_paint(&lab->content, "wall", 100, DOTS({0, 0, 50}));
    expect_reload(lab, "length");
    LAB_UNTIL(lab, 10, lab->replay_count == 1);
    Replay replay = lab_replay(lab, 0);
    assert_true(replay.results.seats[0].finished && replay.results.seats[0].respawns == 1);
    assert_int_equal(link_stats(ada->link).malformed_packets, 0);
    lab_destroy(lab);
}

TEST(a_whole_built_in_level_also_arrives_in_time_and_a_ranked_race_keeps_its_own) {
    Lab *lab = lab_create(4);
    Join join = carpet_race("midnight", 2, 0);
    join.plan.practice = true;
    lab_join(lab, "Ada", CLEAN_LAN, join);
    lab_join(lab, "Bo", CLEAN_LAN, join);
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK);
    carpet_draw_box(&lab->content, "tree", 1, 6, UINT8_MAX);
    expect_reload(lab, "sprite in midnight");
    test_figure("midnight packs into %zu bytes", lab_game(lab)->world->course.size);

    join = carpet_race("midnight", 1, 0);
    text_copy(join.room, NAME_SIZE, "ranked");
    LabClient *ranked = lab_join(lab, "Cy", CLEAN_LAN, join);
    LAB_UNTIL(lab, 10, lab_status(ranked)->room.phase == PHASE_COUNTDOWN);
    Digest before = lab_status(ranked)->room.course;
    carpet_draw_box(&lab->content, "tree", 1, 7, UINT8_MAX);
    lab_reload(lab);
    lab_run(lab, 1);
    assert_true(digest_equal(&lab_status(ranked)->room.course, &before));
    lab_destroy(lab);
}
