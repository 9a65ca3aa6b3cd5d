/* policy.h: the settings that links and rooms obey. A change applies from the next tick. */
#pragma once

#include "proto/messages.h"

typedef struct {
    char name[NAME_SIZE];
    char password[PASSWORD_SIZE]; /* "" for none */
    int32_t password_attempts;    /* wrong ones per address in a minute */
    int32_t max_clients;          /* no more than the transport was opened for */
    int32_t max_clients_per_address;
    int32_t max_rooms;
    int32_t max_load_percent;     /* of the tick, at which new rooms are refused */
    int32_t max_rooms_per_player; /* that one key has made and that are still open */
    int32_t timeout_s;            /* silence before a link counts as dropped */
    int32_t seat_hold_s;          /* 0 for each mode's own */
    int32_t ready_wait_s;         /* once enough people are ready, for the rest to be */
    int32_t load_wait_s;          /* for a slow loader */
    int32_t results_s;            /* before a room goes back to its lobby */
    int32_t bot_skill;            /* of the best bot in a room, 0 to SKILL_MAX */
} Policy;

Policy policy_defaults(void);
