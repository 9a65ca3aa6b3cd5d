#include "client/app/reel.h"

#include "shared/content/source.h"
#include "shared/core/memory.h"

enum {
    STEPPED_TICKS_MAX = 2 * TICK_HZ, /* a longer way forward is a jump */
    BOT_SKILL = 80,
    BOT_SEED = 1,
    BOT_LEAD_TICKS = GO_TICK + TICK_HZ, /* so that a menu opens on a game in motion */
};

struct Reel {
    Buffer file;
    Replay replay;
    Playback *playback; /* NULL for bots */
    Game *bots;
    uint32_t bots_epoch; /* the reel's tick at which their game was at BOT_LEAD_TICKS */
    bool failed;
    Error failure;
    Frame older;
    Frame newer;
    Scene scene;
    EventList events;
};

const Game *reel_game(const Reel *reel) {
    return reel->playback ? playback_game(reel->playback) : reel->bots;
}

World *reel_world(const Reel *reel) {
    return reel_game(reel)->world;
}

static void cut_to_game(Reel *reel) {
    game_capture(reel_game(reel), &reel->newer);
    frame_copy(&reel->older, &reel->newer);
}

static Reel *with_frames(Reel *reel) {
    const FrameLayout *layout = &reel_world(reel)->layout;
    reel->older = frame_create(layout);
    reel->newer = frame_create(layout);
    reel->scene = scene_create(layout);
    cut_to_game(reel);
    scene_between(&reel->scene, &reel->older, &reel->newer, 0.0);
    return reel;
}

static bool is_world_of(const World *world, const Replay *replay) {
    return world && world->mode == replay->mode &&
           bytes_equal(buffer_bytes(&world->course), replay->course) &&
           bytes_equal(buffer_bytes(&world->tuning), replay->tuning);
}

Reel *reel_open(Bytes replay_file, World *at_hand, Error *error) {
    Reel *reel = NEW(Reel);
    buffer_assign(&reel->file, replay_file);
    if (replay_parse(buffer_bytes(&reel->file), &reel->replay, error)) {
        World *world = is_world_of(at_hand, &reel->replay) ? at_hand : NULL;
        reel->playback = playback_open(&reel->replay, world, error);
    }
    if (!reel->playback) {
        buffer_free(&reel->file);
        free(reel);
        return NULL;
    }
    return with_frames(reel);
}

Reel *reel_read(const char *path, Error *error) {
    Buffer file = {0};
    Reel *reel = NULL;
    if (source_read(path, REPLAY_BYTES_MAX, &file, error)) {
        reel = reel_open(buffer_bytes(&file), NULL, error);
        if (!reel) {
            error_prefix(error, "%s", path);
        }
    }
    buffer_free(&file);
    return reel;
}

static void step_bots(Game *game) {
    static const Input nobody[SEATS_MAX] = {0};
    game_step(game, nobody);
}

static Game *start_bots(World *world) {
    const Mode *mode = world->mode;
    GameDef def = game_def_with_bots(mode, mode->seats_max, BOT_SKILL, BOT_SEED);
    for (int seat = 0; seat < mode->variant_count; seat++) {
        def.seats[seat].variant = seat;
    }
    Game *game = game_create(world, &def);
    while (game->sim.tick < BOT_LEAD_TICKS && !game_over(game)) {
        step_bots(game);
    }
    return game;
}

Reel *reel_of_bots(World *world) {
    Reel *reel = NEW(Reel);
    reel->bots = start_bots(world);
    return with_frames(reel);
}

void reel_close(Reel *reel) {
    if (!reel) {
        return;
    }
    scene_destroy(&reel->scene);
    frame_destroy(&reel->older);
    frame_destroy(&reel->newer);
    playback_close(reel->playback);
    game_destroy(reel->bots);
    buffer_free(&reel->file);
    free(reel);
}

static void step(Reel *reel) {
    if (reel->playback) {
        reel->failed = playback_step(reel->playback, &reel->failure) == PLAYBACK_FAILED;
    } else {
        step_bots(reel->bots);
    }
    const Game *game = reel_game(reel);
    for (int i = 0; i < game->events.count; i++) {
        events_add(&reel->events, game->events.items[i]);
    }
    Frame spare = reel->older;
    reel->older = reel->newer;
    reel->newer = spare;
    game_capture(game, &reel->newer);
}

/* These two return the time in the game's own ticks. */
static double cue_replay(Reel *reel, double tick) {
    tick = fmin(fmax(tick, 0.0), reel->replay.ticks);
    if (tick < reel->older.tick || tick > reel->newer.tick + STEPPED_TICKS_MAX) {
        PlaybackState state = playback_seek(reel->playback, (uint32_t)tick, &reel->failure);
        reel->failed = state == PLAYBACK_FAILED;
        cut_to_game(reel);
    }
    return tick;
}

static double cue_bots(Reel *reel, double tick) {
    if (game_over(reel->bots)) {
        Game *ended = reel->bots;
        reel->bots = start_bots(ended->world);
        game_destroy(ended);
        reel->bots_epoch = (uint32_t)tick;
        cut_to_game(reel);
    }
    return tick - reel->bots_epoch + BOT_LEAD_TICKS;
}

bool reel_show(Reel *reel, double tick, Error *error) {
    reel->events.count = 0;
    if (!reel->failed) {
        tick = reel->playback ? cue_replay(reel, tick) : cue_bots(reel, tick);
    }
    while (!reel->failed && reel->newer.tick < tick && !game_over(reel_game(reel))) {
        step(reel);
    }
    if (reel->failed) {
        *error = reel->failure;
        return false;
    }
    double share = fmin(fmax(tick - reel->older.tick, 0.0), 1.0);
    scene_between(&reel->scene, &reel->older, &reel->newer, share);
    return true;
}

const Scene *reel_scene(const Reel *reel) {
    return &reel->scene;
}

const EventList *reel_events(const Reel *reel) {
    return &reel->events;
}

const Replay *reel_replay(const Reel *reel) {
    return &reel->replay;
}

Standings reel_standings(const Reel *reel) {
    const Replay *replay = &reel->replay;
    Standings standings = {.mode = replay->mode, .game.results = replay->results, .seat = NO_SEAT};
    text_copy(standings.course, sizeof standings.course, replay->label.course);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        text_copy(standings.game.names[seat], NAME_SIZE, replay->roster.seats[seat].name);
    }
    return standings;
}

int reel_star(const Reel *reel, int wanted) {
    const Results *results = &reel->replay.results;
    if (wanted >= 0 && wanted < SEATS_MAX && results->seats[wanted].played) {
        return wanted;
    }
    Standings standings = reel_standings(reel);
    int seats[SEATS_MAX] = {0};
    int count = standings_order(&standings, seats);
    for (int i = 0; i < count; i++) {
        if (!seat_in(results->bots, seats[i])) {
            return seats[i];
        }
    }
    return seats[0];
}
