/* Packets at a real server with real rooms, from up to three puppets, before and after their
 * handshakes. The first part says whether there is a venue or a password, and the rest are cues. */
#include "tests/fuzz/stage.h"

/* The first byte of a CUE_OWN. The second says which puppet, or which order. */
enum { OWN_CALL, OWN_CALL_MUTE, OWN_SWITCH, OWN_ORDER, OWN_COUNT };
enum { SERVER_OPEN, SERVER_VENUE, SERVER_PASSWORD, SERVER_KIND_COUNT };
enum { TICKS_MAX = 20 * TICK_HZ, HANDSHAKE_TICKS = 4, STATE_STRIDE = 7 };

typedef struct {
    Stage stage;
    Puppet puppets[STAGE_CLIENTS];
    Puppet *speaker;
} Troupe;

static Stage stage_of_kind(const Stock *stock, int kind) {
    Stage stage = stage_create(stock, kind == SERVER_VENUE);
    if (kind == SERVER_PASSWORD) {
        text_copy(stage.lab->policy.password, PASSWORD_SIZE, "open sesame");
        text_copy(stage.lab->clients[0].def.hello.password, PASSWORD_SIZE, "open sesame");
    }
    return stage;
}

static void pass(Troupe *troupe, int ticks) {
    Lab *lab = troupe->stage.lab;
    for (int tick = 0; tick < ticks && lab->ticks < TICKS_MAX; tick++) {
        lab_tick(lab);
        for (int i = 0; i < STAGE_CLIENTS; i++) {
            puppet_listen(&troupe->puppets[i], lab->now.us);
        }
    }
}

static void perform_own(Troupe *troupe, Bytes bytes) {
    int what = take_byte(&bytes) % OWN_COUNT;
    int which = take_byte(&bytes);
    if (what == OWN_ORDER) {
        stage_order(&troupe->stage, which % ORDER_COUNT);
        return;
    }
    Puppet *puppet = troupe->speaker = &troupe->puppets[which % STAGE_CLIENTS];
    if (what != OWN_SWITCH) {
        puppet_hang_up(puppet);
        puppet->mute = what == OWN_CALL_MUTE;
        puppet->def.transport->connect(puppet->def.transport, (Address){0});
        pass(troupe, HANDSHAKE_TICKS);
    }
}

static bool run(void *shared, const Feed *feed) {
    Bytes head = feed_part(feed, 0);
    Troupe troupe = {stage_of_kind(shared, take_byte(&head) % SERVER_KIND_COUNT),
                     .speaker = troupe.puppets};
    Lab *lab = troupe.stage.lab;
    for (int i = 0; i < STAGE_CLIENTS; i++) {
        const LinkDef *def = &lab->clients[i].def;
        troupe.puppets[i].def =
            (LineDef){def->transport, 0, LINE_CLIENT, &def->identity, NULL, def->entropy};
    }
    for (int i = 1; i < feed->count; i++) {
        Cue cue = cue_of(feed->parts[i]);
        pass(&troupe, cue.ticks);
        if (cue.kind == CUE_OWN) {
            perform_own(&troupe, cue.bytes);
        } else {
            puppet_perform(troupe.speaker, cue);
        }
    }
    pass(&troupe, HANDSHAKE_TICKS);
    /* Whatever the players did, what the server recorded must verify. */
    for (int i = 0; i < lab->replay_count; i++) {
        lab_replay(lab, i);
    }
    int game_packets = 0;
    for (int i = 0; i < STAGE_CLIENTS; i++) {
        game_packets += troupe.puppets[i].game_packets;
        puppet_hang_up(&troupe.puppets[i]);
    }
    stage_destroy(&troupe.stage);
    return game_packets > 0;
}

static void order(Stage *stage, Tap *tap, StageOrder given, double then_s) {
    tap_note(tap, CUE_OWN, BYTES(OWN_ORDER, given));
    stage_order(stage, given);
    lab_run(stage->lab, then_s);
}

static Link *call(Stage *stage, Tap *tap, Seeds *seeds, int puppet) {
    seed_part(seeds, BYTES(CUE_OWN, 0, OWN_CALL, puppet));
    return stage_record(stage, tap, LINE_CLIENT, STATE_STRIDE, seeds);
}

static void finish(Stage *stage, Tap *tap, Seeds *seeds) {
    tap->seeds = NULL;
    stage_destroy(stage);
    seed_end(seeds);
}

static void seed_game(const Stock *stock, int course, Seeds *seeds) {
    Stage stage = stage_create(stock, false);
    Tap tap;
    Join join = {.plan = stock_plan(stock, course, 0), .seats = 1};
    seed_part(seeds, BYTES(SERVER_OPEN));
    Link *link = call(&stage, &tap, seeds, 0);
    link_join(link, &join);
    link_set_ready(link, true);
    lab_run(stage.lab, 3.8);
    order(&stage, &tap, ORDER_END, 0.2);
    link_set_ready(link, true);
    lab_run(stage.lab, 0.2);
    finish(&stage, &tap, seeds);
}

/* Every request, and then the same player again, as the second puppet and as the first. */
static void seed_lobby(const Stock *stock, Seeds *seeds) {
    static const char *const paths[] = {"/rooms", "/layout", "/courses/tube", "/api/v1/boards"};
    Stage stage = stage_of_kind(stock, SERVER_PASSWORD);
    Tap tap;
    Join join = {"den", stock_plan(stock, 0, 1), 2};
    seed_part(seeds, BYTES(SERVER_PASSWORD));
    seed_part(seeds, BYTES(CUE_OWN, 0, OWN_CALL_MUTE, 2));
    seed_part(seeds, BYTES(CUE_RAW, 0, CHANNEL_CONTROL, PROTOCOL_VERSION + 1, 0));
    for (int turn = 0; turn < 3; turn++) {
        Link *link = call(&stage, &tap, seeds, turn % 2);
        link_join(link, &join);
        link_set_device(link, "pad");
        link_set_alias(link, 1, "Bob");
        link_choose(link, 1, 2);
        link_follow(link, 1);
        lab_run(stage.lab, 0.3);
        for (int i = 0; turn == 0 && i < COUNT_OF(paths); i++) {
            link_fetch(link, paths[i]);
        }
        link_arrange(link, &(Arrangement){stock_plan(stock, 1, 2), false});
        link_remove(link, 3);
        lab_run(stage.lab, 0.1);
        order(&stage, &tap, turn == 1 ? ORDER_START : ORDER_SAY, 0.2);
    }
    link_leave(stage.lab->clients[0].link);
    lab_run(stage.lab, 0.1);
    finish(&stage, &tap, seeds);
}

static void seed_venue(const Stock *stock, Seeds *seeds) {
    Stage stage = stage_create(stock, true);
    Tap tap;
    seed_part(seeds, BYTES(SERVER_VENUE));
    Link *link = call(&stage, &tap, seeds, 0);
    stage_be_station(link);
    lab_run(stage.lab, 0.3);
    order(&stage, &tap, ORDER_ENROL, 0.5);
    order(&stage, &tap, ORDER_SESSION, 0.5);
    link_call_help(link, true);
    lab_run(stage.lab, 0.1);
    order(&stage, &tap, ORDER_LOOK, 0.1);
    order(&stage, &tap, ORDER_END, 0.2);
    finish(&stage, &tap, seeds);
}

static void seed(void *shared, Seeds *seeds) {
    for (int course = 0; course < STOCK_COURSES; course++) {
        seed_game(shared, course, seeds);
    }
    seed_lobby(shared, seeds);
    seed_venue(shared, seeds);
}

FUZZ_TARGET(server, stock_prepare, seed, run, .short_runs = 60);
