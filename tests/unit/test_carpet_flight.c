/* What a carpet meets, and what comes of it. A lone carpet starts at x = 0, 3 m up. */
#include "shared/core/random.h"
#include "tests/support/carpet_rig.h"

#include <stdlib.h>

static void put_at(Game *game, int seat, float x_m, float y_m) {
    carpet_flier(game, seat)->x = to_steps(x_m);
    carpet_flier(game, seat)->y = to_steps(y_m);
}

static Tally coast_from(const Path *content, float x_m, float y_m, Flier *after) {
    Game *game = carpet_game(content, 1);
    put_at(game, 0, x_m, y_m);
    Tally tally = carpet_coast(game, 101, CARPET_EVENT_CRASH);
    *after = *carpet_flier(game, 0);
    game_destroy(game);
    return tally;
}

TEST(the_hole_in_an_arch_can_be_flown_through_and_its_stone_cannot) {
    Path content = test_folder();
    Flier open_air;
    Flier flier;
    carpet_paint(&content, "arch", 200, DOTS({0, 0, 150}));
    coast_from(&content, 0, 4, &open_air);
    carpet_paint(&content, "arch", 200, DOTS({0, 0, 100}));
    coast_from(&content, 0, 4, &flier);
    assert_memory_equal(&flier, &open_air, sizeof flier);
    assert_int_equal(coast_from(&content, 6, 4, &flier).events[CARPET_EVENT_CRASH], 1);
    assert_int_equal(coast_from(&content, 0, 11.5f, &flier).events[CARPET_EVENT_CRASH], 1);
}

TEST(one_pixel_is_the_difference_between_a_miss_and_a_graze) {
    Path content = test_folder();
    Flier flier;
    carpet_draw_box(&content, "block", 4, 4, UINT8_MAX);
    carpet_paint(&content, "block", 200, DOTS({0, 4, 100}));
    assert_int_equal(coast_from(&content, 2.75f, 6, &flier).events[CARPET_EVENT_BOUNCE], 0);
    assert_int_equal(coast_from(&content, 2.625f, 6, &flier).events[CARPET_EVENT_BOUNCE], 1);
}

TEST(a_graze_bounces_away_from_the_solid_pixels_and_slows) {
    static const struct {
        float x_m, y_m;
        int right, up;
    } grazes[] = {{2.4f, 6, 1, 0},  {-2.4f, 6, -1, 0},  {0, 8.3f, 0, 1},
                  {0, 3.7f, 0, -1}, {2.2f, 8.1f, 1, 1}, {-2.2f, 3.9f, -1, -1}};
    Path content = test_folder();
    carpet_draw_box(&content, "block", 4, 4, UINT8_MAX);
    carpet_paint(&content, "block", 200, DOTS({0, 4, 100}));
    Flier clear;
    coast_from(&content, 8, 6, &clear);
    for (int i = 0; i < COUNT_OF(grazes); i++) {
        Flier flier;
        Tally tally = coast_from(&content, grazes[i].x_m, grazes[i].y_m, &flier);
        assert_int_equal(tally.events[CARPET_EVENT_BOUNCE], 1);
        assert_int_equal(tally.events[CARPET_EVENT_CRASH], 0);
        assert_int_equal((flier.right_speed > 0) - (flier.right_speed < 0), grazes[i].right);
        assert_int_equal((flier.up_speed > 0) - (flier.up_speed < 0), grazes[i].up);
        assert_between(flier.speed, 0.6 * clear.speed, 0.87 * clear.speed);
    }
}

TEST(the_inside_of_an_arch_bounces_a_carpet_toward_its_hole) {
    Path content = test_folder();
    Flier flier;
    carpet_paint(&content, "arch", 200, DOTS({0, 0, 100}));
    assert_int_equal(coast_from(&content, 4.1f, 3, &flier).events[CARPET_EVENT_BOUNCE], 1);
    assert_true(flier.right_speed < 0);
}

TEST(a_cloud_slows_but_never_kills) {
    Path content = test_folder();
    carpet_paint(&content, "cloud", 200, DOTS({0, 5, 100}));
    for (int x = -3; x <= 3; x++) {
        Flier flier;
        Tally tally = coast_from(&content, (float)x, 6.5f, &flier);
        assert_int_equal(tally.events[CARPET_EVENT_BOUNCE], 1);
        assert_int_equal(tally.events[CARPET_EVENT_CRASH], 0);
    }
}

TEST(a_wall_kills_at_the_highest_speed_wherever_in_the_tick_it_is_met) {
    Path content = test_folder();
    carpet_draw_box(&content, "wall", 30, 16, UINT8_MAX);
    carpet_draw_box(&content, "mist", 30, 16, 40);
    carpet_paint(&content, "mist", 200, DOTS({0, 0, 99}, {0, 0, 101}));
    carpet_paint(&content, "wall", 200, DOTS({0, 0, 100}));
    for (int eighths = 1; eighths <= 40; eighths++) {
        Game *game = carpet_game(&content, 1);
        Flier *flier = carpet_flier(game, 0);
        flier->z = 100 * STEPS_PER_M - eighths * STEPS_PER_M / 8;
        flier->speed = SPEED_STEPS_MAX;
        assert_int_equal(carpet_coast(game, 110, CARPET_EVENT_CRASH).events[CARPET_EVENT_CRASH], 1);
        assert_between(metres(flier->z), 99.5, 99.99);
        game_destroy(game);
    }
}

TEST(a_respawn_is_seconds_back_in_a_lane_that_clears_what_was_hit) {
    Path content = test_folder();
    carpet_paint(&content, "big_house", 400, DOTS({0, 0, 300}, {-9, 0, 270}, {9, 0, 240}));
    Game *game = carpet_game(&content, 1);
    const Flier *flier = carpet_flier(game, 0);
    assert_int_equal(carpet_coast(game, 400, CARPET_EVENT_RESPAWN).events[CARPET_EVENT_CRASH], 1);
    assert_between(metres(flier->z), 300 - 2.2 * 43, 300 - 2.0 * 38);
    assert_true(flier->shield_z < flier->z);
    Tally after = carpet_coast(game, 400, NO_EVENT);
    assert_int_equal(after.events[CARPET_EVENT_CRASH] + after.events[CARPET_EVENT_BOUNCE], 0);
    assert_int_equal(game_results(game).seats[0].respawns, 1);
    assert_true(game_results(game).seats[0].finished);
    game_destroy(game);
}

TEST(a_wall_with_no_way_through_kills_once) {
    Path content = test_folder();
    carpet_draw_box(&content, "wall", 30, 16, UINT8_MAX);
    carpet_paint(&content, "wall", 300, DOTS({0, 0, 0}, {0, 0, 150}));
    Game *game = carpet_game(&content, 1);
    Tally tally = carpet_coast(game, 300, NO_EVENT);
    assert_int_equal(tally.events[CARPET_EVENT_CRASH], 2);
    assert_int_equal(tally.events[CARPET_EVENT_FINISH], 1);
    game_destroy(game);
}

TEST(a_player_who_keeps_steering_into_one_house_gets_past_it) {
    Path content = test_folder();
    carpet_paint(&content, "big_house", 200, DOTS({0, 0, 150}));
    Game *game = carpet_game(&content, 1);
    const Flier *flier = carpet_flier(game, 0);
    while (!game_over(game)) {
        Input inputs[SEATS_MAX] = {
            {{(int16_t)clamp_int(-flier->x / 16, -127, 127),
              (int16_t)clamp_int((to_steps(3) - flier->y) / 16, -127, 127)}}};
        game_step(game, inputs);
    }
    assert_true(game_results(game).seats[0].finished);
    assert_int_equal(flier->respawns, 2);
    game_destroy(game);
}

static SeatResult follow_at(const Path *content, float aside_m, int behind_m) {
    Game *game = carpet_game(content, 2);
    put_at(game, 0, aside_m, 3);
    put_at(game, 1, 0, 3);
    carpet_flier(game, 1)->z += behind_m * STEPS_PER_M;
    ((Duel *)game->sim.state)->riders[1].wake = (Wake){0};
    carpet_coast(game, 400, NO_EVENT);
    SeatResult result = game_results(game).seats[0];
    game_destroy(game);
    return result;
}

TEST(a_slipstream_speeds_up_only_whoever_follows_in_it) {
    Path content = test_folder();
    carpet_paint(&content, "tree", 400, DOTS({16, 0, 1}));
    SeatResult inside = follow_at(&content, 0, 45);
    SeatResult beside = follow_at(&content, 3, 45);
    assert_true(inside.stats[CARPET_STAT_SLIPSTREAM_MS] > 3000);
    assert_int_equal(beside.stats[CARPET_STAT_SLIPSTREAM_MS], 0);
    assert_between(beside.time_ms - inside.time_ms, 800, 2000);
    assert_int_equal(follow_at(&content, 0, 150).time_ms, beside.time_ms);
    assert_int_equal(follow_at(&content, 0, 0).time_ms, beside.time_ms);
    test_figure("a slipstream gains %d ms of %d", beside.time_ms - inside.time_ms, beside.time_ms);
}

TEST(a_ring_boosts_whoever_passes_inside_it) {
    Path content = test_folder();
    Flier inside;
    Flier outside;
    carpet_paint(&content, "ring", 200, DOTS({0, 1, 60}));
    assert_int_equal(coast_from(&content, 1, 3, &inside).events[CARPET_EVENT_BOOST], 1);
    assert_int_equal(coast_from(&content, 4, 3, &outside).events[CARPET_EVENT_BOOST], 0);
    assert_true(inside.speed > outside.speed + to_steps(15));
}

TEST(a_camel_is_knocked_away_and_the_next_carpet_misses_it) {
    Path content = test_folder();
    test_write(&content, "sprites/camel.json",
               "{\"nature\": \"creature\", \"frames\": 4, \"pixels_per_m\": 13}");
    carpet_paint(&content, "camel", 200, DOTS({0, 0, 100}));
    Game *game = carpet_game(&content, 2);
    put_at(game, 0, 0, 2);
    put_at(game, 1, 0, 2);
    carpet_flier(game, 1)->z += 60 * STEPS_PER_M;
    carpet_coast(game, 110, NO_EVENT);
    const Tumble *tumble = &((const Duel *)game->sim.state)->tumbles[0];
    assert_int_equal(tumble->row, 100);
    assert_true(tumble->up_speed > 0 && tumble->speed > 0);
    assert_int_equal(carpet_flier(game, 1)->bounces, 1);
    assert_int_equal(carpet_flier(game, 1)->respawns, 0);
    assert_int_equal(carpet_flier(game, 0)->bounces, 0);
    game_destroy(game);
}

TEST(nobody_waits_for_an_idle_player) {
    Path content = test_folder();
    carpet_paint(&content, "tree", 8000, DOTS({16, 0, 1}));
    Game *game = carpet_game(&content, 1);
    carpet_coast(game, 8000, NO_EVENT);
    assert_true(game_over(game));
    assert_between(game->sim.tick - GO_TICK, 30 * TICK_HZ, 34 * TICK_HZ);
    game_destroy(game);
}

static SeatResult fly_bot(World *world, int skill, uint64_t seed) {
    GameDef def = game_def_with_bots(&carpet_mode, 1, skill, seed);
    Game *game = game_create(world, &def);
    while (!game_over(game)) {
        game_step(game, (Input[SEATS_MAX]){0});
    }
    SeatResult result = game_results(game).seats[0];
    assert_true(result.finished);
    game_destroy(game);
    return result;
}

TEST(bots_finish_every_level_and_skill_tells) {
    static const char *const levels[] = {"bazaar", "canyon", "midnight"};
    static const int skills[] = {0, 50, 80, SKILL_MAX};
    int seeds = test_length(2, 50);
    for (int i = 0; i < COUNT_OF(levels); i++) {
        World *world = carpet_world(NULL, levels[i], &(Error){0});
        double mean_s[COUNT_OF(skills)] = {0};
        int crashes[COUNT_OF(skills)] = {0};
        for (int run = 0; run < seeds * COUNT_OF(skills); run++) {
            SeatResult result = fly_bot(world, skills[run / seeds], (uint64_t)(run % seeds));
            mean_s[run / seeds] += result.time_ms / 1000.0 / seeds;
            crashes[run / seeds] += result.respawns;
        }
        assert_true(mean_s[0] > mean_s[1] && mean_s[1] > mean_s[2] && mean_s[2] > mean_s[3]);
        assert_true(crashes[3] <= seeds / 10);
        test_figure("%s, %d seeds, skill 0/0.5/0.8/1: %.1f/%.1f/%.1f/%.1f s, %d/%d/%d/%d crashes",
                    levels[i], seeds, mean_s[0], mean_s[1], mean_s[2], mean_s[3], crashes[0],
                    crashes[1], crashes[2], crashes[3]);
        world_release(world);
    }
}

static void fill_at_random(Frame *frame, Random *random) {
    for (int kind = 0; kind < CARPET_KIND_COUNT; kind++) {
        for (int index = 0; index < frame->layout.capacity[kind]; index++) {
            int32_t *values = frame_put(frame, kind, index, 0);
            for (int i = 0; i < carpet_kinds[kind].field_count; i++) {
                const Field *field = &carpet_kinds[kind].fields[i];
                int span = field->max - field->min + 1;
                const int32_t choices[] = {
                    field->min, field->max, field->min + random_below(random, span),
                    field->min + random_below(random, span / 16 + 1), field_bound(field, 0)};
                values[i] = choices[random_below(random, COUNT_OF(choices))];
            }
        }
    }
}

TEST(any_snapshot_in_range_can_be_adopted_and_flown_on) {
    World *world = carpet_world(NULL, "midnight", &(Error){0});
    GameDef def = game_def_with_bots(&carpet_mode, CARPET_SEATS, SKILL_MAX, 1);
    Game *game = game_create(world, &def);
    Frame frame = frame_create(&world->layout);
    Random random = random_seeded(1, 0);
    for (int round = 0; round < test_length(1000, 50000); round++) {
        fill_at_random(&frame, &random);
        game->sim.tick = frame.tick = (uint32_t)random_below(&random, GAME_TICKS_MAX);
        carpet_mode.adopt(&game->sim, &frame, seat_bit(0));
        assert_memory_equal(carpet_flier(game, 0), frame_get(&frame, CARPET_KIND_FLIER, 0),
                            sizeof(Flier));
        for (int tick = 0; tick < 4; tick++, game->sim.tick++) {
            carpet_mode.predict(&game->sim, (Input[SEATS_MAX]){game_drive(game, 0, 80)},
                                seat_bit(0));
        }
        Vec3 place;
        assert_true(carpet_mode.locate(&game->sim, 0, &place) && isfinite(vec3_length(place)));
    }
    frame_destroy(&frame);
    game_destroy(game);
    world_release(world);
}
