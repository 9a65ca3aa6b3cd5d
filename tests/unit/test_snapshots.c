/* Snapshots of a made-up mode whose entities change at random, through seeded loss. */
#include "proto/seal/seal.h"
#include "proto/state/receiver.h"
#include "proto/state/sender.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "tests/support/test.h"

enum { THINGS, SECRETS, CROWD, THING_COUNT = 40, CROWD_COUNT = 1500 };

static const Field fields[] = {
    {"any", INT32_MIN, INT32_MAX, BLEND_STEP, 4},
    {"angle", -512, 511, BLEND_WRAP, 3},
    {"place", 0, 100000, BLEND_LINEAR, 5},
};
static const EntityKind kinds[] = {
    {"thing", fields, 3, SENT_TO_ALL},
    {"secret", fields, 3, SENT_TO_OWNER},
    {"crowd", fields + 1, 2, SENT_AS_CROWD},
};

static void capture(const Sim *sim, Frame *frame) {
    uint32_t tick = frame->tick;
    frame_copy(frame, sim->state);
    frame->tick = tick;
}

static const EventKind events[] = {{"event", fields, 3}};
static const Mode mode = {
    .kinds = kinds, .kind_count = 3, .capture = capture, .events = events, .event_count = 1};

typedef struct {
    World world;
    Frame truth;
    Game game;
    History *history;
    Sender *sender;
    Receiver *receiver;
    Random random;
    Packet packet;
} Pair;

static Pair *pair_create(uint64_t seed) {
    Pair *pair = NEW(Pair);
    pair->world.mode = &mode;
    pair->world.layout = frame_layout(kinds, 3, (int[]){THING_COUNT, 2, CROWD_COUNT});
    pair->truth = frame_create(&pair->world.layout);
    pair->game = (Game){.mode = &mode, .sim.state = &pair->truth};
    pair->history = history_create(&pair->world);
    pair->sender = sender_create(pair->history, 1);
    pair->receiver = receiver_create(&pair->world);
    pair->random = random_seeded(seed, 0);
    return pair;
}

static void pair_destroy(Pair *pair) {
    sender_destroy(pair->sender);
    receiver_destroy(pair->receiver);
    history_destroy(pair->history);
    frame_destroy(&pair->truth);
    free(pair);
}

static bool read_packet(Pair *pair, Bytes bytes) {
    Wire wire = wire_reader(bytes);
    SnapshotHead head = {0};
    snapshot_wire_head(&wire, &head);
    return receiver_read(pair->receiver, &head, &wire);
}

/* Returns whether the snapshot arrived. */
static bool exchange(Pair *pair, float loss) {
    Wire wire = wire_writer(pair->packet.data, PLAIN_BYTES_MAX);
    pair->game.sim.tick += TICKS_PER_SNAPSHOT;
    history_capture(pair->history, &pair->game);
    sender_write(pair->sender, &(Audience){&pair->game.sim, seat_bit(1), 1}, (SnapshotHead){0},
                 &wire);
    assert_true(wire_ok(&wire));
    pair->packet.size = wire_size(&wire);
    if (random_chance(&pair->random, loss)) {
        return false;
    }
    assert_true(read_packet(pair, packet_bytes(&pair->packet)));
    if (!random_chance(&pair->random, loss)) {
        SnapshotAck ack = receiver_ack(pair->receiver);
        sender_acknowledge(pair->sender, &ack);
    }
    return true;
}

static void stir(Pair *pair, int kind, int count) {
    const FrameLayout *layout = &pair->world.layout;
    for (int i = 0; i < count; i++) {
        int index = random_below(&pair->random, layout->capacity[kind]);
        int32_t *values = frame_put(&pair->truth, kind, index, random_chance(&pair->random, 0.1f));
        bool dies = random_chance(&pair->random, 0.1f);
        for (int field = 0; field < kinds[kind].field_count; field++) {
            int32_t any = (int32_t)random_next(&pair->random);
            values[field] = dies ? 0 : field_bound(&kinds[kind].fields[field], any >> (any & 31));
        }
        pair->truth.lives[layout_slot(layout, kind, index)] *= !dies;
    }
}

static void expect_same(const Pair *pair, int kind, int index) {
    const int32_t *sent = frame_get(&pair->truth, kind, index);
    const int32_t *heard = frame_get(receiver_newest(pair->receiver), kind, index);
    assert_int_equal(!sent, !heard);
    if (sent) {
        assert_memory_equal(sent, heard, kinds[kind].field_count * sizeof *sent);
    }
}

TEST(what_arrives_is_exact_whatever_was_lost_and_a_crowd_catches_up) {
    for (int seed = 0; seed < test_length(2, 50); seed++) {
        Pair *pair = pair_create(seed);
        for (int frame = 0; frame < 300; frame++) {
            stir(pair, THINGS, 3);
            stir(pair, SECRETS, 1);
            stir(pair, CROWD, 400);
            /* One outage is longer than the frames that are kept. */
            if (exchange(pair, frame / 50 == 2 ? 1.0f : 0.3f)) {
                for (int index = 0; index < THING_COUNT; index++) {
                    expect_same(pair, THINGS, index);
                }
                expect_same(pair, SECRETS, 1);
                assert_null(frame_get(receiver_newest(pair->receiver), SECRETS, 0));
            }
        }
        for (int frame = 0; frame < 40; frame++) {
            exchange(pair, 0.3f);
        }
        for (int index = 0; index < CROWD_COUNT; index++) {
            expect_same(pair, CROWD, index);
        }
        assert_between(pair->packet.size, 1, 8);
        pair_destroy(pair);
    }
}

TEST(a_damaged_snapshot_never_gives_a_value_out_of_range) {
    int refused = 0;
    for (int seed = 0; seed < test_length(150, 5000); seed++) {
        Pair *pair = pair_create(seed);
        stir(pair, THINGS, 20);
        exchange(pair, 0);
        stir(pair, THINGS, 20);
        exchange(pair, 1);
        int place = random_below(&pair->random, (int)pair->packet.size);
        pair->packet.data[place] ^= (uint8_t)(1 + random_below(&pair->random, UINT8_MAX));
        bool read = read_packet(pair, packet_bytes(&pair->packet));
        refused += !read;
        assert_true(read || receiver_newest(pair->receiver)->tick == TICKS_PER_SNAPSHOT);
        frame_copy(&pair->truth, receiver_newest(pair->receiver));
        frame_bound(&pair->truth);
        for (int index = 0; index < THING_COUNT; index++) {
            expect_same(pair, THINGS, index);
        }
        pair_destroy(pair);
    }
    assert_true(refused > 20);
}

TEST(a_scene_blends_the_short_way_round_and_extrapolates_only_so_far) {
    Pair *pair = pair_create(1);
    Scene scene = scene_create(&pair->world.layout);
    memcpy(frame_put(&pair->truth, THINGS, 0, 0), (int32_t[]){1, 500, 100}, 3 * sizeof(int32_t));
    exchange(pair, 0);
    memcpy(frame_put(&pair->truth, THINGS, 0, 0), (int32_t[]){2, -492, 200}, 3 * sizeof(int32_t));
    exchange(pair, 0);
    receiver_scene(pair->receiver, 3, &scene);
    assert_memory_equal(scene_get(&scene, THINGS, 0), ((double[]){1, -508, 150}),
                        3 * sizeof(double));
    receiver_scene(pair->receiver, 1000, &scene);
    assert_near(scene_get(&scene, THINGS, 0)[2], 200 + 50 * EXTRAPOLATION_TICKS_MAX, 0);
    frame_put(&pair->truth, THINGS, 0, 1)[2] = 9000;
    exchange(pair, 0);
    receiver_scene(pair->receiver, 5, &scene);
    assert_near(scene_get(&scene, THINGS, 0)[2], 200, 0);
    scene_destroy(&scene);
    pair_destroy(pair);
}
