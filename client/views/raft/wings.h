/* wings.h: the sound of a swarm. No bat has a voice of its own. Five groups each keep one source,
 * at the mean of their bats, whose loop has more pairs of wings in it the more bats there are. */
#pragma once

#include "client/audio/audio.h"
#include "shared/modes/raft/deck.h"

typedef enum {
    WINGS_AHEAD,
    WINGS_STARBOARD,
    WINGS_ASTERN,
    WINGS_PORT,
    WINGS_OVERHEAD,
    WING_GROUPS,
} WingGroup;

/* Zero it, and count each bat in. */
typedef struct {
    int counts[WING_GROUPS];
    Vec3 means[WING_GROUPS];
} WingCensus;

void wings_count(WingCensus *census, const Deck *deck, Vec3 bat);

typedef struct Wings Wings;

Wings *wings_create(Audio *audio);
void wings_destroy(Wings *wings);
/* Once a frame. An empty group fades to silence, and keeps its source. */
void wings_sound(Wings *wings, const WingCensus *census, float volume, float dt_s);
