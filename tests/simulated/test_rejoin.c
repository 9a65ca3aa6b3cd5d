/* A seat belongs to a key, not to an address or a connection. */
#include "tests/support/lab.h"

typedef struct {
    Lab *lab;
    LabClient *ada;
    int seat;
} Race;

static Join two_laps(void) {
    Join join = lab_race(2, 0);
    join.plan.laps = 2;
    return join;
}

static Race race_under_way(uint64_t seed) {
    Lab *lab = lab_create(seed);
    lab_join(lab, "Grace", CLEAN_LAN, two_laps());
    LabClient *ada = lab_join(lab, "Ada", BAD_WIFI, two_laps());
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > GO_TICK + 3 * TICK_HZ);
    return (Race){lab, ada, lab_seat(ada)};
}

static void expect_one_result(const Race *race) {
    LAB_UNTIL(race->lab, 120, lab_saved(race->ada));
    assert_int_equal(lab_seat(race->ada), race->seat);
    assert_int_equal(race->lab->replay_count, 1);
    Replay replay = lab_replay(race->lab, 0);
    assert_int_equal(results_played(&replay.results), 2);
    assert_true(replay.results.seats[race->seat].finished);
    assert_true(key_equal(&replay.roster.seats[race->seat].key, &race->ada->def.identity.key));
    assert_int_equal(server_counters(race->lab->server).rejoins, 1);
    lab_destroy(race->lab);
}

TEST(a_ten_second_blackout_resumes_the_same_craft) {
    Race race = race_under_way(1);
    network_weather(race.ada->def.transport)->blackout = true;
    lab_run(race.lab, 10);
    assert_int_equal(lab_status(race.ada)->state, LINK_RECONNECTING);
    assert_true(lab_status(&race.lab->clients[0])->room.seats[race.seat].away);
    network_weather(race.ada->def.transport)->blackout = false;
    LAB_UNTIL(race.lab, 4, !lab_player(race.lab, race.ada).away);
    assert_int_equal(link_stats(race.ada->link).reconnects, 1);
    expect_one_result(&race);
}

TEST(a_changed_port_resumes_the_same_craft) {
    Race race = race_under_way(2);
    network_sever(race.ada->def.transport);
    LAB_UNTIL(race.lab, 5, link_stats(race.ada->link).reconnects == 1);
    expect_one_result(&race);
}

TEST(a_restarted_client_resumes_the_same_craft_without_naming_the_room) {
    Race race = race_under_way(3);
    lab_kill(race.ada);
    lab_run(race.lab, 7);
    lab_enter(race.ada, (Join){.plan = {.laps = MODE_DEFAULT, .bots = MODE_DEFAULT}, .seats = 1});
    expect_one_result(&race);
}

TEST(a_seat_is_given_up_when_its_hold_runs_out) {
    Race race = race_under_way(4);
    race.lab->policy.seat_hold_s = 3;
    lab_kill(race.ada);
    lab_run(race.lab, race.lab->policy.timeout_s + 2.5);
    assert_int_equal(server_room(race.lab->server, 0).people, 2);
    lab_run(race.lab, 1);
    assert_int_equal(server_room(race.lab->server, 0).people, 1);
    assert_int_equal(server_player_count(race.lab->server), 1);
    LAB_UNTIL(race.lab, 60, race.lab->replay_count == 1);
    assert_false(lab_replay(race.lab, 0).results.seats[race.seat].finished);
    lab_destroy(race.lab);
}

TEST(someone_who_drops_at_the_finish_gets_the_result_on_coming_back) {
    Lab *lab = lab_create(5);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, lab_race(1, 7));
    LAB_UNTIL(lab, 60, lab_game(lab) && game_results(lab_game(lab)).seats[0].finished);
    lab_kill(ada);
    lab_run(lab, 15);
    assert_int_equal(lab->replay_count, 1);
    Join join = lab_race(1, 7);
    lab_connect(ada);
    link_join(ada->link, &join);
    LAB_UNTIL(lab, 2, lab_saved(ada));
    assert_int_equal(lab_status(ada)->results.results.seats[0].time_ms,
                     lab_replay(lab, 0).results.seats[0].time_ms);
    lab_destroy(lab);
}

TEST(a_second_client_with_the_same_key_takes_the_seat_and_the_first_is_told) {
    Race race = race_under_way(6);
    LabClient *first = race.ada;
    race.ada = lab_client(race.lab, "Ada", CLEAN_LAN);
    race.ada->def.identity = first->def.identity;
    lab_enter(race.ada, two_laps());
    LAB_UNTIL(race.lab, 5, lab_status(first)->state == LINK_FAILED);
    assert_int_equal(lab_status(first)->refusal.reason, REFUSED_REPLACED);
    expect_one_result(&race);
}

TEST(a_client_gives_up_on_a_server_that_is_gone) {
    Race race = race_under_way(7);
    network_weather(race.ada->def.transport)->blackout = true;
    lab_run(race.lab, 30);
    assert_int_equal(lab_status(race.ada)->state, LINK_RECONNECTING);
    LAB_UNTIL(race.lab, 20, lab_status(race.ada)->state == LINK_FAILED);
    assert_contains(lab_status(race.ada)->failure.text, "is lost");
    lab_destroy(race.lab);
}

TEST(the_same_command_line_resumes_a_room_whose_rules_have_changed_since) {
    Lab *lab = lab_create(8);
    Join join = lab_race(2, 0);
    join.room[0] = '\0';
    LabClient *maker = lab_join(lab, "Grace", CLEAN_LAN, join);
    link_set_ready(maker->link, false);
    LAB_UNTIL(lab, 5, lab_status(maker)->world);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, join);
    LAB_UNTIL(lab, 5, lab_status(ada)->world);
    link_arrange(maker->link, &(Arrangement){two_laps().plan, false});
    link_set_ready(maker->link, true);
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK);
    Race race = {lab, ada, lab_seat(ada)};
    lab_enter(ada, join);
    expect_one_result(&race);
}

TEST(a_seat_left_while_the_link_is_down_is_given_up_when_it_is_back) {
    Race race = race_under_way(9);
    network_weather(race.ada->def.transport)->blackout = true;
    LAB_UNTIL(race.lab, 5, lab_status(race.ada)->state == LINK_RECONNECTING);
    link_leave(race.ada->link);
    *network_weather(race.ada->def.transport) = CLEAN_LAN;
    LAB_UNTIL(race.lab, 5, server_room(race.lab->server, 0).people == 1);
    lab_destroy(race.lab);
}
