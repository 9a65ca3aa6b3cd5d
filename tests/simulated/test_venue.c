/* A venue's day: enrolling, sessions, spare headsets, time limits and the ledger. */
#include "server/venue/books.h"
#include "shared/modes/raft/picture.h"
#include "shared/modes/raft/world.h"
#include "tests/support/lab_venue.h"

#include <malloc.h>

static Link *link_of(LabVenue *place, int station) {
    return place->lab->clients[station].link;
}

static bool is_at(LabVenue *place, const char *stage) {
    return text_equal(json_text(lab_venue_arena(place), "stage"), stage);
}

static void expect_not_started(LabVenue *place, Booking booking, const char *why) {
    assert_false(venue_start_session(place->venue, "main", &booking, &place->error));
    assert_contains(place->error.text, why);
}

TEST(only_an_enrolled_machine_is_a_station_and_only_stations_get_seats) {
    LabVenue *place = lab_venue_create("short", 1);
    Lab *lab = place->lab;
    LabClient *impostor = lab_client(lab, "green", CLEAN_LAN);
    lab_connect(impostor);
    link_be_station(impostor->link, "green");
    lab_venue_switch_on(place, GREEN);
    lab_run(lab, 1);
    const StationState *shown = &link_status(link_of(place, GREEN))->station;
    assert_false(shown->enrolled || lab_status(impostor)->in_room);
    venue_enrol(place->venue, "green", NULL, lab_venue_answered, place);
    assert_contains(place->error.text, "2 machines ask to be green");
    venue_enrol(place->venue, "green", shown->code, lab_venue_answered, place);
    LAB_UNTIL(lab, 2, shown->enrolled && json_is_true(lab_venue_station(place, GREEN), "ready"));
    assert_false(lab_status(impostor)->in_room);

    LabClient *stranger = lab_join(lab, "Stranger", CLEAN_LAN, (Join){"main", .seats = 1});
    link_be_station(impostor->link, "gren");
    lab_run(lab, 1);
    assert_contains(lab_status(stranger)->refusal.text, "only its stations play");
    assert_contains(lab_status(impostor)->refusal.text, "did you mean \"green\"?");
    assert_false(server_close_room(lab->server, "main", &place->error));

    venue_unenrol(place->venue, "green", lab_venue_answered, place);
    LAB_UNTIL(lab, 2, !link_status(link_of(place, GREEN))->in_room);
    lab_venue_crash(place, NULL);
    assert_true(json_is_true(lab_venue_station(place, RED), "enrolled"));
    assert_false(json_is_true(lab_venue_station(place, GREEN), "enrolled"));
    lab_venue_destroy(place);
}

TEST(the_ready_check_says_who_is_not_ready_and_why) {
    LabVenue *place = lab_venue_create("short", 4);
    link_report(link_of(place, RED), &(StationReport){ALIGNMENT_RECENTRED, 0, 80, true});
    link_report(link_of(place, GREEN), &(StationReport){ALIGNMENT_GOOD, 4, 80, false});
    place->bodies[BLUE].parts[BODY_HEAD].tracked = false;
    lab_run(place->lab, 2);
    expect_not_started(place, lab_booking(2),
                       "not ready. red: recentred: align it again; green: not being worn; blue: "
                       "tracking is lost; spare: not enrolled");
    expect_not_started(place, (Booking){{{"Ann", "blue"}}, 1}, "not ready. blue: tracking is lost");
    expect_not_started(place, (Booking){{{"Ann"}, {"Ann"}}, 2}, "two players are called");
    expect_not_started(place, (Booking){{{"Ann"}}, 1, .time_limit_s = 5},
                       "a time limit for raft is");
    const cJSON *blue = lab_venue_station(place, BLUE);
    assert_between(json_number(blue, "tracking_age_ms"), 1900, 2100);
    assert_between(json_number(blue, "round_trip_ms"), 0, 30);
    lab_venue_start(place, lab_booking(1));
    assert_string_equal(json_text(lab_venue_station(place, GOLD), "nickname"), "Ann");
    expect_not_started(place, lab_booking(1), "has a session running");
    lab_venue_destroy(place);
}

TEST(a_session_ends_in_one_result_for_guests_and_one_ledger_row) {
    LabVenue *place = lab_venue_create("short", 3);
    Lab *lab = place->lab;
    lab_venue_start(place, (Booking){{{"=1+1"}, {"a\",@b"}}, 2});
    LAB_UNTIL(lab, 30, lab_saved(&lab->clients[RED]));
    Replay replay = lab_replay(lab, 0);
    assert_string_equal(replay.roster.seats[0].name, "=1+1");
    assert_true(replay.roster.seats[1].guest && !replay.results.seats[2].played);
    assert_true(key_equal(&replay.roster.seats[1].key, &lab->identity.key));

    lab->calendar_shift_ms = 8LL * 60 * 60 * MS_PER_S;
    lab_tick(lab);
    lab_venue_start(place, (Booking){{{"Staff"}}, 1, .staff_test = true});
    lab_run(lab, 9);
    assert_true(server_end_game(lab->server, "main", &place->error));
    assert_int_equal(cJSON_GetArraySize(lab_venue_ledger(place, NULL, NULL)), 2);
    assert_true(lab_replay(lab, 1).label.practice);
    assert_string_equal(lab_venue_journal(place).text, "");
    Buffer csv = {0};
    ledger_write_csv(place->answer, &csv);
    assert_contains(buffer_text(&csv), "\"main\",\"2027-01-15T17:00:0");
    assert_contains(buffer_text(&csv), "\"paid\",2,0.2,\"lost\",\"raft\",\"short\"");
    assert_contains(buffer_text(&csv), ",\"'=1+1 / a\"\",'@b\"\n");
    assert_contains(buffer_text(&csv), "\"staff test\",1,0.1,\"stopped\"");
    buffer_free(&csv);

    assert_int_equal(cJSON_GetArraySize(lab_venue_ledger(place, "2027-01-15", "2027-01-15")), 1);
    assert_int_equal(
        json_number(json_member(json_member(place->answer, "totals"), "paid"), "players"), 2);
    assert_int_equal(cJSON_GetArraySize(lab_venue_ledger(place, "2027-01-16", NULL)), 1);
    assert_null(lab_venue_ledger(place, "15/01/2027", NULL));
    assert_contains(place->error.text, "a day is written as");
    lab_run(lab, lab->policy.results_s);
    assert_true(is_at(place, "free") && lab_seat(&lab->clients[RED]) < 0);
    lab_venue_destroy(place);
}

static RaftPlayer raft_player(const Lab *lab, int seat) {
    const Game *game = lab_game(lab);
    Frame frame = frame_create(&game->world->layout);
    RaftThings things;
    game_capture(game, &frame);
    raft_frame_read(&frame, &((const RaftWorld *)game->world->data)->tuning->deck, &things);
    frame_destroy(&frame);
    return things.players[seat];
}

TEST(a_spare_headset_takes_over_a_held_seat_with_its_avatar_and_score) {
    LabVenue *place = lab_venue_create("blackwater", LAB_STATIONS);
    Lab *lab = place->lab;
    lab_venue_start(place, lab_booking(2));
    LAB_UNTIL(lab, 60, raft_player(lab, GREEN).score > 0);
    lab_kill(&lab->clients[GREEN]);
    assert_true(server_pause_room(lab->server, "main", true, &place->error));
    lab_kill(&lab->clients[BLUE]);
    lab_kill(&lab->clients[GOLD]);
    lab_run(lab, 295);
    RaftPlayer before = raft_player(lab, GREEN);
    assert_true(json_is_true(lab_venue_station(place, GREEN), "lost"));
    assert_false(venue_hand_over(place->venue, "Bob", "red", &place->error));
    assert_true(venue_hand_over(place->venue, "Bob", "spare", &place->error));
    assert_true(server_pause_room(lab->server, "main", false, &place->error));
    lab_run(lab, 1);
    assert_int_equal(lab_seat(&lab->clients[SPARE]), GREEN);
    assert_string_equal(link_status(link_of(place, SPARE))->station.nickname, "Bob");
    assert_int_equal(raft_player(lab, GREEN).avatar, before.avatar);
    assert_true(raft_player(lab, GREEN).score >= before.score);
    LAB_UNTIL(lab, 60, raft_player(lab, GREEN).score > before.score);

    assert_true(venue_dismiss(place->venue, "Ann", &place->error));
    lab_run(lab, 1);
    assert_true(!raft_player(lab, RED).present && lab_seat(&lab->clients[RED]) < 0);
    assert_true(venue_dismiss(place->venue, "spare", &place->error));
    assert_int_equal(cJSON_GetArraySize(lab_venue_ledger(place, NULL, NULL)), 1);
    assert_string_equal(lab_replay(lab, 0).roster.seats[GREEN].name, "Bob");
    lab_venue_destroy(place);
}

TEST(under_a_raised_time_limit_the_party_still_gets_its_ending) {
    LabVenue *place = lab_venue_create("blackwater", 1);
    Booking booking = lab_booking(1);
    booking.time_limit_s = 240;
    booking.skip_briefing = true;
    lab_venue_start(place, booking);
    lab_run(place->lab, 10);
    assert_true(venue_extend(place->venue, "main", 30, &place->error));
    LAB_UNTIL(place->lab, 270, place->lab->replay_count == 1);
    Replay replay = lab_replay(place->lab, 0);
    assert_int_equal(replay.results.time_limit_s, 270);
    assert_true(replay.complete && replay.results.outcome != OUTCOME_NONE);
    assert_true(replay.def.rules.skip_briefing);
    lab_venue_destroy(place);
}

TEST(a_call_for_help_and_a_realignment_reach_the_other_end) {
    LabVenue *place = lab_venue_create("short", 1);
    const LinkStatus *status = link_status(link_of(place, RED));
    link_call_help(link_of(place, RED), true);
    LAB_UNTIL(place->lab, 1, status->station.help_called);
    assert_int_equal(venue_problem_count(place->venue), 1);
    assert_true(venue_answer_call(place->venue, "red", &place->error));
    assert_true(venue_realign(place->venue, "red", &place->error));
    LAB_UNTIL(place->lab, 1, !status->station.help_called && status->realign_count == 1);
    assert_int_equal(venue_problem_count(place->venue), 0);
    lab_venue_destroy(place);
}

/* A sanitizer's allocator reports nothing here, and finds leaks by itself. */
static double heap_kib(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / KIB;
}

TEST(a_day_of_sixty_sessions_has_flat_memory) {
    enum { SESSIONS = 60, WARM_UP = 10 };
    LabVenue *place = lab_venue_create(test_full_length() ? "blackwater" : "short", 4);
    Lab *lab = place->lab;
    double warm_kib = 0;
    for (int session = 0; session < SESSIONS; session++) {
        Booking booking = lab_booking(session % 4 + 1);
        booking.time_limit_s = test_length(0, 300);
        lab_venue_start(place, booking);
        lab_run(lab, test_length(1, 300 + 3));
        server_end_game(lab->server, "main", &place->error);
        LAB_UNTIL(lab, 5,
                  lab->replay_count == 1 && lab_status(&lab->clients[RED])->receipts[0].state);
        buffer_free(&lab->replays[--lab->replay_count]);
        lab_run(lab, 0.2);
        warm_kib = session == WARM_UP + 1 ? heap_kib() : warm_kib;
    }
    test_figure("a day of %d sessions, %.1f h: the heap grows by %.0f KiB after the first %d",
                SESSIONS, (double)lab->ticks / TICK_HZ / 3600, heap_kib() - warm_kib, WARM_UP + 2);
    assert_between(heap_kib() - warm_kib, -256, 256);
    assert_int_equal(cJSON_GetArraySize(lab_venue_ledger(place, NULL, NULL)), SESSIONS);
    lab_venue_destroy(place);
}
