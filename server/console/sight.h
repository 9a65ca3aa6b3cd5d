/* sight.h: rooms and players, copied on the tick so that a job can put them into JSON. */
#pragma once

#include "server/console/command.h"

typedef struct {
    Vec3 position;
    bool located;
} SeatPlace;

/* One room, with what its map needs. */
typedef struct {
    RoomInfo info; /* its pointers are NULL */
    World *world;  /* held, or NULL */
    bool has_results;
    Results results;
    SeatPlace places[SEATS_MAX];
} CloseUp;

typedef struct {
    Vitals vitals;
    int room_count;
    RoomInfo *rooms; /* their pointers are NULL */
    int player_count;
    PlayerInfo *players;
    bool has_close_up;
    CloseUp close_up;
    cJSON *venue; /* or NULL */
} Sight;

/* Each of these adds to a zeroed sight. `room` is NULL for the players of all. */
void sight_take_rooms(Sight *sight, const Server *server);
void sight_take_players(Sight *sight, const Server *server, const char *room);
void sight_take_close_up(Sight *sight, const RoomInfo *room);
/* Releases what it holds, but not the sight itself. */
void sight_clear(Sight *sight);

/* The caller owns these. */
cJSON *sight_rooms_json(const Sight *sight);
cJSON *sight_players_json(const Sight *sight);
cJSON *sight_close_up_json(const Sight *sight);
