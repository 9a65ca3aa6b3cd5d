/* A mouse or a pad, through the desktop's body, against the real game. */
#include "client/views/raft/desktop.h"
#include "shared/modes/raft/creatures.h"
#include "tests/support/raft_rig.h"

typedef struct {
    RaftRig rig;
    Desktop desktop;
    int frames_per_tick; /* or else */
    int ticks_per_frame;
} Player;

static void play(Player *player, Controls controls, float seconds) {
    float frame_s = TICK_S * player->ticks_per_frame / player->frames_per_tick;
    for (int frame = 0; frame < ceilf(seconds / frame_s); frame++) {
        desktop_steer(&player->desktop, &controls, player->rig.raft.things, player->rig.raft.deck,
                      0, frame_s);
        memset(controls.pressed, 0, sizeof controls.pressed);
        controls.mouse = (Stick){0};
        player->rig.controls[0] = player->desktop.controls;
        if (frame % player->frames_per_tick == 0) {
            raft_rig_step(&player->rig, player->ticks_per_frame);
        }
    }
}

static Player board(const char *tuning) {
    Player player = {raft_rig_on_pond(tuning, 1), .frames_per_tick = 1, .ticks_per_frame = 1};
    play(&player, (Controls){0}, 0.1f);
    return player;
}

static RaftPose head_of(const Player *player) {
    return player->rig.raft.things->players[0].controls.head;
}

static int held_by(const Player *player) {
    return raft_held_item(player->rig.raft.things, 0, RAFT_RIGHT);
}

static void look_at(Player *player, Vec3 mark, Controls controls) {
    for (int i = 0; i < 30; i++) {
        Vec3 gaze = raft_pose_forward(head_of(player));
        Vec3 way = vec3_sub(mark, head_of(player).position);
        controls.mouse = (Stick){250 * wrap_angle(bearing_of(way) - bearing_of(gaze)),
                                 250 * (elevation_of(way) - elevation_of(gaze))};
        play(player, controls, TICK_S);
    }
}

static void use(Player *player) {
    play(player, (Controls){.pressed[BUTTON_USE] = true}, 1.8f);
}

static void take(Player *player, int item) {
    Vec3 place = player->rig.raft.things->items[item].pose.position;
    look_at(player, place, (Controls){0});
    while (level_length(vec3_sub(place, head_of(player).position)) > 2.5f) {
        play(player, (Controls){.keys.y = 1}, 0.1f);
    }
    look_at(player, place, (Controls){0});
    assert_int_equal(player->desktop.offered, item);
    use(player);
    assert_int_equal(held_by(player), item);
}

static void look_at_the_sky(Player *player) {
    play(player, (Controls){.mouse.y = 2000}, 0.1f);
}

TEST(one_press_takes_anything_in_any_room_and_another_drops_it) {
    const char *rooms[] = {NULL, "{\"deck\": {\"width_m\": 8, \"length_m\": 8}}",
                           "{\"deck\": {\"width_m\": 2, \"length_m\": 2}}"};
    for (int room = 0; room < COUNT_OF(rooms); room++) {
        for (int item = 0; item < DECK_ITEMS; item++) {
            Player player = board(rooms[room]);
            take(&player, item);
            look_at_the_sky(&player);
            use(&player);
            assert_that(held_by(&player) == RAFT_NOBODY, "room %d: item %d became %d", room, item,
                        held_by(&player));
            raft_rig_destroy(&player.rig);
        }
    }
}

TEST(a_grip_acts_once_at_any_frame_rate) {
    const int rates[][2] = {{8, 1}, {1, 1}, {1, 12}};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        Player player = board(NULL);
        player.frames_per_tick = rates[i][0];
        player.ticks_per_frame = rates[i][1];
        take(&player, RIG_RIFLE);
        take(&player, RIG_SHOTGUN);
        assert_int_equal(player.rig.counts[RAFT_EVENT_TAKEN], 2);
        assert_int_equal(player.rig.counts[RAFT_EVENT_DROPPED], 1);
        raft_rig_destroy(&player.rig);
    }
}

TEST(a_gun_on_the_deck_can_be_picked_up) {
    Player player = board(NULL);
    take(&player, RIG_RIFLE);
    look_at(&player, (Vec3){9, 1.6f, 3}, (Controls){0});
    play(&player, (Controls){.keys.y = 1}, 0.3f);
    look_at_the_sky(&player);
    use(&player);
    assert_int_equal(player.rig.raft.things->items[RIG_RIFLE].place, ITEM_LOOSE);
    play(&player, (Controls){.keys.x = 1}, 0.4f);
    take(&player, RIG_RIFLE);
    raft_rig_destroy(&player.rig);
}

/* How far a point is from the line that the head looks along. */
static float off_gaze_m(const Player *player, Vec3 point) {
    Vec3 local = raft_pose_undo(head_of(player), point);
    return hypotf(local.x, local.y);
}

TEST(both_sights_line_up_with_the_eye_and_hip_fire_meets_the_crosshair) {
    const int guns[] = {RIG_RIFLE, RIG_SHOTGUN, RIG_MACHINE_GUN};
    for (int i = 0; i < COUNT_OF(guns); i++) {
        Player player = board(NULL);
        take(&player, guns[i]);
        const RaftItem *gun = &player.rig.raft.things->items[guns[i]];
        const WeaponShape *shape = weapon_shape(deck_weapon(guns[i]));
        Vec3 mark = {-4, 3, -13};
        look_at(&player, mark, (Controls){0});
        for (int range_m = 3; range_m <= 25; range_m += 2) {
            Vec3 bullet = vec3_step(raft_pose_apply(gun->pose, shape->rear_sight),
                                    raft_pose_forward(gun->pose), range_m);
            assert_between(off_gaze_m(&player, bullet), 0, 0.2);
        }
        look_at(&player, mark, (Controls){.left_trigger = 1});
        assert_between(off_gaze_m(&player, raft_pose_apply(gun->pose, shape->rear_sight)), 0,
                       0.003);
        assert_between(off_gaze_m(&player, raft_pose_apply(gun->pose, shape->front_sight)), 0,
                       0.003);
        raft_rig_destroy(&player.rig);
    }
}

TEST(a_mount_is_kept_through_its_whole_arc_and_left_by_backing_off) {
    for (int item = RIG_MACHINE_GUN; item <= RIG_LAUNCHER; item++) {
        Player player = board(NULL);
        take(&player, item);
        const Stick sweeps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
        for (int i = 0; i < COUNT_OF(sweeps); i++) {
            play(&player, (Controls){.look = sweeps[i], .held[BUTTON_CROUCH] = i == 3}, 1.5f);
            assert_int_equal(held_by(&player), item);
            Vec3 barrel = raft_pose_forward(player.rig.raft.things->items[item].pose);
            assert_between(vec3_dot(barrel, raft_pose_forward(head_of(&player))), 0.999, 1.001);
        }
        play(&player, (Controls){.keys.y = -1}, 1.0f);
        assert_int_equal(held_by(&player), RAFT_NOBODY);
        raft_rig_destroy(&player.rig);
    }
}

TEST(walking_goes_the_way_one_looks_and_stops_at_the_rail) {
    Player player = board(NULL);
    look_at(&player, (Vec3){100, 1.6f, 0}, (Controls){0});
    float z = head_of(&player).position.z;
    play(&player, (Controls){.move.y = 1}, 4.0f);
    assert_between(head_of(&player).position.x, 1.5, 2.0);
    assert_near(head_of(&player).position.z, z, 0.1);
    play(&player, (Controls){.held[BUTTON_CROUCH] = true}, 0.25f);
    assert_between(head_of(&player).position.y, 1.0, RAFT_STANDING_HEAD_M - 0.4);
    raft_rig_destroy(&player.rig);
}

TEST(spray_at_the_crosshair_puts_out_a_fire) {
    Player player = board(NULL);
    take(&player, RIG_EXTINGUISHER);
    player.rig.raft.things->sections[4].fire = 1.0f;
    look_at(&player, deck_section_centre(player.rig.raft.deck, 4), (Controls){0});
    play(&player, (Controls){.right_trigger = 1}, 2.0f);
    assert_int_equal(player.rig.counts[RAFT_EVENT_DOUSED], 1);
    raft_rig_destroy(&player.rig);
}
