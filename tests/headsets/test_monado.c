/* Real clients on real OpenXR runtimes. With $SLIPWAKE_PICTURES set, the first is photographed. */
#include "proto/host/clock.h"
#include "proto/host/flags.h"
#include "shared/modes/raft/deck.h"
#include "tests/support/hall.h"
#include "tests/support/monado.h"

#include <stdlib.h>

enum { PATIENCE_S = 120, POLL_US = US_PER_S / 5, LET_GO_US = US_PER_S, PORT_RIFLE = 3 };

#define wait_until(client, condition)                                                              \
    for (int64_t deadline_us = clock_now().us + (int64_t)PATIENCE_S * US_PER_S; !(condition);      \
         pause_for(POLL_US)) {                                                                     \
        if (!program_is_running(client) || clock_now().us > deadline_us) {                         \
            program_fail((client), "line %d waited in vain for %s", __LINE__, #condition);         \
        }                                                                                          \
    }

/* Each runtime has an origin and a floor of its own, and each player misses the marks a little. */
static const struct {
    Vec3 origin;
    float heading_degrees;
    Vec3 misses[2];
    Vec3 feet;
    float facing_degrees;
} players[HALL_STATIONS] = {
    {{0.7f, 0.0f, -1.1f}, 20, {{0.004f, 0, 0}, {0, 0.002f, 0.003f}}, {0, 0, 1.2f}, 0},
    {{-1.9f, 0.03f, 0.4f}, 135, {{-0.003f, 0, 0.003f}, {0.004f, 0, 0}}, {-0.9f, 0, -1.0f}, 215},
    {{2.5f, -0.04f, 3.0f}, -100, {{0, 0.003f, -0.004f}, {-0.003f, 0, 0}}, {1.1f, 0, -1.3f}, 130},
    {{-0.2f, 0.01f, 2.2f}, 180, {{0.002f, 0, 0.002f}, {0, 0, -0.004f}}, {1.2f, 0, 1.7f}, 30},
};

typedef struct {
    RealServer server;
    Monado *monados[HALL_STATIONS];
    Program *clients[HALL_STATIONS];
} Party;

static void pause_for(int64_t us) {
    clock_sleep_until(clock_now().us + us);
}

static bool takes_pictures(void) {
    return getenv("SLIPWAKE_PICTURES") != NULL;
}

static int times_said(Program *client, const char *words) {
    int count = 0;
    for (const char *at = program_errors(client); (at = strstr(at, words)); at++) {
        count++;
    }
    return count;
}

static void take_place(Party *party, int i) {
    monado_stand(party->monados[i], players[i].feet, players[i].facing_degrees);
}

static void start_station(Party *party, int i) {
    party->clients[i] = monado_play(
        party->monados[i], ARGS("--station", hall_stations[i], "--connect", party->server.address));
}

static void gather(Party *party) {
    party->server = hall_start();
    for (int i = 0; i < HALL_STATIONS; i++) {
        Quat heading = quat_about(VEC3_UP, players[i].heading_degrees * RADIANS_PER_DEGREE);
        party->monados[i] =
            monado_start((Placement){players[i].origin, heading}, i == 0 && takes_pictures());
        take_place(party, i);
        start_station(party, i);
    }
    for (int i = 0; i < HALL_STATIONS; i++) {
        program_wait_for_text(party->clients[i], "Waiting to be enrolled");
        const cJSON *codes = json_member(hall_station(&party->server, i), "applicants");
        assert_contains(program_errors(party->clients[i]), codes->child->valuestring);
        if (i == 0) {
            monado_keep_picture(party->monados[0], "xr-enrolment");
        }
        real_server_tell(&party->server, ARGS("enrol", hall_stations[i]));
    }
}

static void touch(Party *party, int i, Vec3 place) {
    Monado *monado = party->monados[i];
    int touches = times_said(party->clients[i], "Touched mark");
    monado->hands[MONADO_RIGHT] = (MonadoHand){.place = {place, QUAT_IDENTITY}};
    /* The client must see the trigger up first, and nothing tells when it has. */
    while (times_said(party->clients[i], "Touched mark") == touches) {
        assert_true(program_is_running(party->clients[i]));
        monado->hands[MONADO_RIGHT].trigger = 0.0f;
        monado_move(monado);
        pause_for(LET_GO_US);
        monado->hands[MONADO_RIGHT].trigger = 1.0f;
        monado_move(monado);
        for (int poll = 0; poll < 25 && times_said(party->clients[i], "Touched mark") == touches;
             poll++) {
            pause_for(POLL_US);
        }
    }
}

static void align(Party *party, int i) {
    for (int mark = 0; mark < 2; mark++) {
        touch(party, i, vec3_add(hall_marks[mark], players[i].misses[mark]));
    }
    take_place(party, i);
    wait_until(party->clients[i], hall_station_has(&party->server, i, "\"alignment\":\"good\""));
}

static void miss_a_mark(Party *party) {
    Vec3 along = vec3_unit(vec3_sub(hall_marks[1], hall_marks[0]), VEC3_UP);
    touch(party, 0, hall_marks[0]);
    touch(party, 0, vec3_step(hall_marks[1], along, 0.12f));
    program_wait_for_text(party->clients[0], "12.0 cm off");
    assert_true(hall_station_has(&party->server, 0, "\"alignment\":\"none\""));
    monado_keep_picture(party->monados[0], "xr-alignment");
}

/* Where the server has a right hand that is put at this physical point. Its getting there also
 * shows that the client has seen the buttons that were sent with it. */
static Vec3 reach(Party *party, int i, Vec3 point) {
    Vec3 found;
    party->monados[i]->hands[MONADO_RIGHT].place.position = point;
    monado_move(party->monados[i]);
    wait_until(party->clients[i],
               vec3_distance(found = hall_body_part(&party->server, i, "right_hand"), point) <
                   0.04f);
    return found;
}

static float widest_gap_m(Party *party, Vec3 point) {
    Vec3 hands[HALL_STATIONS];
    float widest_m = 0.0f;
    for (int i = 0; i < HALL_STATIONS; i++) {
        hands[i] = reach(party, i, point);
        take_place(party, i);
        for (int other = 0; other < i; other++) {
            widest_m = max_float(widest_m, vec3_distance(hands[i], hands[other]));
        }
    }
    return widest_m;
}

static void compare_hands(Party *party) {
    float middle_m = widest_gap_m(party, (Vec3){0.1f, 1.0f, -0.2f});
    float corner_m = widest_gap_m(party, (Vec3){1.9f, 2.0f, 2.4f});
    assert_between(middle_m, 0.0, 0.02);
    assert_between(corner_m, 0.0, 0.02);
    test_figure("four headsets' hands at one point: within %.0f mm mid-room, %.0f mm in a corner",
                middle_m * 1000.0, corner_m * 1000.0);
}

static double session_figure(Party *party, const char *key) {
    const cJSON *session = cJSON_GetObjectItem(hall_arena(&party->server), "session");
    return session ? json_number(session, key) : 0.0;
}

static void wait_game_seconds(Party *party, int seconds) {
    double until_s = session_figure(party, "played_s") + seconds;
    wait_until(party->clients[0], session_figure(party, "played_s") >= until_s);
}

static void take_a_rifle_and_shoot(Party *party) {
    Monado *monado = party->monados[0];
    MonadoHand *hand = &monado->hands[MONADO_RIGHT];
    Vec3 aiming = {0.0f, 1.5f, 0.7f};
    Placement aim = {aiming, quat_look(vec3_sub((Vec3){0.0f, 1.8f, -10.0f}, aiming), VEC3_UP)};
    *hand = (MonadoHand){.place = aim, .trigger = 1.0f};
    reach(party, 0, aiming);
    wait_game_seconds(party, 3);
    assert_that(session_figure(party, "team_score") == 0.0, "an empty hand has scored");

    Vec3 rack = deck_station(&(Deck){4, 5}, PORT_RIFLE).pose.position;
    monado_stand(monado, (Vec3){-1.3f, 0.0f, -0.1f}, 90.0f);
    reach(party, 0, rack);
    hand->squeeze = 1.0f;
    reach(party, 0, vec3_step(rack, VEC3_UP, 0.1f));
    wait_game_seconds(party, 1);

    take_place(party, 0);
    hand->place = (Placement){{0.13f, 1.45f, 0.78f}, aim.rotation};
    reach(party, 0, hand->place.position);
    monado_keep_picture(monado, "xr-raft");
    *hand = (MonadoHand){.place = aim, .trigger = 1.0f};
    monado_move(monado);
    wait_until(party->clients[0], session_figure(party, "team_score") > 0.0);
    take_place(party, 0);
}

static void call_for_help(Party *party) {
    party->monados[0]->hands[MONADO_LEFT].b = true;
    monado_move(party->monados[0]);
    wait_until(party->clients[0], hall_station_has(&party->server, 0, "\"help\":true"));
    take_place(party, 0);
}

static void lose_a_runtime(Party *party) {
    monado_kill(party->monados[1]);
    program_expect_status(party->clients[1], EXIT_FAILED);
    assert_int_equal(times_said(party->clients[1], "slipwake: the OpenXR runtime was lost"), 1);
    assert_between(times_said(party->clients[1], "\n"), 1, 60);
    wait_until(party->clients[0], hall_station_has(&party->server, 1, "\"lost\":true"));
    assert_true(hall_station_has(&party->server, 1, "\"seat\":1"));
    real_server_tell(&party->server, ARGS("pause", "hall"));
    monado_keep_picture(party->monados[0], "xr-lost");
}

static void leave(Program *client) {
    program_signal(client, SIGTERM);
    program_expect_status(client, EXIT_DONE);
    monado_expect_valid(client);
    program_free(client);
}

TEST(four_headsets_with_origins_of_their_own_share_one_room) {
    Party party;
    gather(&party);
    miss_a_mark(&party);
    for (int i = 0; i < HALL_STATIONS; i++) {
        align(&party, i);
    }
    monado_keep_picture(party.monados[0], "xr-lobby");
    compare_hands(&party);

    leave(party.clients[3]);
    start_station(&party, 3);
    program_wait_for_text(party.clients[3], "Aligned, with an error of");

    wait_until(party.clients[0], hall_session_starts(&party.server, HALL_STATIONS));
    take_a_rifle_and_shoot(&party);
    real_server_tell(&party.server, ARGS("realign", "c"));
    wait_until(party.clients[2], hall_station_has(&party.server, 2, "\"alignment\":\"none\""));
    align(&party, 2);
    assert_between(widest_gap_m(&party, (Vec3){0.1f, 1.0f, -0.2f}), 0.0, 0.02);
    call_for_help(&party);
    lose_a_runtime(&party);

    program_free(party.clients[1]);
    for (int i = 0; i < HALL_STATIONS; i++) {
        if (i != 1) {
            leave(party.clients[i]);
        }
        monado_free(party.monados[i]);
    }
    real_server_free(&party.server);
}

TEST(a_headset_and_a_desktop_share_a_race) {
    RealServer server = real_server_start(NULL);
    Monado *monado = monado_start(PLACEMENT_IDENTITY, false);
    Program *desktop = program_start(ARGS("slipwake", "--connect", server.address, "--room",
                                          "mixed", "--players", "2", "--laps", "1", "--bots", "3",
                                          "--headless", "--autopilot", "--once", "--json"),
                                     NULL);
    program_wait_for_text(desktop, "In room mixed");
    Program *worn = monado_play(monado, ARGS("--connect", server.address, "--room", "mixed",
                                             "--autopilot", "--once", "--json"));
    program_wait_for_text(worn, "Playing game");
    Program *both[] = {desktop, worn};
    for (int i = 0; i < COUNT_OF(both); i++) {
        program_expect_status(both[i], EXIT_DONE);
        assert_contains(program_errors(both[i]), "Playing game 1.");
        assert_true(json_is_true(program_json(both[i]), "finished"));
    }
    monado_expect_valid(worn);
    program_free(desktop);
    program_free(worn);
    monado_free(monado);
    real_server_free(&server);
}
