#include "proto/state/history.h"

#include "shared/core/memory.h"

#include <string.h>

History *history_create(const World *world) {
    History *history = NEW(History);
    history->mode = world->mode;
    history->changed_in = NEW_ARRAY(uint32_t, world->layout.slot_count);
    history->codes = NEW_ARRAY(EntityCode, world->layout.slot_count * CODES_PER_SLOT);
    for (int i = 0; i < FRAMES_KEPT; i++) {
        history->frames[i] = frame_create(&world->layout);
    }
    return history;
}

void history_destroy(History *history) {
    if (!history) {
        return;
    }
    for (int i = 0; i < FRAMES_KEPT; i++) {
        frame_destroy(&history->frames[i]);
    }
    free(history->changed_in);
    free(history->codes);
    free(history);
}

void history_add_events(History *history, const EventList *events) {
    for (int i = 0; i < events->count; i++) {
        history->events[history->event_count++ % EVENTS_KEPT] = events->items[i];
    }
}

void history_capture(History *history, const Game *game) {
    const Frame *before = history_frame(history, history->newest);
    Frame *frame = history_frame(history, ++history->newest);
    const FrameLayout *layout = &frame->layout;
    game_capture(game, frame);
    for (int kind = 0; kind < layout->kind_count; kind++) {
        size_t size = (size_t)layout->kinds[kind].field_count * sizeof(int32_t);
        for (int index = 0; index < layout->capacity[kind]; index++) {
            int slot = layout_slot(layout, kind, index);
            int first = layout_value(layout, kind, index);
            if (frame->lives[slot] != before->lives[slot] ||
                (frame->lives[slot] &&
                 memcmp(frame->values + first, before->values + first, size) != 0)) {
                history->changed_in[slot] = history->newest;
            }
        }
    }
}

static void encode_entity(History *history, int slot, int32_t age, Wire *wire) {
    Frame *frame = history_frame(history, history->newest);
    const Frame *baseline = history_frame(history, history->newest - (uint32_t)age);
    const FrameLayout *layout = &frame->layout;
    int kind = layout_kind_of(layout, slot);
    int first = layout_value(layout, kind, slot - layout->first_slot[kind]);
    snapshot_wire_entity(wire, &layout->kinds[kind], age ? baseline->values + first : NULL,
                         &frame->lives[slot], frame->values + first);
}

void history_write_entity(History *history, int slot, int32_t age, Wire *wire) {
    EntityCode *code = &history->codes[slot * CODES_PER_SLOT + age % CODES_PER_SLOT];
    if (code->frame != history->newest || code->age != age) {
        Wire writer = wire_writer(code->bytes, sizeof code->bytes);
        encode_entity(history, slot, age, &writer);
        code->frame = history->newest;
        code->age = (uint16_t)age;
        code->bits = wire_ok(&writer) ? (uint16_t)writer.position_bits : 0;
    }
    if (code->bits > 0) {
        wire_splice(wire, (Bytes){code->bytes, sizeof code->bytes}, code->bits);
    } else {
        encode_entity(history, slot, age, wire);
    }
}
