#include "shared/modes/raft/events.h"

#include "shared/core/text.h"
#include "shared/modes/raft/deck.h"
#include "shared/modes/raft/raft.h"

enum { STEPS_PER_M = 16, STEPS_MAX = 2047, POINTS_MAX = 65535 };

#define MEMBER(name, max)                                                                          \
    { name, 0, max, BLEND_STEP, 0 }
#define AXIS(name)                                                                                 \
    { name, -STEPS_MAX, STEPS_MAX, BLEND_STEP, 0 }
#define SEAT MEMBER("seat", RAFT_SEATS - 1)
#define ITEM MEMBER("item", DECK_ITEMS - 1)
#define SECTION MEMBER("section", DECK_SECTIONS - 1)
#define POINTS MEMBER("points", POINTS_MAX)
#define SPECIES MEMBER("species", SPECIES_COUNT - 1)
#define IMPACT MEMBER("impact", IMPACT_COUNT - 1)
#define POSITION AXIS("x"), AXIS("y"), AXIS("z")
#define KIND(name, ...)                                                                            \
    { name, (const Field[]){__VA_ARGS__}, COUNT_OF(((const Field[]){__VA_ARGS__})) }

const EventKind raft_events[RAFT_EVENT_COUNT] = {
    [RAFT_EVENT_SHOT] = KIND("shot", SEAT, ITEM, IMPACT, POSITION),
    [RAFT_EVENT_KILL] = KIND("kill", SEAT, SPECIES, POINTS, POSITION),
    [RAFT_EVENT_BLAST] = KIND("blast", SEAT, POSITION),
    [RAFT_EVENT_STRIKE] = KIND("strike", SPECIES, POSITION),
    [RAFT_EVENT_STUNG] = KIND("stung", SEAT, SPECIES),
    [RAFT_EVENT_IGNITED] = KIND("ignited", SECTION),
    [RAFT_EVENT_DOUSED] = KIND("doused", SEAT, SECTION, POINTS),
    [RAFT_EVENT_RUINED] = KIND("ruined", SECTION),
    [RAFT_EVENT_TAKEN] = KIND("taken", SEAT, ITEM),
    [RAFT_EVENT_DROPPED] = KIND("dropped", SEAT, ITEM),
    [RAFT_EVENT_SUNK] = KIND("sunk", ITEM, POSITION),
    [RAFT_EVENT_RETURNED] = KIND("returned", ITEM),
};

/* Every member of a RaftEvent as a whole number. An event's fields are those that it names. */
typedef enum {
    AT_SEAT,
    AT_ITEM,
    AT_SECTION,
    AT_POINTS,
    AT_SPECIES,
    AT_IMPACT,
    AT_X,
    AT_Y,
    AT_Z
} At;
static const Field members[] = {SEAT, ITEM, SECTION, POINTS, SPECIES, IMPACT, POSITION};

static int member_of(const Field *field) {
    int at = 0;
    while (!text_equal(members[at].name, field->name)) {
        at++;
    }
    return at;
}

static int32_t pack_axis(float metres) {
    return round_within(metres * STEPS_PER_M, -STEPS_MAX, STEPS_MAX);
}

void raft_event_add(EventList *events, RaftEvent event) {
    if (!events) {
        return;
    }
    const int32_t all[] = {[AT_SEAT] = event.seat,
                           [AT_ITEM] = event.item,
                           [AT_SECTION] = event.section,
                           [AT_POINTS] = event.points,
                           [AT_SPECIES] = (int32_t)event.species,
                           [AT_IMPACT] = (int32_t)event.impact,
                           [AT_X] = pack_axis(event.position.x),
                           [AT_Y] = pack_axis(event.position.y),
                           [AT_Z] = pack_axis(event.position.z)};
    const EventKind *kind = &raft_events[event.kind];
    Event packed = {.kind = (int32_t)event.kind};
    for (int i = 0; i < kind->field_count; i++) {
        packed.values[i] = all[member_of(&kind->fields[i])];
    }
    events_add(events, packed);
}

RaftEvent raft_event_read(const Event *event) {
    const EventKind *kind = &raft_events[event->kind];
    int32_t all[COUNT_OF(members)] = {0};
    for (int i = 0; i < kind->field_count; i++) {
        all[member_of(&kind->fields[i])] = event->values[i];
    }
    Vec3 steps = {(float)all[AT_X], (float)all[AT_Y], (float)all[AT_Z]};
    return (RaftEvent){.kind = (RaftEventKind)event->kind,
                       .seat = all[AT_SEAT],
                       .item = all[AT_ITEM],
                       .section = all[AT_SECTION],
                       .points = all[AT_POINTS],
                       .species = (Species)all[AT_SPECIES],
                       .impact = (Impact)all[AT_IMPACT],
                       .position = vec3_scale(steps, 1.0f / STEPS_PER_M)};
}
