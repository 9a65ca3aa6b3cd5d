#include "server/rooms/input_queue.h"

static QueuedInput *entry_for(InputQueue *queue, uint32_t tick) {
    return &queue->ring[tick % (uint32_t)COUNT_OF(queue->ring)];
}

bool input_queue_add(InputQueue *queue, uint32_t tick, const Input *input, uint32_t now) {
    QueuedInput *entry = entry_for(queue, tick);
    if (tick >= now + INPUT_LEAD_MAX || tick + INPUT_LEAD_MAX < now ||
        entry->after_tick == tick + 1) {
        return false;
    }
    *entry = (QueuedInput){tick + 1, *input};
    /* Too late for its tick, but still a better guess than an older one. */
    if (tick < now && entry->after_tick > queue->last.after_tick) {
        queue->last = *entry;
        queue->starved_ticks = 0;
    }
    return true;
}

bool input_queue_take(InputQueue *queue, const Mode *mode, uint32_t tick, Input *input) {
    const QueuedInput *entry = entry_for(queue, tick);
    bool on_time = entry->after_tick == tick + 1;
    if (on_time) {
        queue->last = *entry;
        queue->starved_ticks = 0;
    } else if (++queue->starved_ticks > INPUT_REPEAT_TICKS) {
        queue->last.input = input_neutral(mode, &queue->last.input);
    }
    *input = queue->last.input;
    return on_time;
}
