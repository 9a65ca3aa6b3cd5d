#include "server/rooms/player.h"

#include "server/rooms/room.h"
#include "shared/core/memory.h"

Player *player_create(Server *server, const PublicKey *key) {
    Player *player = NEW(Player);
    /* A station may stay for so long that the ids come round again. */
    do {
        player->id = next_number(&server->last_player_id);
    } while (player_with_id(server, player->id));
    player->key = *key;
    player->arrived_us = server->now.us;
    size_t count = (size_t)server->player_count + 1;
    server->players = memory_resize(server->players, count, sizeof(Player *));
    server->players[server->player_count++] = player;
    return player;
}

Player *player_with_key(const Server *server, const PublicKey *key) {
    for (int i = 0; i < server->player_count; i++) {
        if (key_equal(&server->players[i]->key, key)) {
            return server->players[i];
        }
    }
    return NULL;
}

Player *player_with_id(const Server *server, uint32_t id) {
    for (int i = 0; i < server->player_count; i++) {
        if (server->players[i]->id == id) {
            return server->players[i];
        }
    }
    return NULL;
}

void player_take_session(Server *server, Player *player, Session *session, const Hello *hello) {
    session->player = player;
    player->session = session;
    player->address = session->address;
    memset(player->aliases, 0, sizeof player->aliases);
    player->autopilot = hello->autopilot;
    text_copy(player->name, sizeof player->name, hello->name);
    log_write(server->def.log, LOG_INFO, "player_connected", "%s is player %u, from %s",
              player->name, player->id, address_text(player->address).text);
}

void player_lose_session(Server *server, Player *player) {
    player->session = NULL;
    player->loaded = (Digest){0};
    player_restart_stream(player);
    if (player->attending) {
        player->attending = false;
        player->away_since_us = server->now.us;
        player->room->changed = true;
    }
    if (player->seats) {
        log_write(server->def.log, LOG_INFO, "player_away", "%s dropped; the seat in %s is held",
                  player->name, player->room->name);
    }
}

void player_send(const Player *player, const Message *message) {
    if (player->attending) {
        session_send(player->session, message);
    }
}

void player_restart_stream(Player *player) {
    sender_destroy(player->sender);
    player->sender = NULL;
    player->report = (InputReport){0};
}

void players_update(Server *server) {
    int kept = 0;
    for (int i = 0; i < server->player_count; i++) {
        Player *player = server->players[i];
        if (player->room && !player->attending &&
            server_has_passed(server, player->away_since_us, room_hold_s(server, player->room))) {
            room_leave(server, player);
        }
        if (player->session || player->room) {
            server->players[kept++] = player;
        } else {
            log_write(server->def.log, LOG_INFO, "player_left", "%s has gone", player->name);
            free(player);
        }
    }
    server->player_count = kept;
}
