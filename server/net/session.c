#include "server/net/session.h"

#include "server/net/door.h"
#include "server/net/requests.h"
#include "server/rooms/feed.h"
#include "shared/core/memory.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    LOGIN_S = 10,
    HANDSHAKES_MAX = 64,
    /* Each costs about a quarter of a millisecond. A client that is turned away tries again. */
    CONNECTS_PER_TICK_MAX = 16,
    STATE_PACKETS_PER_S = 4 * TICK_HZ,
    CONTROL_PACKETS_PER_S = 30,
    BURST_S = 5,
    BACKLOG_PACKETS_MAX = 1024,
    KEEP_ALIVE_US = US_PER_S / 10,
};

static bool allowance_take(Allowance *allowance, int per_s, int64_t now_us) {
    int64_t full_at_us = now_us - (int64_t)BURST_S * US_PER_S;
    if (allowance->empty_at_us < full_at_us) {
        allowance->empty_at_us = full_at_us;
    }
    if (allowance->empty_at_us >= now_us) {
        return false;
    }
    allowance->empty_at_us += US_PER_S / per_s;
    return true;
}

void session_send(Session *session, const Message *message) {
    line_send(&session->line, CHANNEL_CONTROL, message);
}

static void session_free(Server *server, Session *session) {
    if (session->player) {
        player_lose_session(server, session->player);
    }
    server->sessions[session->peer] = NULL;
    downloads_clear(&session->downloads);
    line_close(&session->line);
    free(session);
}

void session_close(Server *server, Session *session) {
    server->def.transport->disconnect(server->def.transport, session->peer);
    session_free(server, session);
}

void session_refuse(Server *server, Session *session, RefusalReason reason, const char *format,
                    ...) {
    Message message = {.type = MESSAGE_REFUSAL, .refusal.reason = reason};
    char text[2 * NOTICE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_copy_printable(message.refusal.text, sizeof message.refusal.text, text);
    server->counters.refusals[reason]++;
    log_write(server->def.log, reason == REFUSED_REQUEST ? LOG_DEBUG : LOG_INFO, "refused",
              "%s (%s): %s", address_text(session->address).text, refusal_word(reason), text);
    session_send(session, &message);
    if (reason != REFUSED_ROOM && reason != REFUSED_REQUEST) {
        session_close(server, session);
    }
}

static void abandon(Server *server, Session *session) {
    server->counters.abandoned_handshakes++;
    session_close(server, session);
}

/* So that unfinished handshakes cannot fill the transport, the oldest gives way. */
static void make_room_for_handshake(Server *server) {
    Session *oldest = NULL;
    int count = 0;
    for (int peer = 0; peer < server->def.transport->peers_max; peer++) {
        Session *session = server->sessions[peer];
        if (session && !session->player) {
            count++;
            oldest = !oldest || session->opened_us < oldest->opened_us ? session : oldest;
        }
    }
    if (oldest && count >= HANDSHAKES_MAX) {
        abandon(server, oldest);
    }
}

static void session_open(Server *server, const TransportEvent *event) {
    Transport *transport = server->def.transport;
    if (++server->connects_this_tick > CONNECTS_PER_TICK_MAX) {
        server->counters.abandoned_handshakes++;
        transport->disconnect(transport, event->peer);
        return;
    }
    make_room_for_handshake(server);
    Session *session = NEW(Session);
    session->peer = event->peer;
    session->address = event->address;
    session->opened_us = server->now.us;
    session->state_allowance.empty_at_us = INT64_MIN;
    session->control_allowance.empty_at_us = INT64_MIN;
    LineDef def = {transport, event->peer,        LINE_SERVER, &server->def.identity,
                   NULL,      server->def.entropy};
    line_open(&session->line, &def, server->now.us);
    server->sessions[event->peer] = session;
}

/* False if the packet is over the session's rate. A reliable one cannot be skipped, so it ends
 * the session. */
static bool within_rate(Server *server, Session *session, Channel channel) {
    bool state = channel == CHANNEL_STATE;
    if (allowance_take(state ? &session->state_allowance : &session->control_allowance,
                       state ? STATE_PACKETS_PER_S : CONTROL_PACKETS_PER_S, server->now.us)) {
        return true;
    }
    server->counters.limited_packets++;
    if (!state && session->line.sealed) {
        session_refuse(server, session, REFUSED_LIMIT, "more than %d messages a second",
                       CONTROL_PACKETS_PER_S);
    }
    return false;
}

static void session_hear(Server *server, Session *session, const TransportEvent *event) {
    Heard heard;
    bool understood = true;
    switch (line_hear(&session->line, event->channel, event->packet, server->now.us, &heard)) {
    case HEARD_NOTHING_YET:
    case HEARD_SEALED:
        break;
    case HEARD_MESSAGE:
        if (session->player) {
            understood = requests_handle(server, session->player, &heard.message);
        } else if (heard.message.type == MESSAGE_HELLO) {
            door_admit(server, session, &heard.message.hello);
        } else {
            understood = false;
        }
        break;
    case HEARD_STATE:
        if (session->player && heard.state_kind == STATE_GAME) {
            understood = feed_hear(session->player, &heard.state);
        } else if (session->player && heard.state_kind == STATE_BODIES && server->staff.context) {
            understood = server->staff.hear_body(server->staff.context, session->player, &heard);
        }
        break;
    case HEARD_OTHER_VERSION:
        server->counters.refusals[REFUSED_VERSION]++;
        log_write(server->def.log, LOG_INFO, "refused", "%s (version): it speaks protocol %d",
                  address_text(session->address).text, heard.version);
        session_close(server, session);
        break;
    case HEARD_OTHER_KEY:
    case HEARD_BROKEN:
        understood = false;
        session_close(server, session);
        break;
    case HEARD_MALFORMED:
        understood = false;
        break;
    }
    server->counters.malformed_packets += !understood;
}

void sessions_receive(Server *server) {
    Transport *transport = server->def.transport;
    TransportEvent event;
    server->connects_this_tick = 0;
    while (transport->receive(transport, server->now.us, &event)) {
        Session *session = server->sessions[event.peer];
        if (session && event.news != TRANSPORT_RECEIVED) {
            session_free(server, session);
        } else if (session && within_rate(server, session, event.channel)) {
            session_hear(server, session, &event);
        }
        if (event.news == TRANSPORT_CONNECTED) {
            session_open(server, &event);
        }
    }
}

static void keep_alive(Server *server, Session *session) {
    if (server->now.us - session->state_sent_us >= KEEP_ALIVE_US) {
        Packet packet;
        Wire wire = line_begin_state(&session->line, STATE_NOTHING, &packet, server->now.us);
        line_send_state(&session->line, &wire);
        session->state_sent_us = server->now.us;
    }
}

static void session_update(Server *server, Session *session) {
    Transport *transport = server->def.transport;
    if (!session->player) {
        if (server_has_passed(server, session->opened_us, LOGIN_S)) {
            abandon(server, session);
        }
        return;
    }
    bool silent = server_has_passed(server, session->line.heard_us, server->def.policy->timeout_s);
    bool turn = (server->ticks + (uint64_t)session->peer) % TICK_HZ == 0;
    if (silent || (turn && transport->backlog(transport, session->peer) > BACKLOG_PACKETS_MAX)) {
        session_close(server, session);
        return;
    }
    keep_alive(server, session);
    downloads_send(&session->downloads, &session->line);
}

void sessions_update(Server *server) {
    for (int peer = 0; peer < server->def.transport->peers_max; peer++) {
        if (server->sessions[peer]) {
            session_update(server, server->sessions[peer]);
        }
    }
}
