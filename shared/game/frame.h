/* frame.h: what a game shows at one tick, as whole numbers. A mode declares kinds of entity and
 * their fields; each kind has a fixed number of slots, and an entity is a kind and an index. */
#pragma once

#include "shared/core/base.h"

enum {
    KINDS_MAX = 16,
    ENTITY_FIELDS_MAX = 64,
    FRAME_SLOTS_MAX = 8192,
    LIVES = 7, /* a slot's life is 1 to LIVES, or 0 while it is empty */
};

/* How a client fills in a field between two snapshots. */
typedef enum {
    BLEND_STEP,     /* keeps the older value */
    BLEND_LINEAR,   /* a straight line */
    BLEND_WRAP,     /* the short way round, where max + 1 is min again: an angle */
    BLEND_ROTATION, /* this field and the next three (BLEND_LINEAR) are a quaternion's x, y, z, w */
} Blend;

typedef struct {
    const char *name;
    int32_t min;
    int32_t max;
    Blend blend;
    /* About how many bits a usual change over 0.2 s takes. It affects only the size on the wire:
     * an unchanged field costs one bit, and a changed one about step_bits + 3. */
    int step_bits;
} Field;

typedef enum {
    SENT_TO_ALL,   /* in every snapshot in which it has changed */
    SENT_TO_OWNER, /* only to the seat with its index: exact state, for prediction */
    SENT_AS_CROWD, /* in the room that is left, by relevance; clients extrapolate between */
} Sending;

typedef struct {
    const char *name;
    const Field *fields;
    int field_count;
    Sending sending;
} EntityKind;

typedef struct {
    const EntityKind *kinds;
    int kind_count;
    int capacity[KINDS_MAX];
    int first_slot[KINDS_MAX];
    int first_value[KINDS_MAX];
    int slot_count;
    int value_count;
} FrameLayout;

typedef struct {
    FrameLayout layout;
    uint32_t tick;   /* how many ticks are done */
    uint8_t *lives;  /* by slot */
    int32_t *values; /* zero in an empty slot */
} Frame;

FrameLayout frame_layout(const EntityKind *kinds, int kind_count, const int *capacities);

static inline int layout_slot(const FrameLayout *layout, int kind, int index) {
    return layout->first_slot[kind] + index;
}

static inline int layout_value(const FrameLayout *layout, int kind, int index) {
    return layout->first_value[kind] + index * layout->kinds[kind].field_count;
}

Frame frame_create(const FrameLayout *layout);
void frame_destroy(Frame *frame);
void frame_clear(Frame *frame);
/* The two have one layout. */
void frame_copy(Frame *to, const Frame *from);
/* Brings every value into its field's range. */
void frame_bound(Frame *frame);

/* Makes an entity exist, and returns its fields to fill in. Raise `generation` when the slot is
 * reused or the entity jumps, so that clients do not slide it from where it was. */
int32_t *frame_put(Frame *frame, int kind, int index, uint32_t generation);
/* NULL if the entity does not exist. */
const int32_t *frame_get(const Frame *frame, int kind, int index);

/* Clamps, or wraps a BLEND_WRAP field. */
int32_t field_bound(const Field *field, int64_t value);
