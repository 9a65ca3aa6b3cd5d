#include "tests/support/raft_rig.h"

static const char pond[] =
    "{\"title\": \"Pond\", \"ending_s\": 2, \"legs\": ["
    "{\"title\": \"Calm\", \"kind\": \"encounter\", \"scenery\": \"lake\", \"duration_s\": 600,"
    " \"speed_mps\": 0, \"width_m\": 100},"
    "{\"title\": \"Boss\", \"kind\": \"boss\", \"scenery\": \"lake\", \"duration_s\": 600,"
    " \"speed_mps\": 0, \"width_m\": 100}]}";

RaftRig raft_rig_start(World *world, int people, uint64_t seed) {
    GameDef def = {.rules.seed = seed};
    for (int seat = 0; seat < people; seat++) {
        def.seats[seat].occupant = SEAT_PERSON;
    }
    RaftRig rig = {.game = game_create(world, &def)};
    world_release(world);
    rig.raft = raft_of(&rig.game->sim, NULL);
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        rig.controls[seat] = raft_controls_standing(rig.raft.deck, seat);
    }
    raft_rig_step(&rig, GO_TICK);
    return rig;
}

RaftRig raft_rig_on_pond(const char *tuning, int people) {
    return raft_rig_start(raft_world_from(pond, tuning), people, 1);
}

void raft_rig_destroy(RaftRig *rig) {
    game_destroy(rig->game);
}

Input raft_rig_input(const RaftRig *rig, int seat) {
    RaftControls controls = rig->controls[seat];
    /* The idle left hand fidgets, so that nobody is taken to have gone away. */
    controls.hands[RAFT_LEFT].pose.position.y += (float)(rig->game->sim.tick % 2) * 0.002f;
    Input input = raft_controls_pack(&controls);
    input.values[RAFT_INPUT_VIEW_LAG] = (int16_t)rig->view_lag;
    return input;
}

void raft_rig_step(RaftRig *rig, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        Input inputs[SEATS_MAX] = {0};
        for (int seat = 0; seat < RAFT_SEATS; seat++) {
            inputs[seat] = raft_rig_input(rig, seat);
        }
        game_step(rig->game, inputs);
        for (int i = 0; i < rig->game->events.count; i++) {
            RaftEvent event = raft_event_read(&rig->game->events.items[i]);
            rig->counts[event.kind]++;
            rig->last[event.kind] = event;
        }
    }
    rig->raft = raft_of(&rig->game->sim, NULL);
}

void raft_rig_await_mood(RaftRig *rig, const RaftCreature *creature, Mood mood) {
    for (int tick = 0; creature->mood != mood; tick++) {
        assert_that(tick < 60 * TICK_HZ, "the %s never came to mood %d",
                    species_names[creature->species], mood);
        raft_rig_step(rig, 1);
    }
}

void raft_rig_reach(RaftRig *rig, int seat, Vec3 place) {
    RaftControls *controls = &rig->controls[seat];
    controls->head.position = vec3_step(place, VEC3_UP, 0.5f);
    controls->hands[RAFT_LEFT].pose.position = place;
    controls->hands[RAFT_RIGHT].pose.position = place;
}

void raft_rig_take(RaftRig *rig, int seat, int item) {
    raft_rig_reach(rig, seat, rig->raft.things->items[item].pose.position);
    raft_rig_step(rig, 1);
    rig->controls[seat].hands[RAFT_RIGHT].grip = true;
    raft_rig_step(rig, 1);
    rig->controls[seat].hands[RAFT_RIGHT].grip = false;
    raft_rig_step(rig, 1);
    assert_int_equal(raft_held_item(rig->raft.things, seat, RAFT_RIGHT), item);
}

void raft_rig_aim(RaftRig *rig, int seat, Vec3 point) {
    int item = raft_held_item(rig->raft.things, seat, RAFT_RIGHT);
    assert_that(item != RAFT_NOBODY, "seat %d has nothing to aim", seat);
    RaftPose *hand = &rig->controls[seat].hands[RAFT_RIGHT].pose;
    /* Turning the hand moves the sights a little, so go round again. */
    for (int round = 0; round < 3; round++) {
        RaftPose held = raft_held_pose(rig->raft.deck, item, *hand);
        Vec3 way =
            vec3_sub(point, raft_pose_apply(held, weapon_shape(deck_weapon(item))->rear_sight));
        hand->rotation = bearing_rotation(bearing_of(way), elevation_of(way));
    }
}
