#include "client/link/dialler.h"

enum {
    /* The server sends at least ten times a second. */
    SILENCE_US = 2 * US_PER_S,
    /* Lost packets of a handshake are sent again after half a second, and then after one more. */
    HANDSHAKE_SILENCE_US = 5 * US_PER_S / 2,
    BETWEEN_CALLS_US = US_PER_S / 4,
};

void dialler_open(Dialler *dialler, const LinkDef *def) {
    *dialler = (Dialler){.def = def, .peer = -1, .key_pinned = def->pinned_key != NULL};
    if (def->pinned_key) {
        dialler->key = *def->pinned_key;
    }
}

void dialler_hang_up(Dialler *dialler) {
    Transport *transport = dialler->def->transport;
    if (dialler->peer >= 0) {
        transport->flush(transport);
        transport->disconnect(transport, dialler->peer);
        transport->flush(transport);
        dialler->peer = -1;
    }
    if (dialler->line_open) {
        line_close(&dialler->line);
        dialler->line_open = false;
    }
}

static DialNews drop(Dialler *dialler, int64_t now_us) {
    dialler_hang_up(dialler);
    dialler->next_call_us = now_us + BETWEEN_CALLS_US;
    return DIAL_DROPPED;
}

static void open_line(Dialler *dialler, int64_t now_us) {
    const LinkDef *def = dialler->def;
    LineDef line = {def->transport,
                    dialler->peer,
                    LINE_CLIENT,
                    &def->identity,
                    dialler->key_pinned ? &dialler->key : NULL,
                    def->entropy};
    line_open(&dialler->line, &line, now_us);
    dialler->line_open = true;
    dialler->ever_answered = true;
}

static DialNews hear(Dialler *dialler, const TransportEvent *event, int64_t now_us, Heard *heard) {
    switch (line_hear(&dialler->line, event->channel, event->packet, now_us, heard)) {
    case HEARD_NOTHING_YET:
        return DIAL_QUIET;
    case HEARD_SEALED:
        /* Whoever answers a later call must be this same server. */
        dialler->key = dialler->line.remote_key;
        dialler->key_pinned = true;
        return DIAL_SEALED;
    case HEARD_MESSAGE:
        return DIAL_MESSAGE;
    case HEARD_STATE:
        return DIAL_STATE;
    case HEARD_MALFORMED:
        return DIAL_MALFORMED;
    case HEARD_OTHER_VERSION:
        return DIAL_OTHER_VERSION;
    case HEARD_OTHER_KEY:
        return DIAL_OTHER_KEY;
    case HEARD_BROKEN:
        break;
    }
    return drop(dialler, now_us);
}

static bool is_silent(const Dialler *dialler, int64_t now_us) {
    int64_t since_us = dialler->line_open ? dialler->line.heard_us : dialler->call_began_us;
    bool talking = dialler->line_open && dialler->line.gauge.next_expected > 0;
    return now_us - since_us > (talking ? SILENCE_US : HANDSHAKE_SILENCE_US);
}

DialNews dialler_poll(Dialler *dialler, int64_t now_us, Heard *heard) {
    Transport *transport = dialler->def->transport;
    if (dialler->peer < 0) {
        if (now_us >= dialler->next_call_us) {
            dialler->peer = transport->connect(transport, dialler->def->server);
            dialler->call_began_us = now_us;
            dialler->next_call_us = now_us + BETWEEN_CALLS_US;
        }
        return DIAL_QUIET;
    }
    TransportEvent event;
    while (transport->receive(transport, now_us, &event)) {
        DialNews news = DIAL_QUIET;
        if (event.news == TRANSPORT_DISCONNECTED) {
            dialler->peer = -1;
            news = drop(dialler, now_us);
        } else if (event.news == TRANSPORT_CONNECTED && !dialler->line_open) {
            open_line(dialler, now_us);
        } else if (event.news == TRANSPORT_RECEIVED && dialler->line_open) {
            news = hear(dialler, &event, now_us, heard);
        }
        if (news != DIAL_QUIET) {
            return news;
        }
    }
    return is_silent(dialler, now_us) ? drop(dialler, now_us) : DIAL_QUIET;
}
