#include "client/views/raft/worn.h"

static const float FAR_M = 600.0f;

static RaftPose pose_of(const Body *body, int part) {
    return (RaftPose){body->parts[part].position, body->parts[part].rotation};
}

static RaftControls posed(RaftControls controls, const Body *body) {
    controls.head = pose_of(body, BODY_HEAD);
    for (int side = 0; side < RAFT_HANDS; side++) {
        controls.hands[side].pose = pose_of(body, BODY_LEFT_HAND + side);
    }
    return controls;
}

RaftControls worn_controls(const Wearer *wearer) {
    RaftControls controls = posed((RaftControls){0}, &wearer->body);
    for (int side = 0; side < RAFT_HANDS; side++) {
        controls.hands[side].trigger = wearer->triggers[side];
        controls.hands[side].grip = wearer->squeezes[side];
    }
    return controls;
}

void worn_follow(Moment *moment, const Wearer *wearer) {
    for (int i = 0; wearer->floor != NULL && i < STATIONS_MAX; i++) {
        const Neighbour *person = &wearer->floor->people[i];
        int seat = person->seat;
        if (person->present && seat >= 0 && seat < RAFT_SEATS && moment->scene != NULL) {
            RaftControls controls = posed(moment->things.players[seat].controls, &person->body);
            moment_pose_seat(moment, seat, &controls);
            moment->things.players[seat].present = true;
        }
    }
    moment->seat = moment->own_seat;
    moment->first_person = moment->seat != RAFT_NOBODY;
    moment->camera = wearer_camera(wearer, &(Camera){.rotation = QUAT_IDENTITY, .far_m = FAR_M});
}
