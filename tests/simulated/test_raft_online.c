/* The raft over the network: its swarm is the crowd that snapshots have to ration. */
#include "shared/core/memory.h"
#include "shared/modes/raft/picture.h"
#include "tests/support/raft_script.h"
#include "tests/support/rig.h"

static Rig *party_of_four(int bats, Weather weather) {
    Rig *rig = rig_create(1);
    Join join = {"test", {"raft", "short", .players = 4}, 1};
    raft_write_short_script(&rig->content, "short", bats);
    for (int i = 0; i < 4; i++) {
        rig_join(rig, (const char *[]){"Ada", "Bob", "Cy", "Di"}[i], weather, join);
    }
    RIG_UNTIL(rig, 30, rig_game_tick(rig) > GO_TICK + 5 * TICK_HZ);
    return rig;
}

static double bytes_down_per_s(Rig *rig, int seconds) {
    enum { ENET_BYTES = 14, SNAPSHOTS_PER_S = 30 };
    Transport *transport = rig->clients[0].def.transport;
    uint64_t before = transport->counters(transport).bytes_in;
    rig_run(rig, seconds);
    return (double)(transport->counters(transport).bytes_in - before) / seconds +
           ENET_BYTES * SNAPSHOTS_PER_S;
}

TEST(a_party_plays_a_voyage_on_bad_wifi_and_its_replay_verifies) {
    Rig *rig = party_of_four(200, BAD_WIFI);
    double rate = bytes_down_per_s(rig, 4) / (1 - BAD_WIFI.loss);
    test_figure("raft, four players and 200 bats: %.0f B/s to each", rate);
    assert_between(rate, 1000, 24000);
    RIG_UNTIL(rig, 60, rig->replay_count == 1);
    Replay replay = rig_replay(rig, 0);
    assert_int_equal(results_played(&replay.results), 4);
    assert_true(replay.complete && replay.results.team_score > 0);
    rig_destroy(rig);
}

TEST(two_thousand_bats_fit_one_datagram_and_the_near_ones_move_smoothly) {
    enum { BATS = 2000, NEAR_M = 8 };
    Rig *rig = party_of_four(BATS, (Weather){.round_trip_ms = 40, .jitter_ms = 5, .loss = 0.02f});
    const Game *game = rig_game(rig);
    Scene scene = scene_create(&game->world->layout);
    Vec3(*trail)[2] = memory_new(BATS, sizeof *trail);
    int *seen = NEW_ARRAY(int, BATS);
    int near = 0;
    int jerky = 0;
    int shown = 0;
    for (int frame = 0; frame < 3 * TICK_HZ; frame++) {
        Vec3 eye;
        rig_tick(rig);
        assert_true(link_scene(rig->clients[0].link, rig->now.us, &scene));
        assert_true(game->mode->locate(&game->sim, rig_seat(&rig->clients[0]), &eye));
        shown = 0;
        for (int bat = 0; bat < BATS; bat++) {
            Vec3 now = VEC3_ZERO;
            seen[bat] = raft_picture_bat(&scene, bat, &now) ? seen[bat] + 1 : 0;
            shown += seen[bat] > 0;
            Vec3 straight_on = vec3_lerp(trail[bat][0], trail[bat][1], 2);
            if (seen[bat] > 2 && vec3_distance(now, eye) < NEAR_M) {
                near++;
                jerky += vec3_distance(now, straight_on) > 0.1f;
            }
            trail[bat][0] = trail[bat][1];
            trail[bat][1] = now;
        }
    }
    test_figure("2,000 bats: %d drawn; of %d steps within %d m, %d stray by over 10 cm", shown, near,
                NEAR_M, jerky);
    assert_between(shown, 1500, BATS);
    assert_between(near, 1000, INT32_MAX);
    assert_between((double)jerky / near, 0, 0.02);
    assert_between(network_largest_packet(rig->network), 1000, PACKET_BYTES_MAX);
    free(trail);
    free(seen);
    scene_destroy(&scene);
    rig_destroy(rig);
}

TEST(a_latecomer_steps_aboard_a_running_voyage) {
    Rig *rig = rig_create(2);
    Join join = {"test", {"raft", "short", .players = 1}, 1};
    raft_write_short_script(&rig->content, "short", 20);
    rig_join(rig, "Ada", CLEAN_LAN, join);
    RIG_UNTIL(rig, 30, rig_game_tick(rig) > GO_TICK + TICK_HZ);
    RigClient *late = rig_join(rig, "Late", BAD_WIFI, join);
    RIG_UNTIL(rig, 60, rig->replay_count == 1);
    assert_true(rig_player(rig, late).inputs_on_time > 5 * TICK_HZ);
    assert_true(rig_replay(rig, 0).results.seats[1].played);
    rig_destroy(rig);
}
