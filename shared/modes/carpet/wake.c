#include "shared/modes/carpet/wake.h"

enum { MARK_STEPS = WAKE_MARK_M * STEPS_PER_M };

static uint32_t slot_of(int32_t mark) {
    return (uint32_t)mark % WAKE_MARKS;
}

/* NULL if that mark was never passed, or has been written over. No tick is 0 once a race runs. */
static const Spot *passed(const Wake *wake, int32_t mark) {
    const Spot *spot = &wake->marks[slot_of(mark)];
    return spot->tick > 0 && spot->z == mark * MARK_STEPS ? spot : NULL;
}

static int32_t part_way(int32_t from, int32_t to, int64_t done, int64_t whole) {
    return (int32_t)(from + ((int64_t)to - from) * done / whole);
}

static Spot between(Spot from, Spot to, int32_t z) {
    int64_t done = z - from.z;
    int64_t whole = max_int(to.z - from.z, 1);
    return (Spot){part_way(from.x, to.x, done, whole), part_way(from.y, to.y, done, whole), z,
                  part_way(from.tick, to.tick, done, whole)};
}

void wake_extend(Wake *wake, Spot to) {
    int32_t last = floor_divide(to.z, MARK_STEPS);
    int32_t first = max_int(floor_divide(wake->head.z, MARK_STEPS) + 1, last - WAKE_MARKS + 1);
    for (int32_t mark = first; wake->begun && mark <= last; mark++) {
        wake->marks[slot_of(mark)] = between(wake->head, to, mark * MARK_STEPS);
    }
    wake->head = to;
    wake->begun = true;
}

bool wake_at(const Wake *wake, int32_t z, Spot *spot) {
    int32_t mark = floor_divide(z, MARK_STEPS);
    const Spot *before = passed(wake, mark);
    const Spot *after =
        (mark + 1) * MARK_STEPS > wake->head.z ? &wake->head : passed(wake, mark + 1);
    if (z > wake->head.z || !before || !after) {
        return false;
    }
    *spot = between(*before, *after, z);
    return true;
}

Spot wake_back_to(const Wake *wake, int32_t tick) {
    Spot found = wake->head;
    for (int32_t mark = floor_divide(found.z, MARK_STEPS); found.tick > tick && passed(wake, mark);
         mark--) {
        found = *passed(wake, mark);
    }
    return found;
}

void wake_hash(const Wake *wake, Hash *hash) {
    for (int32_t mark = floor_divide(wake->head.z, MARK_STEPS); passed(wake, mark); mark--) {
        const Spot *spot = passed(wake, mark);
        hash_int(hash, spot->x);
        hash_int(hash, spot->y);
        hash_int(hash, spot->tick);
    }
}
