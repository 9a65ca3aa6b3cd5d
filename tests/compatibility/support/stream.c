/* Which entities a server puts in a snapshot is its own affair, so old snapshots are decoded rather
 * than made again. A packet of inputs leaves no choice, so its bytes are the answer. */
#include "proto/seal/identity.h"
#include "proto/seal/seal.h"
#include "proto/state/inputs.h"
#include "proto/state/receiver.h"
#include "proto/state/sender.h"
#include "shared/core/memory.h"
#include "tests/compatibility/support/answers.h"

enum { SNAPSHOTS = 15, SNAPSHOTS_PER_ACK = 3, STREAM = 1, GAME = 7 };

static void step(Playback *playback) {
    Error error = {"it ended"};
    assert_that(playback_step(playback, &error) == PLAYBACK_RUNNING, "%s", error.text);
}

/* Halfway through. */
static Playback *open_in_play(const Replay *replay) {
    Error error;
    Playback *playback = playback_open(replay, NULL, &error);
    assert_that(playback, "%s", error.text);
    while (playback_game(playback)->sim.tick < (GO_TICK + replay->ticks) / 2) {
        step(playback);
    }
    return playback;
}

static void receive(Receiver *receiver, Bytes snapshot) {
    Wire wire = wire_reader(snapshot);
    SnapshotHead head = {0};
    snapshot_wire_head(&wire, &head);
    assert_true(receiver_read(receiver, &head, &wire));
}

Buffer stream_record(const Replay *replay) {
    Playback *playback = open_in_play(replay);
    const Game *game = playback_game(playback);
    History *history = history_create(game->world);
    Sender *sender = sender_create(history, STREAM);
    Receiver *receiver = receiver_create(game->world);
    Buffer stream = {0};
    Wire out = wire_appender(&stream);
    for (int i = 1; i <= SNAPSHOTS; i++) {
        for (int tick = 0; tick < TICKS_PER_SNAPSHOT; tick++) {
            step(playback);
            history_add_events(history, &game->events);
        }
        uint8_t packet[PLAIN_BYTES_MAX];
        Wire wire = wire_writer(packet, sizeof packet);
        history_capture(history, game);
        sender_write(sender, &(Audience){&game->sim, seat_bit(0), 0},
                     (SnapshotHead){.game = GAME, .running = true}, &wire);
        Bytes snapshot = {packet, wire_size(&wire)};
        receive(receiver, snapshot);
        wire_blob(&out, &snapshot, PLAIN_BYTES_MAX);
        if (i % SNAPSHOTS_PER_ACK == 0) {
            SnapshotAck ack = receiver_ack(receiver);
            sender_acknowledge(sender, &ack);
        }
    }
    receiver_destroy(receiver);
    sender_destroy(sender);
    history_destroy(history);
    playback_close(playback);
    return stream;
}

static void add_hex(cJSON *answer, const char *key, Bytes bytes) {
    char *hex = NEW_ARRAY(char, 2 * bytes.size + 1);
    text_format_hex(hex, bytes.data, bytes.size);
    cJSON_AddStringToObject(answer, key, hex);
    free(hex);
}

static void add_inputs(cJSON *answer, Playback *playback, SnapshotAck ack) {
    const Game *game = playback_game(playback);
    InputPacket packet = {GAME, ack, 1, INPUTS_REPEATED_MAX, (int32_t)game->sim.tick};
    for (int i = 0; i < packet.count; i++) {
        step(playback);
        packet.inputs[0][i] = playback_inputs(playback)[0];
    }
    Buffer bytes = {0};
    Wire wire = wire_appender(&bytes);
    input_packet_wire_head(&wire, &packet);
    input_packet_wire_inputs(&wire, game->mode, &packet);
    add_hex(answer, "inputs", buffer_bytes(&bytes));
    buffer_free(&bytes);
}

/* What everyone is sent must be what the game shows. */
static void add_entities(cJSON *answer, const Frame *received, const Game *game) {
    Frame truth = frame_create(&game->world->layout);
    game_capture(game, &truth);
    cJSON *counts = cJSON_AddObjectToObject(answer, "entities");
    Buffer all = {0};
    for (int kind = 0; kind < truth.layout.kind_count; kind++) {
        const EntityKind *def = &truth.layout.kinds[kind];
        int count = 0;
        for (int index = 0; index < truth.layout.capacity[kind]; index++) {
            const int32_t *values = frame_get(received, kind, index);
            const int32_t *shown = frame_get(&truth, kind, index);
            assert_true(def->sending != SENT_TO_ALL || !values == !shown);
            for (int i = 0; values && i < def->field_count; i++) {
                assert_true(def->sending != SENT_TO_ALL || (shown && values[i] == shown[i]));
                buffer_printf(&all, "%d %d %d\n", kind, index, values[i]);
            }
            count += values != NULL;
        }
        cJSON_AddNumberToObject(counts, def->name, count);
    }
    add_hex(answer, "values", (Bytes){digest_of(buffer_bytes(&all)).bytes, DIGEST_BYTES});
    buffer_free(&all);
    frame_destroy(&truth);
}

cJSON *stream_answer(const Replay *replay, Bytes stream) {
    Playback *playback = open_in_play(replay);
    const Game *game = playback_game(playback);
    Receiver *receiver = receiver_create(game->world);
    cJSON *answer = cJSON_CreateObject();
    cJSON *events = cJSON_AddArrayToObject(answer, "events");
    Wire wire = wire_reader(stream);
    for (int i = 0; i < SNAPSHOTS; i++) {
        Bytes snapshot = {0};
        wire_blob(&wire, &snapshot, PLAIN_BYTES_MAX);
        receive(receiver, snapshot);
        for (Event event; receiver_next_event(receiver, &event);) {
            const EventKind *kind = &game->mode->events[event.kind];
            cJSON *item = cJSON_CreateObject();
            cJSON_AddNumberToObject(item, "tick", event.tick);
            cJSON_AddItemToObject(item, kind->name,
                                  cJSON_CreateIntArray(event.values, kind->field_count));
            cJSON_AddItemToArray(events, item);
        }
    }
    while (game->sim.tick < receiver_newest(receiver)->tick) {
        step(playback);
    }
    add_entities(answer, receiver_newest(receiver), game);
    add_inputs(answer, playback, receiver_ack(receiver));
    receiver_destroy(receiver);
    playback_close(playback);
    return answer;
}
