/* Two links race a real server through the relay. What each drew is then held against the replay.
 */
#include "client/link/connection.h"
#include "proto/host/clock.h"
#include "proto/replay/replay.h"
#include "shared/core/memory.h"
#include "shared/modes/hover/hover.h"
#include "tests/support/real_server.h"
#include "tests/support/relay.h"

enum { SEATS = 2, TICKS_MAX = 120 * TICK_HZ };

typedef struct {
    Connection *connection;
    Scene scene;
    double drawn_leads_m[TICKS_MAX]; /* by the tick of its own craft; 0 if none was drawn */
    uint32_t fetch;
    Fetched replay;
} Racer;

static double lead_m(const World *world, const Scene *scene) {
    HoverCraftView craft[SEATS];
    bool both = hover_craft_in_scene(world->data, scene, 0, &craft[0]) &&
                hover_craft_in_scene(world->data, scene, 1, &craft[1]);
    return both ? craft[0].distance_m - craft[1].distance_m : 0.0;
}

static void look(Racer *racer) {
    Link *link = connection_lock(racer->connection);
    const LinkStatus *status = link_status(link);
    if (status->world && !racer->scene.values) {
        racer->scene = scene_create(&status->world->layout);
    }
    if (status->world && status->room.phase == PHASE_PLAYING &&
        link_scene(link, clock_now().us, &racer->scene) && racer->scene.own_tick < TICKS_MAX) {
        racer->drawn_leads_m[(int)racer->scene.own_tick] = lead_m(status->world, &racer->scene);
    }
    const Receipt *receipt = &status->receipts[status->room.own == seat_bit(1)];
    if (!racer->fetch && receipt_is_saved(receipt)) {
        char path[FETCH_PATH_SIZE];
        text_format(path, sizeof path, "/api/v1/runs/%s/replay", receipt->run);
        racer->fetch = link_fetch(link, path);
    } else if (racer->fetch && !racer->replay.done) {
        racer->replay = link_fetched(link, racer->fetch);
    }
    connection_unlock(racer->connection);
}

static bool have_replays(void *context) {
    Racer *racers = context;
    look(&racers[0]);
    look(&racers[1]);
    return racers[0].replay.done && racers[1].replay.done;
}

static void enter(Racer *racer, const Relay *relay, const char *name) {
    Profile profile;
    Error error;
    assert_true(profile_open(&profile, test_folder().text, &error));
    ConnectionDef def = {relay_address(relay), &profile, {.autopilot = true}};
    text_copy(def.hello.name, NAME_SIZE, name);
    racer->connection = connection_open(&def, &error);
    Link *link = connection_lock(racer->connection);
    link_join(link, &(Join){"duel", {"hover", "easy-1", .laps = 1, .players = SEATS}, 1});
    link_set_ready(link, true);
    connection_unlock(racer->connection);
}

TEST(craft_that_are_abreast_on_a_real_server_look_so_from_both_seats) {
    if (!test_full_length()) {
        skip(); /* tests/simulated/test_netcode.c is its short form */
    }
    RealServer server = real_server_start(NULL);
    Relay *relay = relay_start(server.port, BAD_WIFI);
    Racer *racers = NEW_ARRAY(Racer, SEATS);
    enter(&racers[0], relay, "Ada");
    enter(&racers[1], relay, "Bob");
    program_wait_until(server.program, have_replays, racers, "the race and its replay");

    Replay replay;
    Error error;
    assert_true(replay_parse(buffer_bytes(&racers[0].replay.body), &replay, &error));
    Playback *playback = playback_open(&replay, NULL, &error);
    const Game *game = playback_game(playback);
    Frame frame = frame_create(&game->world->layout);
    double length_m = ((const HoverTuning *)game->world->tuning_values)->kestrel.length_m;
    double worst_m = 0.0;
    int abreast = 0;
    while (playback_step(playback, &error) == PLAYBACK_RUNNING && game->sim.tick < TICKS_MAX) {
        game_capture(game, &frame);
        scene_between(&racers[0].scene, &frame, &frame, 0);
        double true_m = lead_m(game->world, &racers[0].scene);
        for (int i = 0; i < SEATS; i++) {
            double drawn_m = racers[i].drawn_leads_m[frame.tick];
            if (drawn_m != 0.0 && fabs(true_m) < 2 * length_m) {
                worst_m = fmax(worst_m, fabs(drawn_m - true_m));
                abreast++;
            }
        }
    }
    test_figure("two craft abreast on a real server, in %d pictures: at most %.2f m from their "
                "true gap",
                abreast, worst_m);
    assert_true(abreast > TICK_HZ);
    assert_between(worst_m, 0, length_m);
    frame_destroy(&frame);
    playback_close(playback);
    for (int i = 0; i < SEATS; i++) {
        connection_close(racers[i].connection);
        scene_destroy(&racers[i].scene);
        buffer_free(&racers[i].replay.body);
    }
    free(racers);
    relay_stop(relay);
    real_server_free(&server);
}
