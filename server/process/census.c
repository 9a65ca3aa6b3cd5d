#include "server/process/census.h"

#include "shared/core/maths.h"

static void add_room(Census *census, RoomInfo room) {
    if (census->rooms == 0 || room.people > census->fullest_people) {
        census->fullest = room.state.plan;
        census->fullest_people = room.people;
    }
    census->rooms++;
    census->rooms_by_phase[room.state.phase]++;
    census->bots += room.bots;
}

static void add_player(Census *census, PlayerInfo player) {
    census->players++;
    census->spectators += player.room[0] && !player.seats;
    census->away += player.away;
    if (!player.away) {
        census->linked++;
        census->round_trip_sum_ms += player.round_trip_ms;
        census->round_trip_worst_ms = max_float(census->round_trip_worst_ms, player.round_trip_ms);
        census->loss_sum += player.loss;
    }
}

void census_add_part(Census *census, const Server *server, int part, int parts) {
    for (int i = part; i < server_room_count(server); i += parts) {
        add_room(census, server_room(server, i));
    }
    for (int i = part; i < server_player_count(server); i += parts) {
        add_player(census, server_player(server, i));
    }
}

Census census_take(const Server *server) {
    Census census = {0};
    census_add_part(&census, server, 0, 1);
    return census;
}
