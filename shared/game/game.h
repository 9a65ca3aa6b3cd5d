/* game.h: one game of any mode, with its bots. The same world, def, commands and inputs give the
 * same game, bit for bit, so rooms, replays and score checks all run this. */
#pragma once

#include "shared/game/world.h"

typedef struct {
    Rules rules;
    Seat seats[SEATS_MAX];
} GameDef;

/* Read the members freely; change them through the functions. */
typedef struct {
    const Mode *mode;
    World *world;
    Sim sim;
    EventList events; /* of the last step */
    SeatMask bots;    /* seats that a bot has played */
    uint8_t *pilots;  /* each seat's Mode.pilot_size bytes */
} Game;

/* The mode's default laps, and `bots` bots of mixed variants from seat 0. */
GameDef game_def_with_bots(const Mode *mode, int bots, int skill, uint64_t seed);
/* Fail the stream on what the mode does not allow. */
void game_def_wire(Wire *wire, const Mode *mode, GameDef *def);
void seat_wire(Wire *wire, const Mode *mode, Seat *seat);
void time_limit_wire(Wire *wire, const Mode *mode, int32_t *limit_s);
bool mode_takes_time_limit(const Mode *mode, int32_t limit_s);

/* Holds the world. */
Game *game_create(World *world, const GameDef *def);
/* Takes NULL. */
void game_destroy(Game *game);
/* Saves or restores: `to` was created on the same course. */
void game_copy(Game *to, const Game *from);

/* Commands, given between steps. A replay logs them. */
void game_set_seat(Game *game, int seat, Seat occupant);
void game_set_time_limit(Game *game, int32_t limit_s);
/* The new world is one that world_may_replace allows. */
void game_retune(Game *game, World *world);

/* One tick. Only people's inputs are read: the game drives its own bots. */
void game_step(Game *game, const Input inputs[SEATS_MAX]);
bool game_over(const Game *game);
/* What a bot of this skill (0 to SKILL_MAX) would do in a seat now. */
Input game_drive(Game *game, int seat, int skill);

uint64_t game_hash(const Game *game);
Results game_results(const Game *game);
/* `frame` has the world's layout. */
void game_capture(const Game *game, Frame *frame);

Input input_bounded(const Mode *mode, const Input *input);
/* `last` with its controls let go. */
Input input_neutral(const Mode *mode, const Input *last);
/* As a change from `previous`. */
void input_wire(Wire *wire, const Mode *mode, Input *input, const Input *previous);
