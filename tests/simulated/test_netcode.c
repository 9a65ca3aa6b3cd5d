/* Input, prediction and interpolation on a bad network. */
#include "shared/core/memory.h"
#include "shared/modes/hover/hover.h"
#include "tests/support/lab.h"

static Join long_race(int players) {
    Join join = lab_race(players, 0);
    join.plan.laps = test_length(2, 1);
    text_copy(join.plan.course, NAME_SIZE, test_full_length() ? "normal-3" : "small");
    return join;
}

static void join_many(Lab *lab, int count, Weather weather, Join join) {
    for (int i = 0; i < count; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "Racer %d", i);
        lab_join(lab, name, weather, join);
    }
}

static double share_on_time(const Lab *lab, const LabClient *client) {
    PlayerInfo player = lab_player(lab, client);
    return (double)player.inputs_on_time / (double)(player.inputs_on_time + player.inputs_starved);
}

TEST(eight_clients_finish_on_bad_wifi_with_their_inputs_on_time) {
    double worst = 1.0;
    float worst_correction_m = 0.0f;
    int seeds = test_length(1, 20);
    for (int seed = 1; seed <= seeds; seed++) {
        Lab *lab = lab_create(seed);
        join_many(lab, SEATS_MAX, BAD_WIFI, long_race(SEATS_MAX));
        for (int i = 0; i < SEATS_MAX; i++) {
            const LabClient *client = &lab->clients[i];
            LAB_UNTIL(lab, 300, lab_saved(client));
            LinkStats stats = link_stats(client->link);
            worst = fmin(worst, share_on_time(lab, client));
            worst_correction_m = max_float(worst_correction_m, stats.correction_p99_m);
            assert_int_equal(stats.reconnects, 0);
            assert_near(stats.round_trip_ms, 150, 45);
            assert_between(stats.loss, 0.02, 0.2);
        }
        assert_int_equal(lab->replay_count, 1);
        assert_true(lab_replay(lab, 0).complete);
        lab_destroy(lab);
    }
    test_figure("simulated bad Wi-Fi, %d races of 8: the worst client has %.2f%% of inputs on time "
                "and a 99th-percentile correction of %.3f m",
                seeds, 100 * worst, worst_correction_m);
    assert_between(worst, 0.99, 1.0);
}

static LinkStats race_alone(uint64_t seed, Weather weather) {
    Lab *lab = lab_create(seed);
    LabClient *client = lab_join(lab, "Ada", weather, long_race(1));
    LAB_UNTIL(lab, 300, lab_saved(client));
    LinkStats stats = link_stats(client->link);
    assert_true(stats.snapshots > 400);
    lab_destroy(lab);
    return stats;
}

TEST(a_lone_racer_is_barely_corrected_on_bad_wifi) {
    float worst_m = 0.0f;
    int seeds = test_length(3, 40);
    for (int seed = 1; seed <= seeds; seed++) {
        worst_m = max_float(worst_m, race_alone(seed, BAD_WIFI).correction_p99_m);
    }
    test_figure("a lone racer there, worst of %d races: %.3f m", seeds, worst_m);
    assert_between(worst_m, 0.0, 0.05);
}

TEST(a_lone_racer_is_never_corrected_on_a_clean_link) {
    assert_between(race_alone(1, CLEAN_LAN).correction_max_m, 0, 0);
    assert_between(race_alone(1, (Weather){.round_trip_ms = 150}).correction_max_m, 0, 0);
}

TEST(a_correction_is_measured_when_inputs_do_go_missing) {
    Lab *lab = lab_create(1);
    LabClient *client = lab_join(lab, "Ada", CLEAN_LAN, long_race(1));
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > GO_TICK + 2 * TICK_HZ);
    network_weather(client->def.transport)->blackout = true;
    lab_run(lab, 0.8);
    network_weather(client->def.transport)->blackout = false;
    lab_run(lab, 1);
    assert_between(link_stats(client->link).correction_max_m, 0.1, 100);
    lab_destroy(lab);
}

static HoverCraftView craft_in(const World *world, const Scene *scene, int seat) {
    HoverCraftView craft;
    assert_true(hover_craft_in_scene(world->data, scene, seat, &craft));
    return craft;
}

static double lead_m(const World *world, const Scene *scene) {
    return craft_in(world, scene, 0).distance_m - craft_in(world, scene, 1).distance_m;
}

TEST(craft_that_are_abreast_on_the_server_look_so_from_both_seats) {
    enum { TICKS = 12 * TICK_HZ };
    Lab *lab = lab_create(2);
    Join join = lab_race(2, 0);
    text_copy(join.plan.course, NAME_SIZE, "easy-1");
    join_many(lab, 2, BAD_WIFI, join);
    LAB_UNTIL(lab, 30, lab_game_tick(lab) >= GO_TICK);
    const World *world = lab_game(lab)->world;
    Frame frame = frame_create(&world->layout);
    Scene scene = scene_create(&world->layout);
    double *true_leads_m = NEW_ARRAY(double, GO_TICK + 2 * TICKS);
    double *seen_leads_m = NEW_ARRAY(double, 2 * TICKS);
    double *seen_ticks = NEW_ARRAY(double, 2 * TICKS);
    for (int i = 0; i < TICKS + TICK_HZ; i++) {
        lab_tick(lab);
        game_capture(lab_game(lab), &frame);
        scene_between(&scene, &frame, &frame, 0);
        true_leads_m[frame.tick] = lead_m(world, &scene);
        for (int client = 0; i < TICKS && client < 2; client++) {
            assert_true(link_scene(lab->clients[client].link, lab->now.us, &scene));
            seen_leads_m[2 * i + client] = lead_m(world, &scene);
            seen_ticks[2 * i + client] = scene.own_tick;
        }
    }
    const HoverTuning *tuning = world->tuning_values;
    double length_m = tuning->kestrel.length_m;
    double worst_m = 0.0;
    int abreast = 0;
    for (int i = 0; i < 2 * TICKS; i++) {
        double true_lead_m = true_leads_m[(int)seen_ticks[i]];
        if (fabs(true_lead_m) < 2 * length_m) {
            worst_m = fmax(worst_m, fabs(seen_leads_m[i] - true_lead_m));
            abreast++;
        }
    }
    test_figure("two craft abreast there: drawn at most %.2f m from their true gap", worst_m);
    assert_between(abreast, 2 * TICK_HZ, 2 * TICKS);
    assert_between(worst_m, 0, length_m / 2);
    free(true_leads_m);
    free(seen_leads_m);
    free(seen_ticks);
    frame_destroy(&frame);
    scene_destroy(&scene);
    lab_destroy(lab);
}

/* The largest change of drawn speed along the track between two frames, in m/s. */
static double worst_jerk(Lab *lab, LabClient *client, int seat) {
    const World *world = lab_status(client)->world;
    Scene scene = scene_create(&world->layout);
    double before_m = 0.0;
    double speed_before = 0.0;
    double worst = 0.0;
    for (int frame = 0; frame < 6 * TICK_HZ; frame++) {
        lab_tick(lab);
        assert_true(link_scene(client->link, lab->now.us, &scene));
        double now_m = craft_in(world, &scene, seat).distance_m;
        double speed = (now_m - before_m) * TICK_HZ;
        worst = frame >= 2 ? fmax(worst, fabs(speed - speed_before)) : 0.0;
        assert_true(frame == 0 || speed > 0.0);
        before_m = now_m;
        speed_before = speed;
    }
    scene_destroy(&scene);
    return worst;
}

TEST(the_picture_moves_smoothly_on_bad_wifi) {
    Lab *lab = lab_create(3);
    Join join = lab_race(1, 0);
    text_copy(join.plan.course, NAME_SIZE, "easy-1");
    LabClient *racer = lab_join(lab, "Ada", BAD_WIFI, join);
    join.seats = 0;
    LabClient *spectator = lab_join(lab, "Watcher", BAD_WIFI, join);
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > GO_TICK + 5 * TICK_HZ);
    assert_between(worst_jerk(lab, racer, 0), 0, 8);
    assert_between(worst_jerk(lab, spectator, 0), 0, 12);
    assert_between(link_stats(spectator->link).delay_ms, 0, 250);
    lab_destroy(lab);
}

TEST(the_lead_follows_the_network_up_and_down) {
    Lab *lab = lab_create(4);
    Join join = lab_race(1, 0);
    join.plan.laps = 5;
    LabClient *client = lab_join(lab, "Ada", BAD_WIFI, join);
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > 10 * TICK_HZ);
    Scene scene = scene_create(&lab_game(lab)->world->layout);
    assert_true(link_scene(client->link, lab->now.us, &scene));
    assert_between(scene.own_tick - lab_game_tick(lab), 6, 16);
    *network_weather(client->def.transport) = CLEAN_LAN;
    lab_run(lab, 12);
    assert_true(link_scene(client->link, lab->now.us, &scene));
    assert_between(scene.own_tick - lab_game_tick(lab), 0, 3);
    assert_between(lab_game_tick(lab) - scene.tick, 0, 4);
    scene_destroy(&scene);
    lab_destroy(lab);
}

TEST(a_step_from_2_to_100_ms_drops_nothing) {
    Lab *lab = lab_create(5);
    LabClient *client = lab_join(lab, "Ada", CLEAN_LAN, long_race(1));
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > GO_TICK + 2 * TICK_HZ);
    network_weather(client->def.transport)->round_trip_ms = 100;
    lab_run(lab, 3);
    LinkStats stats = link_stats(client->link);
    for (int i = 0; i < NET_SAMPLES; i++) {
        assert_false(stats.samples[i].lost);
    }
    assert_between(lab_player(lab, client).loss, 0, 0.001);
    /* Inputs are late until the client has heard of it a few times. */
    assert_between(lab_player(lab, client).inputs_starved, 0, 0.5 * TICK_HZ);
    LAB_UNTIL(lab, 300, lab_saved(client));
    assert_int_equal(link_stats(client->link).reconnects, 0);
    lab_destroy(lab);
}

TEST(every_event_arrives_once_and_in_order) {
    Lab *lab = lab_create(6);
    LabClient *client = lab_join(lab, "Ada", BAD_WIFI, lab_race(1, 7));
    Hash sent = {0};
    Hash heard = {0};
    int count = 0;
    uint32_t last_tick = 0;
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > TICK_HZ);
    for (int after_end = 0; after_end < 2 * TICK_HZ; after_end += lab->replay_count) {
        lab_tick(lab);
        const Game *game = lab_game(lab);
        for (int i = 0; game->sim.tick != last_tick && i < game->events.count; i++) {
            hash_bytes(&sent, (Bytes){(const uint8_t *)&game->events.items[i], sizeof(Event)});
        }
        last_tick = game->sim.tick;
        for (Event event; link_next_event(client->link, &event); count++) {
            hash_bytes(&heard, (Bytes){(const uint8_t *)&event, sizeof event});
        }
    }
    assert_between(count, 2 * SEATS_MAX, 1000);
    assert_int_equal(heard.value, sent.value);
    lab_destroy(lab);
}

TEST(damaged_and_replayed_packets_are_counted_and_change_nothing) {
    Weather hostile = {.round_trip_ms = 2,
                       .altered = 0.3f,
                       .truncated = 0.3f,
                       .oversized = 0.3f,
                       .replayed = 0.3f};
    Lab *lab = lab_create(7);
    LabClient *client = lab_join(lab, "Ada", hostile, long_race(1));
    LAB_UNTIL(lab, 300, lab_saved(client));
    LinkStats stats = link_stats(client->link);
    assert_between(stats.correction_max_m, 0, 0);
    assert_int_equal(stats.reconnects, 0);
    assert_int_equal(lab_player(lab, client).inputs_starved, 0);
    assert_true(stats.malformed_packets > 300);
    assert_true(server_counters(lab->server).malformed_packets > 600);
    lab_destroy(lab);
}

TEST(a_pause_stops_the_game_and_play_goes_on_exactly) {
    Lab *lab = lab_create(8);
    LabClient *client = lab_join(lab, "Ada", (Weather){.round_trip_ms = 60}, long_race(1));
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > GO_TICK + 2 * TICK_HZ);
    uint32_t tick = lab_game_tick(lab);
    assert_true(server_pause_room(lab->server, "test", true, &(Error){0}));
    lab_run(lab, 8);
    assert_true(lab_status(client)->room.paused);
    assert_int_equal(lab_game_tick(lab), tick);
    assert_true(server_pause_room(lab->server, "test", false, &(Error){0}));
    LAB_UNTIL(lab, 300, lab_saved(client));
    assert_between(link_stats(client->link).correction_p99_m, 0, 0.05);
    assert_int_equal(link_stats(client->link).reconnects, 0);
    lab_destroy(lab);
}
