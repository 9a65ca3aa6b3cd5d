#include "client/views/raft/worn.h"

#include "client/render/lettering.h"

static const float FAR_M = 600.0f;
static const float TAG_RISE_M = 0.36f;
static const float TAG_EM_M = 0.1f;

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

void worn_tags_draw(WornTags *tags, Renderer *renderer, const Moment *moment,
                    const char *const names[RAFT_SEATS]) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        const RaftPlayer *player = &moment->things.players[seat];
        if (!player->present || seat == moment->seat || names[seat] == NULL) {
            continue;
        }
        if (tags->meshes[seat] == NULL || !text_equal(tags->names[seat], names[seat])) {
            text_copy(tags->names[seat], NAME_SIZE, names[seat]);
            mesh_destroy(tags->meshes[seat]);
            tags->meshes[seat] = lettering_build(renderer_canvas(renderer), names[seat]);
        }
        Vec3 place = vec3_step(player->controls.head.position, VEC3_UP, TAG_RISE_M);
        Vec3 away = vec3_flatten(vec3_sub(place, moment->camera.position), VEC3_UP);
        Instance tag = {place, quat_look(vec3_unit(away, VEC3_FORWARD), VEC3_UP),
                        (Vec3){TAG_EM_M, TAG_EM_M, TAG_EM_M}, .tint = colour_of_seat(seat)};
        renderer_draw(renderer, tags->meshes[seat], &tag);
    }
}

void worn_tags_free(WornTags *tags) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        mesh_destroy(tags->meshes[seat]);
    }
}
