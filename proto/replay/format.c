#include "proto/replay/format.h"

enum { MAGIC_BYTES = 8 };
static const char MAGIC[] = "SLIPREPL";

static bool fail_damaged(Error *error) {
    return error_set(error, "the replay is damaged or cut short");
}

static bool wire_signature(Wire *wire, Error *error) {
    uint8_t magic[MAGIC_BYTES];
    uint16_t version = REPLAY_VERSION;
    memcpy(magic, MAGIC, sizeof magic);
    wire_bytes(wire, magic, sizeof magic);
    if (memcmp(magic, MAGIC, sizeof magic) != 0) {
        return error_set(error, "this is not a Slipwake replay");
    }
    wire_u16(wire, &version);
    if (wire_ok(wire) && version != REPLAY_VERSION) {
        return error_set(error, "the replay is of version %u; this Slipwake reads version %d",
                         version, REPLAY_VERSION);
    }
    return true;
}

static bool wire_mode(Wire *wire, Replay *replay, Error *error) {
    char name[NAME_SIZE] = "";
    uint16_t physics = 0;
    if (!wire->reading) {
        text_copy(name, sizeof name, replay->mode->name);
        physics = (uint16_t)replay->mode->physics_version;
    }
    wire_text(wire, name, sizeof name);
    wire_u16(wire, &physics);
    if (!wire_ok(wire)) {
        return fail_damaged(error);
    }
    replay->mode = mode_find(name, error);
    if (replay->mode && physics != replay->mode->physics_version) {
        return error_set(error, "the replay needs %s physics version %u; this Slipwake has %d",
                         name, physics, replay->mode->physics_version);
    }
    return replay->mode != NULL;
}

bool replay_wire_opening(Wire *wire, Replay *replay, Error *error) {
    if (!wire_signature(wire, error) || !wire_mode(wire, replay, error)) {
        return false;
    }
    wire_text(wire, replay->label.course, sizeof replay->label.course);
    wire_i64(wire, &replay->label.started_unix_ms);
    wire_bool(wire, &replay->label.practice);
    game_def_wire(wire, replay->mode, &replay->def);
    wire_blob(wire, &replay->course, COURSE_BYTES_MAX);
    wire_blob(wire, &replay->tuning, TUNING_BYTES_MAX);
    return wire_ok(wire) || fail_damaged(error);
}

void replay_wire_block(Wire *wire, Block *block) {
    wire_int(wire, &block->ticks, 0, UINT8_MAX);
    wire_require(wire, block->ticks <= BLOCK_TICKS_MAX);
    if (block->ticks > 0) {
        wire_u32(wire, &block->check);
        wire_blob(wire, &block->bits, REPLAY_BYTES_MAX);
    }
}

void replay_wire_command(Wire *wire, const Mode *mode, Command *command) {
    uint32_t kind = command->kind;
    wire_small(wire, &kind, 0);
    wire_require(wire, kind < COMMAND_KIND_COUNT);
    command->kind = wire_ok(wire) ? (CommandKind)kind : COMMAND_END;
    if (command->kind == COMMAND_SEAT) {
        wire_int(wire, &command->seat, 0, mode->seats_max - 1);
        seat_wire(wire, mode, &command->occupant);
    } else if (command->kind == COMMAND_RETUNE) {
        wire_blob(wire, &command->course, COURSE_BYTES_MAX);
        wire_blob(wire, &command->tuning, TUNING_BYTES_MAX);
    } else if (command->kind == COMMAND_TIME_LIMIT) {
        time_limit_wire(wire, mode, &command->time_limit_s);
    }
}

void replay_wire_inputs(Wire *wire, const Game *game, InputTrail *trail, const Input *inputs) {
    const Mode *mode = game->mode;
    for (int seat = 0; seat < mode->seats_max; seat++) {
        if (game->sim.seats[seat].occupant != SEAT_PERSON) {
            continue;
        }
        Input input = inputs ? input_bounded(mode, &inputs[seat]) : (Input){0};
        input_wire(wire, mode, &input, &trail->inputs[seat]);
        trail->inputs[seat] = input;
        for (int i = 0; i < mode->input_count; i++) {
            hash_int(&trail->inputs_hash, input.values[i]);
        }
    }
}

void replay_wire_ending(Wire *wire, Replay *replay) {
    wire_u32(wire, &replay->ticks);
    wire_u64(wire, &replay->state_hash);
    wire_bool(wire, &replay->complete);
    results_wire(wire, &replay->results);
    wire_align(wire);
}

void replay_wire_roster(Wire *wire, Roster *roster) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        RosterSeat *player = &roster->seats[seat];
        wire_text(wire, player->name, sizeof player->name);
        if (player->name[0]) {
            wire_require(wire, text_is_name(player->name));
            wire_bytes(wire, player->key.bytes, KEY_BYTES);
            wire_bool(wire, &player->guest);
            wire_bool(wire, &player->autopilot);
        }
    }
}

uint32_t replay_check(const Game *game, const InputTrail *trail) {
    Hash hash = trail->inputs_hash;
    hash_u64(&hash, game_hash(game));
    return (uint32_t)hash.value;
}

bool replay_parse(Bytes file, Replay *replay, Error *error) {
    *replay = (Replay){0};
    if (file.size > REPLAY_BYTES_MAX) {
        return error_set(error, "the replay is longer than %d MiB", REPLAY_BYTES_MAX / MIB);
    }
    Wire wire = wire_reader(file);
    if (!replay_wire_opening(&wire, replay, error)) {
        return false;
    }
    size_t blocks_start = wire_size(&wire);
    int64_t ticks = 0;
    Block block = {0};
    do {
        replay_wire_block(&wire, &block);
        ticks += block.ticks;
    } while (block.ticks > 0 && wire_ok(&wire));
    replay->blocks = (Bytes){file.data + blocks_start, wire_size(&wire) - blocks_start};
    replay_wire_ending(&wire, replay);
    replay->game_bytes = (Bytes){file.data, wire_size(&wire)};
    replay_wire_roster(&wire, &replay->roster);
    wire_require(&wire, ticks == replay->ticks && ticks <= GAME_TICKS_MAX);
    return wire_finished(&wire) || fail_damaged(error);
}

Buffer replay_with_roster(const Replay *replay, const Roster *roster) {
    Buffer file = {0};
    Roster copy = *roster;
    buffer_assign(&file, replay->game_bytes);
    Wire wire = wire_appender(&file);
    replay_wire_roster(&wire, &copy);
    return file;
}
