/* state.h: all the parts of the view, for raft_view.c and reactions.c. */
#pragma once

#include "client/views/raft/armoury.h"
#include "client/views/raft/avatars.h"
#include "client/views/raft/bats.h"
#include "client/views/raft/beasts.h"
#include "client/views/raft/filming.h"
#include "client/views/raft/overlay.h"
#include "client/views/raft/pointers.h"
#include "client/views/raft/swamp.h"
#include "client/views/raft/worn.h"

typedef struct {
    Kit *kit;
    Swamp *swamp;
    Mesh *timbers;
    Effects *effects;
    Bats *bats;
    Noises *noises;
    Wings *wings;

    Moment moment;
    Armoury armoury;
    Avatars avatars;
    Beasts beasts;
    Filming filming;
    Overlay overlay;
    Pointers pointers;
    Desktop desktop;
    WornTags tags;
    bool steered; /* since the last frame was drawn */
    bool driving; /* in that frame */
    float played_s;
    float fury;
    const ScriptLeg *leg; /* the last that was announced */
    VoyageFate fate;
} RaftView;

/* Shows and sounds an event. */
Rumble reactions_take(RaftView *view, const RaftEvent *event);
/* Sounds the start of a leg or an ending. Once a frame. */
void reactions_announce(RaftView *view);
