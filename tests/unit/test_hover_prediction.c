#include "shared/core/random.h"
#include "tests/support/hover_rig.h"

/* A round trip of 150 ms, a snapshot's age and the margin that inputs keep. */
enum { LEAD_TICKS = 13 };

/* A client's game, which knows nothing of the seats, and the snapshot that it last got. */
typedef struct {
    Rig rig;
    Frame frame;
    SeatMask own;
} Client;

static Client client_open(const char *course, int laps, SeatMask own) {
    Client client = {.rig = rig_open(course, "", laps), .own = own};
    client.frame = frame_create(&client.rig.game->world->layout);
    return client;
}

static void client_close(Client *client) {
    frame_destroy(&client->frame);
    rig_close(&client->rig);
}

static void client_adopt(Client *client, const Rig *server) {
    Sim *sim = &client->rig.game->sim;
    game_capture(server->game, &client->frame);
    sim->tick = client->frame.tick;
    hover_mode.adopt(sim, &client->frame, client->own);
}

static void client_predict(Client *client, const Input inputs[SEATS_MAX]) {
    hover_mode.predict(&client->rig.game->sim, inputs, client->own);
    client->rig.game->sim.tick++;
}

static HoverCraftView view_of(const Rig *rig, int seat) {
    Frame frame = frame_create(&rig->game->world->layout);
    Scene scene = scene_create(&frame.layout);
    game_capture(rig->game, &frame);
    scene_between(&scene, &frame, &frame, 0.0);
    HoverCraftView view;
    assert_true(hover_craft_in_scene(rig->world, &scene, seat, &view));
    scene_destroy(&scene);
    frame_destroy(&frame);
    return view;
}

static void check_predicted_exactly(const Rig *server, const Client *client) {
    const Racer *real = &server->racers[0];
    const Racer *predicted = &client->rig.racers[0];
    int32_t values[2][BODY_VALUE_COUNT];
    body_pack(&real->craft.body, values[0]);
    body_pack(&predicted->craft.body, values[1]);
    assert_that(memcmp(values[0], values[1], sizeof values[0]) == 0 &&
                    real->checkpoints == predicted->checkpoints &&
                    real->circuit == predicted->circuit && real->respawns == predicted->respawns,
                "the prediction differs at tick %u", server->game->sim.tick);
}

TEST(a_lone_racer_is_predicted_bit_for_bit_through_walls_stunts_a_fall_and_the_finish) {
    Rig server = rig_open("hard-10", "p", 1);
    Client client = client_open("hard-10", 1, seat_bit(0));
    while (!game_over(server.game)) {
        uint32_t tick = server.game->sim.tick;
        if (tick == 100 * LEAD_TICKS) {
            rig_place(&server, 0, 40.0f, 900.0f, 1.0f, 20.0f);
        }
        if (tick % LEAD_TICKS == 0) {
            client_adopt(&client, &server);
        }
        /* The autopilot plays from the client's game, and now and then loses its head. */
        bool swerving = tick % 600 > 560;
        server.inputs[0] =
            swerving ? rig_input(1, 1, 0) : game_drive(client.rig.game, 0, SKILL_MAX);
        client_predict(&client, server.inputs);
        rig_step(&server);
        check_predicted_exactly(&server, &client);
    }
    assert_true(server.racers[0].finished);
    assert_int_equal(server.racers[0].respawns, 1);
    assert_between(server.racers[0].wall_hits, 5, INFINITY);
    client_close(&client);
    rig_close(&server);
}

TEST(a_view_gets_the_pose_to_a_centimetre) {
    Rig rig = rig_open("hard-10", "-b", 2);
    const Racer *racer = &rig.racers[1];
    const Body *body = &racer->craft.body;
    while (racer->checkpoints <= rig.track->checkpoint_count && !game_over(rig.game)) {
        rig_run(&rig, 0.25f);
        HoverCraftView view = view_of(&rig, 1);
        assert_between(vec3_distance(view.position, body->position), 0.0, 0.01);
        assert_between(vec3_distance(view.velocity, body->velocity), 0.0, 0.3);
        Quat error = quat_multiply(quat_inverse(view.rotation), body->rotation);
        assert_between(vec3_length((Vec3){error.x, error.y, error.z}), 0.0, 0.004);
        assert_false(view.wrong_way || view.airborne || view.ghost || view.finished);
    }
    HoverCraftView view = view_of(&rig, 1);
    assert_int_equal(view.model, CRAFT_COMET);
    assert_int_equal(view.laps_done, 1);
    assert_int_equal(view.place, 1);
    assert_int_equal(view.best_lap_ms, racer->splits_ms[TRACK_SECTORS - 1]);
    rig_place(&rig, 1, 0.0f, 10.0f, PI, 30.0f);
    assert_true(view_of(&rig, 1).wrong_way);
    rig_close(&rig);
}

TEST(rivals_are_carried_forward_to_well_within_a_length) {
    Rig server = rig_open("hard-3", "pbbbbbbb", 1);
    Client client = client_open("hard-3", 1, seat_bit(0));
    double worst_m = 0.0;
    double sum_m = 0.0;
    int count = 0;
    while (!game_over(server.game)) {
        client_adopt(&client, &server);
        for (int tick = 0; tick < LEAD_TICKS; tick++) {
            rig_step_driving(&server, seat_bit(0));
            client_predict(&client, server.inputs);
        }
        for (int seat = 1; seat < SEATS_MAX; seat++) {
            double error_m = vec3_distance(server.racers[seat].craft.body.position,
                                           client.rig.racers[seat].craft.body.position);
            worst_m = fmax(worst_m, error_m);
            sum_m += error_m;
            count++;
        }
    }
    assert_between(worst_m, 0.0, server.world->tuning->hornet.length_m / 2);
    test_figure("a rival carried %d ticks forward is off by %.2f m on average and %.2f m at worst",
                LEAD_TICKS, sum_m / count, worst_m);
    client_close(&client);
    rig_close(&server);
}

TEST(foresight_fades_smoothly_with_distance) {
    Rig rig = rig_open("easy-2", "pp", 1);
    const Sim *sim = &rig.game->sim;
    rig_place(&rig, 0, 0.0f, 0.0f, 0.0f, 0.0f);
    float nearer = 1.0f;
    for (int along_m = 0; along_m < 300; along_m++) {
        rig_place(&rig, 1, 4.0f, (float)along_m, 0.0f, 0.0f);
        float foresight = hover_mode.foresight(sim, seat_bit(0), HOVER_KIND_CRAFT, 1);
        assert_between(foresight, along_m < 30 ? 1.0 : nearer - 0.02, nearer);
        nearer = foresight;
    }
    assert_true(nearer == 0.0f);
    assert_true(hover_mode.foresight(sim, seat_bit(0), HOVER_KIND_CRAFT, 0) == 1.0f);
    assert_true(hover_mode.foresight(sim, seat_bit(0), HOVER_KIND_STANDING, 0) == 0.0f);
    assert_true(hover_mode.foresight(sim, 0, HOVER_KIND_CRAFT, 0) == 0.0f);
    rig_close(&rig);
}

static int32_t any_value(Random *random, const Field *field) {
    const int32_t choices[] = {field->min, field->max, field_bound(field, 0),
                               field->min + random_below(random, field->max - field->min + 1)};
    return choices[random_below(random, COUNT_OF(choices))];
}

static void fill_at_random(Frame *frame, Random *random) {
    frame_clear(frame);
    for (int slot = 0; slot < frame->layout.slot_count; slot++) {
        const EntityKind *kind = &hover_mode.kinds[slot / SEATS_MAX];
        if (random_chance(random, 0.9f)) {
            int32_t *values = frame_put(frame, slot / SEATS_MAX, slot % SEATS_MAX, 0);
            for (int i = 0; i < kind->field_count; i++) {
                values[i] = any_value(random, &kind->fields[i]);
            }
        }
    }
}

TEST(any_snapshot_in_range_is_safe_to_adopt_and_drive) {
    Client client = client_open(RIG_OVAL, LAPS_MAX, 0x0f);
    Random random = random_seeded(1, 0);
    for (int i = 0; i < test_length(300, 20000); i++) {
        fill_at_random(&client.frame, &random);
        client.rig.game->sim.tick = (uint32_t)random_below(&random, GAME_TICKS_MAX);
        hover_mode.adopt(&client.rig.game->sim, &client.frame, client.own);
        for (int tick = 0; tick < 4; tick++) {
            for (int seat = 0; seat < SEATS_MAX; seat++) {
                client.rig.inputs[seat] = game_drive(client.rig.game, seat, SKILL_MAX / 2);
            }
            client_predict(&client, client.rig.inputs);
        }
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            if (client.rig.racers[seat].on_track) {
                assert_true(isfinite(vec3_length(view_of(&client.rig, seat).position)));
            }
        }
    }
    client_close(&client);
}
