#include "server/net/fetches.h"
#include "server/rooms/directory.h"
#include "server/rooms/feed.h"
#include "server/rooms/loader.h"
#include "server/rooms/lobby.h"
#include "server/rooms/match.h"
#include "shared/core/memory.h"

enum { LOADS_WAITING_MAX = 512, RECEIPT_GRACE_S = 3 };

Server *server_create(const ServerDef *def) {
    Server *server = NEW(Server);
    server->def = *def;
    library_hold(def->library);
    server->loader = jobs_create(def->jobs, LOADS_WAITING_MAX);
    server->sessions = NEW_ARRAY(Session *, def->transport->peers_max);
    return server;
}

void server_destroy(Server *server) {
    Transport *transport = server->def.transport;
    jobs_destroy(server->loader);
    for (int i = 0; i < server->room_count; i++) {
        if (phase_in_game(server->rooms[i]->phase)) {
            match_end(server, server->rooms[i]);
        }
    }
    for (int peer = 0; peer < transport->peers_max; peer++) {
        Session *session = server->sessions[peer];
        if (session && session->player) {
            session_refuse(server, session, REFUSED_CLOSING, "the server has shut down");
        } else if (session) {
            session_close(server, session);
        }
    }
    transport->flush(transport);
    for (int i = 0; i < server->room_count; i++) {
        server->rooms[i]->closed = true;
    }
    directory_sweep(server);
    players_update(server);
    library_release(server->def.library);
    free(server->sessions);
    free(server->players);
    free(server->rooms);
    free(server);
}

static void take_score_news(Server *server) {
    const Scorekeeper *scores = &server->def.scorekeeper;
    ScoreNews news;
    while (scores->next_news(scores->context, &news)) {
        if (news.kind == SCORE_ANSWER) {
            fetches_answer(server, (uint32_t)news.ticket, news.status, &news.answer);
            continue;
        }
        if (server->staff.context) {
            server->staff.take_receipt(server->staff.context, news.ticket, &news.receipt);
        }
        for (int i = 0; i < server->room_count; i++) {
            if (server->rooms[i]->results.game == news.ticket) {
                room_take_receipt(server, server->rooms[i], &news.receipt);
            }
        }
    }
}

static void update_room(Server *server, Room *room) {
    loader_refresh(server, room);
    if (phase_in_game(room->phase)) {
        match_step(server, room);
    } else {
        lobby_update(server, room);
    }
    room_tell_changes(server, room);
    feed_update(server, room);
}

void server_tick(Server *server, Now now) {
    server->now = now;
    server->ticks++;
    sessions_receive(server);
    jobs_collect(server->loader);
    take_score_news(server);
    players_update(server);
    directory_sweep(server);
    for (int i = 0; i < server->room_count; i++) {
        update_room(server, server->rooms[i]);
    }
    if (server->staff.context) {
        server->staff.update(server->staff.context);
    }
    sessions_update(server);
    server->def.transport->flush(server->def.transport);
}

void server_note_tick(Server *server, int64_t took_us) {
    headroom_note_tick(&server->headroom, took_us);
}

int server_load_percent(const Server *server) {
    return server->headroom.load_percent;
}

void server_use_library(Server *server, Library *library) {
    library_hold(library);
    library_release(server->def.library);
    server->def.library = library;
    server->library_serial++;
}

void server_drain(Server *server) {
    server->draining = true;
}

bool server_is_draining(const Server *server) {
    return server->draining;
}

bool server_is_drained(const Server *server) {
    for (int i = 0; i < server->room_count; i++) {
        if (phase_in_game(server->rooms[i]->phase)) {
            return false;
        }
    }
    return server->draining &&
           (server->counters.games_finished == 0 ||
            server_has_passed(server, server->last_game_end_us, RECEIPT_GRACE_S));
}
