/* People sharing one floor. */
#include "tests/support/lab_venue.h"

static Floor floor_of(LabVenue *place, int station) {
    Floor floor;
    assert_true(link_floor(place->lab->clients[station].link, place->lab->now.us, &floor));
    return floor;
}

static Vec3 *part_of(LabVenue *place, int station, BodyPart part) {
    return &place->bodies[station].parts[part].position;
}

static LabVenue *two_people(Vec3 red, Vec3 green) {
    LabVenue *place = lab_venue_create("short", 2);
    *part_of(place, RED, BODY_HEAD) = red;
    *part_of(place, GREEN, BODY_HEAD) = green;
    lab_run(place->lab, 1);
    return place;
}

/* Walks both for a while. Returns how far apart they were when red was first warned, or 0. */
static float walk(LabVenue *place, Vec3 red_mps, Vec3 green_mps, float seconds, HazardKind kind) {
    Vec3 *red = part_of(place, RED, BODY_HEAD);
    Vec3 *green = part_of(place, GREEN, BODY_HEAD);
    float warned_m = 0;
    for (int tick = 0; (float)tick < seconds * TICK_HZ; tick++) {
        *red = vec3_step(*red, red_mps, TICK_S);
        *green = vec3_step(*green, green_mps, TICK_S);
        lab_tick(place->lab);
        Hazard hazard = floor_of(place, RED).hazard;
        assert_true(hazard.kind == HAZARD_NONE || hazard.kind == kind);
        warned_m = warned_m == 0 && hazard.kind != HAZARD_NONE ? vec3_distance(*red, hazard.place)
                                                               : warned_m;
    }
    return warned_m;
}

TEST(people_who_close_fast_are_warned_in_the_lobby_and_in_a_pause) {
    for (int paused = 0; paused < 2; paused++) {
        LabVenue *place = two_people((Vec3){0, 1.6f, 1.6f}, (Vec3){0, 1.6f, -1.6f});
        if (paused) {
            lab_venue_start(place, lab_booking(2));
            assert_true(server_pause_room(place->lab->server, "main", true, &place->error));
        }
        float warned_m = walk(place, VEC3_FORWARD, (Vec3){0, 0, 1}, 1.2f, HAZARD_PERSON);
        assert_int_equal(floor_of(place, GREEN).hazard.kind, HAZARD_PERSON);
        assert_between(warned_m, 1.8, 2.6);
        if (paused) {
            test_figure("two who close at 2 m/s are warned %.1f m apart", warned_m);
        }
        lab_run(place->lab, 1);
        assert_int_equal(floor_of(place, RED).hazard.kind, HAZARD_NONE);
        lab_venue_destroy(place);
    }
}

TEST(a_high_five_and_walking_past_give_no_warning) {
    LabVenue *place = two_people((Vec3){0, 1.6f, 0.7f}, (Vec3){0, 1.6f, -0.7f});
    for (int tick = 0; tick < 40; tick++) {
        float apart_m = fabsf((float)(tick - 20)) * 4 * TICK_S;
        *part_of(place, RED, BODY_RIGHT_HAND) = (Vec3){0, 1.8f, apart_m / 2};
        *part_of(place, GREEN, BODY_RIGHT_HAND) = (Vec3){0, 1.8f, -apart_m / 2};
        walk(place, (Vec3){0, 0, -0.4f}, (Vec3){0, 0, 0.4f}, TICK_S, HAZARD_NONE);
    }
    lab_venue_destroy(place);
    place = two_people((Vec3){0.5f, 1.6f, 1.2f}, (Vec3){-0.5f, 1.6f, -1.2f});
    walk(place, VEC3_FORWARD, (Vec3){0, 0, 1}, 2, HAZARD_NONE);
    lab_venue_destroy(place);
}

TEST(the_edge_warns_whoever_hurries_at_it_or_is_over_it_but_not_one_who_stands_there) {
    LabVenue *place = two_people((Vec3){0, 1.6f, 0}, (Vec3){-1.5f, 1.6f, 2});
    assert_between(walk(place, (Vec3){1.5f, 0, 0}, VEC3_ZERO, 1.2f, HAZARD_EDGE), 0.8, 1.3);
    lab_run(place->lab, 1);
    assert_int_equal(floor_of(place, RED).hazard.kind, HAZARD_NONE);
    assert_true(walk(place, (Vec3){0.3f, 0, 0}, VEC3_ZERO, 1, HAZARD_EDGE) > 0);
    lab_venue_destroy(place);
}

TEST(whoever_drops_out_leaves_a_marker_that_others_are_warned_of) {
    LabVenue *place = two_people((Vec3){0, 1.6f, 2}, (Vec3){0, 1.6f, -1});
    lab_venue_start(place, lab_booking(2));
    lab_kill(&place->lab->clients[GREEN]);
    lab_run(place->lab, 10);
    Neighbour marker = floor_of(place, RED).people[GREEN];
    assert_true(marker.present && marker.lost && marker.seat == GREEN);
    assert_near(marker.body.parts[BODY_HEAD].position.z, -1, 0.001);
    assert_int_equal(venue_problem_count(place->venue), 1);
    assert_true(walk(place, (Vec3){0, 0, -1.3f}, VEC3_ZERO, 1.6f, HAZARD_PERSON) > 1);
    assert_true(venue_dismiss(place->venue, "green", &place->error));
    lab_run(place->lab, 0.1);
    assert_false(floor_of(place, RED).people[GREEN].present);
    lab_venue_destroy(place);
}

TEST(anothers_hand_is_less_than_50_ms_old) {
    const float MPS = 1;
    LabVenue *place = two_people((Vec3){0, 1.6f, 1}, (Vec3){0, 1.6f, -1});
    Vec3 *hand = part_of(place, GREEN, BODY_LEFT_HAND);
    float oldest_ms = 0;
    hand->x = -1;
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        hand->x += MPS * TICK_S;
        lab_tick(place->lab);
        float behind_m =
            hand->x - floor_of(place, RED).people[GREEN].body.parts[BODY_LEFT_HAND].position.x;
        /* It moved at the start of the tick, and is looked at at its end. */
        oldest_ms = tick > 5 ? max_float(oldest_ms, (behind_m / MPS + TICK_S) * MS_PER_S) : 0;
    }
    test_figure("another's hand on a simulated LAN of 4 ms: at most %.0f ms old", oldest_ms);
    assert_between(oldest_ms, 1, 49);
    lab_venue_destroy(place);
}
