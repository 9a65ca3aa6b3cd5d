/* What goes wrong. Each seed leaves some faults out, since one can hide what another would show. */
#include "tests/chaos/state.h"

enum {
    OUTAGE_S = 15,
    ABSENCE_S = 8, /* on either side of a seat's hold */
    /* About two commits. */
    CRASH_WITHIN_CALLS = 150,
    ROOM_LEFT_BYTES = 8 * KIB,
    MS_PER_HOUR = 60 * 60 * MS_PER_S,
};

static int below(Chaos *chaos, int count) {
    return random_below(&chaos->random, count);
}

static Client *any_client(Chaos *chaos) {
    Client *client = &chaos->clients[below(chaos, CLIENTS)];
    chaos_note(chaos, "victim", client->def.hello.name);
    return client;
}

/* --- Clients and their networks --- */

static void kill_client(Chaos *chaos) {
    Client *client = any_client(chaos);
    chaos->tally.counts[COUNT_CLIENT_KILLS] += client->link != NULL;
    client_kill(client);
    client->start_tick = chaos_within(chaos, ABSENCE_S);
}

static void change_port(Chaos *chaos) {
    network_sever(any_client(chaos)->def.transport);
}

static void black_out(Chaos *chaos) {
    Client *client = any_client(chaos);
    client->blackout_until_tick = chaos_within(chaos, ABSENCE_S);
    chaos->tally.counts[COUNT_BLACKOUTS]++;
}

static void change_weather(Chaos *chaos) {
    static const Weather weathers[] = {
        {.round_trip_ms = 2},
        {.round_trip_ms = 40, .jitter_ms = 5, .loss = 0.02f},
        {.round_trip_ms = 150, .jitter_ms = 30, .loss = 0.1f, .duplicates = 0.02f},
        {.round_trip_ms = 300, .jitter_ms = 140, .loss = 0.35f},
        {.round_trip_ms = 30, .altered = 0.1f, .truncated = 0.1f, .replayed = 0.1f},
    };
    Client *client = any_client(chaos);
    *network_weather(client->def.transport) = weathers[below(chaos, COUNT_OF(weathers))];
}

/* --- Machines --- */

static void crash(Chaos *chaos, Machine *machine) {
    int calls = below(chaos, 3) ? below(chaos, CRASH_WITHIN_CALLS) : 0;
    float kept_share = (float)below(chaos, 3) / 2;
    disk_crash(machine->disk, calls, kept_share);
    if (disk_has_crashed(chaos->host.disk)) {
        host_stop(chaos);
    }
}

static void fill_disk(Chaos *chaos, Machine *machine) {
    int room_bytes = below(chaos, 2) ? below(chaos, ROOM_LEFT_BYTES) : 0;
    disk_fill(machine->disk, room_bytes, below(chaos, 2));
    machine->full_until_tick = chaos_within(chaos, OUTAGE_S);
}

static void crash_server(Chaos *chaos) {
    crash(chaos, &chaos->host);
}

static void crash_hub(Chaos *chaos) {
    crash(chaos, &chaos->hub);
}

static void restart_server(Chaos *chaos) {
    if (chaos->server) {
        chaos->tally.counts[COUNT_RESTARTS]++;
        host_stop(chaos);
    }
}

static void fill_server_disk(Chaos *chaos) {
    fill_disk(chaos, &chaos->host);
}

static void fill_hub_disk(Chaos *chaos) {
    fill_disk(chaos, &chaos->hub);
}

static void lose_hub(Chaos *chaos) {
    chaos->hub_away_until_tick = chaos_within(chaos, OUTAGE_S);
}

static void lose_hub_replies(Chaos *chaos) {
    chaos->hub_deaf_until_tick = chaos_within(chaos, OUTAGE_S);
}

static void step_clock(Chaos *chaos) {
    static const int64_t steps_h[] = {1, -1, 5, -5, 48, -48, 24 * 60, -24 * 60};
    Machine *machine = below(chaos, 3) ? &chaos->host : &chaos->hub;
    machine->calendar_shift_ms += steps_h[below(chaos, COUNT_OF(steps_h))] * MS_PER_HOUR;
    chaos->tally.counts[COUNT_CLOCK_STEPS]++;
}

/* --- The operator --- */

static void end_a_game(Chaos *chaos) {
    if (chaos->server) {
        RoomInfo room = server_room(chaos->server, below(chaos, server_room_count(chaos->server)));
        server_end_game(chaos->server, room.state.name, &(Error){0});
    }
}

static void kick_a_player(Chaos *chaos) {
    int players = chaos->server ? server_player_count(chaos->server) : 0;
    if (players > 0) {
        uint32_t id = server_player(chaos->server, below(chaos, players)).id;
        server_kick(chaos->server, id, REFUSED_KICKED, "kicked", &(Error){0});
    }
}

/* --- All of them --- */

typedef struct {
    const char *name;
    void (*strike)(Chaos *chaos);
    float every_s; /* on average */
    bool ends_a_process;
} Fault;

static const Fault faults[] = {
    {"kill_client", kill_client, 8},
    {"change_port", change_port, 12},
    {"black_out", black_out, 12},
    {"change_weather", change_weather, 5},
    {"crash_server", crash_server, 20, true},
    {"crash_hub", crash_hub, 25, true},
    {"restart_server", restart_server, 80, true},
    {"fill_server_disk", fill_server_disk, 18},
    {"fill_hub_disk", fill_hub_disk, 40},
    {"lose_hub", lose_hub, 25},
    {"lose_hub_replies", lose_hub_replies, 30},
    {"step_clock", step_clock, 25},
    {"end_a_game", end_a_game, 40},
    {"kick_a_player", kick_a_player, 40},
};
_Static_assert(COUNT_OF(faults) <= FAULTS_MAX, "each fault has a switch");

void faults_choose(Chaos *chaos) {
    chaos->fate = random_seeded(chaos->def.seed, 2);
    for (int i = 0; i < COUNT_OF(faults); i++) {
        chaos->faults_on[i] =
            chaos->def.stays_up ? !faults[i].ends_a_process : random_chance(&chaos->fate, 0.8f);
    }
}

static void mend_machine(Chaos *chaos, Machine *machine) {
    if (disk_is_full(machine->disk) && (chaos->calm || chaos->ticks >= machine->full_until_tick)) {
        chaos_note(chaos, "disk_freed", machine->name);
        disk_free_up(machine->disk);
    }
    if (chaos->calm) {
        disk_cancel_crash(machine->disk);
    }
}

void faults_tick(Chaos *chaos) {
    for (int i = 0; !chaos->calm && i < COUNT_OF(faults); i++) {
        if (chaos->faults_on[i] && random_chance(&chaos->fate, TICK_S / faults[i].every_s)) {
            chaos_note(chaos, faults[i].name, "");
            faults[i].strike(chaos);
        }
    }
    mend_machine(chaos, &chaos->host);
    mend_machine(chaos, &chaos->hub);
    for (Client *client = chaos->clients; client < chaos->clients + CLIENTS; client++) {
        Weather *weather = network_weather(client->def.transport);
        weather->blackout = chaos->ticks < client->blackout_until_tick;
        if (chaos->calm) {
            *weather = CLEAN_LAN;
        }
    }
}
