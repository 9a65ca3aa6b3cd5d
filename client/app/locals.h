/* locals.h: the people at this screen: how many they are, when their tilt is levelled, and the
 * names they have spelt for the scoreboard. */
#pragma once

#include "client/input/speller.h"
#include "proto/messages.h"

typedef struct App App;

/* Zero it. */
typedef struct {
    Speller spellers[LOCAL_SEATS_MAX];
    float beckoning_s; /* how long a tilt has been held to the right */
    bool told_of_rule;
} Locals;

void locals_open(App *app);
/* Once a frame, after the visit's update: keeps a seat for everyone, and tells of their pads. */
void locals_update(App *app);
