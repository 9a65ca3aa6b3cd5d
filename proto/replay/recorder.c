#include "proto/replay/format.h"

#include "shared/core/memory.h"

struct Recorder {
    Game *game;
    Buffer file;
    Buffer block_bits;
    Wire block;
    int block_ticks;
    InputTrail trail;
    /* Commands wait for the next step, so that none is given and then left out of the file. */
    SeatMask changed_seats;
    Seat occupants[SEATS_MAX];
    World *next_world;
    int32_t time_limit_s;
    int retunes;
};

static Recorder *recorder_for(Game *game) {
    Recorder *recorder = NEW(Recorder);
    recorder->game = game;
    recorder->time_limit_s = game->sim.rules.time_limit_s;
    recorder->block = wire_appender(&recorder->block_bits);
    return recorder;
}

Recorder *recorder_begin(Game *game, const ReplayLabel *label) {
    Recorder *recorder = recorder_for(game);
    Replay replay = {.mode = game->mode,
                     .label = *label,
                     .def.rules = game->sim.rules,
                     .course = buffer_bytes(&game->world->course),
                     .tuning = buffer_bytes(&game->world->tuning)};
    memcpy(replay.def.seats, game->sim.seats, sizeof replay.def.seats);
    Wire wire = wire_appender(&recorder->file);
    Error unused;
    replay_wire_opening(&wire, &replay, &unused);
    return recorder;
}

Bytes recorder_written(const Recorder *recorder) {
    return buffer_bytes(&recorder->file);
}

/* Returns how many ticks there are, or -1 on failure. The replay has no end, so none is checked. */
static int64_t parse_unfinished(Bytes written, Replay *replay, Error *error) {
    Wire wire = wire_reader(written);
    int64_t ticks = 0;
    if (!replay_wire_opening(&wire, replay, error)) {
        return -1;
    }
    replay->blocks = (Bytes){written.data + wire_size(&wire), written.size - wire_size(&wire)};
    replay->ticks = UINT32_MAX;
    while (wire_ok(&wire) && !wire_finished(&wire)) {
        Block block = {0};
        replay_wire_block(&wire, &block);
        ticks += block.ticks;
    }
    return wire_ok(&wire) || error_set(error, "its last second is damaged") ? ticks : -1;
}

Recorder *recorder_resume(Bytes written, Game **game, ReplayLabel *label, Error *error) {
    Replay replay = {0};
    int64_t ticks = parse_unfinished(written, &replay, error);
    Playback *playback = ticks >= 0 ? playback_open(&replay, NULL, error) : NULL;
    bool sound = playback != NULL;
    for (int64_t tick = 0; sound && tick < ticks; tick++) {
        sound = playback_step(playback, error) == PLAYBACK_RUNNING;
    }
    Recorder *recorder = NULL;
    if (sound) {
        *game = game_create(playback_game(playback)->world, &replay.def);
        *label = replay.label;
        game_copy(*game, playback_game(playback));
        recorder = recorder_for(*game);
        recorder->trail = *playback_trail(playback);
        buffer_assign(&recorder->file, written);
    }
    playback_close(playback);
    return recorder;
}

void recorder_set_seat(Recorder *recorder, int seat, Seat occupant) {
    recorder->changed_seats |= seat_bit(seat);
    recorder->occupants[seat] = occupant;
}

bool recorder_retune(Recorder *recorder, World *world) {
    if (recorder->retunes == RETUNES_MAX || recorder->file.size > REPLAY_BYTES_MAX / 2 ||
        !world_may_replace(world, recorder->game->world)) {
        return false;
    }
    recorder->retunes++;
    world_release(recorder->next_world);
    recorder->next_world = world_hold(world);
    return true;
}

void recorder_set_time_limit(Recorder *recorder, int32_t limit_s) {
    recorder->time_limit_s = limit_s;
}

static Command retune_command(const World *from, const World *to) {
    Command command = {COMMAND_RETUNE, .tuning = buffer_bytes(&to->tuning)};
    if (!bytes_equal(buffer_bytes(&from->course), buffer_bytes(&to->course))) {
        command.course = buffer_bytes(&to->course);
    }
    return command;
}

static void give_commands(Recorder *recorder) {
    Game *game = recorder->game;
    for (int seat = 0; recorder->changed_seats && seat < SEATS_MAX; seat++) {
        if (seat_in(recorder->changed_seats, seat)) {
            Command command = {COMMAND_SEAT, .seat = seat, .occupant = recorder->occupants[seat]};
            replay_wire_command(&recorder->block, game->mode, &command);
            game_set_seat(game, seat, command.occupant);
        }
    }
    recorder->changed_seats = 0;
    if (recorder->next_world) {
        Command command = retune_command(game->world, recorder->next_world);
        replay_wire_command(&recorder->block, game->mode, &command);
        game_retune(game, recorder->next_world);
        world_release(recorder->next_world);
        recorder->next_world = NULL;
    }
    if (recorder->time_limit_s != game->sim.rules.time_limit_s) {
        Command command = {COMMAND_TIME_LIMIT, .time_limit_s = recorder->time_limit_s};
        replay_wire_command(&recorder->block, game->mode, &command);
        game_set_time_limit(game, command.time_limit_s);
    }
    replay_wire_command(&recorder->block, game->mode, &(Command){.kind = COMMAND_END});
}

static void close_block(Recorder *recorder) {
    Block block = {recorder->block_ticks, replay_check(recorder->game, &recorder->trail),
                   buffer_bytes(&recorder->block_bits)};
    Wire wire = wire_appender(&recorder->file);
    replay_wire_block(&wire, &block);
    buffer_truncate(&recorder->block_bits, 0);
    recorder->block = wire_appender(&recorder->block_bits);
    recorder->block_ticks = 0;
}

void recorder_step(Recorder *recorder, const Input inputs[SEATS_MAX]) {
    give_commands(recorder);
    replay_wire_inputs(&recorder->block, recorder->game, &recorder->trail, inputs);
    game_step(recorder->game, recorder->trail.inputs);
    if (++recorder->block_ticks == BLOCK_TICKS_MAX) {
        close_block(recorder);
    }
}

Buffer recorder_finish(Recorder *recorder, const Roster *roster) {
    const Game *game = recorder->game;
    if (recorder->block_ticks > 0) {
        close_block(recorder);
    }
    Replay replay = {.ticks = game->sim.tick,
                     .state_hash = game_hash(game),
                     .complete = game_over(game),
                     .results = game_results(game),
                     .roster = *roster};
    Buffer file = recorder->file;
    Wire wire = wire_appender(&file);
    replay_wire_block(&wire, &(Block){0});
    replay_wire_ending(&wire, &replay);
    replay_wire_roster(&wire, &replay.roster);
    world_release(recorder->next_world);
    buffer_free(&recorder->block_bits);
    free(recorder);
    return file;
}
