/* replay.h: a game as a file: its definition, content and tuning, then people's inputs and the
 * commands, with a state hash every second, then the results. Bots' inputs are not stored, since
 * the game computes them. docs/replays.md gives the format. */
#pragma once

#include "proto/seal/keys.h"
#include "shared/core/text.h"
#include "shared/game/game.h"

enum { REPLAY_VERSION = 1, REPLAY_BYTES_MAX = 32 * MIB };
#define REPLAY_ENDING ".slipreplay"

typedef struct {
    char course[NAME_SIZE];
    int64_t started_unix_ms;
    bool practice;
} ReplayLabel;

typedef struct {
    char name[NAME_SIZE]; /* "" for an empty seat */
    PublicKey key;        /* zero for a bot */
    bool guest;           /* played under another's key: split screen, or a venue's customer */
    bool autopilot;
} RosterSeat;

/* Who sat in each seat last. It decides nothing in the game, and is not part of Replay.game_bytes,
 * so a name can be changed or erased later. */
typedef struct {
    RosterSeat seats[SEATS_MAX];
} Roster;

/* --- Recording --- */

typedef struct Recorder Recorder;

/* Records `game`, which is at tick 0 and from now on is changed only through the recorder. */
Recorder *recorder_begin(Game *game, const ReplayLabel *label);
void recorder_set_seat(Recorder *recorder, int seat, Seat occupant);
void recorder_set_time_limit(Recorder *recorder, int32_t limit_s);
/* Only in a practice game. False if the game cannot go on in that world, or the replay holds as
 * many changes as it may. */
bool recorder_retune(Recorder *recorder, World *world);
void recorder_step(Recorder *recorder, const Input inputs[SEATS_MAX]);
/* The file so far. It grows once a second, and is valid until the next step. */
Bytes recorder_written(const Recorder *recorder);
/* Re-simulates what recorder_written gave, to go on from there. The game is the caller's. */
Recorder *recorder_resume(Bytes written, Game **game, ReplayLabel *label, Error *error);
/* Frees the recorder and returns the file. The game need not be over. */
Buffer recorder_finish(Recorder *recorder, const Roster *roster);

/* --- Reading --- */

/* What a file says, which nobody has checked yet. It points into the file's bytes. */
typedef struct {
    const Mode *mode;
    ReplayLabel label;
    GameDef def;
    Bytes course;
    Bytes tuning;
    Bytes blocks;
    uint32_t ticks;
    uint64_t state_hash;
    bool complete; /* the game ran to its end */
    Results results;
    Roster roster;
    Bytes game_bytes; /* the whole file but for the roster */
} Replay;

/* Quick: it neither loads the world nor simulates. */
bool replay_parse(Bytes file, Replay *replay, Error *error);
/* The same file with another roster. */
Buffer replay_with_roster(const Replay *replay, const Roster *roster);

/* Re-simulates a replay, a tick at a time. */
typedef struct Playback Playback;

typedef enum { PLAYBACK_RUNNING, PLAYBACK_ENDED, PLAYBACK_FAILED } PlaybackState;

/* Borrows the file's bytes. `world` is one already loaded from the same content, or NULL. */
Playback *playback_open(const Replay *replay, World *world, Error *error);
/* Takes NULL. */
void playback_close(Playback *playback);
const Game *playback_game(const Playback *playback);
/* People's inputs in the last tick, by seat. */
const Input *playback_inputs(const Playback *playback);
/* One tick. PLAYBACK_ENDED comes only when every hash and the results were as the file says. */
PlaybackState playback_step(Playback *playback, Error *error);
/* Backward or forward. The first use makes playback keep a saved game every few seconds. */
PlaybackState playback_seek(Playback *playback, uint32_t tick, Error *error);

/* Plays it to the end. If true, replay->results and state_hash are what the game computed. */
bool replay_verify(const Replay *replay, Error *error);
