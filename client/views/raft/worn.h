/* worn.h: the raft for a player in a headset, whose room is the deck. */
#pragma once

#include "client/views/raft/moment.h"
#include "client/views/view.h"
#include "shared/modes/raft/controls.h"

RaftControls worn_controls(const Wearer *wearer);
/* Puts the camera in the wearer's head, and those who share the room where they are just now. */
void worn_follow(Moment *moment, const Wearer *wearer);
