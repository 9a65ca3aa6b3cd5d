#include "shared/modes/raft/things.h"

int raft_held_item(const RaftThings *things, int seat, int side) {
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &things->items[index];
        if (item->place == ITEM_HELD && item->seat == seat && item->side == side) {
            return index;
        }
    }
    return RAFT_NOBODY;
}

RaftPose raft_held_pose(const Deck *deck, int item, RaftPose hand) {
    if (!weapon_shape(deck_weapon(item))->mounted) {
        return hand;
    }
    DeckStation station = deck_station(deck, item);
    return (RaftPose){station.pose.position, deck_station_aim(&station, raft_pose_forward(hand))};
}

int raft_item_in_reach(const RaftThings *things, Vec3 hand) {
    int nearest = RAFT_NOBODY;
    float nearest_m = RAFT_GRAB_M;
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &things->items[index];
        float distance_m = vec3_distance(hand, item->pose.position);
        if ((item->place == ITEM_STOWED || item->place == ITEM_LOOSE) && distance_m < nearest_m) {
            nearest = index;
            nearest_m = distance_m;
        }
    }
    return nearest;
}
