#include "shared/modes/raft/assist.h"
#include "shared/modes/raft/creatures.h"
#include "shared/modes/raft/history.h"
#include "tests/support/raft_rig.h"

#define NO_ASSIST "\"assist\": {\"strength\": 0}"
#define NO_SPREAD "\"rifle\": {\"spread_deg\": 0}"

static const AssistTuning ASSIST = {.strength = 0.75f, .angle_max_deg = 6, .slew_dps = 5};

static RaftHand *hand_of(RaftRig *rig, int seat) {
    return &rig->controls[seat].hands[RAFT_RIGHT];
}

static RaftCreature *place(RaftRig *rig, Species species, Vec3 at) {
    RaftCreature *creature = creatures_spawn(&rig->raft, species, bearing_of(at));
    creature->position = at;
    creature_begin(&rig->raft, creature, (CreatureMove){MOOD_PROWLING, 100, at, PATH_EASED, 0});
    return creature;
}

static RaftEvent fire_once(RaftRig *rig, int seat) {
    int shots = rig->counts[RAFT_EVENT_SHOT];
    hand_of(rig, seat)->trigger = true;
    raft_rig_step(rig, 1);
    hand_of(rig, seat)->trigger = false;
    assert_int_equal(rig->counts[RAFT_EVENT_SHOT], shots + 1);
    return rig->last[RAFT_EVENT_SHOT];
}

/* --- Aim assist --- */

static Vec3 helped(float bearing, const Vec3 *targets, int count) {
    Vec3 aim = bearing_point(bearing, 1, 0);
    Assist assist = assist_begin(&ASSIST, VEC3_ZERO, aim);
    for (int i = 0; i < count; i++) {
        assist_consider(&assist, targets[i], 1.0f);
    }
    return vec3_unit(vec3_add(aim, assist_help(&assist)), aim);
}

TEST(help_is_nothing_outside_the_radius_and_rises_smoothly_inside) {
    const Vec3 target = {0, 0, -20};
    float last_share = 0;
    for (int step = 120; step > 0; step--) {
        float u = (float)step / 100;
        float bearing = maths_atan2(u, 20);
        float share = 1 - bearing_of(helped(bearing, &target, 1)) / bearing;
        assert_near(share, u < 1 ? ASSIST.strength * (1 - u * u) * (1 - u * u) : 0, 0.002);
        assert_between(share - last_share, -1e-4, 0.02);
        last_share = share;
    }
    const Vec3 behind = {0.1f, 0, 20};
    assert_near(bearing_of(helped(0, &behind, 1)), 0, 1e-7);
}

/* How many times as fast as the gun the bullets turn, at worst, in a sweep of this many steps. */
static float steepest_turn(int steps) {
    static const Vec3 targets[] = {
        {-0.4f, 0, -12}, {0.5f, 0.2f, -13}, {0.1f, -0.1f, -4}, {2, 0, -25}};
    const float step = 30 * RADIANS_PER_DEGREE / (float)steps;
    float steepest = 0;
    for (int count = 1; count <= COUNT_OF(targets); count++) {
        for (int i = -steps / 2; i < steps / 2; i++) {
            Vec3 before = helped((float)i * step, targets, count);
            Vec3 after = helped((float)(i + 1) * step, targets, count);
            steepest = max_float(steepest, vec3_distance(before, after) / step);
        }
    }
    return steepest;
}

/* A jump would look ten times as steep with steps a tenth the size. */
TEST(helped_aim_is_continuous_across_overlapping_targets) {
    float steepest = steepest_turn(10000);
    test_figure("aim assist: bullets turn at most %.1f times as fast as the gun", steepest);
    assert_near(steepest, steepest_turn(1000), 0.1);
    assert_between(steepest, 1.1, 3);
}

TEST(a_stream_of_bullets_does_not_jump_when_its_target_goes) {
    RaftRig rig = raft_rig_on_pond("{" NO_SPREAD "}", 1);
    raft_rig_take(&rig, 0, RIG_RIFLE);
    RaftCreature *gourd = place(&rig, SPECIES_GOURD, (Vec3){0, 2, -11});
    raft_rig_aim(&rig, 0, (Vec3){0.7f, 2, -11});
    hand_of(&rig, 0)->trigger = true;
    raft_rig_step(&rig, TICK_HZ);
    const RaftItem *rifle = &rig.raft.things->items[RIG_RIFLE];
    Vec3 help = rifle->help;
    float step_max = rig.raft.tuning->assist.slew_dps * RADIANS_PER_DEGREE * 7 * TICK_S;
    assert_true(vec3_length(help) > step_max);
    assert_true(creature_alive(gourd));
    gourd->exists = false;
    for (int tick = 0; tick < TICK_HZ; tick++) {
        raft_rig_step(&rig, 1);
        assert_between(vec3_distance(rifle->help, help), 0, step_max * 1.001);
        help = rifle->help;
    }
    assert_near(vec3_length(help), 0, 0);
    raft_rig_destroy(&rig);
}

/* The aim wanders about a wisp at 12 m, by 2.5 degrees (RMS on each axis). */
static double shaky_hit_rate(const char *tuning) {
    RaftRig rig = raft_rig_on_pond(tuning, 1);
    raft_rig_take(&rig, 0, RIG_RIFLE);
    const Vec3 at = vec3_add(hand_of(&rig, 0)->pose.position, (Vec3){0, 1, -12});
    RaftCreature *wisp = place(&rig, SPECIES_WISP, at);
    hand_of(&rig, 0)->trigger = true;
    for (int tick = 0; tick < 90 * TICK_HZ; tick++) {
        float time_s = (float)tick * TICK_S;
        Vec3 shake = {maths_sin(2.1f * time_s) + maths_sin(5.3f * time_s),
                      maths_sin(2.9f * time_s) + maths_sin(6.7f * time_s), 0};
        raft_rig_aim(&rig, 0, vec3_step(at, shake, 12 * 2.5f * RADIANS_PER_DEGREE));
        wisp->health = 1;
        raft_rig_step(&rig, 1);
    }
    const RaftPlayer *player = &rig.raft.things->players[0];
    double rate = (double)player->hits / player->shots;
    raft_rig_destroy(&rig);
    return rate;
}

TEST(aim_assist_raises_a_shaky_shooters_hit_rate) {
    double unaided = shaky_hit_rate("{" NO_ASSIST "}");
    double aided = shaky_hit_rate(NULL);
    test_figure("a shaky shooter hits %.0f%% unaided and %.0f%% with aim assist", unaided * 100,
                aided * 100);
    assert_between(unaided, 0.15, 0.4);
    assert_between(aided - unaided, 0.15, 0.45);
}

/* --- Lag --- */

/* Aims at where a snapshot of `seen_ago` ticks back showed a fast gourd, and claims `claimed`
 * ticks. */
static bool hits_what_it_saw(float seen_ago, float claimed) {
    RaftRig rig = raft_rig_on_pond("{" NO_ASSIST "," NO_SPREAD "}", 1);
    raft_rig_take(&rig, 0, RIG_RIFLE);
    RaftCreature *gourd = place(&rig, SPECIES_GOURD, (Vec3){-30, 2, -10});
    creature_begin(&rig.raft, gourd, (CreatureMove){MOOD_PROWLING, 2, {30, 2, -10}, PATH_EASED, 0});
    enum { TICKS = 70 };
    Vec3 seen[TICKS + 1];
    for (int tick = 0; tick < TICKS; tick++) {
        raft_rig_step(&rig, 1);
        seen[TICKS - 1 - tick] = gourd->position;
    }
    int whole = (int)seen_ago;
    raft_rig_aim(&rig, 0, vec3_lerp(seen[whole], seen[whole + 1], seen_ago - (float)whole));
    rig.view_lag = (int)(claimed * VIEW_LAG_STEPS_PER_TICK);
    bool hit = fire_once(&rig, 0).impact == IMPACT_FLESH;
    assert_int_equal(rig.raft.things->players[0].kills, hit);
    raft_rig_destroy(&rig);
    return hit;
}

TEST(a_shot_aimed_true_at_150_ms_hits_and_would_miss_without_its_view_time) {
    assert_true(hits_what_it_saw(9, 9));
    assert_false(hits_what_it_saw(9, 0));
    assert_true(hits_what_it_saw(0, 0));
    assert_false(hits_what_it_saw(0, 9));
}

TEST(the_view_time_counts_parts_of_a_tick) {
    assert_true(hits_what_it_saw(9.75f, 9.75f));
    assert_false(hits_what_it_saw(9.75f, 9));
}

TEST(no_shot_reaches_back_more_than_350_ms) {
    assert_true(hits_what_it_saw(21, 21));
    assert_false(hits_what_it_saw(24, 24));
    assert_true(hits_what_it_saw(21, 60));
}

TEST(a_lagging_shot_cannot_kill_twice_or_hit_the_next_in_a_slot) {
    RaftRig rig = raft_rig_on_pond(NULL, 2);
    raft_rig_take(&rig, 0, RIG_RIFLE);
    raft_rig_take(&rig, 1, RIG_RIFLE + 1);
    const Vec3 at = {0, 2, -10};
    RaftCreature *gourd = place(&rig, SPECIES_GOURD, at);
    raft_rig_step(&rig, TICK_HZ);
    rig.view_lag = 20 * VIEW_LAG_STEPS_PER_TICK;
    raft_rig_aim(&rig, 0, at);
    raft_rig_aim(&rig, 1, at);
    hand_of(&rig, 0)->trigger = true;
    hand_of(&rig, 1)->trigger = true;
    raft_rig_step(&rig, 1);
    assert_int_equal(rig.counts[RAFT_EVENT_KILL], 1);
    gourd->exists = false;
    assert_ptr_equal(place(&rig, SPECIES_GOURD, (Vec3){9, 2, 0}), gourd);
    raft_rig_step(&rig, TICK_HZ);
    assert_int_equal(rig.counts[RAFT_EVENT_KILL], 1);
    raft_rig_destroy(&rig);
}

/* --- Guns --- */

TEST(every_guns_sights_are_true) {
    RaftRig rig =
        raft_rig_on_pond("{" NO_ASSIST "," NO_SPREAD ", \"machine_gun\": {\"spread_deg\": 0},"
                         "\"shotgun\": {\"spread_deg\": 0}}",
                         1);
    static const int guns[] = {RIG_RIFLE, RIG_SHOTGUN, RIG_MACHINE_GUN};
    for (int i = 0; i < COUNT_OF(guns); i++) {
        raft_rig_take(&rig, 0, guns[i]);
        raft_rig_aim(&rig, 0, (Vec3){-7, 5, -20});
        Vec3 end = fire_once(&rig, 0).position;
        const WeaponShape *shape = weapon_shape(deck_weapon(guns[i]));
        RaftPose pose = rig.raft.things->items[guns[i]].pose;
        Vec3 rear = raft_pose_apply(pose, shape->rear_sight);
        Vec3 along = vec3_unit(vec3_sub(raft_pose_apply(pose, shape->front_sight), rear), VEC3_UP);
        assert_between(vec3_length(vec3_flatten(vec3_sub(end, rear), along)), 0, 0.06);
    }
    raft_rig_destroy(&rig);
}

TEST(a_mount_stops_at_its_arc_and_is_let_go_by_walking_off) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    raft_rig_take(&rig, 0, RIG_LAUNCHER);
    const RaftItem *launcher = &rig.raft.things->items[RIG_LAUNCHER];
    hand_of(&rig, 0)->pose.rotation = bearing_rotation(2.5f, 1.4f);
    raft_rig_step(&rig, 1);
    Vec3 way = raft_pose_forward(launcher->pose);
    assert_near(bearing_of(way) / RADIANS_PER_DEGREE, 70, 0.1);
    assert_near(elevation_of(way) / RADIANS_PER_DEGREE, 60, 0.1);
    raft_rig_reach(&rig, 0, (Vec3){0, 1, 0});
    raft_rig_step(&rig, 1);
    assert_int_equal(launcher->place, ITEM_STOWED);
    raft_rig_destroy(&rig);
}

TEST(a_grenade_flies_falls_and_splashes) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    raft_rig_take(&rig, 0, RIG_LAUNCHER);
    const RaftCreature *near[] = {place(&rig, SPECIES_GATOR, (Vec3){2, RAFT_WATER_Y_M, -16}),
                                  place(&rig, SPECIES_GATOR, (Vec3){-2, RAFT_WATER_Y_M, -17})};
    const RaftCreature *far = place(&rig, SPECIES_GATOR, (Vec3){7, RAFT_WATER_Y_M, -16});
    fire_once(&rig, 0);
    raft_rig_step(&rig, TICK_HZ / 3);
    assert_int_equal(rig.counts[RAFT_EVENT_BLAST], 0);
    raft_rig_step(&rig, TICK_HZ / 3);
    /* Level from 1.6 m above the water at 24 m/s. */
    assert_near(rig.last[RAFT_EVENT_BLAST].position.z, -16.6, 0.5);
    assert_false(creature_alive(near[0]) || creature_alive(near[1]));
    assert_near(far->health, 1, 0);
    raft_rig_destroy(&rig);
}

TEST(a_shot_goes_through_a_friend_to_what_is_behind) {
    RaftRig rig = raft_rig_on_pond(NULL, 2);
    raft_rig_take(&rig, 0, RIG_SHOTGUN);
    raft_rig_reach(&rig, 0, (Vec3){0, 1.5f, 2});
    raft_rig_reach(&rig, 1, (Vec3){0, 1.1f, 0});
    place(&rig, SPECIES_GOURD, (Vec3){0, 1.6f, -8});
    raft_rig_step(&rig, 1);
    raft_rig_aim(&rig, 0, (Vec3){0, 1.6f, -8});
    fire_once(&rig, 0);
    assert_int_equal(rig.counts[RAFT_EVENT_KILL], 1);
    assert_int_equal(rig.counts[RAFT_EVENT_STUNG], 0);
    raft_rig_destroy(&rig);
}

/* --- Hands --- */

/* Returns the seat that got it. */
static int grab_together(float first_gap_m, float second_gap_m, int delay_ticks) {
    RaftRig rig = raft_rig_on_pond(NULL, 2);
    Vec3 rack = rig.raft.things->items[RIG_RIFLE].pose.position;
    raft_rig_reach(&rig, 0, vec3_step(rack, VEC3_RIGHT, first_gap_m));
    raft_rig_reach(&rig, 1, vec3_step(rack, VEC3_RIGHT, second_gap_m));
    raft_rig_step(&rig, delay_ticks);
    hand_of(&rig, 0)->grip = true;
    hand_of(&rig, 1)->grip = true;
    raft_rig_step(&rig, 5);
    assert_int_equal(rig.counts[RAFT_EVENT_TAKEN], 1);
    int winner = rig.last[RAFT_EVENT_TAKEN].seat;
    assert_int_equal(raft_held_item(rig.raft.things, winner, RAFT_RIGHT), RIG_RIFLE);
    assert_int_equal(raft_held_item(rig.raft.things, 1 - winner, RAFT_RIGHT), RAFT_NOBODY);
    raft_rig_destroy(&rig);
    return winner;
}

TEST(two_grabs_in_one_tick_have_one_winner) {
    assert_int_equal(grab_together(0.1f, 0.2f, 1), 0);
    assert_int_equal(grab_together(0.2f, 0.1f, 1), 1);
    /* A dead heat does not always go the same way. */
    assert_int_not_equal(grab_together(0.1f, 0.1f, 1), grab_together(0.1f, 0.1f, 2));
}

static void press_grip(RaftRig *rig, int seat) {
    hand_of(rig, seat)->grip = true;
    raft_rig_step(rig, 1);
    hand_of(rig, seat)->grip = false;
}

TEST(what_falls_overboard_returns_and_what_falls_on_deck_can_be_picked_up) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    const RaftItem *rifle = &rig.raft.things->items[RIG_RIFLE];
    Vec3 rack = rifle->pose.position;
    raft_rig_take(&rig, 0, RIG_RIFLE);
    raft_rig_reach(&rig, 0, (Vec3){0, 1, 0});
    raft_rig_step(&rig, 2);
    press_grip(&rig, 0);
    raft_rig_step(&rig, 2 * TICK_HZ);
    assert_int_equal(rifle->place, ITEM_LOOSE);
    assert_between(rifle->pose.position.y, 0, 0.1);

    raft_rig_take(&rig, 0, RIG_RIFLE);
    raft_rig_reach(&rig, 0, (Vec3){2.8f, 1, 0});
    raft_rig_step(&rig, 2);
    press_grip(&rig, 0);
    raft_rig_step(&rig, TICK_HZ);
    assert_int_equal(rifle->place, ITEM_SUNK);
    raft_rig_step(&rig, 2 * TICK_HZ);
    assert_int_equal(rifle->place, ITEM_STOWED);
    assert_near(vec3_distance(rifle->pose.position, rack), 0, 0);
    assert_int_equal(rig.counts[RAFT_EVENT_RETURNED], 1);
    raft_rig_destroy(&rig);
}

TEST(a_player_who_leaves_or_goes_still_lets_go_and_stops_counting) {
    RaftRig rig = raft_rig_on_pond(NULL, 2);
    raft_rig_take(&rig, 0, RIG_EXTINGUISHER);
    raft_rig_take(&rig, 1, RIG_MACHINE_GUN);
    game_set_seat(rig.game, 0, (Seat){SEAT_EMPTY});
    Input frozen[SEATS_MAX] = {[1] = raft_rig_input(&rig, 1)};
    for (int tick = 0; tick < 46 * TICK_HZ; tick++) {
        assert_int_equal(rig.raft.things->items[RIG_MACHINE_GUN].place == ITEM_HELD,
                         tick <= 45 * TICK_HZ);
        game_step(rig.game, frozen);
    }
    assert_int_equal(rig.raft.things->items[RIG_EXTINGUISHER].place, ITEM_STOWED);
    assert_int_equal(rig.raft.things->voyage.party, 0);
    raft_rig_step(&rig, 2);
    assert_int_equal(rig.raft.things->voyage.party, 1);
    raft_rig_destroy(&rig);
}

TEST(a_body_is_kept_to_the_room_and_its_own_reach) {
    const Deck deck = {3, 6};
    RaftControls wild = {.head = {{11, 9, -11}, QUAT_IDENTITY}};
    wild.hands[RAFT_LEFT].pose.position = (Vec3){-11, -5, 11};
    Input input = raft_controls_pack(&wild);
    RaftControls read = raft_controls_read(&input, &deck, 0);
    assert_near(vec3_distance(read.head.position, (Vec3){1.8f, 2.5f, -3.3f}), 0, 1e-5);
    assert_near(vec3_distance(read.hands[RAFT_LEFT].pose.position, read.head.position),
                RAFT_REACH_M, 1e-5);

    read = raft_controls_read(&(Input){0}, &deck, 3);
    assert_near(read.head.position.y, RAFT_STANDING_HEAD_M, 0);
    assert_true(deck_covers(&deck, read.head.position));
}
