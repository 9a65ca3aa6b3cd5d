#include "server/net/requests.h"

#include "server/net/fetches.h"
#include "server/rooms/directory.h"
#include "server/rooms/lobby.h"

static bool as_maker(const Player *player, Error *error) {
    return (player->room && player->room->maker == player) ||
           error_set(error, "only the room's maker can do that");
}

/* False, with the cause, for a request that is refused. */
static bool handle_in_room(Server *server, Player *player, const Message *message, Error *error) {
    switch (message->type) {
    case MESSAGE_READY:
        lobby_set_ready(player, message->ready);
        return true;
    case MESSAGE_CHOOSE:
        player->variants[message->choice.local] = message->choice.variant;
        room_reseat(server, player->room);
        return true;
    case MESSAGE_LOADED:
        player->loaded = message->loaded;
        return true;
    case MESSAGE_FOLLOW:
        player->followed = message->seat;
        return true;
    case MESSAGE_ARRANGE:
        return as_maker(player, error) &&
               lobby_arrange(server, player->room, &message->arrangement, error);
    default:
        return as_maker(player, error) && lobby_remove(server, player->room, message->seat, error);
    }
}

static void take_alias(Server *server, Player *player, const Alias *alias) {
    if (alias->name[0] && !text_is_name(alias->name)) {
        session_refuse(server, player->session, REFUSED_REQUEST,
                       "a name is 1 to %d printable characters, with no space at either end",
                       NAME_CHARACTERS_MAX);
        return;
    }
    text_copy(player->aliases[alias->local], NAME_SIZE, alias->name);
    if (player->room) {
        room_reseat(server, player->room);
    }
}

static bool ask_staff(Server *server, Player *player, const Message *message) {
    if (server->staff.context) {
        return server->staff.hear_message(server->staff.context, player, message);
    }
    if (message->type == MESSAGE_STATION) {
        session_refuse(server, player->session, REFUSED_ROOM,
                       "this server has no venue; name its file in the setting \"venue\"");
    }
    return message->type < MESSAGE_WELCOME && message->type != MESSAGE_HELLO;
}

bool requests_handle(Server *server, Player *player, const Message *message) {
    Error error;
    switch (message->type) {
    case MESSAGE_JOIN:
        if (!directory_join(server, player, &message->join, &error)) {
            session_refuse(server, player->session, REFUSED_ROOM, "%s", error.text);
        }
        return true;
    case MESSAGE_LEAVE:
        room_leave(server, player);
        return true;
    case MESSAGE_DEVICE:
        text_copy(player->device, sizeof player->device, message->device);
        return true;
    case MESSAGE_ALIAS:
        take_alias(server, player, &message->alias);
        return true;
    case MESSAGE_FETCH:
        fetches_begin(server, player, &message->fetch);
        return true;
    case MESSAGE_READY:
    case MESSAGE_CHOOSE:
    case MESSAGE_LOADED:
    case MESSAGE_FOLLOW:
    case MESSAGE_ARRANGE:
    case MESSAGE_REMOVE:
        /* One that crossed the end of the player's room on its way is no fault. */
        if (player->room && !handle_in_room(server, player, message, &error)) {
            session_refuse(server, player->session, REFUSED_REQUEST, "%s", error.text);
        }
        return true;
    default:
        return ask_staff(server, player, message);
    }
}
