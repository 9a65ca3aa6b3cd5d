#include "proto/state/sender.h"

#include "proto/seal/seal.h"
#include "shared/core/memory.h"

#include <limits.h>
#include <string.h>

enum {
    EVENT_BYTES_MAX = 480,
    /* An entity is due at this priority. A crowd's gain it over one to four snapshots. */
    PRIORITY_DUE = 16,
    PRIORITY_CROWD_LEAST = 4,
    PRIORITY_CROWD_MOST = 64,
    PRIORITY_URGENT = 160,
    PRIORITY_OWN = UINT8_MAX,
    /* What an entity's place costs, on average, once some are left out. */
    PLACE_BITS = 11,
    ENTITY_BYTES_MAX = ENTITY_FIELDS_MAX * 10,
    WORD_BITS = 64,
};

typedef struct {
    uint32_t held;    /* the client has this slot as of that frame, or knows it to be empty */
    uint32_t based;   /* the newest acknowledged frame that carried it, or 0 */
    uint8_t life;     /* as last sent */
    uint8_t priority; /* 0 while there is nothing to send */
} SlotState;

/* A snapshot that may yet be acknowledged. */
typedef struct {
    uint32_t number;
    uint32_t events_end;
    uint64_t *slots; /* a bit each */
} Sent;

struct Sender {
    History *history;
    const FrameLayout *layout;
    uint32_t stream;
    uint32_t events_held;
    uint32_t awaited; /* a bit for each of `sent` that is not acknowledged */
    SlotState *slots;
    size_t words;
    Sent sent[FRAMES_KEPT];
    uint64_t marks[]; /* which each Sent has its part of */
};

Sender *sender_create(History *history, uint32_t stream) {
    const Frame *newest = history_frame(history, history->newest);
    size_t words = (size_t)newest->layout.slot_count / WORD_BITS + 1;
    Sender *sender = memory_new(1, sizeof(Sender) + FRAMES_KEPT * words * sizeof(uint64_t));
    sender->history = history;
    sender->layout = &newest->layout;
    sender->stream = stream % (1U << STREAM_BITS);
    sender->events_held = history->event_count;
    sender->slots = NEW_ARRAY(SlotState, newest->layout.slot_count);
    sender->words = words;
    for (size_t i = 0; i < FRAMES_KEPT; i++) {
        sender->sent[i].slots = sender->marks + i * words;
    }
    for (int slot = 0; slot < newest->layout.slot_count; slot++) {
        sender->slots[slot].held = newest->lives[slot] ? 0 : history->newest;
    }
    return sender;
}

void sender_destroy(Sender *sender) {
    if (!sender) {
        return;
    }
    free(sender->slots);
    free(sender);
}

/* Returns the number of the first event that did not fit. */
static uint32_t write_events(Sender *sender, uint32_t tick, Wire *wire) {
    const History *history = sender->history;
    if (history->event_count - sender->events_held > EVENTS_KEPT) {
        sender->events_held = history->event_count - EVENTS_KEPT;
    }
    uint32_t number = sender->events_held;
    bool more = number < history->event_count;
    wire_bool(wire, &more);
    if (more) {
        wire_u16(wire, &(uint16_t){(uint16_t)number});
    }
    while (more) {
        Event event = history->events[number++ % EVENTS_KEPT];
        snapshot_wire_event(wire, history->mode, tick, &event);
        more = number < history->event_count && wire_size(wire) < EVENT_BYTES_MAX;
        wire_bool(wire, &more);
    }
    return number;
}

static int priority_gain(Sender *sender, const Audience *audience, int kind, int index) {
    const Mode *mode = sender->history->mode;
    const Frame *frame = history_frame(sender->history, sender->history->newest);
    int slot = layout_slot(sender->layout, kind, index);
    Sending sending = sender->layout->kinds[kind].sending;
    if (sending == SENT_TO_OWNER) {
        return index < SEATS_MAX && seat_in(audience->own, index) ? PRIORITY_OWN : 0;
    }
    if (sending == SENT_TO_ALL) {
        return PRIORITY_URGENT;
    }
    if (frame->lives[slot] != sender->slots[slot].life || !frame->lives[slot] || !mode->relevance) {
        return PRIORITY_CROWD_MOST;
    }
    float relevance = mode->relevance(audience->sim, audience->viewpoint, kind, index);
    return round_within(relevance * relevance * PRIORITY_CROWD_MOST, PRIORITY_CROWD_LEAST,
                        PRIORITY_CROWD_MOST);
}

static void raise_priorities(Sender *sender, const Audience *audience) {
    const FrameLayout *layout = sender->layout;
    for (int kind = 0; kind < layout->kind_count; kind++) {
        /* However long a crowd has waited, it never pushes out what is sent to all. */
        int ceiling = layout->kinds[kind].sending == SENT_AS_CROWD   ? PRIORITY_URGENT - 1
                      : layout->kinds[kind].sending == SENT_TO_OWNER ? PRIORITY_OWN
                                                                     : PRIORITY_OWN - 1;
        for (int index = 0; index < layout->capacity[kind]; index++) {
            int slot = layout_slot(layout, kind, index);
            SlotState *state = &sender->slots[slot];
            if (sender->history->changed_in[slot] <= state->held) {
                state->priority = 0;
            } else {
                int gain = priority_gain(sender, audience, kind, index);
                state->priority = (uint8_t)min_int(state->priority + gain, ceiling);
            }
        }
    }
}

/* `cursor` is NULL to write the entity without its place. */
static void write_entity(Sender *sender, int slot, EntityCursor *cursor, Wire *wire) {
    History *history = sender->history;
    const Frame *frame = history_frame(history, history->newest);
    uint32_t based = sender->slots[slot].based;
    const Frame *baseline = history_frame(history, based);
    bool usable = based > 0 && history->newest - based < FRAMES_KEPT && frame->lives[slot] &&
                  baseline->lives[slot] == frame->lives[slot];
    int32_t age = usable ? (int32_t)(history->newest - based) : 0;
    if (cursor) {
        wire_bool(wire, &(bool){true});
        snapshot_wire_place(wire, cursor, &slot, &age);
    }
    history_write_entity(history, slot, age, wire);
}

static void mark(Sent *sent, int slot, bool marked) {
    uint64_t bit = UINT64_C(1) << (unsigned)slot % WORD_BITS;
    uint64_t *word = &sent->slots[slot / WORD_BITS];
    *word = marked ? *word | bit : *word & ~bit;
}

/* The first marked slot from this one on, or -1. */
static int next_marked(const Sender *sender, const Sent *sent, int slot) {
    while (slot < sender->layout->slot_count) {
        uint64_t rest = sent->slots[slot / WORD_BITS] >> (unsigned)slot % WORD_BITS;
        if (rest) {
            return slot + __builtin_ctzll(rest);
        }
        slot = (slot / WORD_BITS + 1) * WORD_BITS;
    }
    return -1;
}

/* Unmarks those that do not fit, and returns whether all did. One bit is left to end the list. */
static bool write_marked(Sender *sender, Sent *sent, Wire *wire) {
    EntityCursor cursor = {0};
    bool fits = true;
    for (int slot = next_marked(sender, sent, 0); slot >= 0;
         slot = next_marked(sender, sent, slot + 1)) {
        size_t before_bits = wire->position_bits;
        if (fits) {
            write_entity(sender, slot, &cursor, wire);
            fits = wire_ok(wire) && wire->position_bits < wire->capacity_bits;
        }
        if (!fits) {
            wire_rewind(wire, before_bits);
            mark(sent, slot, false);
        }
    }
    return fits;
}

/* Marks entities from the highest priority down until the room is used up. */
static void mark_most_pressing(Sender *sender, Sent *sent, size_t room_bits) {
    int16_t first[PRIORITY_OWN + 1];
    int16_t next[FRAME_SLOTS_MAX];
    int count = sender->layout->slot_count;
    memset(first, -1, sizeof first);
    memset(sent->slots, 0, sender->words * sizeof *sent->slots);
    /* Starting somewhere else each time settles ties fairly. */
    uint64_t start = hash_scramble(sent->number);
    for (int i = 0; i < count; i++) {
        int slot = (int)((start + (uint64_t)i) % (uint64_t)count);
        next[slot] = first[sender->slots[slot].priority];
        first[sender->slots[slot].priority] = (int16_t)slot;
    }
    for (int priority = PRIORITY_OWN; priority >= PRIORITY_DUE; priority--) {
        for (int slot = first[priority]; slot >= 0; slot = next[slot]) {
            uint8_t scratch[ENTITY_BYTES_MAX];
            Wire trial = wire_writer(scratch, sizeof scratch);
            write_entity(sender, slot, NULL, &trial);
            if (trial.position_bits + PLACE_BITS > room_bits) {
                return;
            }
            room_bits -= trial.position_bits + PLACE_BITS;
            mark(sent, slot, true);
        }
    }
}

static void write_entities(Sender *sender, Sent *sent, Wire *wire) {
    const Frame *frame = history_frame(sender->history, sent->number);
    size_t start_bits = wire->position_bits;
    for (int slot = 0; slot < sender->layout->slot_count; slot++) {
        mark(sent, slot, sender->slots[slot].priority >= PRIORITY_DUE);
    }
    /* The cost of places is a guess, so leave more for them until everything chosen fits. */
    size_t room_bits = wire->capacity_bits - start_bits;
    while (!write_marked(sender, sent, wire)) {
        wire_rewind(wire, start_bits);
        mark_most_pressing(sender, sent, room_bits);
        room_bits -= room_bits / CHAR_BIT;
    }
    wire_bool(wire, &(bool){false});
    for (int slot = next_marked(sender, sent, 0); slot >= 0;
         slot = next_marked(sender, sent, slot + 1)) {
        sender->slots[slot].priority = 0;
        sender->slots[slot].life = frame->lives[slot];
    }
}

void sender_write(Sender *sender, const Audience *audience, SnapshotHead head, Wire *wire) {
    uint32_t number = sender->history->newest;
    uint32_t tick = history_frame(sender->history, number)->tick;
    Sent *sent = &sender->sent[number % FRAMES_KEPT];
    head.stream = sender->stream;
    head.number = (uint16_t)number;
    head.tick = (int32_t)tick;
    snapshot_wire_head(wire, &head);
    sent->number = number;
    sender->awaited |= 1U << number % FRAMES_KEPT;
    sent->events_end = write_events(sender, tick, wire);
    raise_priorities(sender, audience);
    write_entities(sender, sent, wire);
}

static void settle(Sender *sender, Sent *sent) {
    for (int slot = next_marked(sender, sent, 0); slot >= 0;
         slot = next_marked(sender, sent, slot + 1)) {
        SlotState *state = &sender->slots[slot];
        if (sent->number > state->based) {
            state->based = sent->number;
            state->held = sent->number;
        }
    }
    if (sent->events_end > sender->events_held) {
        sender->events_held = sent->events_end;
    }
    sender->awaited &= ~(1U << sent->number % FRAMES_KEPT);
}

void sender_acknowledge(Sender *sender, const SnapshotAck *ack) {
    uint32_t newest = (uint32_t)number_near(ack->newest, sender->history->newest);
    uint32_t awaited = ack->stream == sender->stream ? sender->awaited : 0;
    for (; awaited != 0; awaited &= awaited - 1) {
        Sent *sent = &sender->sent[__builtin_ctz(awaited)];
        uint32_t age = newest - sent->number;
        if (age < FRAMES_KEPT && (ack->applied >> age & 1)) {
            settle(sender, sent);
        }
    }
}
