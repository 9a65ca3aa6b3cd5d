/* A server whose core fills up. The lab tells it that each running game costs a tenth of a tick. */
#include "tests/support/lab.h"

enum { GAME_COST_US = US_PER_S / TICK_HZ / 10 + 1 };

static int games_running(const Lab *lab) {
    int count = 0;
    for (int i = 0; i < server_room_count(lab->server); i++) {
        count += phase_in_game(server_room(lab->server, i).state.phase);
    }
    return count;
}

static void charge_for_games(void *context) {
    Lab *lab = context;
    server_note_tick(lab->server, (int64_t)games_running(lab) * GAME_COST_US);
}

static Lab *costly_lab(void) {
    Lab *lab = lab_create(1);
    lab->policy.max_load_percent = 68;
    lab->before_update = charge_for_games;
    lab->context = lab;
    return lab;
}

static LabClient *open_room(Lab *lab, int number, int players) {
    Join join = lab_race(players, 0);
    join.plan.laps = LAPS_MAX;
    text_format(join.room, sizeof join.room, "room-%d", number);
    return lab_join(lab, join.room, CLEAN_LAN, join);
}

static bool is_racing(const LabClient *client) {
    return lab_status(client)->room.phase == PHASE_PLAYING;
}

static void expect_refusal(Lab *lab, LabClient *client, const char *words) {
    LAB_UNTIL(lab, 5, lab_status(client)->refusal_count > 0);
    assert_int_equal(lab_status(client)->refusal.reason, REFUSED_ROOM);
    assert_string_equal(lab_status(client)->refusal.text, words);
}

TEST(a_busy_server_refuses_rooms_and_spectators_until_a_game_ends) {
    Lab *lab = costly_lab();
    LabClient *waiting = open_room(lab, 0, 2);
    for (int number = 1; number <= 7; number++) {
        LabClient *racer = open_room(lab, number, 1);
        LAB_UNTIL(lab, 10, is_racing(racer));
    }
    assert_int_equal(server_load_percent(lab->server), 70);
    expect_refusal(lab, open_room(lab, 8, 1),
                   "the server is too busy for more rooms: its games use 70% of its core");
    expect_refusal(lab, lab_join(lab, "Eye", CLEAN_LAN, (Join){.room = "room-1"}),
                   "the server is too busy for more spectators: its games use 70% of its core");

    /* A room that it has already taken still fills and plays. */
    lab_join(lab, "Friend", CLEAN_LAN, (Join){.room = "room-0", .seats = 1});
    LAB_UNTIL(lab, 10, is_racing(waiting));

    link_leave(lab->clients[1].link);
    link_leave(lab->clients[2].link);
    LAB_UNTIL(lab, 5, server_load_percent(lab->server) == 60);
    LabClient *later = open_room(lab, 9, 1);
    LAB_UNTIL(lab, 10, is_racing(later));
    lab_destroy(lab);
}

TEST(lobbies_that_all_start_at_once_take_turns_and_are_told_why) {
    enum { ROOMS = 12 };
    Lab *lab = costly_lab();
    for (int number = 0; number < 4; number++) {
        open_room(lab, number, 1);
    }
    for (int number = 4; number < ROOMS; number++) {
        link_set_ready(open_room(lab, number, 1)->link, false);
    }
    lab_run(lab, 6);
    assert_int_equal(server_room_count(lab->server), ROOMS);
    for (int number = 4; number < ROOMS; number++) {
        link_set_ready(lab->clients[number].link, true);
    }
    for (int tick = 0, before = 4; tick < 10 * TICK_HZ; tick++) {
        lab_tick(lab);
        assert_in_range(games_running(lab), before, before + 1);
        before = games_running(lab);
    }
    assert_int_equal(games_running(lab), 8);
    LabClient *last = &lab->clients[ROOMS - 1];
    while (is_racing(last)) {
        last--;
    }
    assert_int_equal(lab_status(last)->notice_count, 1);
    assert_contains(lab_status(last)->notice, "The server is busy");

    for (int number = 0; number < 4; number++) {
        link_leave(lab->clients[number].link);
    }
    LAB_UNTIL(lab, 15, is_racing(last));
    lab_destroy(lab);
}

TEST(the_room_that_has_waited_longest_starts_first) {
    enum { ROOMS = 10, OLDER = 0, NEWER = ROOMS - 1 };
    Lab *lab = costly_lab();
    for (int number = 0; number < ROOMS; number++) {
        link_set_ready(open_room(lab, number, 1)->link, false);
        LAB_UNTIL(lab, 5, server_room_count(lab->server) > number);
    }
    for (int number = OLDER + 1; number < NEWER; number++) {
        link_set_ready(lab->clients[number].link, true);
    }
    LAB_UNTIL(lab, 15, server_load_percent(lab->server) == 80);
    link_set_ready(lab->clients[NEWER].link, true);
    lab_run(lab, 3);
    link_set_ready(lab->clients[OLDER].link, true);
    lab_run(lab, 3);

    link_leave(lab->clients[1].link);
    LAB_UNTIL(lab, 10, is_racing(&lab->clients[NEWER]));
    assert_int_equal(lab_status(&lab->clients[OLDER])->room.phase, PHASE_LOADING);
    link_leave(lab->clients[2].link);
    LAB_UNTIL(lab, 10, is_racing(&lab->clients[OLDER]));
    lab_destroy(lab);
}

TEST(a_stall_is_not_taken_for_load) {
    Lab *lab = lab_create(1);
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        server_note_tick(lab->server, tick % 20 == 0 ? 10LL * US_PER_S : GAME_COST_US);
    }
    assert_int_equal(server_load_percent(lab->server), 10);
    lab_destroy(lab);
}
