#include "server/net/door.h"

#include "server/rooms/player.h"

static bool refuse(Refusal *refusal, RefusalReason reason, const char *text) {
    refusal->reason = reason;
    text_copy(refusal->text, sizeof refusal->text, text);
    return false;
}

static bool check_password(Server *server, uint32_t host, const char *given, Refusal *refusal) {
    const Policy *policy = server->def.policy;
    if (!policy->password[0]) {
        return true;
    }
    if (attempts_failed(&server->password_attempts, host, server->now.us) >=
        policy->password_attempts) {
        return refuse(refusal, REFUSED_PASSWORD,
                      "too many wrong passwords from this address; wait a minute");
    }
    if (!given[0]) {
        return refuse(refusal, REFUSED_PASSWORD, "this server needs a password");
    }
    if (!secret_equal(given, policy->password)) {
        attempts_add_failure(&server->password_attempts, host, server->now.us);
        return refuse(refusal, REFUSED_PASSWORD, "the password is wrong");
    }
    return true;
}

static bool check_space(const Server *server, uint32_t host, Refusal *refusal) {
    const Policy *policy = server->def.policy;
    int neighbours = 0;
    for (int i = 0; i < server->player_count; i++) {
        neighbours += server->players[i]->address.host == host;
    }
    if (server->draining) {
        return refuse(refusal, REFUSED_CLOSING, "the server is finishing its games and closing");
    }
    if (server->player_count >= policy->max_clients) {
        return refuse(refusal, REFUSED_FULL, "the server is full");
    }
    return neighbours < policy->max_clients_per_address ||
           refuse(refusal, REFUSED_LIMIT, "too many players are connected from this address");
}

static bool may_enter(Server *server, const Session *session, const Hello *hello,
                      const Player *returning, Refusal *refusal) {
    uint32_t host = session->address.host;
    if (server->def.is_banned &&
        server->def.is_banned(server->def.ban_context, &session->line.remote_key, host,
                              refusal->text)) {
        refusal->reason = REFUSED_BANNED;
        return false;
    }
    if (!text_is_name(hello->name)) {
        return refuse(refusal, REFUSED_NAME,
                      "a name is 1 to 24 characters of UTF-8, with no control character and no "
                      "space at either end");
    }
    /* A player who is already in has a place, and keeps it through a change of password or
     * someone else's guessing from the same address. */
    return returning || (check_password(server, host, hello->password, refusal) &&
                         check_space(server, host, refusal));
}

void door_admit(Server *server, Session *session, const Hello *hello) {
    Player *player = player_with_key(server, &session->line.remote_key);
    Refusal refusal = {0};
    if (!may_enter(server, session, hello, player, &refusal)) {
        session_refuse(server, session, refusal.reason, "%s", refusal.text);
        return;
    }
    if (player && player->session) {
        session_refuse(server, player->session, REFUSED_REPLACED,
                       "this player connected again from somewhere else");
    }
    if (!player) {
        player = player_create(server, &session->line.remote_key);
    }
    player_take_session(server, player, session, hello);
    Message welcome = {.type = MESSAGE_WELCOME};
    text_copy(welcome.server_name, sizeof welcome.server_name, server->def.policy->name);
    session_send(session, &welcome);
}
