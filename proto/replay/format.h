/* format.h: the parts of a replay file that its writer and its readers share. */
#pragma once

#include "proto/replay/replay.h"

enum {
    BLOCK_TICKS_MAX = TICK_HZ,
    /* Each one makes a reader load a world. */
    RETUNES_MAX = 250,
};

typedef enum {
    COMMAND_END,
    COMMAND_SEAT,
    COMMAND_RETUNE,
    COMMAND_TIME_LIMIT,
    COMMAND_KIND_COUNT
} CommandKind;

typedef struct {
    CommandKind kind;
    int32_t seat;
    Seat occupant;
    Bytes course; /* empty if it stays */
    Bytes tuning;
    int32_t time_limit_s;
} Command;

/* Up to a second of play. A block of no ticks ends the list. */
typedef struct {
    int32_t ticks;
    uint32_t check;
    Bytes bits;
} Block;

/* What carries over from one tick to the next. */
typedef struct {
    Input inputs[SEATS_MAX];
    Hash inputs_hash;
} InputTrail;

/* False, with the cause, if the file is not one that this build can play. */
bool replay_wire_opening(Wire *wire, Replay *replay, Error *error);
void replay_wire_block(Wire *wire, Block *block);
void replay_wire_command(Wire *wire, const Mode *mode, Command *command);
/* Writes `inputs`, or reads when it is NULL. Either way they end up in the trail. */
void replay_wire_inputs(Wire *wire, const Game *game, InputTrail *trail, const Input *inputs);
void replay_wire_ending(Wire *wire, Replay *replay);
void replay_wire_roster(Wire *wire, Roster *roster);
const InputTrail *playback_trail(const Playback *playback);
/* Covers the inputs too, so that even a change that moves nothing is noticed. */
uint32_t replay_check(const Game *game, const InputTrail *trail);
