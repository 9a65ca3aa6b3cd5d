/* locals.h: the people at this screen: how many they are, how their tilt is set, and the names
 * they have spelt for the scoreboard. */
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

/* Reads the profile's tilt settings, and the flags that override them. */
bool locals_open(App *app, Error *error);
/* Once a frame, after the visit's update: keeps a seat for everyone, and tells of their pads. */
void locals_update(App *app);
/* Says so on the screen if it fails. */
void locals_save_tilt(App *app);
