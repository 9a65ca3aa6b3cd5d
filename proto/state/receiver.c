#include "proto/state/receiver.h"

#include "proto/seal/seal.h"
#include "shared/core/memory.h"

#include <string.h>

enum { EVENTS_WAITING_MAX = 1024, NO_STREAM = 1 << STREAM_BITS };

typedef struct {
    uint64_t number; /* 0 if there is no frame here */
    Frame frame;
    uint32_t *sampled; /* by slot: the tick that its values are from */
} Copy;

struct Receiver {
    const Mode *mode;
    uint32_t stream;
    uint64_t newest;  /* 0 before the first snapshot */
    uint32_t applied; /* as in SnapshotAck */
    Copy copies[FRAMES_KEPT];
    Copy draft;
    bool heard_events;
    uint16_t next_event; /* by the server's numbering */
    Event events[EVENTS_WAITING_MAX];
    uint64_t events_added;
    uint64_t events_taken;
};

static Copy copy_create(const FrameLayout *layout) {
    return (Copy){0, frame_create(layout), NEW_ARRAY(uint32_t, layout->slot_count)};
}

static void copy_destroy(Copy *copy) {
    frame_destroy(&copy->frame);
    free(copy->sampled);
}

Receiver *receiver_create(const World *world) {
    Receiver *receiver = NEW(Receiver);
    receiver->mode = world->mode;
    receiver->draft = copy_create(&world->layout);
    for (int i = 0; i < FRAMES_KEPT; i++) {
        receiver->copies[i] = copy_create(&world->layout);
    }
    return receiver;
}

void receiver_destroy(Receiver *receiver) {
    if (!receiver) {
        return;
    }
    for (int i = 0; i < FRAMES_KEPT; i++) {
        copy_destroy(&receiver->copies[i]);
    }
    copy_destroy(&receiver->draft);
    free(receiver);
}

static const Copy *find_copy(const Receiver *receiver, uint64_t number) {
    const Copy *copy = &receiver->copies[number % FRAMES_KEPT];
    return number > 0 && copy->number == number ? copy : NULL;
}

static void add_event(Receiver *receiver, uint16_t number, const Event *event) {
    if (receiver->heard_events && (int16_t)(uint16_t)(number - receiver->next_event) < 0) {
        return;
    }
    receiver->heard_events = true;
    receiver->next_event = (uint16_t)(number + 1);
    /* If nobody takes them, the oldest go. */
    if (receiver->events_added - receiver->events_taken == EVENTS_WAITING_MAX) {
        receiver->events_taken++;
    }
    receiver->events[receiver->events_added++ % EVENTS_WAITING_MAX] = *event;
}

/* Once to get past them, and again to keep them when the whole snapshot has proved sound. */
static void read_events(Receiver *receiver, uint32_t tick, bool keep, Wire *wire) {
    bool more = false;
    uint16_t number = 0;
    wire_bool(wire, &more);
    if (more) {
        wire_u16(wire, &number);
    }
    while (more) {
        Event event = {0};
        snapshot_wire_event(wire, receiver->mode, tick, &event);
        if (keep) {
            add_event(receiver, number++, &event);
        }
        wire_bool(wire, &more);
    }
}

static void read_entity(Receiver *receiver, bool fresh, EntityCursor *cursor, Wire *wire) {
    Copy *draft = &receiver->draft;
    const FrameLayout *layout = &draft->frame.layout;
    int slot = 0;
    int32_t age = 0;
    snapshot_wire_place(wire, cursor, &slot, &age);
    const Copy *base = age && !fresh ? find_copy(receiver, draft->number - (uint64_t)age) : NULL;
    wire_require(wire, slot < layout->slot_count);
    if (!wire_ok(wire) || (age && (!base || !base->frame.lives[slot]))) {
        wire_require(wire, false);
        return;
    }
    int kind = layout_kind_of(layout, slot);
    int first = layout_value(layout, kind, slot - layout->first_slot[kind]);
    if (base) {
        draft->frame.lives[slot] = base->frame.lives[slot];
    }
    draft->sampled[slot] = draft->frame.tick;
    snapshot_wire_entity(wire, &layout->kinds[kind], base ? base->frame.values + first : NULL,
                         &draft->frame.lives[slot], draft->frame.values + first);
}

/* What a snapshot leaves out stays as it was. */
static void begin_draft(Receiver *receiver, const SnapshotHead *head, bool fresh) {
    Copy *draft = &receiver->draft;
    const Copy *newest = &receiver->copies[receiver->newest % FRAMES_KEPT];
    if (fresh) {
        /* Numbering starts above 65,535, so that no number is 0 and no baseline's is below it. */
        draft->number = head->number + (UINT16_MAX + 1U);
        frame_clear(&draft->frame);
    } else {
        draft->number = number_near(head->number, receiver->newest);
        frame_copy(&draft->frame, &newest->frame);
        memcpy(draft->sampled, newest->sampled,
               (size_t)draft->frame.layout.slot_count * sizeof(uint32_t));
    }
    draft->frame.tick = (uint32_t)head->tick;
}

static void keep_draft(Receiver *receiver, const SnapshotHead *head, bool fresh) {
    for (int i = 0; fresh && i < FRAMES_KEPT; i++) {
        receiver->copies[i].number = 0;
    }
    uint64_t advance = fresh ? FRAMES_KEPT : receiver->draft.number - receiver->newest;
    receiver->applied = (advance < FRAMES_KEPT ? receiver->applied << advance : 0) | 1;
    receiver->heard_events &= !fresh;
    receiver->stream = head->stream;
    receiver->newest = receiver->draft.number;
    Copy *place = &receiver->copies[receiver->newest % FRAMES_KEPT];
    Copy spare = *place;
    *place = receiver->draft;
    receiver->draft = spare;
}

bool receiver_read(Receiver *receiver, const SnapshotHead *head, Wire *wire) {
    bool fresh = receiver->newest == 0 || head->stream != receiver->stream;
    Wire events = *wire;
    EntityCursor cursor = {0};
    bool more = false;
    begin_draft(receiver, head, fresh);
    wire_require(wire, fresh || (receiver->draft.number > receiver->newest &&
                                 (uint32_t)head->tick >= receiver_newest(receiver)->tick));
    read_events(receiver, (uint32_t)head->tick, false, wire);
    for (wire_bool(wire, &more); more; wire_bool(wire, &more)) {
        read_entity(receiver, fresh, &cursor, wire);
    }
    if (!wire_finished(wire)) {
        return false;
    }
    keep_draft(receiver, head, fresh);
    read_events(receiver, (uint32_t)head->tick, true, &events);
    return true;
}

void receiver_forget_stream(Receiver *receiver) {
    receiver->stream = NO_STREAM;
}

const Frame *receiver_newest(const Receiver *receiver) {
    return receiver->newest ? &receiver->copies[receiver->newest % FRAMES_KEPT].frame : NULL;
}

SnapshotAck receiver_ack(const Receiver *receiver) {
    return (SnapshotAck){receiver->stream, (uint16_t)receiver->newest, receiver->applied};
}

bool receiver_next_event(Receiver *receiver, Event *event) {
    if (receiver->events_taken == receiver->events_added) {
        return false;
    }
    *event = receiver->events[receiver->events_taken++ % EVENTS_WAITING_MAX];
    return true;
}

/* --- Between frames --- */

/* The frames at hand, oldest first, and the last that is not after the wanted tick. */
typedef struct {
    const Copy *copies[FRAMES_KEPT];
    int count;
    int before;
    double tick;
} Span;

static Span span_at(const Receiver *receiver, double tick) {
    Span span = {.copies = {&receiver->copies[receiver->newest % FRAMES_KEPT]}, .tick = tick};
    for (uint64_t number = receiver->newest + 1 - FRAMES_KEPT; number <= receiver->newest;
         number++) {
        const Copy *copy = find_copy(receiver, number);
        if (copy) {
            span.before = copy->frame.tick <= tick ? span.count : span.before;
            span.copies[span.count++] = copy;
        }
    }
    return span;
}

/* The tick that a frame's values for a slot belong to. Only a crowd is ever left out of date. */
static uint32_t sample_tick(const Copy *copy, int slot, bool crowd) {
    return crowd ? copy->sampled[slot] : copy->frame.tick;
}

/* The nearest frame in this direction with another sample of the slot, or NULL. */
static const Copy *other_sample(const Span *span, int slot, bool crowd, int direction) {
    uint32_t own_tick = sample_tick(span->copies[span->before], slot, crowd);
    for (int i = span->before + direction; i >= 0 && i < span->count; i += direction) {
        if (sample_tick(span->copies[i], slot, crowd) != own_tick) {
            return span->copies[i];
        }
    }
    return NULL;
}

static void place_entity(const Span *span, int kind, int index, Scene *scene) {
    int slot = layout_slot(&scene->layout, kind, index);
    bool crowd = scene->layout.kinds[kind].sending == SENT_AS_CROWD;
    const Copy *from = span->copies[span->before];
    if (!from->frame.lives[slot]) {
        scene->lives[slot] = 0;
        return;
    }
    const Copy *to = other_sample(span, slot, crowd, 1);
    if (!to || (crowd && to->frame.lives[slot] != from->frame.lives[slot])) {
        const Copy *earlier = other_sample(span, slot, crowd, -1);
        to = from;
        from = earlier ? earlier : from;
    }
    double from_tick = sample_tick(from, slot, crowd);
    double to_tick = sample_tick(to, slot, crowd);
    double limit = to_tick + (crowd ? CROWD_EXTRAPOLATION_TICKS_MAX : EXTRAPOLATION_TICKS_MAX);
    double tick = fmax(fmin(span->tick, limit), from_tick);
    double share = to_tick > from_tick ? (tick - from_tick) / (to_tick - from_tick) : 1.0;
    scene_entity_between(scene, kind, index, &from->frame, &to->frame, share);
}

void receiver_scene(const Receiver *receiver, double tick, Scene *scene) {
    Span span = span_at(receiver, tick);
    scene->tick = tick;
    scene->own_tick = tick;
    for (int kind = 0; kind < scene->layout.kind_count; kind++) {
        for (int index = 0; index < scene->layout.capacity[kind]; index++) {
            place_entity(&span, kind, index, scene);
        }
    }
}
