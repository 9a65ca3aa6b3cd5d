#include "shared/modes/raft/director.h"
#include "shared/modes/raft/fire.h"
#include "shared/modes/raft/picture.h"
#include "shared/modes/raft/scoring.h"
#include "tests/support/raft_rig.h"

static const Input NOBODY[SEATS_MAX] = {0};

/* --- Whole voyages --- */

typedef struct {
    int voyages;
    int won;
    int fires_out;
    uint32_t shortest;
    uint32_t longest;
} Record;

static void sail(World *world, const GameDef *def, Record *record) {
    Game *game = game_create(world, def);
    Raft raft = raft_of(&game->sim, NULL);
    while (!game_over(game)) {
        game_step(game, NOBODY);
        assert_true(raft.things->voyage.boss_phase != BOSS_ABSENT ||
                    (raft_under_way(&raft) && raft.things->voyage.hull == 1.0f));
    }
    Results results = game_results(game);
    assert_int_not_equal(results.outcome, OUTCOME_NONE);
    assert_between(game->sim.tick, 10 * 60 * TICK_HZ + GO_TICK, 12 * 60 * TICK_HZ);
    record->shortest =
        record->voyages && record->shortest < game->sim.tick ? record->shortest : game->sim.tick;
    record->longest = record->longest > game->sim.tick ? record->longest : game->sim.tick;
    record->voyages++;
    record->won += results.outcome == OUTCOME_WON;
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        record->fires_out += results.seats[seat].stats[RAFT_STAT_FIRES_OUT];
        assert_true(def->seats[seat].occupant != SEAT_BOT ||
                    results.seats[seat].stats[RAFT_STAT_KILLS] > 50);
    }
    game_destroy(game);
}

static Record sail_bots(int bots, int skill) {
    World *world = raft_world_from(NULL, NULL);
    Record record = {0};
    for (int seed = 1; seed <= test_length(1, 20); seed++) {
        GameDef def = game_def_with_bots(&raft_mode, bots, skill, (uint64_t)seed);
        sail(world, &def, &record);
    }
    test_figure("raft, party of %d at skill %d: won %d of %d, in %u to %u s", bots, skill,
                record.won, record.voyages, record.shortest / TICK_HZ, record.longest / TICK_HZ);
    world_release(world);
    return record;
}

TEST(four_skilled_bots_nearly_always_win) {
    Record record = sail_bots(4, SKILL_MAX);
    assert_true(record.won * 10 >= record.voyages * 9);
}

TEST(a_lone_skilled_bot_usually_wins) {
    Record record = sail_bots(1, SKILL_MAX);
    assert_true(record.won * 10 >= record.voyages * 6);
}

TEST(bots_of_no_skill_fight_fires_reach_the_boss_and_lose) {
    for (int bots = RAFT_SEATS; bots >= test_length(RAFT_SEATS, 1); bots--) {
        Record record = sail_bots(bots, 0);
        assert_int_equal(record.won, 0);
        assert_true(record.fires_out > 10 * record.voyages);
    }
}

TEST(four_bots_of_little_skill_still_have_a_good_chance) {
    Record record = sail_bots(4, 30);
    assert_true(record.won * 2 >= record.voyages);
}

TEST(an_idle_party_is_carried_to_the_boss_and_loses) {
    World *world = raft_world_from(NULL, NULL);
    Record record = {0};
    sail(world, &(GameDef){.seats = {{SEAT_PERSON}, {SEAT_PERSON}}}, &record);
    assert_int_equal(record.won, 0);
    world_release(world);
}

TEST(bots_arm_themselves_and_put_out_the_drill_in_any_room) {
    static const char *const rooms[] = {"{\"deck\": {\"width_m\": 2, \"length_m\": 2}}",
                                        "{\"deck\": {\"width_m\": 8, \"length_m\": 8}}",
                                        "{\"deck\": {\"width_m\": 7, \"length_m\": 2.5}}"};
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        RaftRig rig = raft_rig_start(raft_world_from(NULL, rooms[i]), 0, 1);
        for (int seat = 0; seat < RAFT_SEATS; seat++) {
            game_set_seat(rig.game, seat, (Seat){SEAT_BOT, 0, SKILL_MAX});
        }
        raft_rig_step(&rig, 59 * TICK_HZ);
        assert_int_equal(rig.counts[RAFT_EVENT_DOUSED], 1);
        for (int seat = 0; seat < RAFT_SEATS; seat++) {
            assert_that(rig.raft.things->players[seat].shots > 0, "room %d, seat %d", i, seat);
        }
        raft_rig_destroy(&rig);
    }
}

TEST(a_bot_puts_out_a_fire_that_a_person_with_an_extinguisher_ignores) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    raft_rig_take(&rig, 0, RIG_EXTINGUISHER);
    game_set_seat(rig.game, 1, (Seat){SEAT_BOT, 0, SKILL_MAX});
    fire_ignite(&rig.raft, 0);
    raft_rig_step(&rig, 10 * TICK_HZ);
    assert_int_equal(raft_held_item(rig.raft.things, 1, RAFT_LEFT), RAFT_NOBODY);
    raft_rig_step(&rig, 12 * TICK_HZ);
    assert_int_equal(rig.raft.things->players[1].fires_out, 1);
    raft_rig_destroy(&rig);
}

/* --- Pressure --- */

static int count_arrivals(RaftRig *rig, int seconds) {
    int arrivals = 0;
    for (int tick = 0; tick < seconds * TICK_HZ; tick++) {
        raft_rig_step(rig, 1);
        for (int slot = 0; slot < RAFT_CREATURES; slot++) {
            arrivals += rig->raft.things->creatures[slot].exists;
            rig->raft.things->creatures[slot].exists = false;
        }
    }
    return arrivals;
}

TEST(a_wave_follows_the_party_as_players_come_and_go) {
    const char *script =
        "{\"title\": \"\", \"ending_s\": 1, \"legs\": ["
        "{\"title\": \"\", \"kind\": \"encounter\", \"scenery\": \"lake\", \"duration_s\": 30,"
        " \"speed_mps\": 0, \"width_m\": 90,"
        " \"waves\": [{\"at_s\": 0, \"for_s\": 30, \"species\": \"gator\", \"count\": 30}]},"
        "{\"title\": \"\", \"kind\": \"boss\", \"scenery\": \"lake\", \"duration_s\": 9,"
        " \"speed_mps\": 0, \"width_m\": 90}]}";
    RaftRig rig = raft_rig_start(raft_world_from(script, NULL), 1, 1);
    assert_int_equal(count_arrivals(&rig, 10), 10);
    for (int seat = 1; seat < RAFT_SEATS; seat++) {
        game_set_seat(rig.game, seat, (Seat){SEAT_PERSON});
    }
    assert_near(count_arrivals(&rig, 10), 31, 1);
    game_set_seat(rig.game, 0, (Seat){SEAT_EMPTY});
    game_set_seat(rig.game, 3, (Seat){SEAT_EMPTY});
    assert_near(count_arrivals(&rig, 9), 15, 1);
    raft_rig_destroy(&rig);
}

static int count_bats(const Raft *raft) {
    int bats = 0;
    for (int bat = 0; bat < raft->flock.capacity; bat++) {
        bats += raft->flock.alive[bat];
    }
    return bats;
}

TEST(a_swarm_fills_to_its_size_for_the_party_and_leaves_at_the_end) {
    RaftRig rig = raft_rig_start(raft_short_world(2000), RAFT_SEATS, 1);
    raft_rig_step(&rig, 5 * TICK_HZ);
    assert_int_equal(count_bats(&rig.raft), 2000);
    raft_rig_destroy(&rig);

    rig = raft_rig_start(raft_short_world(100), 1, 1);
    raft_rig_step(&rig, 13 * TICK_HZ);
    assert_int_equal(count_bats(&rig.raft), 50);
    raft_rig_step(&rig, 16 * TICK_HZ);
    assert_int_equal(count_bats(&rig.raft), 0);
    raft_rig_destroy(&rig);
}

/* --- Avatars --- */

TEST(avatars_are_dealt_at_random_and_all_differ) {
    World *world = raft_short_world(1);
    int dealt[RAFT_AVATARS] = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        GameDef def = game_def_with_bots(&raft_mode, 1, 0, seed);
        Game *game = game_create(world, &def);
        const RaftPlayer *players = raft_of(&game->sim, NULL).things->players;
        int taken = 0;
        for (int seat = 0; seat < RAFT_SEATS; seat++) {
            taken |= 1 << players[seat].avatar;
        }
        assert_int_equal(__builtin_popcount((unsigned)taken), RAFT_SEATS);
        dealt[players[RAFT_SEATS - 1].avatar]++;
        game_destroy(game);
    }
    for (int avatar = 0; avatar < RAFT_AVATARS; avatar++) {
        assert_between(dealt[avatar], 10, 45);
    }
    world_release(world);
}

TEST(faces_are_pulled_only_when_both_look) {
    RaftRig rig = raft_rig_on_pond(NULL, 3);
    const RaftPlayer *players = rig.raft.things->players;
    int faces = 0;
    rig.controls[0].head.rotation = bearing_rotation(PI / 2, 0);
    for (int meeting = 0; meeting < 30; meeting++) {
        rig.controls[1].head.rotation = QUAT_IDENTITY;
        raft_rig_step(&rig, 3 * TICK_HZ);
        assert_int_equal(players[0].face | players[1].face, FACE_NEUTRAL);
        rig.controls[1].head.rotation = bearing_rotation(-PI / 2, 0);
        raft_rig_step(&rig, TICK_HZ / 2);
        assert_true(players[0].face != FACE_NEUTRAL && players[1].face != FACE_NEUTRAL);
        assert_int_equal(players[2].face, FACE_NEUTRAL);
        faces |= 1 << players[0].face;
    }
    assert_int_equal(__builtin_popcount((unsigned)faces), FACE_COUNT - 1);
    raft_rig_destroy(&rig);
}

/* --- Saves, snapshots and prediction --- */

static void run_out(Game *game) {
    while (!game_over(game)) {
        game_step(game, NOBODY);
    }
}

TEST(a_saved_game_goes_on_alike_and_another_seed_does_not) {
    World *world = raft_short_world(200);
    GameDef def = game_def_with_bots(&raft_mode, RAFT_SEATS, SKILL_MAX, 5);
    Game *first = game_create(world, &def);
    def.rules.seed++;
    Game *second = game_create(world, &def);
    run_out(second);
    uint64_t other_seed = game_hash(second);
    while (first->sim.tick < 10 * TICK_HZ) {
        game_step(first, NOBODY);
    }
    game_copy(second, first);
    run_out(first);
    run_out(second);
    assert_true(game_hash(first) == game_hash(second) && game_hash(first) != other_seed);
    game_destroy(first);
    game_destroy(second);
    world_release(world);
}

TEST(a_picture_shows_what_the_game_holds) {
    RaftRig rig = raft_rig_start(raft_short_world(100), 2, 1);
    raft_rig_take(&rig, 1, RIG_MACHINE_GUN);
    raft_rig_aim(&rig, 1, (Vec3){-9, 4, -9});
    raft_rig_step(&rig, 8 * TICK_HZ);
    Frame frame = frame_create(&rig.game->world->layout);
    Scene scene = scene_create(&frame.layout);
    game_capture(rig.game, &frame);
    scene_between(&scene, &frame, &frame, 0);
    RaftThings seen;
    raft_picture_read(&scene, rig.raft.deck, &seen);
    const RaftThings *real = rig.raft.things;
    assert_near(seen.voyage.clock, real->voyage.clock, 0);
    assert_true(seen.players[1].present && !seen.players[2].present);
    assert_int_equal(seen.players[1].avatar, real->players[1].avatar);
    for (int i = 0; i < DECK_ITEMS; i++) {
        Vec3 muzzle = weapon_shape(deck_weapon(i))->muzzle;
        assert_between(vec3_distance(raft_pose_apply(seen.items[i].pose, muzzle),
                                     raft_pose_apply(real->items[i].pose, muzzle)),
                       0, 0.003);
    }
    assert_true(real->creatures[0].exists && real->creatures[1].exists);
    for (int i = 0; i < RAFT_CREATURES && real->creatures[i].exists; i++) {
        const RaftCreature *creature = &real->creatures[i];
        assert_int_equal(seen.creatures[i].species, creature->species);
        assert_between(vec3_distance(seen.creatures[i].position, creature->position), 0, 0.02);
        assert_near(wrap_angle(seen.creatures[i].bearing - creature->bearing), 0, 0.02);
        assert_near(raft_mood_share(&seen.creatures[i], scene.tick),
                    raft_mood_share(creature, frame.tick), 0);
    }
    Vec3 bat;
    assert_true(raft_picture_bat(&scene, 7, &bat));
    Vec3 outer = raft_pose_apply(raft_world_pose(rig.raft.world, seen.voyage.clock), bat);
    assert_between(vec3_distance(outer, boid_position(&rig.raft.flock.boids, 7)), 0, 0.04);
    scene_destroy(&scene);
    frame_destroy(&frame);
    raft_rig_destroy(&rig);
}

enum { LAG_TICKS = 9 };

/* What a client has: a snapshot that is LAG_TICKS old, and the inputs that it has sent since. */
typedef struct {
    Game *game;
    Frame frames[LAG_TICKS + 1];
    Input inputs[LAG_TICKS + 1][SEATS_MAX];
} Client;

static void client_catch_up(Client *client, uint32_t tick) {
    const Frame *frame = &client->frames[(tick - LAG_TICKS) % (LAG_TICKS + 1)];
    Sim *sim = &client->game->sim;
    raft_mode.adopt(sim, frame, seat_bit(0));
    for (sim->tick = frame->tick; sim->tick < tick; sim->tick++) {
        raft_mode.predict(sim, client->inputs[sim->tick % (LAG_TICKS + 1)], seat_bit(0));
    }
}

static void assert_foreseen(const Client *client, const Game *server) {
    const RaftThings *predicted = raft_of(&client->game->sim, NULL).things;
    const RaftThings *real = raft_of(&server->sim, NULL).things;
    for (int side = 0; side < RAFT_HANDS; side++) {
        int item = raft_held_item(real, 0, side);
        assert_int_equal(raft_held_item(predicted, 0, side), item);
        if (item != RAFT_NOBODY) {
            assert_int_equal(predicted->items[item].shots, real->items[item].shots);
            assert_int_equal(predicted->items[item].spraying, real->items[item].spraying);
            assert_memory_equal(&predicted->items[item].pose, &real->items[item].pose,
                                sizeof(RaftPose));
            assert_near(raft_mode.foresight(&client->game->sim, seat_bit(0), RAFT_KIND_ITEM, item),
                        1, 0);
        }
    }
}

/* Plays seat 0 from a client's side, from one place in the script until another. */
static Results autopilot(int32_t from_clock, int32_t until_clock, bool check_prediction) {
    RaftRig rig = raft_rig_start(raft_world_from(NULL, NULL), 1, 3);
    Client client = {.game = game_create(rig.game->world, &(GameDef){.seats = {{SEAT_PERSON}}})};
    director_seek(&rig.raft, from_clock);
    for (int i = 0; i <= LAG_TICKS; i++) {
        client.frames[i] = frame_create(&rig.game->world->layout);
    }
    while (!game_over(rig.game) && rig.raft.things->voyage.clock < until_clock) {
        uint32_t tick = rig.game->sim.tick;
        Input *inputs = client.inputs[tick % (LAG_TICKS + 1)];
        game_capture(rig.game, &client.frames[tick % (LAG_TICKS + 1)]);
        if (tick >= GO_TICK + LAG_TICKS) {
            client_catch_up(&client, tick);
            if (check_prediction) {
                assert_foreseen(&client, rig.game);
            }
            inputs[0] = game_drive(client.game, 0, SKILL_MAX);
            inputs[0].values[RAFT_INPUT_VIEW_LAG] = LAG_TICKS * VIEW_LAG_STEPS_PER_TICK;
        }
        game_step(rig.game, inputs);
    }
    Results results = game_results(rig.game);
    for (int i = 0; i <= LAG_TICKS; i++) {
        frame_destroy(&client.frames[i]);
    }
    game_destroy(client.game);
    raft_rig_destroy(&rig);
    return results;
}

TEST(grabs_shots_and_spray_are_predicted_exactly) {
    Results results = autopilot(0, 60 * TICK_HZ, true);
    assert_true(results.seats[0].stats[RAFT_STAT_KILLS] > 15);
    assert_int_equal(results.seats[0].stats[RAFT_STAT_FIRES_OUT], 1);
}

TEST(an_autopilot_hits_bats_and_wins_from_snapshots_that_are_150_ms_old) {
    Results roost = autopilot(296 * TICK_HZ, 330 * TICK_HZ, false);
    assert_between(roost.seats[0].stats[RAFT_STAT_KILLS], 50, 200);
    assert_between(roost.seats[0].stats[RAFT_STAT_ACCURACY], 50, 100);
    Results whole = autopilot(test_length(570, 0) * TICK_HZ, GAME_TICKS_MAX, false);
    assert_int_equal(whole.outcome, OUTCOME_WON);
}

static int32_t any_value(Random *random, int32_t min, int32_t max) {
    int32_t inside =
        (int32_t)(min + (int64_t)(random_next(random) % (uint64_t)((int64_t)max - min + 1)));
    int32_t choices[] = {min, max, inside, inside};
    return choices[random_below(random, COUNT_OF(choices))];
}

static void scramble_frame(Frame *frame, Random *random) {
    frame_clear(frame);
    for (int kind = 0; kind < RAFT_KIND_COUNT; kind++) {
        for (int index = 0; index < frame->layout.capacity[kind]; index++) {
            int32_t *values = random_chance(random, 0.7f) ? frame_put(frame, kind, index, 3) : NULL;
            for (int i = 0; values && i < raft_kinds[kind].field_count; i++) {
                values[i] = any_value(random, raft_kinds[kind].fields[i].min,
                                      raft_kinds[kind].fields[i].max);
            }
        }
    }
}

static void scramble_inputs(Input inputs[SEATS_MAX], Random *random) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        for (int i = 0; i < RAFT_INPUT_COUNT; i++) {
            /* Mostly within the room, where hands find things to take. */
            int16_t max =
                raft_inputs[i].max == POSE_STEPS_MAX && seat > 0 ? 2400 : raft_inputs[i].max;
            inputs[seat].values[i] =
                (int16_t)any_value(random, max_int(raft_inputs[i].min, -max), max);
        }
    }
}

static void assert_items_sound(const RaftThings *things) {
    for (int i = 0; i < DECK_ITEMS; i++) {
        const RaftItem *item = &things->items[i];
        assert_between(vec3_length(item->pose.position), 0, 30);
        assert_true(item->place != ITEM_HELD || things->players[item->seat].present);
    }
}

TEST(a_client_copes_with_any_frame_that_is_in_range) {
    RaftRig rig = raft_rig_start(raft_short_world(30), RAFT_SEATS, 1);
    Frame frame = frame_create(&rig.game->world->layout);
    Random random = random_seeded(1, 0);
    for (int round = 0; round < 2000; round++) {
        Input inputs[SEATS_MAX] = {0};
        scramble_frame(&frame, &random);
        scramble_inputs(inputs, &random);
        raft_mode.adopt(&rig.game->sim, &frame, seat_bit(1));
        inputs[1] = game_drive(rig.game, 1, SKILL_MAX);
        raft_mode.predict(&rig.game->sim, inputs, seat_bit(1) | seat_bit(2));
        assert_items_sound(rig.raft.things);
        assert_between(raft_mode.progress(&rig.game->sim), 0, 1);
        game_capture(rig.game, &frame);
    }
    frame_destroy(&frame);
    raft_rig_destroy(&rig);
}

TEST(the_server_copes_with_any_input_that_is_in_range) {
    RaftRig rig = raft_rig_start(raft_short_world(60), RAFT_SEATS, 1);
    Random random = random_seeded(2, 0);
    while (!game_over(rig.game)) {
        Input inputs[SEATS_MAX] = {0};
        scramble_inputs(inputs, &random);
        game_step(rig.game, inputs);
        assert_items_sound(rig.raft.things);
        for (int i = 0; i < DECK_ITEMS; i++) {
            const RaftItem *item = &rig.raft.things->items[i];
            assert_true(item->place != ITEM_HELD ||
                        raft_held_item(rig.raft.things, item->seat, item->side) == i);
        }
    }
    assert_true(rig.raft.things->players[1].shots > 0);
    raft_rig_destroy(&rig);
}
