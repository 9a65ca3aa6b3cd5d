/* deck.h: the raft's floor plan, for a room of any size.
 *
 *         bow (-z)
 *     M-----L-----M     M machine gun, L grenade launcher
 *     |  0  1  2  |
 *     R  3  4  5  R     R rifle
 *     E  6  7  8  E     E extinguisher
 *     S  9 10 11  S     S shotgun
 *     +-R---E---R-+     0 to 11: the sections that burn
 */
#pragma once

#include "shared/modes/raft/weapons.h"

enum {
    DECK_COLUMNS = 3,
    DECK_ROWS = 4,
    DECK_SECTIONS = DECK_COLUMNS * DECK_ROWS,
    DECK_ITEMS = 12,
    DECK_SIDE_MIN_M = 2,
    DECK_SIDE_MAX_M = 8,
};

typedef struct {
    float width_m;
    float length_m;
} Deck;

/* The mount or rack where an item starts, and to which it returns. */
typedef struct {
    Weapon weapon;
    RaftPose pose;
    /* A mount turns `swing` either side of `bearing`, and between the two pitches. */
    float bearing;
    float swing;
    float pitch_min;
    float pitch_max;
} DeckStation;

Weapon deck_weapon(int item);
DeckStation deck_station(const Deck *deck, int item);
/* The nearest direction to `wanted` that the mount's arc allows. */
Quat deck_station_aim(const DeckStation *station, Vec3 wanted);

Vec3 deck_section_centre(const Deck *deck, int section);
/* The section under a point, or else the nearest. */
int deck_section_at(const Deck *deck, Vec3 point);
/* The nearest point that is over the deck, or at most `margin_m` (which may be negative) past it.
 */
Vec3 deck_clamp(const Deck *deck, Vec3 point, float margin_m);
bool deck_covers(const Deck *deck, Vec3 point);
/* The point at deck height that is `gap_m` beyond the deck's edge on a bearing. */
Vec3 deck_beyond(const Deck *deck, float bearing, float gap_m);
/* Where a seat's feet are until its player moves. */
Vec3 deck_start(const Deck *deck, int seat);
