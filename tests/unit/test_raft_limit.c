#include "shared/modes/raft/itinerary.h"
#include "shared/modes/raft/picture.h"
#include "shared/modes/raft/scoring.h"
#include "tests/support/raft_rig.h"

static const Input NOBODY[SEATS_MAX] = {0};

typedef struct {
    char legs[LEGS_MAX + 1]; /* in hex, the number of each briefing or encounter played */
    int32_t ticks;           /* until the boss's time is up */
    int32_t boss_ticks;
} Route;

/* The limit becomes `later_limit_s` after `change_s`. */
static Route follow(const Script *script, Rules rules, int change_s, int later_limit_s) {
    Route route = {0};
    int32_t end = script_leg_start(script, script->leg_count);
    int32_t boss = script_leg_start(script, script->leg_count - 1);
    int32_t clock = itinerary_clock(script, &rules, 0, 0);
    for (int last = -1, count = 0; clock < end;) {
        int leg = script_leg_at(script, clock);
        if (leg != last && clock < boss && script->legs[leg].kind != LEG_LULL) {
            route.legs[count++] = "0123456789abcdef"[leg];
        }
        last = leg;
        route.boss_ticks += clock >= boss;
        if (++route.ticks == change_s * TICK_HZ) {
            rules.time_limit_s = later_limit_s;
        }
        clock = itinerary_clock(script, &rules, clock + 1, route.ticks);
    }
    return route;
}

static const Script *script_of(const World *world) {
    return &((const RaftWorld *)world->data)->script;
}

TEST(a_limit_keeps_the_best_encounters_that_fit) {
    static const struct {
        Rules rules;
        const char *legs;
    } cases[] = {
        {{.time_limit_s = 0}, "013579b"},    {{.time_limit_s = 712}, "013579b"},
        {{.time_limit_s = 711}, "013579"},   {{.time_limit_s = 600}, "01379"},
        {{.time_limit_s = 480}, "0137"},     {{.time_limit_s = 360}, "07"},
        {{.time_limit_s = 240}, "0"},        {{.time_limit_s = 240, .skip_briefing = true}, "1"},
        {{.skip_briefing = true}, "13579b"},
    };
    World *world = raft_world_from(NULL, NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(follow(script_of(world), cases[i].rules, 0, 0).legs, cases[i].legs);
    }
    world_release(world);
}

TEST(every_limit_is_met_and_leaves_the_boss_its_whole_time) {
    World *world = raft_world_from(NULL, NULL);
    for (int limit_s = raft_mode.shortest_time_limit_s; limit_s < 720;
         limit_s += test_length(37, 1)) {
        Rules rules = {.time_limit_s = limit_s, .skip_briefing = limit_s % 2};
        Route route = follow(script_of(world), rules, 0, 0);
        assert_between((double)route.ticks / TICK_HZ + 10, limit_s - 104, limit_s);
        assert_int_equal(route.boss_ticks, 122 * TICK_HZ);
    }
    world_release(world);
}

TEST(a_limit_that_changes_in_play_is_followed) {
    World *world = raft_world_from(NULL, NULL);
    /* By 100 s the raft has jumped to the Roost, so only what lies beyond can come back. */
    assert_string_equal(follow(script_of(world), (Rules){.time_limit_s = 360}, 100, 900).legs,
                        "079b");
    Route lowered = follow(script_of(world), (Rules){0}, 100, 240);
    assert_int_equal(lowered.ticks, 230 * TICK_HZ);
    assert_int_equal(lowered.boss_ticks, 122 * TICK_HZ);
    world_release(world);
}

TEST(a_boss_that_is_longer_than_the_limit_still_ends_within_it) {
    World *world = raft_world_from(
        "{\"title\": \"\", \"ending_s\": 30, \"legs\": [{\"title\": \"\", \"kind\": \"boss\","
        " \"scenery\": \"lake\", \"duration_s\": 600, \"speed_mps\": 0, \"width_m\": 90}]}",
        NULL);
    assert_int_equal(follow(script_of(world), (Rules){.time_limit_s = 240}, 0, 0).ticks,
                     210 * TICK_HZ);
    world_release(world);
}

/* Returns how often the raft jumped, each time as a new life of its entity. */
static int sail(Game *game) {
    Frame frame = frame_create(&game->world->layout);
    const RaftVoyage *voyage = &raft_of(&game->sim, NULL).things->voyage;
    int jumps = 0;
    game_capture(game, &frame);
    while (!game_over(game)) {
        double clock = voyage->clock;
        game_step(game, NOBODY);
        if (voyage->clock > clock + 1) {
            int life = frame.lives[layout_slot(&frame.layout, RAFT_KIND_VOYAGE, 0)];
            game_capture(game, &frame);
            assert_int_not_equal(frame.lives[layout_slot(&frame.layout, RAFT_KIND_VOYAGE, 0)],
                                 life);
            jumps++;
        }
    }
    frame_destroy(&frame);
    return jumps;
}

TEST(under_a_limit_a_party_gets_its_boss_and_either_ending) {
    World *world = raft_world_from(NULL, NULL);
    for (int skill = 0; skill <= SKILL_MAX; skill += SKILL_MAX) {
        GameDef def = game_def_with_bots(&raft_mode, 1, skill, 1);
        def.rules.time_limit_s = 258; /* the Roost and the boss, with no second to spare */
        def.rules.skip_briefing = true;
        Game *game = game_create(world, &def);
        assert_near(raft_of(&game->sim, NULL).things->voyage.clock, 280 * TICK_HZ, 0);
        assert_true(sail(game) > 0);
        Results results = game_results(game);
        assert_int_equal(results.outcome, skill ? OUTCOME_WON : OUTCOME_LOST);
        assert_between(game->sim.tick - GO_TICK, 200 * TICK_HZ, 258 * TICK_HZ);
        char rules[RULES_TEXT_SIZE];
        raft_measure.rules(&results, rules);
        assert_string_equal(rules, "party of 1, 258 s limit, no briefing, with bots");
        game_destroy(game);
    }
    world_release(world);
}
