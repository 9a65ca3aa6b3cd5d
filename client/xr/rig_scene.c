#include "client/xr/rig.h"

#define HALL_FAR_M 200.0f
#define MISSED_RAY_M 0.6f
#define ALARM_GLOW_MIN 0.4f
#define ALARM_GLOW_MAX 0.85f
#define COLOUR_OWN_HANDS RGB(0xe8ecff)

Placement rig_ray(const Rig *rig) {
    int side = gestures_pointing_hand(&rig->gestures);
    return placement_join(rig->stage, rig->tracking.hands[side].aim);
}

/* A standing game shows those who play it. */
static bool game_shows(const Rig *rig, int seat) {
    return rig->posture == POSTURE_STANDING && rig->app->theatre.live && seat != NO_SEAT;
}

static void add_own_hands(const Rig *rig) {
    if (!game_shows(rig, visit_seat(&rig->app->visit))) {
        props_controller(rig->props, &rig->body.parts[BODY_LEFT_HAND], COLOUR_OWN_HANDS);
        props_controller(rig->props, &rig->body.parts[BODY_RIGHT_HAND], COLOUR_OWN_HANDS);
    }
    if (rig->points && rig->tracking.hands[gestures_pointing_hand(&rig->gestures)].tracked) {
        Pointer pointer;
        float length_m = MISSED_RAY_M;
        bool hits = panel_hit(&rig->panel, rig_ray(rig), &pointer, &length_m);
        props_ray(rig->props, rig_ray(rig), length_m, hits);
    }
}

static void add_people(const Rig *rig) {
    for (int i = 0; i < STATIONS_MAX; i++) {
        const Neighbour *person = &rig->post.floor.people[i];
        if (person->present && person->lost) {
            props_lost_marker(rig->props, person);
        }
        if (person->present && !game_shows(rig, person->seat)) {
            props_person(rig->props, person);
        }
    }
}

/* Those who ride sit still, and the room's things would only clutter the ride. */
static void add_arena(Rig *rig) {
    const StationState *arena = &rig->app->visit.status.station;
    const Hazard *hazard = &rig->post.floor.hazard;
    bool has_notice = rig->notice.title.text[0];
    if (rig->posture != POSTURE_SEATED || has_notice || hazard->kind != HAZARD_NONE) {
        add_people(rig);
        props_edge(rig->props, arena, &rig->body);
    }
    if (has_notice && !post_is_aligning(&rig->post, &rig->app->visit)) {
        props_marks(rig->props, arena);
    }
    if (hazard->kind != HAZARD_NONE) {
        Vec3 way = vec3_sub(hazard->place, rig->body.parts[BODY_HEAD].position);
        props_hazard(rig->props, hazard);
        rig->periphery.alarm = lerp(ALARM_GLOW_MIN, ALARM_GLOW_MAX, hazard->urgency);
        rig->periphery.alarm_way =
            quat_rotate(rig->room_in_scene.rotation, vec3_unit(way, VEC3_UP));
    }
}

void rig_dress_scene(Rig *rig) {
    /* A seated view has no seat for its wearer until the game's first snapshot. */
    if (rig->posture == POSTURE_SCREEN || !stereo_head(rig->stereo)->worn) {
        Wearer visitor = {.body = rig->body, .sight = rig->wearer.sight};
        Camera hall = {.rotation = QUAT_IDENTITY, .far_m = HALL_FAR_M};
        Camera head = wearer_camera(&visitor, &hall);
        stereo_drop_scene(rig->stereo);
        props_begin_hall(rig->props, &head, rig->time_s);
    }
    const Camera *camera = stereo_head(rig->stereo);
    Placement head = placement_join(rig->stage, rig->tracking.head);
    rig->room_in_scene =
        placement_join((Placement){camera->position, camera->rotation}, placement_inverse(head));
    props_place_room(rig->props, rig->room_in_scene, rig->time_s);

    /* The stage is what the body stands on, whether a vehicle or a stick has moved it. */
    if (!rig->is_station || rig->posture == POSTURE_SEATED) {
        Placement ground = placement_join(rig->room_in_scene, rig->stage);
        comfort_follow(&rig->comfort, ground, rig->app->dt_s);
    }
    rig->periphery = (Periphery){.vignette = rig->comfort.vignette};
    add_own_hands(rig);
    if (rig->post.aligner.placed) {
        add_arena(rig);
    }
    props_panel(rig->props, &rig->panel);
}
