#include "shared/modes/raft/crew.h"

#include <string.h>

enum {
    AWAY_TICKS = 45 * TICK_HZ,
    /* Longer than a glance that only sweeps past. */
    GAZE_TICKS = TICK_HZ / 4,
};

static const float GAZE_COSINE = 0.966f; /* 15 degrees */
static const float FACE_S = 2.5f;

void crew_deal_avatars(const Raft *raft) {
    int32_t pack[RAFT_AVATARS];
    for (int i = 0; i < RAFT_AVATARS; i++) {
        pack[i] = i;
    }
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        int drawn = seat + random_below(&raft->state->random, RAFT_AVATARS - seat);
        raft->things->players[seat].avatar = pack[drawn];
        pack[drawn] = pack[seat];
    }
}

bool crew_playing(const RaftPlayer *player) {
    return player->present && player->still_ticks < AWAY_TICKS;
}

static void note_stillness(RaftPlayer *player, Input *last, const Input *input) {
    bool same = memcmp(last->values, input->values, RAFT_INPUT_VIEW_LAG * sizeof(int16_t)) == 0;
    player->still_ticks = same ? min_int(player->still_ticks + 1, AWAY_TICKS) : 0;
    *last = *input;
}

void crew_muster(const Raft *raft, const Seat *seats, const Input inputs[SEATS_MAX]) {
    raft->things->voyage.party = 0;
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        RaftPlayer *player = &raft->things->players[seat];
        bool present = seats[seat].occupant != SEAT_EMPTY;
        if (present && !player->present) {
            player->controls = raft_controls_standing(raft->deck, seat);
            player->still_ticks = 0;
            player->multiplier = 1;
            player->streak = 0;
        }
        player->present = present;
        /* To come aboard during the ending is only to watch it. */
        player->played |= present && raft_under_way(raft);
        note_stillness(player, &raft->state->last_inputs[seat], &inputs[seat]);
        raft->things->voyage.party += crew_playing(player);
    }
}

CrewMoves crew_move(const Raft *raft, const Input inputs[SEATS_MAX], SeatMask seats) {
    CrewMoves moves = {0};
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        RaftPlayer *player = &raft->things->players[seat];
        if (!player->present || !seat_in(seats, seat)) {
            continue;
        }
        RaftControls controls = raft_controls_read(&inputs[seat], raft->deck, seat);
        for (int side = 0; side < RAFT_HANDS; side++) {
            const RaftHand *was = &player->controls.hands[side];
            const RaftHand *now = &controls.hands[side];
            Vec3 moved = vec3_sub(now->pose.position, was->pose.position);
            moves.hands[seat][side] =
                (HandMove){now->grip && !was->grip, vec3_scale(moved, TICK_HZ)};
        }
        player->controls = controls;
        player->view_lag = inputs[seat].values[RAFT_INPUT_VIEW_LAG];
    }
    return moves;
}

static bool looks_at(const RaftPlayer *player, const RaftPlayer *other) {
    RaftPose head = player->controls.head;
    Vec3 way = vec3_unit(vec3_sub(other->controls.head.position, head.position), VEC3_ZERO);
    return player->present && vec3_dot(raft_pose_forward(head), way) > GAZE_COSINE;
}

static void pull_face(const Raft *raft, RaftPlayer *player) {
    player->face = (RaftFace)(FACE_SMILE + random_below(&raft->state->random, FACE_COUNT - 1));
    player->face_ends = raft_tick_in(raft, FACE_S);
}

void crew_meet_eyes(const Raft *raft) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        RaftPlayer *player = &raft->things->players[seat];
        if (raft->tick >= player->face_ends) {
            player->face = FACE_NEUTRAL;
        }
        for (int later = seat + 1; later < RAFT_SEATS; later++) {
            RaftPlayer *other = &raft->things->players[later];
            bool meeting = looks_at(player, other) && looks_at(other, player);
            player->gaze_ticks[later] = meeting ? player->gaze_ticks[later] + 1 : 0;
            if (player->gaze_ticks[later] == GAZE_TICKS) {
                pull_face(raft, player);
                pull_face(raft, other);
            }
        }
    }
}
