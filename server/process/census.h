/* census.h: rooms and players, summed up. */
#pragma once

#include "server/server.h"

typedef struct {
    int rooms;
    int rooms_by_phase[PHASE_COUNT];
    int bots;
    RoomPlan fullest; /* of the room with the most people; zero if there is no room */
    int fullest_people;
    int players;
    int spectators; /* these three are among the players */
    int away;
    int linked;
    float round_trip_sum_ms; /* these three are of the linked */
    float round_trip_worst_ms;
    float loss_sum;
} Census;

Census census_take(const Server *server);
/* Adds one of `parts` equal parts to a census that began zeroed, so that no one tick has to look
 * at every player. Whoever comes or goes meanwhile may be missed, or counted twice. */
void census_add_part(Census *census, const Server *server, int part, int parts);
