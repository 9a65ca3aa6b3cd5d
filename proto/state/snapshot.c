#include "proto/state/snapshot.h"

#include <string.h>

enum { TICK_OFFSET_ORDER = 3, EVENT_AGE_ORDER = 2 };

/* A tick, as its distance from another. */
static void wire_tick_near(Wire *wire, int32_t *tick, int32_t near, int order) {
    int32_t offset = *tick - near;
    wire_small_signed(wire, &offset, order);
    wire_require(wire, offset >= -WIRE_TICK_MAX && offset <= WIRE_TICK_MAX);
    *tick = wire_ok(wire) ? near + offset : near;
}

void snapshot_wire_head(Wire *wire, SnapshotHead *head) {
    InputReport *inputs = &head->inputs;
    wire_bits(wire, &head->game, GAME_BITS);
    wire_bits(wire, &head->stream, STREAM_BITS);
    wire_u16(wire, &head->number);
    wire_int(wire, &head->tick, 0, WIRE_TICK_MAX);
    wire_bool(wire, &head->running);
    wire_bool(wire, &inputs->any);
    if (inputs->any) {
        wire_tick_near(wire, &inputs->newest_tick, head->tick, TICK_OFFSET_ORDER);
    }
    wire_bool(wire, &inputs->timed);
    if (inputs->timed) {
        wire_tick_near(wire, &inputs->timed_tick, head->tick, TICK_OFFSET_ORDER);
        wire_tick_near(wire, &inputs->early_ticks, 0, TICK_OFFSET_ORDER);
    }
}

void snapshot_wire_event(Wire *wire, const Mode *mode, uint32_t snapshot_tick, Event *event) {
    uint32_t age = snapshot_tick - event->tick;
    wire_small(wire, &age, EVENT_AGE_ORDER);
    wire_require(wire, age <= snapshot_tick);
    event->tick = snapshot_tick - age;
    wire_int(wire, &event->kind, 0, mode->event_count - 1);
    const EventKind *kind = &mode->events[event->kind];
    for (int i = 0; i < kind->field_count; i++) {
        wire_int(wire, &event->values[i], kind->fields[i].min, kind->fields[i].max);
    }
}

void snapshot_wire_place(Wire *wire, EntityCursor *cursor, int *slot, int32_t *age) {
    uint32_t skipped = (uint32_t)(*slot - cursor->next_slot);
    bool same_age = *age == cursor->age;
    wire_small(wire, &skipped, 0);
    wire_require(wire, skipped < FRAME_SLOTS_MAX);
    wire_bool(wire, &same_age);
    if (same_age) {
        *age = cursor->age;
    } else {
        wire_int(wire, age, 0, FRAMES_KEPT - 1);
    }
    *slot = cursor->next_slot + (wire_ok(wire) ? (int)skipped : 0);
    *cursor = (EntityCursor){*slot + 1, *age};
}

/* An angle goes the short way round. Other fields wrap at 32 bits, which lets one hold any. */
static int32_t change_of(const Field *field, int32_t from, int32_t to) {
    int64_t change = (int64_t)to - from;
    int64_t span = (int64_t)field->max - field->min + 1;
    if (field->blend == BLEND_WRAP && 2 * change > span) {
        change -= span;
    } else if (field->blend == BLEND_WRAP && 2 * change < -span) {
        change += span;
    }
    return (int32_t)(uint32_t)change;
}

static void wire_change(Wire *wire, const Field *field, int32_t from, int32_t *value) {
    int32_t change = wire->reading ? 0 : change_of(field, from, *value);
    bool changed = change != 0;
    wire_bool(wire, &changed);
    if (changed) {
        wire_small_signed(wire, &change, field->step_bits);
    }
    if (wire->reading && field->blend == BLEND_WRAP) {
        *value = field_bound(field, (int64_t)from + change);
    } else if (wire->reading) {
        *value = (int32_t)((uint32_t)from + (uint32_t)change);
        wire_require(wire, *value >= field->min && *value <= field->max);
    }
}

void snapshot_wire_entity(Wire *wire, const EntityKind *kind, const int32_t *baseline,
                          uint8_t *life, int32_t *values) {
    if (!baseline) {
        WIRE_ENUM(wire, *life, LIVES + 1);
    }
    if (!baseline && *life == 0) {
        if (wire->reading) {
            memset(values, 0, (size_t)kind->field_count * sizeof *values);
        }
        return;
    }
    for (int i = 0; i < kind->field_count; i++) {
        const Field *field = &kind->fields[i];
        if (baseline) {
            wire_change(wire, field, baseline[i], &values[i]);
        } else {
            wire_int(wire, &values[i], field->min, field->max);
        }
    }
}

int layout_kind_of(const FrameLayout *layout, int slot) {
    int kind = 0;
    while (kind + 1 < layout->kind_count && slot >= layout->first_slot[kind + 1]) {
        kind++;
    }
    return kind;
}
