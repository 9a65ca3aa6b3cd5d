#include "proto/replay/format.h"

#include "shared/core/memory.h"

enum { BOOKMARK_TICKS = 15 * TICK_HZ };

/* Everything that says how far playback has come. */
typedef struct {
    Game *game;
    Wire blocks;
    Block block; /* `ticks` counts down */
    Wire bits;
    InputTrail trail;
    int retunes;
} Place;

struct Playback {
    Replay replay;
    Place place;
    PlaybackState state;
    Error failure;
    Place *bookmarks; /* the first always; the others once there has been a seek */
    int bookmark_count;
    bool keeps_bookmarks;
};

static void copy_place(Place *to, const Place *from, const GameDef *def) {
    Game *game = to->game ? to->game : game_create(from->game->world, def);
    game_copy(game, from->game);
    *to = *from;
    to->game = game;
}

static void add_bookmark(Playback *playback) {
    size_t count = (size_t)playback->bookmark_count + 1;
    playback->bookmarks = memory_resize(playback->bookmarks, count, sizeof(Place));
    Place *bookmark = &playback->bookmarks[playback->bookmark_count++];
    *bookmark = (Place){0};
    copy_place(bookmark, &playback->place, &playback->replay.def);
}

static bool world_matches(const World *world, const Replay *replay) {
    return world && world->mode == replay->mode &&
           bytes_equal(buffer_bytes(&world->course), replay->course) &&
           bytes_equal(buffer_bytes(&world->tuning), replay->tuning);
}

Playback *playback_open(const Replay *replay, World *world, Error *error) {
    world = world_matches(world, replay)
                ? world_hold(world)
                : world_load(replay->mode, replay->course, replay->tuning, error);
    if (!world) {
        error_prefix(error, "the replay's content");
        return NULL;
    }
    Playback *playback = NEW(Playback);
    playback->replay = *replay;
    playback->place.game = game_create(world, &replay->def);
    playback->place.blocks = wire_reader(replay->blocks);
    add_bookmark(playback);
    world_release(world);
    return playback;
}

void playback_close(Playback *playback) {
    if (!playback) {
        return;
    }
    for (int i = 0; i < playback->bookmark_count; i++) {
        game_destroy(playback->bookmarks[i].game);
    }
    game_destroy(playback->place.game);
    free(playback->bookmarks);
    free(playback);
}

const Game *playback_game(const Playback *playback) {
    return playback->place.game;
}

const Input *playback_inputs(const Playback *playback) {
    return playback->place.trail.inputs;
}

const InputTrail *playback_trail(const Playback *playback) {
    return &playback->place.trail;
}

static bool retune(Place *place, const Replay *replay, const Command *command, Error *error) {
    bool new_course = command->course.size > 0;
    if (!replay->label.practice || ++place->retunes > RETUNES_MAX ||
        (new_course && !replay->mode->swaps_courses)) {
        return error_set(error, "the replay changes its content in play");
    }
    Bytes course = new_course ? command->course : buffer_bytes(&place->game->world->course);
    World *world = world_load(replay->mode, course, command->tuning, error);
    if (!world) {
        return error_prefix(error, "the replay's content");
    }
    game_retune(place->game, world);
    world_release(world);
    return true;
}

static bool take_commands(Place *place, const Replay *replay, Error *error) {
    for (;;) {
        Command command = {0};
        replay_wire_command(&place->bits, replay->mode, &command);
        if (command.kind == COMMAND_END || !wire_ok(&place->bits)) {
            return true;
        }
        if (command.kind == COMMAND_RETUNE) {
            if (!retune(place, replay, &command, error)) {
                return false;
            }
        } else if (command.kind == COMMAND_TIME_LIMIT) {
            if (command.time_limit_s < place->game->sim.rules.time_limit_s) {
                return error_set(error, "the replay shortens its time limit in play");
            }
            game_set_time_limit(place->game, command.time_limit_s);
        } else if (command.occupant.occupant == SEAT_EMPTY || replay->mode->joinable_in_play) {
            game_set_seat(place->game, command.seat, command.occupant);
        } else {
            return error_set(error, "the replay seats someone in the middle of a game");
        }
    }
}

static bool play_tick(Place *place, const Replay *replay, Error *error) {
    Game *game = place->game;
    if (game_over(game)) {
        return error_set(error, "the replay goes on after its game is over, at tick %u",
                         game->sim.tick);
    }
    if (place->block.ticks == 0) {
        replay_wire_block(&place->blocks, &place->block);
        place->bits = wire_reader(place->block.bits);
    }
    if (!take_commands(place, replay, error)) {
        return false;
    }
    replay_wire_inputs(&place->bits, game, &place->trail, NULL);
    if (wire_ok(&place->bits)) {
        game_step(game, place->trail.inputs);
        if (--place->block.ticks > 0) {
            return true;
        }
        wire_align(&place->bits);
    }
    if (wire_finished(&place->bits) && place->block.check == replay_check(game, &place->trail)) {
        return true;
    }
    return error_set(error, "the inputs do not give the recorded state at tick %u", game->sim.tick);
}

static bool check_ending(const Game *game, const Replay *replay, Error *error) {
    Results results = game_results(game);
    if (game_hash(game) != replay->state_hash || game_over(game) != replay->complete) {
        return error_set(error, "the inputs do not give the recorded final state");
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        int32_t claimed_ms = replay->results.seats[seat].time_ms;
        if (claimed_ms != results.seats[seat].time_ms) {
            return error_set(error, "seat %d claims a time of %d ms, but its inputs give %d ms",
                             seat, claimed_ms, results.seats[seat].time_ms);
        }
    }
    return results_equal(&results, &replay->results) ||
           error_set(error, "the claimed results are not those that the inputs give");
}

static PlaybackState advance(Playback *playback) {
    const Replay *replay = &playback->replay;
    const Game *game = playback->place.game;
    if (game->sim.tick < replay->ticks &&
        !play_tick(&playback->place, replay, &playback->failure)) {
        return PLAYBACK_FAILED;
    }
    if (playback->keeps_bookmarks &&
        game->sim.tick == (uint32_t)playback->bookmark_count * BOOKMARK_TICKS) {
        add_bookmark(playback);
    }
    if (game->sim.tick < replay->ticks) {
        return PLAYBACK_RUNNING;
    }
    return check_ending(game, replay, &playback->failure) ? PLAYBACK_ENDED : PLAYBACK_FAILED;
}

PlaybackState playback_step(Playback *playback, Error *error) {
    if (playback->state == PLAYBACK_RUNNING) {
        playback->state = advance(playback);
    }
    if (playback->state == PLAYBACK_FAILED) {
        *error = playback->failure;
    }
    return playback->state;
}

PlaybackState playback_seek(Playback *playback, uint32_t tick, Error *error) {
    const Game *game = playback->place.game;
    int nearest = min_int((int)(tick / BOOKMARK_TICKS), playback->bookmark_count - 1);
    const Place *bookmark = &playback->bookmarks[nearest];
    playback->keeps_bookmarks = true;
    if (tick < game->sim.tick || bookmark->game->sim.tick > game->sim.tick) {
        copy_place(&playback->place, bookmark, &playback->replay.def);
        playback->state = PLAYBACK_RUNNING;
    }
    while (playback->state == PLAYBACK_RUNNING && game->sim.tick < tick) {
        playback->state = advance(playback);
    }
    if (playback->state == PLAYBACK_FAILED) {
        *error = playback->failure;
    }
    return playback->state;
}

bool replay_verify(const Replay *replay, Error *error) {
    Playback *playback = playback_open(replay, NULL, error);
    PlaybackState state = playback ? PLAYBACK_RUNNING : PLAYBACK_FAILED;
    while (state == PLAYBACK_RUNNING) {
        state = playback_step(playback, error);
    }
    playback_close(playback);
    return state == PLAYBACK_ENDED;
}
