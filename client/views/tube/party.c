#include "client/views/tube/party.h"

/* A tube that has moved further than this since the last frame was skipped there. */
#define SKIP_M 12.0
#define KNOCK_SQUASH 0.08f

static void read_bather(Bather *bather, const Scene *scene, int seat, const char *name) {
    bather->before = bather->view.body;
    bather->present = scene != NULL && tube_rider_in_scene(scene, seat, &bather->view);
    bather->name = name;
}

void party_read(Party *party, const ViewFrame *frame) {
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        read_bather(&party->bathers[seat], frame->scene, seat, frame->names[seat]);
        party->bathers[seat].colour = colour_of_seat(seat);
    }
    for (int i = 0; i < GHOSTS_MAX; i++) {
        Bather *bather = &party->bathers[TUBE_SEATS + i];
        Ghost ghost = i < frame->ghost_count ? frame->ghosts[i] : (Ghost){0};
        read_bather(bather, ghost.scene, ghost.seat, ghost.name);
        bather->ghost = true;
        bather->colour = COLOUR_WHITE;
    }
}

static void place(Bather *bather, const Slide *slide) {
    const TubeBody *body = &bather->view.body;
    const TubeBody *before = &bather->before;
    SlideSpot spot = slide_spot(slide, body->across_m, body->distance_m);
    bool airborne = spot.footing == OFF_FRONT;
    bool followed_on =
        bather->near && !bather->ghost && fabs(body->distance_m - before->distance_m) < SKIP_M;
    bather->just[MOMENT_POP] = followed_on && body->holes > before->holes;
    bather->just[MOMENT_KNOCK] = followed_on && body->squash > before->squash + KNOCK_SQUASH;
    bather->just[MOMENT_JUMP] = followed_on && airborne && !bather->airborne;
    bather->just[MOMENT_SPLASH] = followed_on && !airborne && bather->airborne;
    bather->just[MOMENT_FLAT] = followed_on && tube_is_flat(body) && !tube_is_flat(before);
    bather->airborne = airborne;
    bather->water = spot.frame;
    bather->position = vec3_step(spot.frame.position, spot.frame.up, body->height_m);
    bather->velocity = vec3_step(vec3_scale(spot.frame.forward, body->speed_mps), spot.frame.right,
                                 body->drift_mps);
}

void party_place(Party *party, const Slide *slide) {
    for (Bather *bather = party->bathers; bather < party->bathers + PARTY_MAX; bather++) {
        bool near = bather->present && slide_covers(slide, bather->view.body.distance_m);
        if (near) {
            place(bather, slide);
        }
        bather->near = near;
    }
}

const Bather *party_seat(const Party *party, int seat) {
    return seat >= 0 && seat < TUBE_SEATS && party->bathers[seat].present ? &party->bathers[seat]
                                                                          : NULL;
}
