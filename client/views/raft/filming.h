/* filming.h: where the camera is: in a player's head, over their shoulder, or wherever a director
 * would put it. */
#pragma once

#include "client/views/raft/moment.h"
#include "client/views/view.h"

typedef enum {
    TAKE_FIRST_PERSON,
    TAKE_SHOULDER,
    TAKE_ORBIT,  /* round the raft, from the water */
    TAKE_CREW,   /* from ahead, at their faces */
    TAKE_THREAT, /* past a creature, at the raft */
    TAKE_ASTERN, /* past the raft, at what lies ahead */
} Take;

/* Zero it to start. */
typedef struct {
    Take take;
    bool rolling; /* false until the first frame of a take */
    int cuts;
    float take_s;
    int seat;
    float bearing; /* of a TAKE_THREAT's creature, at the cut */
    Spring eye;
    Spring target;
    float shake; /* from 0 to 1: raise it for a blow, and it dies away */
} Filming;

/* Sets the moment's camera, seat and first_person. `zoom` is from 0 to 1, for aiming. */
void filming_follow(Filming *filming, Moment *moment, const ViewFrame *frame, float aspect,
                    float zoom);
