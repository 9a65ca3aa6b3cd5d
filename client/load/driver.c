#include "client/load/driver.h"

void driver_open(Driver *driver, LinkDef def, const Join *join) {
    def.transport = transport_for_client();
    def.identity = identity_generate(def.entropy);
    *driver = (Driver){.transport = def.transport, .link = link_create(&def)};
    link_join(driver->link, join);
}

void driver_close(Driver *driver) {
    if (driver->link) {
        link_destroy(driver->link);
        driver->transport->destroy(driver->transport);
        driver->link = NULL;
    }
}

/* ENet says goodbye only when all else is acknowledged. Without one, the server would keep the
 * client's place until it timed out, and could refuse the next load. */
bool driver_leave(Driver *driver, int64_t now_us) {
    if (!driver->link) {
        return true;
    }
    link_leave(driver->link);
    link_update(driver->link, now_us);
    if (link_status(driver->link)->state != LINK_ONLINE ||
        driver->transport->backlog(driver->transport, 0) == 0) {
        driver_close(driver);
    }
    return !driver->link;
}

void driver_give_up(Driver *driver, const char *why) {
    driver->stage = DRIVER_REFUSED;
    driver->tally.refused = 1;
    error_set(&driver->tally.refusal, "%s", why);
}

/* Why it is in no room and will not be, or NULL. */
static const char *reason_for_end(const LinkStatus *status) {
    if (status->state == LINK_FAILED) {
        return status->failure.text;
    }
    bool turned_out = status->refusal_count > 0 && status->refusal.reason == REFUSED_ROOM;
    return turned_out ? status->refusal.text : NULL;
}

static void follow_arrival(Driver *driver, const LinkStatus *status) {
    const char *end = reason_for_end(status);
    if (end) {
        driver_give_up(driver, end);
    } else if (status->room.own && status->room.phase >= PHASE_PLAYING) {
        driver->stage = DRIVER_IN;
        driver->tally.clients = 1;
    } else if (status->room.own && status->room.phase == PHASE_COUNTDOWN) {
        driver->stage = DRIVER_STARTED;
    }
}

static void follow_play(Driver *driver, const LinkStatus *status) {
    Tally *tally = &driver->tally;
    const char *end = reason_for_end(status);
    if (!tally->dropped && (end || status->state != LINK_ONLINE)) {
        tally->dropped = 1;
        error_set(&tally->drop, "%s", end ? end : "the link went down");
    }
    driver->stage = end ? DRIVER_OUT : DRIVER_IN;
    if (status->results.game > driver->counted_game && status->room.own) {
        driver->counted_game = status->results.game;
        tally->results++;
        tally->finishes += status->results.results.seats[__builtin_ctz(status->room.own)].finished;
    }
}

void driver_update(Driver *driver, int64_t now_us) {
    if (driver->stage == DRIVER_REFUSED) {
        driver_leave(driver, now_us);
    }
    if (driver->stage > DRIVER_IN) {
        return;
    }
    link_update(driver->link, now_us);
    const LinkStatus *status = link_status(driver->link);
    bool ready = status->in_room && !phase_in_game(status->room.phase);
    if (ready && !driver->ready) {
        link_set_ready(driver->link, true);
    }
    driver->ready = ready;
    if (driver->stage == DRIVER_IN) {
        follow_play(driver, status);
    } else {
        follow_arrival(driver, status);
    }
}

static Reading take_reading(const Driver *driver, int64_t now_us) {
    return (Reading){now_us, link_stats(driver->link).snapshots,
                     driver->transport->counters(driver->transport)};
}

void driver_begin_measuring(Driver *driver, int64_t now_us) {
    if (driver->stage != DRIVER_REFUSED) {
        driver->first = take_reading(driver, now_us);
    }
}

Tally driver_tally(const Driver *driver, int64_t now_us) {
    Tally tally = driver->tally;
    if (driver->link && driver->first.taken_us != 0) {
        Reading last = take_reading(driver, now_us);
        tally.seconds = (double)(last.taken_us - driver->first.taken_us) / US_PER_S;
        tally.snapshots = last.snapshots - driver->first.snapshots;
        tally.bytes_down = last.traffic.bytes_in - driver->first.traffic.bytes_in;
        tally.bytes_up = last.traffic.bytes_out - driver->first.traffic.bytes_out;
        tally.round_trip_ms = link_stats(driver->link).round_trip_ms;
    }
    return tally;
}
