/* match.h: the game that a room is playing: its inputs, its recording and its end. */
#pragma once

#include "proto/replay/replay.h"
#include "server/rooms/input_queue.h"
#include "server/rooms/room.h"

struct Match {
    Game *game;
    Recorder *recorder; /* NULL once the game has ended */
    History *history;
    Roster roster;
    uint32_t owners[SEATS_MAX]; /* the ids of the roster's players */
    InputQueue queues[SEATS_MAX];
    bool had_people;
    PublicKey venue_key; /* under which a staffed room's guests play */
};

static inline const Game *match_game(const Match *match) {
    return match->game;
}

/* Receipts find their room by this, so after a wrap it is none that an idle room still has. */
uint32_t match_next_number(Server *server);
void match_begin(Server *server, Room *room);
/* Takes a restored game and its recorder, and pauses. Its players are already seated. */
void match_resume(Server *server, Room *room, Game *game, Recorder *recorder, const Roster *roster);
/* Drops a running game with no result, for it is to be restored. */
void match_abandon(Server *server, Room *room);
/* One tick of a room that is in a game. */
void match_step(Server *server, Room *room);
/* Hands the replay to the scorekeeper, and shows the results. */
void match_end(Server *server, Room *room);
/* Frees a match that has ended, if the room has one. */
void match_discard(Room *room);

/* Follows a change in Room.places. */
void match_seat_changed(Room *room, int seat);
/* A practice game takes new tuning. False if it cannot. */
bool match_retune(Match *match, World *world);
