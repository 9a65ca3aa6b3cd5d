#include "shared/core/random.h"
#include "shared/modes/hover/feelers.h"
#include "shared/track/generator.h"
#include "tests/support/hover_rig.h"

/* --- Feelers --- */

TEST(feelers_meet_the_walls_where_geometry_says) {
    Rig rig = rig_open("easy-2", "b", 1);
    const Craft *craft = rig_place(&rig, 0, 4.0f, 3.0f, 0.0f, 0.0f);
    RoadAhead road;
    feelers_unroll(rig.track, &craft->place, 100.0f, &road);
    float half_m = craft->place.frame.width_m / 2;
    assert_near(feelers_cast(&road, 4.0f, 0.5f, 90.0f), (half_m - 4) / sin(0.5), 0.8);
    assert_near(feelers_cast(&road, 4.0f, -0.5f, 90.0f), (half_m + 4) / sin(0.5), 0.8);
    assert_true(feelers_cast(&road, 4.0f, 0.0f, 90.0f) == 90.0f);
    assert_near(feelers_waypoint(&road, 50.0f).ahead, 50.0, 0.1);
    rig_close(&rig);
}

/* --- Bots --- */

typedef struct {
    int races;
    int starters;
    int finishers;
    int laps;
    int respawns;
    int wall_hits;
    int wins[CRAFT_MODEL_COUNT];
    double slowest_share; /* of top speed, as any one bot's mean on a generated track */
} Tally;

static void run_without_lifting(Rig *rig, const char *course) {
    while (!game_over(rig->game)) {
        rig_step(rig);
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            const Racer *racer = &rig->racers[seat];
            const Controls *controls = &racer->craft.controls;
            assert_that(racer->finished || (controls->throttle == 1 && controls->brake == 0),
                        "seat %d lifts on %s at %.1f s", seat, course, rig_seconds(rig));
        }
    }
}

static void race_eight_bots(const char *course, int laps, Tally *tally) {
    Rig rig = rig_open(course, "bbbbbbbb", laps);
    if (text_starts_with(course, "easy")) {
        run_without_lifting(&rig, course);
    }
    rig_run_to_end(&rig, 0);
    Results results = game_results(rig.game);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const SeatResult *result = &results.seats[seat];
        CraftModel model = rig.racers[seat].craft.model;
        tally->finishers += result->finished;
        tally->respawns += result->respawns;
        tally->wall_hits += result->stats[HOVER_STAT_WALL_HITS];
        tally->wins[model] += result->place == 1;
        if (result->finished && !strchr(course, '/')) {
            double mean_mps = rig.track->length_m * (double)laps * MS_PER_S / result->time_ms;
            double share = mean_mps / hover_craft_tuning(rig.world->tuning, model)->top_speed_mps;
            tally->slowest_share = fmin(tally->slowest_share, share);
        }
    }
    tally->races++;
    tally->starters += SEATS_MAX;
    tally->laps += SEATS_MAX * laps;
    rig_close(&rig);
}

static void check_tally(const Tally *tally) {
    assert_between(tally->finishers, 0.99 * tally->starters, tally->starters);
    assert_true(tally->respawns * 10 < tally->laps);
    test_figure("%d races: %d of %d bots finish; %d respawns and %d wall hits in %d laps; "
                "kestrel wins %d, comet %d, hornet %d",
                tally->races, tally->finishers, tally->starters, tally->respawns, tally->wall_hits,
                tally->laps, tally->wins[CRAFT_KESTREL], tally->wins[CRAFT_COMET],
                tally->wins[CRAFT_HORNET]);
}

TEST(skilled_bots_race_the_generated_tracks_fast_and_each_craft_wins) {
    Tally tally = {.slowest_share = 1.0};
    for (int index = 0; index < GENERATOR_LISTED_COUNT; index += test_length(2, 1)) {
        char name[NAME_SIZE];
        generator_listed_name(GENERATOR_LISTED_COUNT - 1 - index, name);
        race_eight_bots(name, test_length(1, 3), &tally);
    }
    check_tally(&tally);
    for (int model = 0; model < CRAFT_MODEL_COUNT; model++) {
        assert_that(tally.wins[model] > 0, "%s never wins", hover_mode.variants[model]);
    }
    assert_between(tally.slowest_share, 0.7, 1.0);
    test_figure("the slowest bot averages %.0f%% of its top speed", 100 * tally.slowest_share);
}

TEST(skilled_bots_race_the_real_circuits) {
    Tally tally = {0};
    for (int i = 0; i < test_length(2, RIG_REAL_CIRCUITS); i++) {
        Path path;
        if (!rig_real_circuit(i, &path)) {
            skip();
        }
        race_eight_bots(path.text, test_length(1, 3), &tally);
    }
    check_tally(&tally);
}

TEST(more_skill_is_a_faster_lap) {
    int32_t slower_ms = INT32_MAX;
    for (int skill = 0; skill <= SKILL_MAX; skill += 25) {
        Rig rig = rig_open("hard-3", "b", 1);
        game_set_seat(rig.game, 0, (Seat){SEAT_BOT, CRAFT_KESTREL, skill});
        rig_run_to_end(&rig, 0);
        int32_t time_ms = game_results(rig.game).seats[0].time_ms;
        assert_between(time_ms, 1, slower_ms - 1000.0);
        slower_ms = time_ms;
        rig_close(&rig);
    }
}

TEST(a_bot_that_faces_a_wall_reverses_and_any_bot_finds_its_way_again) {
    for (int eighth = 0; eighth < 8; eighth++) {
        Rig rig = rig_open("easy-2", "b", 1);
        rig_run_to_go(&rig);
        float by_wall_m = rig.track->sections[0].width_m / 2 - 2.7f;
        const Craft *craft = rig_place(&rig, 0, by_wall_m, 1.0f, TAU * (float)eighth / 8, 0.0f);
        bool reversed = false;
        while (rig_seconds(&rig) < 6) {
            rig_step(&rig);
            reversed |= craft->controls.brake == 1 && craft->controls.throttle == 0 &&
                        vec3_dot(craft->body.velocity, craft_forward(craft)) < -2;
        }
        assert_true(reversed || eighth != 2);
        assert_between(racer_distance(rig.track, &rig.racers[0]), 100, INFINITY);
        rig_close(&rig);
    }
}

TEST(a_bot_goes_round_a_parked_craft) {
    for (int across_m = -9; across_m <= 9; across_m += 3) {
        Rig rig = rig_open("easy-2", "bp", 1);
        rig_run_to_go(&rig);
        rig_place(&rig, 1, (float)across_m, 500.0f, 0.0f, 0.0f);
        rig_run(&rig, 12.0f);
        assert_between(racer_distance(rig.track, &rig.racers[0]), 600, INFINITY);
        assert_that(rig.event_counts[HOVER_EVENT_CONTACT] == 0, "hit it at %d m across", across_m);
        rig_close(&rig);
    }
}

/* --- Stand-ins for people at a keyboard, who hold the throttle down --- */

typedef struct {
    int reaction_ticks; /* how old the picture is that a key answers */
    int hold_ticks;     /* a key stays as it is for this long */
    float error_rad;    /* in judging the way */
} Typist;

enum { REACTION_TICKS_MAX = 32 };

/* The angle from the nose to the middle of the road, a second ahead. */
static float sighting(const Rig *rig, const Craft *craft) {
    float ahead_m = 20.0f + 0.75f * vec3_length(craft->body.velocity);
    Vec3 aim = spline_frame(rig->track->spline, 0, craft->place.frame.along_m + ahead_m).position;
    return wrap_angle(craft_bearing(craft, vec3_sub(aim, craft->body.position)) -
                      craft_bearing(craft, craft_forward(craft)));
}

static SeatResult lap_by_keys(const char *course, int model, Typist typist) {
    const char *const seats[CRAFT_MODEL_COUNT] = {"p", "-p", "--p"};
    Rig rig = rig_open(course, seats[model], 1);
    Random random = random_seeded(1, (uint64_t)model);
    float seen[REACTION_TICKS_MAX] = {0};
    for (int tick = REACTION_TICKS_MAX; !game_over(rig.game); tick++) {
        seen[tick % REACTION_TICKS_MAX] = sighting(&rig, &rig.racers[model].craft);
        if (tick % typist.hold_ticks == 0) {
            float angle = seen[(tick - typist.reaction_ticks) % REACTION_TICKS_MAX] +
                          random_between(&random, -typist.error_rad, typist.error_rad);
            rig.inputs[model] = rig_input((float)((angle > 0.1f) - (angle < -0.1f)), 1, 0);
        }
        rig_step(&rig);
    }
    SeatResult result = game_results(rig.game).seats[model];
    rig_close(&rig);
    return result;
}

TEST(the_first_track_can_be_driven_with_keys_however_clumsily) {
    const Typist handy = {.reaction_ticks = 9, .hold_ticks = 5, .error_rad = 0.03f};
    const Typist clumsy = {.reaction_ticks = 24, .hold_ticks = 15, .error_rad = 0.2f};
    for (int model = 0; model < CRAFT_MODEL_COUNT; model++) {
        SeatResult good = lap_by_keys("easy-1", model, handy);
        SeatResult poor = lap_by_keys("easy-1", model, clumsy);
        test_figure(
            "%s by scripted keys on easy-1: handy %.1f s (%d wall hits), clumsy %.1f s (%d)",
            hover_mode.variants[model], good.time_ms / 1e3, good.stats[HOVER_STAT_WALL_HITS],
            poor.time_ms / 1e3, poor.stats[HOVER_STAT_WALL_HITS]);
        assert_between(poor.time_ms, good.time_ms, 60000);
        assert_between(good.time_ms, 1, 43000);
        assert_between(good.stats[HOVER_STAT_WALL_HITS], 0, 2);
    }
}

TEST(the_throttle_alone_gets_round_but_steering_is_much_faster) {
    Rig rig = rig_open("easy-1", "p--b", 1);
    rig.inputs[0] = rig_input(0, 1, 0);
    rig_run_to_end(&rig, 0);
    Results results = game_results(rig.game);
    assert_between(results.seats[0].time_ms, 1.1 * results.seats[3].time_ms, 90000);
    test_figure("the throttle alone laps easy-1 in %.1f s, and a skilled bot in %.1f s",
                results.seats[0].time_ms / 1e3, results.seats[3].time_ms / 1e3);
    rig_close(&rig);
}
