/* Packets at a real client, from a puppet of a server. The first part holds the client's manner,
 * and the rest are cues. */
#include "shared/core/memory.h"
#include "tests/fuzz/stage.h"
#include "tests/support/scorer.h"

enum { MANNER_AUTOPILOT = 1, MANNER_CACHE = 2, MANNER_STATION = 4, MANNER_MUTE = 8 };
enum { TICKS_MAX = 5 * TICK_HZ, HANDSHAKE_TICKS = 4, UPDATES_PER_TICK = 4, PEERS = 4 };

typedef struct {
    Puppet puppet;
    Link *link;
    int64_t ticks;
} Visit;

static bool is_named(const Buffer *content, const Digest *digest, Buffer *bytes) {
    Digest own = digest_of(buffer_bytes(content));
    buffer_assign(bytes, buffer_bytes(content));
    return digest_equal(&own, digest);
}

static bool read_stock(void *context, const Digest *digest, Buffer *bytes) {
    const Stock *stock = context;
    for (int i = 0; i < STOCK_COURSES; i++) {
        if (is_named(&stock->worlds[i]->course, digest, bytes) ||
            is_named(&stock->worlds[i]->tuning, digest, bytes)) {
            return true;
        }
    }
    return false;
}

/* What the screens ask of a link. */
static void look(Link *link, int64_t now_us) {
    const World *world = link_status(link)->world;
    if (world) {
        Scene scene = scene_create(&world->layout);
        link_scene(link, now_us, &scene);
        scene_destroy(&scene);
    }
    for (Event event; link_next_event(link, &event);) {
    }
    link_floor(link, now_us, &(Floor){0});
    link_stats(link);
}

static void pass(Visit *visit, int ticks) {
    for (int tick = 0; tick < ticks && visit->ticks < TICKS_MAX; tick++) {
        int64_t now_us = ++visit->ticks * US_PER_S / TICK_HZ;
        for (int i = 0; i < UPDATES_PER_TICK; i++) {
            link_update(visit->link, now_us);
        }
        puppet_listen(&visit->puppet, now_us);
        if (tick == 0) {
            look(visit->link, now_us);
        }
    }
}

static bool run(void *shared, const Feed *feed) {
    Bytes head = feed_part(feed, 0);
    int manner = take_byte(&head);
    Network *network = network_create(1, PEERS);
    Identity identity = numbered_identity(1);
    LinkDef def = {.transport = network_client(network, LOOPBACK_HOST, (Weather){0}),
                   .identity = identity,
                   .entropy = entropy_system(),
                   .hello = {"Ada", .autopilot = manner & MANNER_AUTOPILOT},
                   .cache = {shared, manner & MANNER_CACHE ? read_stock : NULL}};
    Visit visit = {{{network_server(network), 0, LINE_SERVER, &identity, NULL, def.entropy},
                    .mute = manner & MANNER_MUTE},
                   link_create(&def)};
    if (manner & MANNER_STATION) {
        stage_be_station(visit.link);
    } else {
        link_join(visit.link, &(Join){.seats = 1});
    }
    pass(&visit, HANDSHAKE_TICKS);
    for (int i = 1; i < feed->count; i++) {
        Cue cue = cue_of(feed->parts[i]);
        pass(&visit, cue.ticks);
        puppet_perform(&visit.puppet, cue);
    }
    pass(&visit, HANDSHAKE_TICKS);
    bool playing = link_stats(visit.link).snapshots > 0;
    link_destroy(visit.link);
    puppet_hang_up(&visit.puppet);
    def.transport->destroy(def.transport);
    network_destroy(network);
    return playing;
}

static void record_ending(Stage *stage, Tap *tap, Seeds *seeds) {
    lab_run(stage->lab, 0.4);
    stage_order(stage, ORDER_SAY);
    stage_order(stage, ORDER_REALIGN);
    stage_order(stage, ORDER_END);
    lab_run(stage->lab, 0.1);
    tap->seeds = NULL;
    stage_destroy(stage);
    seed_end(seeds);
}

/* The client comes back into a running game, so a short tape has things that move. */
static void seed_game(Stock *stock, int course, int manner, Seeds *seeds) {
    Stage stage = stage_create(stock, false);
    LabClient *client = &stage.lab->clients[0];
    Join join = {"den", stock_plan(stock, course, 1), 1};
    Tap tap;
    client->def.cache = (ContentCache){stock, manner & MANNER_CACHE ? read_stock : NULL};
    lab_enter(client, join);
    lab_run(stage.lab, 4.5);
    seed_part(seeds, BYTES(manner));
    link_join(stage_record(&stage, &tap, LINE_SERVER, 1, seeds), &join);
    record_ending(&stage, &tap, seeds);
}

static void seed_venue(Stock *stock, Seeds *seeds) {
    Stage stage = stage_create(stock, true);
    Tap tap;
    lab_venue_switch_on(stage.place, RED);
    lab_run(stage.lab, 0.3);
    stage_order(&stage, ORDER_ENROL);
    lab_run(stage.lab, 0.5);
    stage_order(&stage, ORDER_SESSION);
    seed_part(seeds, BYTES(MANNER_STATION));
    lab_run(stage.lab, 0.3);
    stage_be_station(stage_record(&stage, &tap, LINE_SERVER, 1, seeds));
    record_ending(&stage, &tap, seeds);
}

static void seed(void *shared, Seeds *seeds) {
    for (int course = 0; course < STOCK_COURSES; course++) {
        seed_game(shared, course, MANNER_CACHE | (course == 2 ? 0 : MANNER_AUTOPILOT), seeds);
    }
    seed_game(shared, 0, MANNER_AUTOPILOT, seeds);
    seed_venue(shared, seeds);
}

FUZZ_TARGET(client, stock_prepare, seed, run, .short_runs = 200);
