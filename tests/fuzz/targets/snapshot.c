/* Snapshots at a client, and prediction from whatever frame they leave.
 *
 *     course own laps limit seat... | step | step ...
 *
 * A step is a snapshot's bytes, or bends of the last frame: a server may send any value in range,
 * and mutated deltas reach few of them. */
#include "proto/seal/seal.h"
#include "proto/state/receiver.h"
#include "proto/state/sender.h"
#include "shared/core/random.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/trial.h"

enum { STEP_SNAPSHOT, STEP_BEND, STEP_SCRAMBLE, STEP_TICK, STEP_KIND_COUNT };
enum { STEPS_MAX = 12, TICKS_AHEAD = 3 };

static RoomState room_of(Bytes head) {
    RoomState room = {.own = take_byte(&head)};
    room.plan.laps = take_byte(&head) % (LAPS_MAX + 2) + MODE_DEFAULT;
    room.plan.time_limit_s = (int32_t)spread(take_byte(&head), 0, TIME_LIMIT_S_MAX);
    room.plan.skip_briefing = room.plan.laps % 2;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        uint8_t byte = take_byte(&head);
        room.seats[seat].seat =
            (Seat){byte % OCCUPANT_COUNT, byte / OCCUPANT_COUNT % VARIANTS_MAX, SKILL_MAX};
    }
    return room;
}

static bool read_snapshot(Receiver *receiver, Bytes bytes, Frame *frame, Scene *scene) {
    Wire wire = wire_reader(bytes);
    SnapshotHead head = {0};
    snapshot_wire_head(&wire, &head);
    if (!wire_ok(&wire) || !receiver_read(receiver, &head, &wire)) {
        return false;
    }
    for (Event event; receiver_next_event(receiver, &event);) {
    }
    receiver_scene(receiver, head.tick - 0.5, scene);
    receiver_scene(receiver, head.tick + EXTRAPOLATION_TICKS_MAX, scene);
    frame_copy(frame, receiver_newest(receiver));
    return true;
}

/* Kind, index, field and amount. The field after the last removes the entity. */
static void bend_one(Frame *frame, const uint8_t bend[4]) {
    const FrameLayout *layout = &frame->layout;
    int kind = bend[0] % layout->kind_count;
    const EntityKind *declared = &layout->kinds[kind];
    if (layout->capacity[kind] == 0) {
        return;
    }
    int index = bend[1] % layout->capacity[kind];
    int field = bend[2] % (declared->field_count + 1);
    uint8_t *life = &frame->lives[layout_slot(layout, kind, index)];
    int32_t *values = frame->values + layout_value(layout, kind, index);
    if (field == declared->field_count) {
        *life = 0;
        memset(values, 0, (size_t)field * sizeof *values);
        return;
    }
    *life = *life ? *life : 1 + bend[3] % LIVES;
    values[field] =
        (int32_t)spread(bend[3], declared->fields[field].min, declared->fields[field].max);
}

static void bend(Frame *frame, Bytes bends) {
    for (size_t at = 0; at + 4 <= bends.size; at += 4) {
        bend_one(frame, bends.data + at);
    }
}

/* Many bends from few bytes, half of them to the end of a range. */
static void scramble(Frame *frame, Bytes recipe) {
    int count = 4 * take_byte(&recipe);
    Hash hash = {0};
    hash_bytes(&hash, recipe);
    Random random = random_seeded(hash.value, 0);
    for (int i = 0; i < count; i++) {
        uint64_t bits = random_next(&random);
        uint8_t amount = to_an_end(bits >> 24);
        bend_one(frame, (uint8_t[]){bits, (bits >> 8) % SEATS_MAX, bits >> 16, amount});
    }
}

static bool run(void *shared, const Feed *feed) {
    const Stock *stock = shared;
    Bytes head = feed_part(feed, 0);
    World *world = stock->worlds[take_byte(&head) % STOCK_COURSES];
    RoomState room = room_of(head);
    Receiver *receiver = receiver_create(world);
    Forecast forecast = forecast_create(world, &room);
    Frame frame = frame_create(&world->layout);
    bool all_read = feed->count > 1;
    for (int i = 1; i < min_int(feed->count, STEPS_MAX); i++) {
        Bytes step = feed->parts[i];
        int kind = take_byte(&step) % STEP_KIND_COUNT;
        if (kind == STEP_SNAPSHOT) {
            all_read &= read_snapshot(receiver, step, &frame, &forecast.scene);
        } else if (kind == STEP_TICK) {
            frame.tick = (uint32_t)spread(take_byte(&step), 0, WIRE_TICK_MAX);
        } else {
            (kind == STEP_BEND ? bend : scramble)(&frame, step);
            frame_bound(&frame);
        }
        forecast_from(&forecast, &frame, TICKS_AHEAD);
    }
    frame_destroy(&frame);
    forecast_destroy(&forecast);
    receiver_destroy(receiver);
    return all_read;
}

static void seed_snapshots(Seeds *seeds, Game *game) {
    History *history = history_create(game->world);
    Sender *sender = sender_create(history, 1);
    for (uint16_t number = 1; number <= 3; number++) {
        uint8_t bytes[PLAIN_BYTES_MAX];
        Wire wire = wire_writer(bytes, sizeof bytes);
        for (int i = 0; i < TICKS_PER_SNAPSHOT && !game_over(game); i++) {
            game_step(game, (Input[SEATS_MAX]){0});
            history_add_events(history, &game->events);
        }
        history_capture(history, game);
        sender_write(sender, &(Audience){&game->sim, 1, 0}, (SnapshotHead){.running = true}, &wire);
        sender_acknowledge(sender, &(SnapshotAck){1, number, 1});
        seed_tagged(seeds, STEP_SNAPSHOT, (Bytes){bytes, wire_size(&wire)});
    }
    sender_destroy(sender);
    history_destroy(history);
}

static void seed(void *shared, Seeds *seeds) {
    static const uint32_t moments[] = {GO_TICK - 2, GO_TICK + 150, GO_TICK + 480};
    const Stock *stock = shared;
    for (int course = 0; course < STOCK_COURSES; course++) {
        GameDef def = game_def_with_bots(stock->worlds[course]->mode, 2, SKILL_MAX, 0);
        def.rules.skip_briefing = true;
        Game *game = game_create(stock->worlds[course], &def);
        for (int i = 0; i < COUNT_OF(moments); i++) {
            while (game->sim.tick < moments[i] && !game_over(game)) {
                game_step(game, (Input[SEATS_MAX]){0});
            }
            seed_part(seeds, BYTES(course, 1, 4, 0, SEAT_PERSON, SEAT_BOT));
            seed_snapshots(seeds, game);
            seed_part(seeds, BYTES(STEP_BEND, i, 0, 1, 100, i + 1, 1, 2, 150));
            seed_part(seeds, BYTES(STEP_SCRAMBLE, 2, i));
            seed_end(seeds);
        }
        game_destroy(game);
    }
}

FUZZ_TARGET(snapshot, stock_prepare, seed, run, .short_runs = 600);
