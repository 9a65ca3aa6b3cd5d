/* bot.h: a player made of code. It has a head and two hands like anyone else, and knows only what a
 * snapshot holds, so the same bot is a client's autopilot. It keeps a gun in its right hand and
 * takes an extinguisher in its left. Skill sets how soon it reacts, how fast it turns, how much it
 * shakes, and whether it knows to go for weak points and to duck. */
#pragma once

#include "shared/modes/raft/history.h"

typedef struct {
    bool started;
    float phase; /* of its shake */
    Vec3 head;
    float bearing;
    float pitch;
    Vec3 hands[RAFT_HANDS]; /* from the head */
    int32_t grip_ticks[RAFT_HANDS];
    int32_t target; /* a slot of the history, or RAFT_NOBODY */
    int32_t ponder_ticks;
    int32_t fire_ticks; /* how long the deck has been burning */
    int32_t calm_ticks; /* how long it has not */
} RaftBot;

void bot_drive(const Raft *raft, int seat, float skill, RaftBot *bot, Input *input);

/* In bot_aim.c: what a bot with a gun looks at. */
typedef struct {
    const Raft *raft;
    int seat;
    float skill;
    int gun;
    Vec3 eye;
    Vec3 facing;
} BotGunner;

/* The slot that is most worth shooting, or RAFT_NOBODY. */
int bot_choose_target(const BotGunner *gunner, int present_target);
/* Which way to point the gun. False if that target is gone, or out of its reach. */
bool bot_aim_at(const BotGunner *gunner, int slot, Vec3 *direction);
