#include "client/link/state.h"

#include "shared/core/memory.h"

enum {
    FIRST_ANSWER_S = 8,
    /* For a server that answers, but over a network so bad that calls keep failing. */
    FIRST_LOGIN_S = 30,
    /* Calling goes on for this long after the seat is lost. */
    RECONNECT_GRACE_S = 15,
    ACKNOWLEDGE_US = US_PER_S / 30,
    KEEP_ALIVE_US = US_PER_S / 10,
};

Link *link_create(const LinkDef *def) {
    Link *link = NEW(Link);
    link->def = *def;
    dialler_open(&link->dialler, &link->def);
    link->def.pinned_key = NULL;
    link->wishes.report.battery_percent = BATTERY_UNKNOWN;
    supply_open(&link->supply, def->jobs, def->cache, &link->fetcher);
    return link;
}

void link_destroy(Link *link) {
    /* A station that is restarted must find its player's seat still held. */
    link->wishes.in_room &= !link->wishes.station[0];
    link_leave(link);
    dialler_hang_up(&link->dialler);
    supply_close(&link->supply);
    fetcher_clear(&link->fetcher);
    free(link);
}

Line *link_line(Link *link) {
    return link->status.state == LINK_ONLINE ? &link->dialler.line : NULL;
}

static void end_play(Link *link) {
    play_destroy(link->play);
    link->play = NULL;
}

static void forget_results(LinkStatus *status) {
    status->results = (GameResults){0};
    memset(status->receipts, 0, sizeof status->receipts);
}

void link_drop_room(Link *link) {
    forget_results(&link->status);
    end_play(link);
    supply_want(&link->supply, NULL);
    link->status.in_room = false;
    link->status.room = (RoomState){0};
    link->status.world = NULL;
    link->status.wait_ends_us = 0;
}

static void fail(Link *link) {
    link->status.state = LINK_FAILED;
    dialler_hang_up(&link->dialler);
    fetcher_fail_all(&link->fetcher);
}

/* Brings the game into step with the room and the world. */
static void follow_room(Link *link) {
    const RoomState *room = &link->status.room;
    World *world = link->supply.world;
    link->status.world = world;
    if (!world || room->phase < PHASE_COUNTDOWN ||
        (link->play && !play_follow(link->play, world, room))) {
        end_play(link);
    }
    if (world && room->phase >= PHASE_COUNTDOWN && !link->play) {
        HeldInput *controls = link->def.hello.autopilot ? NULL : link->controls;
        link->play = play_create(world, room, controls, &link->meter, link->def.lean);
    }
}

static void hear_room(Link *link, const RoomState *room) {
    LinkStatus *status = &link->status;
    if (!link->wishes.in_room || link->wishes.join_unsent) {
        return;
    }
    /* A server that has restarted numbers its games afresh. */
    if (room->game < status->results.game) {
        forget_results(status);
    }
    link->wishes.has_left = false;
    status->in_room = true;
    status->room = *room;
    status->wait_ends_us = room->wait_ms ? link->now_us + (int64_t)room->wait_ms * US_PER_MS : 0;
    if (phase_in_game(room->phase) && room->own) {
        link->wishes.ready = false;
    }
    supply_want(&link->supply, room);
    follow_room(link);
}

static void hear_refusal(Link *link, const Refusal *refusal) {
    if (refusal->reason == REFUSED_CLOSING && link->def.persistent) {
        return;
    }
    if (refusal->reason != REFUSED_ROOM && refusal->reason != REFUSED_REQUEST) {
        error_set(&link->status.failure, "%s", refusal->text);
        fail(link);
    } else {
        link->status.refusal_count++;
    }
    link->status.refusal = *refusal;
    if (refusal->reason == REFUSED_ROOM) {
        link->wishes.in_room = false;
        link_drop_room(link);
    }
}

static void hear_welcome(Link *link, const char *server_name) {
    LinkStatus *status = &link->status;
    link->reconnects += status->state == LINK_RECONNECTING;
    status->state = LINK_ONLINE;
    status->server_key_known = true;
    status->server_key = link->dialler.key;
    text_copy(status->server_name, sizeof status->server_name, server_name);
    link_tell_wishes(link);
}

static void hear_message(Link *link, const Message *message) {
    LinkStatus *status = &link->status;
    switch (message->type) {
    case MESSAGE_WELCOME:
        hear_welcome(link, message->server_name);
        break;
    case MESSAGE_REFUSAL:
        hear_refusal(link, &message->refusal);
        break;
    case MESSAGE_ROOM:
        hear_room(link, &message->room);
        break;
    case MESSAGE_RESULTS:
        if (message->results.game != status->results.game ||
            !results_equal(&message->results.results, &status->results.results)) {
            memset(status->receipts, 0, sizeof status->receipts);
        }
        status->results = message->results;
        break;
    case MESSAGE_RECEIPT:
        if (message->receipt.game == status->results.game) {
            status->receipts[message->receipt.seat] = message->receipt;
        }
        break;
    case MESSAGE_NOTICE:
        status->notice_count++;
        text_copy(status->notice, sizeof status->notice, message->notice);
        break;
    case MESSAGE_STATION_STATE:
        status->station = message->station;
        break;
    case MESSAGE_REALIGN:
        status->realign_count++;
        break;
    case MESSAGE_CHUNK:
        fetcher_hear(&link->fetcher, &message->chunk);
        break;
    default:
        link->malformed_packets++;
    }
}

static void hear_state(Link *link, Heard *heard) {
    if (heard->state_kind == STATE_BODIES) {
        station_hear_floor(link, heard);
    } else if (heard->state_kind == STATE_GAME && link->play) {
        SnapshotFate fate = play_hear(link->play, &link->dialler.line, heard, link->now_us);
        link->snapshots += fate == SNAPSHOT_APPLIED;
        link->malformed_packets += fate == SNAPSHOT_MALFORMED;
    }
}

static void lose_line(Link *link) {
    if (link->status.state != LINK_ONLINE) {
        return;
    }
    link->status.state = LINK_RECONNECTING;
    link->offline_since_us = link->now_us;
    link->bodies.floor_packet = 0;
    fetcher_fail_all(&link->fetcher);
    if (link->play) {
        play_restart(link->play);
    }
}

static void hear_news(Link *link, DialNews news, Heard *heard) {
    LinkStatus *status = &link->status;
    AddressText server = address_text(link->def.server);
    switch (news) {
    case DIAL_SEALED:
        line_send(&link->dialler.line, CHANNEL_CONTROL,
                  &(Message){.type = MESSAGE_HELLO, .hello = link->def.hello});
        break;
    case DIAL_MESSAGE:
        hear_message(link, &heard->message);
        break;
    case DIAL_DROPPED:
        lose_line(link);
        break;
    case DIAL_OTHER_VERSION:
        error_set(&status->failure,
                  "%s speaks protocol version %d and this client version %d; update the %s",
                  server.text, heard->version, PROTOCOL_VERSION,
                  heard->version > PROTOCOL_VERSION ? "client" : "server");
        status->refusal.reason = REFUSED_VERSION;
        text_copy(status->refusal.text, sizeof status->refusal.text, status->failure.text);
        fail(link);
        break;
    case DIAL_OTHER_KEY:
        error_set(&status->failure, "the key of %s has changed, so it may be another server",
                  server.text);
        status->key_changed = true;
        fail(link);
        break;
    default:
        link->malformed_packets++;
    }
}

static void watch_deadline(Link *link) {
    LinkStatus *status = &link->status;
    bool first = status->state == LINK_CONNECTING;
    int limit_s = link->dialler.ever_answered ? FIRST_LOGIN_S : FIRST_ANSWER_S;
    int64_t limit_us = first ? limit_s : (int64_t)status->room.hold_s + RECONNECT_GRACE_S;
    limit_us *= US_PER_S;
    if (link->now_us - link->offline_since_us > limit_us && !link->def.persistent) {
        error_set(&status->failure,
                  first ? "no Slipwake server answers at %s" : "the link to %s is lost",
                  address_text(link->def.server).text);
        fail(link);
    }
}

static void update_supply(Link *link) {
    LinkStatus *status = &link->status;
    supply_update(&link->supply, link_line(link));
    status->download = supply_progress(&link->supply);
    if (link->supply.failed) {
        error_set(&status->failure, "cannot play the server's game: %s", link->supply.failure.text);
        link_leave(link);
        fail(link);
    } else if (status->world != link->supply.world) {
        follow_room(link);
        if (status->world && !link->def.draws) {
            link_set_loaded(link, status->world);
        }
    }
}

static void send_state(Link *link, Line *line, bool new_input) {
    int64_t interval_us = link->play ? ACKNOWLEDGE_US : KEEP_ALIVE_US;
    if (!new_input && link->now_us - link->state_sent_us < interval_us) {
        return;
    }
    Packet packet;
    bool playing = link->play && play_has_begun(link->play);
    Wire wire = line_begin_state(line, playing ? STATE_GAME : STATE_NOTHING, &packet, link->now_us);
    if (playing) {
        play_write_inputs(link->play, &wire);
    }
    line_send_state(line, &wire);
    link->state_sent_us = link->now_us;
}

void link_update(Link *link, int64_t now_us) {
    link->now_us = now_us;
    link->offline_since_us = link->offline_since_us ? link->offline_since_us : now_us;
    while (link->status.state != LINK_FAILED) {
        Heard heard;
        DialNews news = dialler_poll(&link->dialler, now_us, &heard);
        if (news == DIAL_QUIET) {
            break;
        }
        if (news == DIAL_STATE) {
            hear_state(link, &heard);
        } else {
            hear_news(link, news, &heard);
        }
    }
    if (link->status.state == LINK_FAILED) {
        return;
    }
    update_supply(link);
    link_tell_unsent(link);
    bool new_input = link->play && play_update(link->play, now_us);
    if (link_line(link)) {
        send_state(link, link_line(link), new_input);
        station_send_body(link, link_line(link));
    } else if (link->status.state != LINK_FAILED) {
        watch_deadline(link);
    }
    link->def.transport->flush(link->def.transport);
}

const LinkStatus *link_status(const Link *link) {
    return &link->status;
}

LinkStats link_stats(const Link *link) {
    const Gauge *gauge = &link->dialler.line.gauge;
    LinkStats stats = {.reconnects = link->reconnects,
                       .snapshots = link->snapshots,
                       .malformed_packets = link->malformed_packets,
                       .round_trip_ms = gauge->round_trip_ms,
                       .jitter_ms = gauge->jitter_ms,
                       .loss = gauge_loss(gauge),
                       .delay_ms = link->play ? play_delay_ms(link->play, link->now_us) : 0.0f};
    meter_read(&link->meter, &stats);
    return stats;
}

void link_set_input(Link *link, int local, const Input *input) {
    held_input_set(&link->controls[local], input, link->now_us);
}

bool link_scene(Link *link, int64_t now_us, Scene *scene) {
    return link->play && play_scene(link->play, now_us, scene);
}

bool link_next_event(Link *link, Event *event) {
    return link->play && play_next_event(link->play, event);
}
