/* things.h: what there is on and around the raft. The game's state and a client's picture are made
 * of the same structs; members under "Not sent" are zero in a picture. */
#pragma once

#include "shared/modes/raft/controls.h"
#include "shared/modes/raft/raft.h"
#include "shared/modes/raft/species.h"

enum {
    RAFT_CREATURES = 32,
    RAFT_GRENADES = 6,
    RAFT_AVATARS = 8,
    RAFT_MULTIPLIER_MAX = 4,
    RAFT_SHOTS_WRAP = 16,
    RAFT_NOBODY = -1,
};

typedef enum { VOYAGE_UNDER_WAY, VOYAGE_WON, VOYAGE_LOST, VOYAGE_FATE_COUNT } VoyageFate;

typedef enum {
    BOSS_ABSENT,
    BOSS_GLARING,   /* spits volleys of fire; its eyes are open */
    BOSS_GRAPPLING, /* shuts its eyes until every tentacle round the raft is beaten */
    BOSS_RAGING,    /* calls bats and breathes fire, unless shots down its throat choke it */
    BOSS_PHASE_COUNT,
} BossPhase;

typedef struct {
    double clock;  /* the place in the script, in ticks; it stops when the ending starts */
    uint32_t cuts; /* changes when the clock jumps, and the raft with it, over part of the script */
    VoyageFate fate;
    uint32_t ending_tick; /* when the fate was settled; Script.ending_s later the game is over */
    int32_t team_score;
    int32_t party; /* players who count toward the pressure */
    BossPhase boss_phase;
    float hull;    /* 1 to 0. Only the boss's fight lowers it, and at 0 that is lost. */
    float stagger; /* 0 to 1: how near the boss is to choking on its breath */
} RaftVoyage;

typedef enum {
    FACE_NEUTRAL,
    FACE_SMILE,
    FACE_GRIN,
    FACE_WINK,
    FACE_SURPRISE,
    FACE_SCOWL,
    FACE_TONGUE,
    FACE_COUNT,
} RaftFace;

typedef struct {
    bool present;
    RaftControls controls;
    int32_t avatar; /* below RAFT_AVATARS, and no other seat's */
    RaftFace face;
    int32_t score;
    int32_t kills;
    int32_t fires_out;
    int32_t multiplier; /* of points, from 1; quick kills raise it */

    /* Not sent. */
    bool played;
    int32_t view_lag;
    int32_t still_ticks;
    int32_t shots;
    int32_t hits;
    int32_t streak;
    uint32_t streak_ends;
    uint32_t face_ends;
    int32_t gaze_ticks[RAFT_SEATS]; /* how long its eyes have met each later seat's */
    uint32_t stung_until;
    uint32_t on_boss_until; /* it has lately hit one of the boss's weak points */
} RaftPlayer;

typedef enum {
    ITEM_STOWED, /* at its station */
    ITEM_HELD,
    ITEM_LOOSE, /* falling, or lying on the deck */
    ITEM_SUNK,  /* not drawn; it soon returns */
    ITEM_PLACE_COUNT,
} ItemPlace;

/* Item i is a deck_weapon(i). */
typedef struct {
    ItemPlace place;
    int32_t seat; /* that holds it or last did, or RAFT_NOBODY */
    int32_t side;
    RaftPose pose;
    Vec3 velocity; /* while it is loose */
    int32_t shots; /* counts up to RAFT_SHOTS_WRAP and round: each change is a muzzle flash */
    bool spraying;
    uint32_t ready_tick;
    uint32_t jumps; /* how often it has changed place, which is never to be seen as a slide */

    /* Not sent. */
    uint32_t return_tick;
    uint32_t fired_tick;
    Vec3 help; /* what aim assist added to the last shot's direction */
} RaftItem;

typedef struct {
    float fire;   /* 0 if it is not alight, and 1 at its height */
    float damage; /* at 1 it is ruined for good, and no longer burns */

    /* Not sent. */
    bool drill; /* this fire does no harm */
    float spread;
} RaftSection;

/* How a creature gets from one place to another in the course of a mood. */
typedef enum {
    PATH_EASED,
    PATH_RUSH,  /* faster and faster */
    PATH_WEAVE, /* from side to side, and in and out of the water */
    PATH_ARC,   /* a hop or a lob */
    PATH_ORBIT, /* round the raft */
} CreaturePath;

typedef struct {
    bool exists;
    uint32_t generation; /* changes when the slot is reused */
    Species species;
    Vec3 position;
    float bearing; /* that it faces */
    Mood mood;
    uint32_t mood_tick; /* when the mood began */
    int32_t mood_ticks; /* how long it lasts at most */
    float health;       /* 1 to 0 */
    int32_t open;       /* bit n: weak point n of its Anatomy is open */
    int32_t victim;     /* the section that it attacks; for a heron, the seat */

    /* Not sent. */
    Vec3 from; /* the ends of its present move */
    Vec3 to;
    CreaturePath path;
    Vec3 mark; /* what it attacks */
    int32_t attacks;
    float turn; /* 1 or -1: the way it circles */
} RaftCreature;

typedef struct {
    bool exists;
    uint32_t generation;
    Vec3 position;

    /* Not sent. */
    Vec3 velocity;
    int32_t seat;
} RaftGrenade;

/* How much of its mood has passed at a tick, from 0 to 1. */
static inline float raft_mood_share(const RaftCreature *creature, double tick) {
    double share = (tick - creature->mood_tick) / max_int(creature->mood_ticks, 1);
    return clamp_float((float)share, 0.0f, 1.0f);
}

static inline RaftPose raft_creature_pose(const RaftCreature *creature) {
    return (RaftPose){creature->position, quat_about(VEC3_UP, -creature->bearing)};
}

static inline bool raft_section_ruined(const RaftSection *section) {
    return section->damage >= 1.0f;
}

/* Everything but the bats. */
typedef struct {
    RaftVoyage voyage;
    RaftPlayer players[RAFT_SEATS];
    RaftItem items[DECK_ITEMS];
    RaftSection sections[DECK_SECTIONS];
    RaftCreature creatures[RAFT_CREATURES];
    RaftGrenade grenades[RAFT_GRENADES];
} RaftThings;

/* The item in a hand, or RAFT_NOBODY. */
int raft_held_item(const RaftThings *things, int seat, int side);
/* Where an item is while a hand at this pose holds it. */
RaftPose raft_held_pose(const Deck *deck, int item, RaftPose hand);
/* The free item that a press of the grip here would take, or RAFT_NOBODY. */
int raft_item_in_reach(const RaftThings *things, Vec3 hand);
