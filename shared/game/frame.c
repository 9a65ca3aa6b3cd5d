#include "shared/game/frame.h"

#include "shared/core/memory.h"

#include <assert.h>
#include <string.h>

FrameLayout frame_layout(const EntityKind *kinds, int kind_count, const int *capacities) {
    assert(kind_count <= KINDS_MAX);
    FrameLayout layout = {.kinds = kinds, .kind_count = kind_count};
    for (int kind = 0; kind < kind_count; kind++) {
        assert(kinds[kind].field_count <= ENTITY_FIELDS_MAX);
        layout.capacity[kind] = capacities[kind];
        layout.first_slot[kind] = layout.slot_count;
        layout.first_value[kind] = layout.value_count;
        layout.slot_count += capacities[kind];
        layout.value_count += capacities[kind] * kinds[kind].field_count;
    }
    assert(layout.slot_count <= FRAME_SLOTS_MAX);
    return layout;
}

Frame frame_create(const FrameLayout *layout) {
    return (Frame){.layout = *layout,
                   .lives = NEW_ARRAY(uint8_t, layout->slot_count),
                   .values = NEW_ARRAY(int32_t, layout->value_count)};
}

void frame_destroy(Frame *frame) {
    free(frame->lives);
    free(frame->values);
    *frame = (Frame){0};
}

void frame_clear(Frame *frame) {
    memset(frame->lives, 0, (size_t)frame->layout.slot_count);
    memset(frame->values, 0, (size_t)frame->layout.value_count * sizeof(int32_t));
}

void frame_copy(Frame *to, const Frame *from) {
    to->tick = from->tick;
    memcpy(to->lives, from->lives, (size_t)from->layout.slot_count);
    memcpy(to->values, from->values, (size_t)from->layout.value_count * sizeof(int32_t));
}

int32_t field_bound(const Field *field, int64_t value) {
    if (value >= field->min && value <= field->max) {
        return (int32_t)value;
    }
    if (field->blend != BLEND_WRAP) {
        return value < field->min ? field->min : field->max;
    }
    int64_t span = (int64_t)field->max - field->min + 1;
    return (int32_t)(field->min + ((value - field->min) % span + span) % span);
}

void frame_bound(Frame *frame) {
    const FrameLayout *layout = &frame->layout;
    for (int kind = 0; kind < layout->kind_count; kind++) {
        const EntityKind *declared = &layout->kinds[kind];
        for (int index = 0; index < layout->capacity[kind]; index++) {
            if (!frame->lives[layout_slot(layout, kind, index)]) {
                continue;
            }
            int32_t *values = frame->values + layout_value(layout, kind, index);
            for (int i = 0; i < declared->field_count; i++) {
                values[i] = field_bound(&declared->fields[i], values[i]);
            }
        }
    }
}

int32_t *frame_put(Frame *frame, int kind, int index, uint32_t generation) {
    assert(index >= 0 && index < frame->layout.capacity[kind]);
    frame->lives[layout_slot(&frame->layout, kind, index)] = (uint8_t)(1 + generation % LIVES);
    return frame->values + layout_value(&frame->layout, kind, index);
}

const int32_t *frame_get(const Frame *frame, int kind, int index) {
    if (index < 0 || index >= frame->layout.capacity[kind] ||
        !frame->lives[layout_slot(&frame->layout, kind, index)]) {
        return NULL;
    }
    return frame->values + layout_value(&frame->layout, kind, index);
}
