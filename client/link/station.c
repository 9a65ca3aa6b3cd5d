#include "client/link/station.h"

#include "client/link/state.h"

enum {
    /* A fast display does not need to use up the link's allowance of packets. */
    BODY_INTERVAL_US = 8 * US_PER_MS,
    FLOOR_STALE_MS = 500,
};

static void tell_report(Link *link) {
    link_send(link, &(Message){.type = MESSAGE_REPORT, .report = link->wishes.report});
}

void station_tell_wishes(Link *link) {
    Message message = {.type = MESSAGE_STATION};
    memcpy(message.station_name, link->wishes.station, sizeof message.station_name);
    link_send(link, &message);
    tell_report(link);
    /* A server that has restarted has forgotten the call. */
    if (link->wishes.help_unsent || link->status.station.help_called) {
        link_call_help(link, true);
    }
}

void link_be_station(Link *link, const char *name) {
    link->wishes.in_room = true;
    text_copy_printable(link->wishes.station, sizeof link->wishes.station, name);
    link_tell_wishes(link);
}

void link_report(Link *link, const StationReport *report) {
    StationReport *last = &link->wishes.report;
    StationReport next = *report;
    next.alignment_error_mm = clamp_int(next.alignment_error_mm, 0, ALIGNMENT_MM_MAX);
    if (next.alignment != last->alignment || next.alignment_error_mm != last->alignment_error_mm ||
        next.battery_percent != last->battery_percent || next.worn != last->worn) {
        *last = next;
        tell_report(link);
    }
}

void link_call_help(Link *link, bool wanted) {
    link->wishes.help_unsent = wanted && !link_line(link);
    link_send(link, &(Message){.type = MESSAGE_HELP, .help = wanted});
}

void link_set_body(Link *link, const Body *body, int64_t taken_us) {
    link->bodies.own = (BodyReport){(uint16_t)(taken_us / US_PER_MS), *body};
    link->bodies.own_unsent = true;
}

void station_send_body(Link *link, Line *line) {
    Bodies *bodies = &link->bodies;
    if (!bodies->own_unsent || link->now_us - bodies->sent_us < BODY_INTERVAL_US) {
        return;
    }
    Packet packet;
    Wire wire = line_begin_state(line, STATE_BODIES, &packet, link->now_us);
    body_report_wire(&wire, &bodies->own);
    line_send_state(line, &wire);
    bodies->own_unsent = false;
    bodies->sent_us = link->now_us;
}

void station_hear_floor(Link *link, Heard *heard) {
    Bodies *bodies = &link->bodies;
    Floor floor = {0};
    floor_wire(&heard->state, &floor);
    if (!wire_finished(&heard->state)) {
        link->malformed_packets++;
    } else if (heard->packet.number >= bodies->floor_packet) {
        bodies->floor = floor;
        bodies->floor_packet = heard->packet.number;
        bodies->floor_us = link->now_us;
    }
}

bool link_floor(const Link *link, int64_t now_us, Floor *floor) {
    int64_t waited_ms = (now_us - link->bodies.floor_us) / US_PER_MS;
    int32_t extra_ms = waited_ms < BODY_AGE_MS_MAX ? (int32_t)waited_ms : BODY_AGE_MS_MAX;
    *floor = link->bodies.floor;
    for (int i = 0; i < STATIONS_MAX; i++) {
        floor->people[i].age_ms += extra_ms;
        floor->people[i].lost |= extra_ms > FLOOR_STALE_MS;
    }
    if (extra_ms > FLOOR_STALE_MS) {
        floor->hazard = (Hazard){0};
    }
    return link->bodies.floor_us != 0;
}
