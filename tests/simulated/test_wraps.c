/* Each counter that can wrap within years is set just short of it, and games go on across the wrap.
 * docs/testing.md lists them; ENet's are in unit/test_enet_wraps.c. */
#include "client/link/state.h"
#include "server/rooms/match.h"
#include "server/venue/hazards.h"
#include "tests/support/lab_venue.h"

enum { WRAP_16 = 1 << 16 };

static void expect_a_clean_race(Lab *lab, LabClient *client) {
    int replays = lab->replay_count;
    LAB_UNTIL(lab, 60, lab->replay_count > replays);
    lab_run(lab, 0.5);
    assert_true(lab_saved(client));
    assert_int_not_equal(lab_status(client)->results.game, 0);
    assert_true(lab_replay(lab, replays).results.seats[lab_seat(client)].finished);
    assert_int_equal(link_stats(client->link).malformed_packets, 0);
    assert_int_equal(link_stats(client->link).reconnects, 0);
    assert_int_equal(server_counters(lab->server).malformed_packets, 0);
    assert_between(lab_player(lab, client).inputs_starved, 0, 5);
}

static LabClient *wait_in_lobby(Lab *lab) {
    LabClient *client = lab_client(lab, "Ada", CLEAN_LAN);
    Join join = lab_race(1, 0);
    lab_connect(client);
    link_join(client->link, &join);
    lab_run(lab, 1);
    return client;
}

/* The same count also wraps the eight bits that name a game in a snapshot. */
TEST(games_and_streams_are_numbered_across_their_wraps) {
    Lab *lab = lab_create(1);
    LabClient *ada = wait_in_lobby(lab);
    lab->server->last_game = UINT32_MAX - 1;
    lab->server->players[0]->stream = UINT32_MAX - 1;
    for (int race = 0; race < 2; race++) {
        link_set_ready(ada->link, true);
        expect_a_clean_race(lab, ada);
    }
    assert_int_equal(lab_status(ada)->results.game, 1);
    lab_destroy(lab);
}

TEST(an_idle_room_gets_no_receipt_for_the_game_that_comes_round_to_its_number) {
    Lab *lab = lab_create(6);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, lab_race(1, 0));
    expect_a_clean_race(lab, ada);
    lab->server->last_game = UINT32_MAX;
    Join elsewhere = lab_race(1, 0);
    text_copy(elsewhere.room, sizeof elsewhere.room, "elsewhere");
    lab_join(lab, "Bob", CLEAN_LAN, elsewhere);
    LAB_UNTIL(lab, 10, server_counters(lab->server).games_started == 2);
    assert_true(server_end_game(lab->server, "elsewhere", &(Error){0}));
    lab_run(lab, 1);
    assert_true(lab_saved(ada));
    lab_destroy(lab);
}

TEST(a_new_player_never_takes_the_id_of_one_who_is_still_there) {
    Lab *lab = lab_create(2);
    LabClient *ada = wait_in_lobby(lab);
    lab->server->last_player_id = UINT32_MAX;
    LabClient *bob = lab_join(lab, "Bob", CLEAN_LAN, lab_race(1, 0));
    expect_a_clean_race(lab, bob);
    assert_int_equal(lab_player(lab, ada).id, 1);
    assert_int_equal(lab_player(lab, bob).id, 2);
    lab_destroy(lab);
}

TEST(an_arena_keeps_its_course_when_rooms_have_passed_32_bits) {
    LabVenue *place = lab_venue_create("short", 0);
    Lab *lab = place->lab;
    RoomPlan plan = lab_race(1, 0).plan;
    lab->server->last_room_id = UINT32_MAX;
    assert_true(server_make_room(lab->server, "one", &plan, &place->error));
    assert_true(server_make_room(lab->server, "two", &plan, &place->error));
    lab_run(lab, 1);
    assert_string_equal(server_room(lab->server, 0).world->mode->name, "raft");
    assert_string_equal(server_room(lab->server, 2).world->mode->name, "hover");
    lab_venue_destroy(place);
}

TEST(fetches_are_answered_across_the_wrap_of_their_ids_and_tickets) {
    Lab *lab = lab_create(3);
    LabClient *ada = wait_in_lobby(lab);
    ada->link->fetcher.last_id = UINT32_MAX - 1;
    lab->server->last_ticket = UINT32_MAX - 2;
    for (int i = 0; i < 4; i++) {
        uint32_t id = link_fetch(ada->link, "/courses/hover");
        lab_run(lab, 0.5);
        Fetched fetched = link_fetched(ada->link, id);
        assert_contains(buffer_text(&fetched.body), "small");
        buffer_free(&fetched.body);
    }
    lab_destroy(lab);
}

/* As if `from` had sent this many packets on each channel. */
static void age_line(Line *from, Line *to, uint64_t number) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        from->seal.sent[channel] = number;
        to->seal.windows[channel] = (ReplayWindow){number, UINT64_MAX};
    }
    from->gauge.sent_count = number;
    to->gauge.next_expected = number;
}

/* Only the low 16 bits of a packet's number are sent, and all 56 are in its nonce. */
TEST(packets_are_numbered_across_16_and_32_bits) {
    static const uint64_t wraps[] = {WRAP_16, UINT64_C(1) << 32};
    for (int i = 0; i < COUNT_OF(wraps); i++) {
        Lab *lab = lab_create(4);
        LabClient *ada = wait_in_lobby(lab);
        Line *near = &ada->link->dialler.line;
        Line *far = &lab->server->players[0]->session->line;
        LAB_UNTIL(lab, 1,
                  near->gauge.next_expected == far->gauge.sent_count &&
                      far->gauge.next_expected == near->gauge.sent_count);
        age_line(near, far, wraps[i] - 1);
        age_line(far, near, wraps[i] - 1);
        link_set_ready(ada->link, true);
        link_set_device(ada->link, "pad");
        link_fetch(ada->link, "/rooms");
        link_fetch(ada->link, "/rooms");
        expect_a_clean_race(lab, ada);
        assert_true(far->seal.sent[CHANNEL_BULK] > wraps[i]);
        assert_between(link_stats(ada->link).round_trip_ms, 0, 30);
        assert_between(link_stats(ada->link).loss, 0, 0.01);
        lab_destroy(lab);
    }
}

TEST(snapshots_and_events_are_numbered_across_16_bits) {
    Lab *lab = lab_create(5);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, lab_race(1, 3));
    LAB_UNTIL(lab, 10, lab_game(lab));
    History *history = lab->server->rooms[0]->match->history;
    history->newest += WRAP_16 - 8 * FRAMES_KEPT;
    history->event_count = WRAP_16 - 2;
    player_restart_stream(lab->server->players[0]);
    expect_a_clean_race(lab, ada);
    uint32_t heard = 0;
    for (Event event; link_next_event(ada->link, &event);) {
        heard++;
    }
    assert_true(history->newest > WRAP_16 && history->event_count > WRAP_16);
    assert_int_equal(heard, history->event_count - (WRAP_16 - 2));
    lab_destroy(lab);
}

TEST(a_walker_keeps_their_speed_when_the_stations_milliseconds_wrap) {
    Walker walker = {0};
    for (int ms = WRAP_16 - 1000; ms <= WRAP_16 + 10; ms += 10) {
        walker_move(&walker, (Vec3){(float)(ms - WRAP_16) / MS_PER_S, 1.6f, 0}, (uint16_t)ms);
    }
    assert_near(walker.velocity.x, 1, 0.01);
}
