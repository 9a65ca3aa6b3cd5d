/* A replay file, as it is played and sought in. With a second part, it is also traced as a hub
 * would. */
#include "proto/replay/format.h"
#include "server/scores/trail.h"
#include "shared/core/memory.h"
#include "tests/fuzz/forgery.h"
#include "tests/support/scorer.h"

enum { SEED_TICKS = GO_TICK + 100 };

static bool play(const Replay *replay) {
    Error error;
    Playback *playback = playback_open(replay, NULL, &error);
    if (!playback) {
        return false;
    }
    playback_seek(playback, FORGED_TICKS_MAX, &error);
    uint32_t ticks = playback_game(playback)->sim.tick;
    playback_seek(playback, 1, &error);
    playback_close(playback);
    return ticks == replay->ticks;
}

static void trace(const Replay *replay) {
    Tracing *tracing = NEW(Tracing);
    atomic_bool cancel = false;
    if (tracing_make(replay, &cancel, tracing, &(Error){0})) {
        trails_match(replay->mode, &tracing->trails[0], &tracing->trails[0]);
    }
    tracing_free(tracing);
    free(tracing);
}

static bool run(void *shared, const Feed *feed) {
    Bytes given = feed_part(feed, 0);
    Replay replay;
    if (!replay_parse(given, &replay, &(Error){0})) {
        return false;
    }
    Buffer file = forgery_complete(shared, given, false);
    assert_true(replay_parse(buffer_bytes(&file), &replay, &(Error){0}));
    bool played = play(&replay);
    if (played && feed->count > 1) {
        trace(&replay);
    }
    Buffer renamed = replay_with_roster(&replay, &replay.roster);
    assert_true(bytes_equal(buffer_bytes(&renamed), buffer_bytes(&file)));
    buffer_free(&renamed);
    buffer_free(&file);
    return played;
}

/* A practice game with each command that its mode allows. */
static Buffer record(const Stock *stock, int course) {
    World *world = stock->worlds[course];
    const Mode *mode = world->mode;
    GameDef def = game_def_with_bots(mode, 2, SKILL_MAX, 1);
    def.seats[0].occupant = SEAT_PERSON;
    def.rules.skip_briefing = true;
    ReplayLabel label = {.practice = true};
    text_copy(label.course, sizeof label.course, stock->names[course]);
    Game *game = game_create(world, &def);
    Recorder *recorder = recorder_begin(game, &label);
    while (game->sim.tick < SEED_TICKS) {
        if (game->sim.tick == 1) {
            recorder_set_seat(recorder, 1,
                              (Seat){mode->joinable_in_play ? SEAT_PERSON : SEAT_EMPTY});
        }
        if (game->sim.tick == GO_TICK && def.rules.time_limit_s) {
            recorder_set_time_limit(recorder, def.rules.time_limit_s + 1);
        }
        if (game->sim.tick == GO_TICK && course % 2) {
            recorder_retune(recorder, world);
        }
        recorder_step(recorder, (Input[SEATS_MAX]){game_drive(game, 0, SKILL_MAX)});
    }
    Buffer file = recorder_finish(recorder, &(Roster){.seats = {{.name = "Ada", .key = {{1}}}}});
    game_destroy(game);
    return file;
}

static void seed(void *shared, Seeds *seeds) {
    for (int course = 0; course < STOCK_COURSES; course++) {
        Buffer file = record(shared, course);
        Buffer stripped = forgery_strip(buffer_bytes(&file));
        seed_part(seeds, buffer_bytes(&stripped));
        seed_end(seeds);
        seed_part(seeds, buffer_bytes(&file));
        seed_part(seeds, (Bytes){0});
        seed_end(seeds);
        buffer_free(&stripped);
        buffer_free(&file);
    }
}

FUZZ_TARGET(replay, stock_prepare, seed, run, .short_runs = 200);
