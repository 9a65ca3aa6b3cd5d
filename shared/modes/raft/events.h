/* events.h: what happens in an instant, for a view to show and sound. Each kind of event uses the
 * members of RaftEvent that its comment names. */
#pragma once

#include "shared/modes/mode.h"
#include "shared/modes/raft/species.h"

typedef enum {
    RAFT_EVENT_SHOT,     /* seat, item, impact, position (where the bullet ended) */
    RAFT_EVENT_KILL,     /* seat, species, points, position */
    RAFT_EVENT_BLAST,    /* seat, position: a grenade */
    RAFT_EVENT_STRIKE,   /* species, position: an attack lands on the raft */
    RAFT_EVENT_STUNG,    /* seat, species: a bat or heron got to a player, whose streak ends */
    RAFT_EVENT_IGNITED,  /* section */
    RAFT_EVENT_DOUSED,   /* seat, section, points */
    RAFT_EVENT_RUINED,   /* section */
    RAFT_EVENT_TAKEN,    /* seat, item */
    RAFT_EVENT_DROPPED,  /* seat, item */
    RAFT_EVENT_SUNK,     /* item, position */
    RAFT_EVENT_RETURNED, /* item */
    RAFT_EVENT_COUNT,
} RaftEventKind;

/* In rising order of worth. A shotgun's shot reports its best pellet. */
typedef enum {
    IMPACT_NONE,
    IMPACT_WATER,
    IMPACT_ARMOUR,
    IMPACT_FLESH,
    IMPACT_WEAK_POINT,
    IMPACT_COUNT,
} Impact;

typedef struct {
    RaftEventKind kind;
    int32_t seat;
    int32_t item;
    int32_t section;
    int32_t points;
    Species species;
    Impact impact;
    Vec3 position;
} RaftEvent;

extern const EventKind raft_events[RAFT_EVENT_COUNT];

RaftEvent raft_event_read(const Event *event);
/* `events` is NULL in a prediction, which tells nobody. */
void raft_event_add(EventList *events, RaftEvent event);
