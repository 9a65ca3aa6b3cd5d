/* Players who wander between the modes, a venue's stations, and the staff who run its sessions. */
#include "tests/chaos/state.h"

#include "client/link/station.h"
#include "tests/support/brief_games.h"

enum { FIRST_HOST = 0x0A000001, THINK_TICKS = TICK_HZ / 4, PATIENCE_S = 6, ENROL_S = 10 };

static bool chance(Chaos *chaos, float probability) {
    return random_chance(&chaos->random, probability);
}

/* --- Clients --- */

static Join choose_join(Chaos *chaos) {
    const Mode *mode = mode_at(random_below(&chaos->random, mode_count()));
    Join join = {.plan = brief_plan(mode), .seats = 1};
    join.plan.bots = random_below(&chaos->random, 2);
    join.plan.practice = chance(chaos, 0.05f);
    if (chance(chaos, 0.5f)) {
        text_copy(join.room, sizeof join.room, mode->name);
    }
    if (chance(chaos, 0.2f)) {
        join.seats = chance(chaos, 0.5f) ? 2 : 0;
    }
    return join;
}

static void enter(Client *client, Join join) {
    client->join = join;
    client->moves_on_tick = 0;
    client->answered = false;
    link_join(client->link, &join);
    link_set_ready(client->link, true);
}

static void start(Chaos *chaos, Client *client) {
    client->link = link_create(&client->def);
    client->refusals = 0;
    if (client->is_station) {
        link_be_station(client->link, client->def.hello.name);
        link_report(client->link, &(StationReport){ALIGNMENT_NOT_NEEDED, 0, BATTERY_UNKNOWN, true});
    } else {
        enter(client, client->join);
    }
    chaos_note(chaos, "client_started", client->def.hello.name);
}

static void quit(Client *client) {
    if (client->link) {
        link_destroy(client->link);
        client->link = NULL;
    }
}

void client_kill(Client *client) {
    network_sever(client->def.transport);
    quit(client);
}

static void read_receipts(Chaos *chaos, Client *client) {
    const Receipt *receipts = link_status(client->link)->receipts;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Receipt *receipt = &receipts[seat];
        Receipt *seen = &client->receipts[seat];
        if (receipt->state != seen->state || !text_equal(receipt->run, seen->run)) {
            bool known = receipt_is_saved(seen) && text_equal(receipt->run, seen->run);
            client->answered |= receipt->state != RECEIPT_NONE && receipt->state != RECEIPT_DELAYED;
            *seen = *receipt;
            if (receipt_is_saved(receipt) && !known) {
                watch_receipt(chaos, client, receipt);
            }
        }
    }
}

static void move_on(Chaos *chaos, Client *client) {
    if (chaos->calm && (client->answered || client->join.seats == 0)) {
        client->gone_home = true;
        quit(client);
    } else if (chaos->calm || (client->join.seats > 0 && chance(chaos, 0.4f))) {
        client->moves_on_tick = 0;
        client->answered = false;
        link_set_ready(client->link, true);
    } else {
        enter(client, choose_join(chaos));
    }
}

static void think(Chaos *chaos, Client *client) {
    const LinkStatus *status = link_status(client->link);
    bool idle = client->join.seats == 0 || (status->in_room && !phase_in_game(status->room.phase));
    if (status->refusal_count != client->refusals) {
        client->refusals = status->refusal_count;
        enter(client, choose_join(chaos));
    } else if (!idle) {
        client->moves_on_tick = 0;
    } else if (client->moves_on_tick == 0) {
        client->moves_on_tick = chaos_within(chaos, PATIENCE_S);
    } else if (client->answered || chaos->ticks >= client->moves_on_tick) {
        move_on(chaos, client);
    }
}

static void run(Chaos *chaos, Client *client) {
    link_update(client->link, machine_now(chaos, &chaos->host).us);
    read_receipts(chaos, client);
    const LinkStatus *status = link_status(client->link);
    if (status->state == LINK_FAILED) {
        chaos_note(chaos, "client_failed", status->failure.text);
        client->start_tick = chaos_within(chaos, 1);
        quit(client);
    } else if (!client->is_station && chaos->ticks % THINK_TICKS == 0) {
        think(chaos, client);
    }
}

/* --- Staff --- */

RoomInfo arena_room(const Chaos *chaos) {
    RoomInfo room = server_room(chaos->server, 0);
    assert_string_equal(room.state.name, ARENA);
    return room;
}

/* It is refused while one runs, or a station is not ready. */
static void try_a_session(Chaos *chaos) {
    Booking booking = {{{"Ann"}, {"Bob"}}, 1 + random_below(&chaos->random, STATIONS)};
    booking.staff_test = chance(chaos, 0.1f);
    if (venue_start_session(chaos->venue, ARENA, &booking, &(Error){0})) {
        watch_session_begin(chaos);
    }
}

static void note_enrolment(void *enrolled, cJSON *result, const Error *error) {
    (void)error;
    *(bool *)enrolled = result != NULL;
    cJSON_Delete(result);
}

static void enrol(Chaos *chaos, const Client *station) {
    bool enrolled = false;
    while (!enrolled) {
        chaos_expect(chaos, chaos->ticks < ENROL_S * TICK_HZ, "a station cannot be enrolled");
        if (chaos->venue) {
            venue_enrol(chaos->venue, station->def.hello.name, NULL, note_enrolment, &enrolled);
        }
        chaos_tick(chaos);
    }
}

/* --- Everyone --- */

void people_tick(Chaos *chaos) {
    for (Client *client = chaos->clients; client < chaos->clients + CLIENTS; client++) {
        if (!client->link && !client->gone_home && chaos->ticks >= client->start_tick) {
            start(chaos, client);
        }
        if (client->link) {
            run(chaos, client);
        }
    }
    if (chaos->venue && !chaos->calm && !chaos->def.in_a_pod && chance(chaos, 0.3f * TICK_S)) {
        try_a_session(chaos);
    }
}

void people_open(Chaos *chaos) {
    static const char *const names[CLIENTS] = {"Ada", "Bo", "Cy", "Di", "Ed", "red", "green"};
    for (int i = 0; i < CLIENTS; i++) {
        Client *client = &chaos->clients[i];
        client->is_station = i >= PLAYERS;
        client->gone_home = !client->is_station;
        client->join = choose_join(chaos);
        client->def = (LinkDef){
            .transport = network_client(chaos->network, FIRST_HOST + (uint32_t)i, CLEAN_LAN),
            .server = {LOOPBACK_HOST, DEFAULT_GAME_PORT},
            .identity = identity_generate(chaos_entropy(chaos)),
            .entropy = chaos_entropy(chaos),
            .hello.autopilot = true,
            .jobs = JOBS_INLINE,
            .persistent = client->is_station};
        text_copy(client->def.hello.name, NAME_SIZE, names[i]);
    }
    for (int i = PLAYERS; i < CLIENTS; i++) {
        enrol(chaos, &chaos->clients[i]);
    }
}

void people_close(Chaos *chaos) {
    for (Client *client = chaos->clients; client < chaos->clients + CLIENTS; client++) {
        quit(client);
        client->def.transport->destroy(client->def.transport);
    }
}
