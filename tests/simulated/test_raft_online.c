/* The raft over the network: its swarm is the crowd that snapshots have to ration. */
#include "shared/core/memory.h"
#include "shared/modes/raft/picture.h"
#include "tests/support/lab.h"
#include "tests/support/raft_script.h"

static Lab *party_of_four(int bats, Weather weather) {
    Lab *lab = lab_create(1);
    Join join = {"test", {"raft", "short", .players = 4}, 1};
    raft_write_short_script(&lab->content, "short", bats);
    for (int i = 0; i < 4; i++) {
        lab_join(lab, (const char *[]){"Ada", "Bob", "Cy", "Di"}[i], weather, join);
    }
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > GO_TICK + 5 * TICK_HZ);
    return lab;
}

static double bytes_down_per_s(Lab *lab, int seconds) {
    enum { ENET_BYTES = 14, SNAPSHOTS_PER_S = 30 };
    Transport *transport = lab->clients[0].def.transport;
    uint64_t before = transport->counters(transport).bytes_in;
    lab_run(lab, seconds);
    return (double)(transport->counters(transport).bytes_in - before) / seconds +
           ENET_BYTES * SNAPSHOTS_PER_S;
}

TEST(a_party_plays_a_voyage_on_bad_wifi_and_its_replay_verifies) {
    Lab *lab = party_of_four(200, BAD_WIFI);
    double rate = bytes_down_per_s(lab, 4) / (1 - BAD_WIFI.loss);
    test_figure("raft, four players and 200 bats: %.0f B/s to each", rate);
    assert_between(rate, 1000, 24000);
    LAB_UNTIL(lab, 60, lab->replay_count == 1);
    Replay replay = lab_replay(lab, 0);
    assert_int_equal(results_played(&replay.results), 4);
    assert_true(replay.complete && replay.results.team_score > 0);
    lab_destroy(lab);
}

TEST(two_thousand_bats_fit_one_datagram_and_the_near_ones_move_smoothly) {
    enum { BATS = 2000, NEAR_M = 8 };
    Lab *lab = party_of_four(BATS, (Weather){.round_trip_ms = 40, .jitter_ms = 5, .loss = 0.02f});
    const Game *game = lab_game(lab);
    Scene scene = scene_create(&game->world->layout);
    Vec3(*trail)[2] = memory_new(BATS, sizeof *trail);
    int *seen = NEW_ARRAY(int, BATS);
    int near = 0;
    int jerky = 0;
    int shown = 0;
    for (int frame = 0; frame < 3 * TICK_HZ; frame++) {
        Vec3 eye;
        lab_tick(lab);
        assert_true(link_scene(lab->clients[0].link, lab->now.us, &scene));
        assert_true(game->mode->locate(&game->sim, lab_seat(&lab->clients[0]), &eye));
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
    test_figure("2,000 bats: %d drawn; of %d steps within %d m, %d stray by over 10 cm", shown,
                near, NEAR_M, jerky);
    assert_between(shown, 1500, BATS);
    assert_between(near, 1000, INT32_MAX);
    assert_between((double)jerky / near, 0, 0.02);
    assert_between(network_largest_packet(lab->network), 1000, PACKET_BYTES_MAX);
    free(trail);
    free(seen);
    scene_destroy(&scene);
    lab_destroy(lab);
}

TEST(a_latecomer_steps_aboard_a_running_voyage) {
    Lab *lab = lab_create(2);
    Join join = {"test", {"raft", "short", .players = 1}, 1};
    raft_write_short_script(&lab->content, "short", 20);
    lab_join(lab, "Ada", CLEAN_LAN, join);
    LAB_UNTIL(lab, 30, lab_game_tick(lab) > GO_TICK + TICK_HZ);
    LabClient *late = lab_join(lab, "Late", BAD_WIFI, join);
    LAB_UNTIL(lab, 60, lab->replay_count == 1);
    assert_true(lab_player(lab, late).inputs_on_time > 5 * TICK_HZ);
    assert_true(lab_replay(lab, 0).results.seats[1].played);
    lab_destroy(lab);
}
