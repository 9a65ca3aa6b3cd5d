#include "proto/state/history.h"

#include "shared/core/memory.h"

#include <string.h>

History *history_create(const World *world) {
    History *history = NEW(History);
    history->mode = world->mode;
    history->changed_in = NEW_ARRAY(uint32_t, world->layout.slot_count);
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
