/* worn.h: the raft for a player in a headset, whose room is the deck. */
#pragma once

#include "client/views/raft/moment.h"
#include "client/views/view.h"
#include "shared/core/text.h"
#include "shared/modes/raft/controls.h"

RaftControls worn_controls(const Wearer *wearer);
/* Puts the camera in the wearer's head, and those who share the room where they are just now. */
void worn_follow(Moment *moment, const Wearer *wearer);

/* Names that hang over the other players. Zero it to start. */
typedef struct {
    char names[RAFT_SEATS][NAME_SIZE];
    Mesh *meshes[RAFT_SEATS];
} WornTags;

void worn_tags_draw(WornTags *tags, Renderer *renderer, const Moment *moment,
                    const char *const names[RAFT_SEATS]);
void worn_tags_free(WornTags *tags);
