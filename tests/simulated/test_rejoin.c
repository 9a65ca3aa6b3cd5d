/* A seat belongs to a key, not to an address or a connection. */
#include "tests/support/rig.h"

typedef struct {
    Rig *rig;
    RigClient *ada;
    int seat;
} Race;

static Join two_laps(void) {
    Join join = rig_race(2, 0);
    join.plan.laps = 2;
    return join;
}

static Race race_under_way(uint64_t seed) {
    Rig *rig = rig_create(seed);
    rig_join(rig, "Grace", CLEAN_LAN, two_laps());
    RigClient *ada = rig_join(rig, "Ada", BAD_WIFI, two_laps());
    RIG_UNTIL(rig, 30, rig_game_tick(rig) > GO_TICK + 3 * TICK_HZ);
    return (Race){rig, ada, rig_seat(ada)};
}

static void expect_one_result(const Race *race) {
    RIG_UNTIL(race->rig, 120, rig_saved(race->ada));
    assert_int_equal(rig_seat(race->ada), race->seat);
    assert_int_equal(race->rig->replay_count, 1);
    Replay replay = rig_replay(race->rig, 0);
    assert_int_equal(results_played(&replay.results), 2);
    assert_true(replay.results.seats[race->seat].finished);
    assert_true(key_equal(&replay.roster.seats[race->seat].key, &race->ada->def.identity.key));
    assert_int_equal(server_counters(race->rig->server).rejoins, 1);
    rig_destroy(race->rig);
}

TEST(a_ten_second_blackout_resumes_the_same_craft) {
    Race race = race_under_way(1);
    network_weather(race.ada->def.transport)->blackout = true;
    rig_run(race.rig, 10);
    assert_int_equal(rig_status(race.ada)->state, LINK_RECONNECTING);
    assert_true(rig_status(&race.rig->clients[0])->room.seats[race.seat].away);
    network_weather(race.ada->def.transport)->blackout = false;
    RIG_UNTIL(race.rig, 4, !rig_player(race.rig, race.ada).away);
    assert_int_equal(link_stats(race.ada->link).reconnects, 1);
    expect_one_result(&race);
}

TEST(a_changed_port_resumes_the_same_craft) {
    Race race = race_under_way(2);
    network_sever(race.ada->def.transport);
    RIG_UNTIL(race.rig, 5, link_stats(race.ada->link).reconnects == 1);
    expect_one_result(&race);
}

TEST(a_restarted_client_resumes_the_same_craft_without_naming_the_room) {
    Race race = race_under_way(3);
    rig_kill(race.ada);
    rig_run(race.rig, 7);
    rig_enter(race.ada, (Join){.plan = {.laps = MODE_DEFAULT, .bots = MODE_DEFAULT}, .seats = 1});
    expect_one_result(&race);
}

TEST(a_seat_is_given_up_when_its_hold_runs_out) {
    Race race = race_under_way(4);
    race.rig->policy.seat_hold_s = 3;
    rig_kill(race.ada);
    rig_run(race.rig, race.rig->policy.timeout_s + 2.5);
    assert_int_equal(server_room(race.rig->server, 0).people, 2);
    rig_run(race.rig, 1);
    assert_int_equal(server_room(race.rig->server, 0).people, 1);
    assert_int_equal(server_player_count(race.rig->server), 1);
    RIG_UNTIL(race.rig, 60, race.rig->replay_count == 1);
    assert_false(rig_replay(race.rig, 0).results.seats[race.seat].finished);
    rig_destroy(race.rig);
}

TEST(someone_who_drops_at_the_finish_gets_the_result_on_coming_back) {
    Rig *rig = rig_create(5);
    RigClient *ada = rig_join(rig, "Ada", CLEAN_LAN, rig_race(1, 7));
    RIG_UNTIL(rig, 60, rig_game(rig) && game_results(rig_game(rig)).seats[0].finished);
    rig_kill(ada);
    rig_run(rig, 15);
    assert_int_equal(rig->replay_count, 1);
    Join join = rig_race(1, 7);
    rig_connect(ada);
    link_join(ada->link, &join);
    RIG_UNTIL(rig, 2, rig_saved(ada));
    assert_int_equal(rig_status(ada)->results.results.seats[0].time_ms,
                     rig_replay(rig, 0).results.seats[0].time_ms);
    rig_destroy(rig);
}

TEST(a_second_client_with_the_same_key_takes_the_seat_and_the_first_is_told) {
    Race race = race_under_way(6);
    RigClient *first = race.ada;
    race.ada = rig_client(race.rig, "Ada", CLEAN_LAN);
    race.ada->def.identity = first->def.identity;
    rig_enter(race.ada, two_laps());
    RIG_UNTIL(race.rig, 5, rig_status(first)->state == LINK_FAILED);
    assert_int_equal(rig_status(first)->refusal.reason, REFUSED_REPLACED);
    expect_one_result(&race);
}

TEST(a_client_gives_up_on_a_server_that_is_gone) {
    Race race = race_under_way(7);
    network_weather(race.ada->def.transport)->blackout = true;
    rig_run(race.rig, 30);
    assert_int_equal(rig_status(race.ada)->state, LINK_RECONNECTING);
    RIG_UNTIL(race.rig, 20, rig_status(race.ada)->state == LINK_FAILED);
    assert_contains(rig_status(race.ada)->failure.text, "is lost");
    rig_destroy(race.rig);
}
