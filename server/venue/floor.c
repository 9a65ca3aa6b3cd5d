/* Bodies in, and everyone's view of the floor out. */
#include "server/venue/state.h"

enum {
    LOST_US = US_PER_S / 2,
    /* A warning stays long enough to be understood. */
    HAZARD_US = 4 * US_PER_S / 10,
    /* An empty floor is only told so now and then. */
    EMPTY_FLOOR_TICKS = 6,
};

static Walker *walker_of(Station *station) {
    return &station->arena->walkers[station - station->arena->stations];
}

bool floor_hear(Venue *venue, Player *player, Heard *heard) {
    Station *station = station_of(venue, player);
    BodyReport report = {0};
    body_report_wire(&heard->state, &report);
    if (!wire_finished(&heard->state)) {
        return false;
    }
    /* After a recentre a pose says nothing of where in the arena it is. One who is being aligned
     * again still reports by the old alignment, and is better seen walking than as a marker. */
    if (!station || !player->attending || heard->packet.number < station->body_packet ||
        station->report.alignment == ALIGNMENT_RECENTRED || !station->report.worn) {
        return true;
    }
    station->body_packet = heard->packet.number;
    for (int part = 0; part < BODY_PART_COUNT; part++) {
        station->body.parts[part].tracked = false;
        if (report.body.parts[part].tracked) {
            station->body.parts[part] = report.body.parts[part];
        }
    }
    if (report.body.parts[BODY_HEAD].tracked) {
        station->tracked_us = venue->server->now.us;
        station->on_floor = true;
        walker_move(walker_of(station), report.body.parts[BODY_HEAD].position, report.taken_ms);
    }
    return true;
}

void floor_clear(Station *station) {
    station->on_floor = false;
    station->lost = false;
    *walker_of(station) = (Walker){0};
}

/* Someone who is no longer tracked is still standing there, unless they took the headset off
 * between sessions, or have been gone for longer than a seat is held. */
static void watch_tracking(Station *station) {
    Server *server = station->arena->venue->server;
    const Player *player = station_player(station);
    bool put_down = player && player->attending && !station->report.worn && !player->seats;
    bool lost = server->now.us - station->tracked_us > LOST_US;
    if (!player || put_down) {
        floor_clear(station);
    }
    if (station->on_floor && lost && !station->lost) {
        Vec3 head = station->body.parts[BODY_HEAD].position;
        log_write(server->def.log, LOG_WARNING, "station_lost",
                  "%s in %s is not tracked; its player was last at x %.1f m, z %.1f m",
                  station->name, station->arena->plan.name, (double)head.x, (double)head.z);
        walker_of(station)->velocity = VEC3_ZERO;
    }
    station->lost = station->on_floor && lost;
}

static void watch_hazards(Arena *arena, int index) {
    Station *station = &arena->stations[index];
    int64_t now_us = arena->venue->server->now.us;
    Hazard hazard = hazard_for(arena->walkers, arena->plan.station_count, index,
                               arena->plan.width_m, arena->plan.length_m);
    if (hazard.kind != HAZARD_NONE) {
        station->hazard_ends_us = now_us + HAZARD_US;
    }
    if (hazard.kind != HAZARD_NONE || now_us >= station->hazard_ends_us) {
        station->hazard = hazard;
    }
}

static void send_floor(const Arena *arena, Floor floor, const Player *member) {
    const Station *own = station_of(arena->venue, member);
    int64_t now_us = arena->venue->server->now.us;
    if (own && own->arena == arena) {
        floor.people[own - arena->stations].present = false;
        floor.hazard = own->hazard;
    }
    Packet packet;
    Wire wire = line_begin_state(&member->session->line, STATE_BODIES, &packet, now_us);
    floor_wire(&wire, &floor);
    line_send_state(&member->session->line, &wire);
    member->session->state_sent_us = now_us;
}

void floor_update(Arena *arena) {
    const Server *server = arena->venue->server;
    Floor floor = {0};
    bool anyone = false;
    for (int i = 0; i < arena->plan.station_count; i++) {
        Station *station = &arena->stations[i];
        watch_tracking(station);
        int64_t age_ms = (server->now.us - station->tracked_us) / US_PER_MS;
        floor.people[i] = (Neighbour){station->on_floor, station->lost, station_seat(station),
                                      age_ms < BODY_AGE_MS_MAX ? (int32_t)age_ms : BODY_AGE_MS_MAX,
                                      station->body};
        anyone |= station->on_floor;
    }
    for (int i = 0; i < arena->plan.station_count; i++) {
        watch_hazards(arena, i);
    }
    bool due = anyone || server->ticks % EMPTY_FLOOR_TICKS == 0;
    for (int i = 0; due && i < arena->room->member_count; i++) {
        if (arena->room->members[i]->attending) {
            send_floor(arena, floor, arena->room->members[i]);
        }
    }
}
