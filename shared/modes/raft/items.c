#include "shared/modes/raft/items.h"

static const float THROW_MAX_MPS = 6.0f;
static const float GENTLE_MPS = 1.5f;
static const float SNATCH_MPS = 9.0f;
static const float SNATCH_LIFT_MPS = 5.0f;
static const float LYING_HEIGHT_M = 0.06f;
static const float LYING_S = 10.0f;
static const float SUNK_S = 2.0f;

static void stow(const Raft *raft, int index) {
    RaftItem *item = &raft->things->items[index];
    *item = (RaftItem){.place = ITEM_STOWED,
                       .seat = RAFT_NOBODY,
                       .pose = deck_station(raft->deck, index).pose,
                       .shots = item->shots,
                       .jumps = item->jumps + 1};
}

void items_start(const Raft *raft) {
    for (int index = 0; index < DECK_ITEMS; index++) {
        stow(raft, index);
    }
}

static bool is_mounted(int index) {
    return weapon_shape(deck_weapon(index))->mounted;
}

static void announce(const Raft *raft, RaftEventKind kind, int index) {
    const RaftItem *item = &raft->things->items[index];
    RaftEvent event = {
        .kind = kind, .seat = item->seat, .item = index, .position = item->pose.position};
    raft_event_add(raft->events, event);
}

static void let_go(const Raft *raft, int index, Vec3 velocity) {
    RaftItem *item = &raft->things->items[index];
    item->place = is_mounted(index) ? ITEM_STOWED : ITEM_LOOSE;
    item->velocity = is_mounted(index) ? VEC3_ZERO : velocity;
    item->spraying = false;
    item->return_tick = raft_tick_in(raft, LYING_S);
    item->jumps++;
    announce(raft, RAFT_EVENT_DROPPED, index);
}

/* Let go gently at its own rack, a portable is hung up there. */
static void put_down(const Raft *raft, int index, Vec3 velocity) {
    RaftItem *item = &raft->things->items[index];
    RaftPose rack = deck_station(raft->deck, index).pose;
    let_go(raft, index, vec3_limit(velocity, THROW_MAX_MPS));
    if (item->place == ITEM_LOOSE && vec3_length(velocity) < GENTLE_MPS &&
        vec3_distance(item->pose.position, rack.position) < RAFT_GRAB_M) {
        item->place = ITEM_STOWED;
        item->pose = rack;
        item->velocity = VEC3_ZERO;
    }
}

static void take(const Raft *raft, int index, int seat, int side) {
    RaftItem *item = &raft->things->items[index];
    item->place = ITEM_HELD;
    item->seat = seat;
    item->side = side;
    item->velocity = VEC3_ZERO;
    item->jumps++;
    announce(raft, RAFT_EVENT_TAKEN, index);
}

typedef struct {
    int seat;
    int side;
    int item; /* or RAFT_NOBODY */
    float distance_m;
} Grab;

/* Lists the presses in an order that starts from another seat each tick, so that ties are fair. */
static int list_grabs(const Raft *raft, const CrewMoves *moves, Grab *grabs) {
    int count = 0;
    for (int i = 0; i < RAFT_SEATS * RAFT_HANDS; i++) {
        int seat = (i / RAFT_HANDS + (int)(raft->tick % RAFT_SEATS)) % RAFT_SEATS;
        int side = i % RAFT_HANDS;
        if (!moves->hands[seat][side].pressed) {
            continue;
        }
        Vec3 hand = raft->things->players[seat].controls.hands[side].pose.position;
        Grab *grab = &grabs[count++];
        *grab = (Grab){.seat = seat, .side = side, .item = raft_item_in_reach(raft->things, hand)};
        if (grab->item != RAFT_NOBODY) {
            grab->distance_m = vec3_distance(hand, raft->things->items[grab->item].pose.position);
        }
    }
    return count;
}

/* Of the hands that reach for one item in one tick, the nearest wins. */
static bool is_beaten(const Grab *grabs, int count, int which) {
    const Grab *own = &grabs[which];
    for (int i = 0; i < count; i++) {
        bool nearer = grabs[i].distance_m < own->distance_m ||
                      (grabs[i].distance_m == own->distance_m && i < which);
        if (own->item != RAFT_NOBODY && grabs[i].item == own->item && nearer) {
            return true;
        }
    }
    return false;
}

static void settle_grabs(const Raft *raft, const CrewMoves *moves) {
    Grab grabs[RAFT_SEATS * RAFT_HANDS];
    int count = list_grabs(raft, moves, grabs);
    for (int i = 0; i < count; i++) {
        const Grab *grab = &grabs[i];
        if (is_beaten(grabs, count, i)) {
            continue; /* and keeps what it had */
        }
        int held = raft_held_item(raft->things, grab->seat, grab->side);
        if (held != RAFT_NOBODY) {
            Vec3 velocity = moves->hands[grab->seat][grab->side].velocity;
            bool swapping = grab->item != RAFT_NOBODY;
            put_down(raft, held, swapping ? VEC3_ZERO : velocity);
        }
        if (grab->item != RAFT_NOBODY) {
            take(raft, grab->item, grab->seat, grab->side);
        }
    }
}

static void follow_hand(const Raft *raft, int index) {
    RaftItem *item = &raft->things->items[index];
    const RaftPlayer *player = &raft->things->players[item->seat];
    RaftPose hand = player->controls.hands[item->side].pose;
    item->pose = raft_held_pose(raft->deck, index, hand);
    if (!crew_playing(player) || vec3_distance(hand.position, item->pose.position) > RAFT_LEASH_M) {
        let_go(raft, index, VEC3_ZERO);
    }
}

static void lie_down(RaftItem *item) {
    Quat level = bearing_rotation(bearing_of(raft_pose_forward(item->pose)), 0.0f);
    item->pose.rotation = quat_multiply(level, quat_about(VEC3_FORWARD, PI / 2));
    item->pose.position.y = LYING_HEIGHT_M;
    item->velocity = VEC3_ZERO;
}

static void fall(const Raft *raft, int index) {
    RaftItem *item = &raft->things->items[index];
    Vec3 *position = &item->pose.position;
    bool above_deck = position->y >= 0.0f;
    item->velocity.y -= RAFT_GRAVITY_MPS2 * TICK_S;
    *position = vec3_step(*position, item->velocity, TICK_S);
    if (above_deck && position->y <= LYING_HEIGHT_M && deck_covers(raft->deck, *position)) {
        lie_down(item);
    } else if (position->y < RAFT_WATER_Y_M) {
        item->place = ITEM_SUNK;
        item->velocity = VEC3_ZERO;
        item->return_tick = raft_tick_in(raft, SUNK_S);
        announce(raft, RAFT_EVENT_SUNK, index);
    }
}

void items_handle(const Raft *raft, const CrewMoves *moves, SeatMask seats) {
    settle_grabs(raft, moves);
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &raft->things->items[index];
        if (item->seat == RAFT_NOBODY || !seat_in(seats, item->seat)) {
            continue;
        }
        if (item->place == ITEM_HELD) {
            follow_hand(raft, index);
        } else if (item->place == ITEM_LOOSE) {
            fall(raft, index);
        }
    }
}

void items_return(const Raft *raft) {
    for (int index = 0; index < DECK_ITEMS; index++) {
        RaftItem *item = &raft->things->items[index];
        bool astray = item->place == ITEM_LOOSE || item->place == ITEM_SUNK;
        if (astray && raft->tick >= item->return_tick) {
            stow(raft, index);
            announce(raft, RAFT_EVENT_RETURNED, index);
        } else if (item->place == ITEM_STOWED) {
            /* The deck of a practice room can change size. */
            item->pose.position = deck_station(raft->deck, index).pose.position;
        }
    }
}

void items_snatch(const Raft *raft, int seat, Vec3 way) {
    Vec3 level = vec3_unit(vec3_flatten(way, VEC3_UP), VEC3_FORWARD);
    Vec3 velocity = vec3_step(vec3_scale(level, SNATCH_MPS), VEC3_UP, SNATCH_LIFT_MPS);
    for (int side = 0; side < RAFT_HANDS; side++) {
        int index = raft_held_item(raft->things, seat, side);
        if (index != RAFT_NOBODY && !is_mounted(index) &&
            deck_weapon(index) != WEAPON_EXTINGUISHER) {
            let_go(raft, index, velocity);
        }
    }
}
