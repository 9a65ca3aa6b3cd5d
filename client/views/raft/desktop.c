#include "client/views/raft/desktop.h"

#include "client/render/camera.h"
#include "client/views/raft/skeleton.h"

static const float MOUSE_RADIANS = 0.0022f; /* for each count */
static const float STICK_RADIANS_PER_S = 3.2f;
static const float AIMING_SLOWNESS = 0.5f;
static const float PITCH_MAX = 85.0f * RADIANS_PER_DEGREE;
static const float TRIGGER_PULLED = 0.3f;

static const float WALK_MPS = 2.2f;
static const float WALK_EASE_S = 0.08f;
static const float RAIL_MARGIN_M = 0.4f;
static const float CROUCH_M = 0.55f;
static const float CROUCH_S = 0.18f;
static const float AIM_S = 0.14f;
static const float MANNING_S = 0.2f;

/* What is this near, and within this angle of the gaze, is offered. Height counts for less, since
 * the racks are well below the eyes. */
static const float OFFER_M = 3.2f;
static const float OFFER_ANGLE = 0.42f;
static const float SWAP_ANGLE = 0.2f;
static const float OFFER_PITCH_WEIGHT = 0.4f;
static const float FETCH_MPS = 3.6f;
static const float FETCH_STAND_M = 0.65f;
static const float FETCH_MAX_S = 1.5f;
static const float STOOP_BELOW_M = 0.5f;
static const float REACH_S = 0.16f;
/* Long enough that some tick sees the grip, however fast or slow the frames. */
static const float GRIP_S = 0.1f;

/* Where the rear sight is from the eye, at rest and when aiming. The line of the sights meets the
 * line of the gaze this far off. */
static const float CONVERGENCE_M = 14.0f;
static const struct {
    Vec3 resting;
    Vec3 aiming;
} carries[WEAPON_COUNT] = {
    [WEAPON_MACHINE_GUN] = {{0, -0.15f, -0.44f}, {0, 0, -0.36f}},
    [WEAPON_LAUNCHER] = {{0, -0.17f, -0.44f}, {0, 0, -0.36f}},
    [WEAPON_SHOTGUN] = {{0.16f, -0.13f, -0.42f}, {0, 0, -0.36f}},
    [WEAPON_RIFLE] = {{0.16f, -0.11f, -0.39f}, {0, 0, -0.31f}},
    [WEAPON_EXTINGUISHER] = {{0.19f, -0.15f, -0.42f}, {0.12f, -0.13f, -0.46f}},
};
/* Of an empty right hand from the neck. */
static const Vec3 IDLE_HAND = {0.23f, -0.56f, -0.2f};

static bool is_mount(int item) {
    return item != RAFT_NOBODY && weapon_shape(deck_weapon(item))->mounted;
}

static void start(Desktop *desktop, RaftPose head) {
    *desktop = (Desktop){.started = true,
                         .feet = vec3_flatten(head.position, VEC3_UP),
                         .bearing = bearing_of(raft_pose_forward(head)),
                         .errand_item = RAFT_NOBODY,
                         .controls = {.head = head}};
}

/* A stick's rate grows as the square of its push, which leaves room for fine aim. */
static void look(Desktop *desktop, const Controls *controls, const Deck *deck, float dt_s) {
    Stick stick = controls->look;
    float stick_rate = STICK_RADIANS_PER_S * dt_s * hypotf(stick.x, stick.y);
    float slowing = lerp(1.0f, AIMING_SLOWNESS, desktop->aim);
    float turn = slowing * (controls->mouse.x * MOUSE_RADIANS + stick.x * stick_rate);
    float tilt = slowing * (controls->mouse.y * MOUSE_RADIANS + stick.y * stick_rate);
    desktop->bearing = wrap_angle(desktop->bearing + turn);
    desktop->pitch = clamp_float(desktop->pitch + tilt, -PITCH_MAX, PITCH_MAX);
    if (is_mount(desktop->held)) {
        DeckStation station = deck_station(deck, desktop->held);
        float swing = wrap_angle(desktop->bearing - station.bearing);
        desktop->bearing = station.bearing + clamp_float(swing, -station.swing, station.swing);
        desktop->pitch = clamp_float(desktop->pitch, station.pitch_min, station.pitch_max);
    }
}

static Vec3 wished_walk(const Controls *controls) {
    Vec3 wish = {controls->move.x + controls->keys.x, 0.0f, -controls->move.y - controls->keys.y};
    return vec3_limit(wish, 1.0f);
}

static void walk(Desktop *desktop, const Controls *controls, const Deck *deck, float dt_s) {
    Vec3 wish = quat_rotate(bearing_rotation(desktop->bearing, 0.0f), wished_walk(controls));
    bool free_to_walk = desktop->errand != ERRAND_FETCHING && !is_mount(desktop->held);
    float speed_mps = free_to_walk ? WALK_MPS * (1.0f - desktop->crouch / 2) : 0.0f;
    desktop->velocity =
        vec3_lerp(desktop->velocity, vec3_scale(wish, speed_mps), ease_share(dt_s, WALK_EASE_S));
    desktop->feet =
        deck_clamp(deck, vec3_step(desktop->feet, desktop->velocity, dt_s), -RAIL_MARGIN_M);
}

static bool is_free(const RaftItem *item) {
    return item->place == ITEM_STOWED || item->place == ITEM_LOOSE;
}

static int find_offer(const Desktop *desktop, const RaftThings *things) {
    int best = RAFT_NOBODY;
    /* Someone who is armed must look right at a thing, or every fight would offer a swap. */
    bool armed = desktop->held != RAFT_NOBODY;
    float weight = armed ? 1.0f : OFFER_PITCH_WEIGHT;
    float best_off = armed ? SWAP_ANGLE : OFFER_ANGLE;
    for (int index = 0; index < DECK_ITEMS && !is_mount(desktop->held); index++) {
        const RaftItem *item = &things->items[index];
        Vec3 way = vec3_sub(item->pose.position, desktop->controls.head.position);
        float aside = wrap_angle(bearing_of(way) - desktop->bearing) * cosf(elevation_of(way));

        float off = hypotf(aside, weight * (elevation_of(way) - desktop->pitch));
        if (is_free(item) && level_length(way) < OFFER_M && off < best_off) {
            best = index;
            best_off = off;
        }
    }
    return best;
}

static void begin_errand(Desktop *desktop, Errand errand) {
    desktop->errand = errand;
    desktop->errand_s = 0.0f;
}

static void choose_errand(Desktop *desktop, const Controls *controls) {
    bool used = controls->pressed[BUTTON_USE];
    bool backing_off = is_mount(desktop->held) && wished_walk(controls).z > 0.5f;
    if (used && desktop->offered != RAFT_NOBODY) {
        desktop->errand_item = desktop->offered;
        begin_errand(desktop, ERRAND_FETCHING);
    } else if ((used || backing_off) && desktop->held != RAFT_NOBODY &&
               !desktop->controls.hands[RAFT_RIGHT].grip) {
        begin_errand(desktop, ERRAND_DROPPING);
    }
}

static void fetch(Desktop *desktop, const RaftItem *item, float dt_s) {
    desktop->errand_place = item->pose.position;
    Vec3 way = vec3_flatten(vec3_sub(item->pose.position, desktop->feet), VEC3_UP);
    float left_m = max_float(vec3_length(way) - FETCH_STAND_M, 0.0f);
    float step_m = min_float(left_m, FETCH_MPS * dt_s);
    desktop->feet = vec3_step(desktop->feet, vec3_unit(way, VEC3_ZERO), step_m);
    bool arrived = left_m < 0.05f;
    desktop->reach = approach(desktop->reach, arrived ? 1.0f : 0.0f, dt_s / REACH_S);
    if (!is_free(item) || desktop->errand_s > FETCH_MAX_S) {
        begin_errand(desktop, ERRAND_NONE);
    } else if (desktop->reach >= 1.0f) {
        begin_errand(desktop, ERRAND_GRIPPING);
    }
}

static void run_errand(Desktop *desktop, const Controls *controls, const RaftThings *things,
                       float dt_s) {
    desktop->errand_s += dt_s;
    if (desktop->errand == ERRAND_NONE) {
        desktop->reach = approach(desktop->reach, 0.0f, dt_s / REACH_S);
        choose_errand(desktop, controls);
    } else if (desktop->errand == ERRAND_FETCHING) {
        fetch(desktop, &things->items[desktop->errand_item], dt_s);
    } else if (desktop->errand_s >= GRIP_S) {
        begin_errand(desktop, ERRAND_NONE);
    }
}

/* A weapon's pose in the head's frame. */
static RaftPose carried(Weapon weapon, float aim) {
    Vec3 sight = vec3_lerp(carries[weapon].resting, carries[weapon].aiming, aim);
    Vec3 way = vec3_sub(vec3_scale(VEC3_FORWARD, CONVERGENCE_M), sight);
    Quat rotation = quat_look(vec3_unit(way, VEC3_FORWARD), VEC3_UP);
    return (RaftPose){vec3_sub(sight, quat_rotate(rotation, weapon_shape(weapon)->rear_sight)),
                      rotation};
}

/* On foot the head nods about the neck. At a mount it swings about the pivot, behind the sights. */
static RaftPose place_head(const Desktop *desktop, const Deck *deck) {
    Quat rotation = bearing_rotation(desktop->bearing, desktop->pitch);
    float neck_m =
        RAFT_STANDING_HEAD_M + HEAD_PIVOT.y - CROUCH_M * smoothstep(0, 1, desktop->crouch);
    Vec3 neck = vec3_step(desktop->feet, VEC3_UP, neck_m);
    Vec3 on_foot = vec3_sub(neck, quat_rotate(rotation, HEAD_PIVOT));

    Vec3 gun = carried(deck_weapon(desktop->mount), desktop->aim).position;
    Vec3 pivot = deck_station(deck, desktop->mount).pose.position;
    Vec3 at_mount = vec3_sub(pivot, quat_rotate(rotation, gun));
    at_mount.y -= CROUCH_M * desktop->crouch;
    return (RaftPose){vec3_lerp(on_foot, at_mount, smoothstep(0, 1, desktop->manning)), rotation};
}

static RaftPose place_hand(const Desktop *desktop, const Deck *deck, RaftPose head, int side) {
    if (desktop->held == RAFT_NOBODY) {
        RaftPose neck = {raft_pose_apply(head, HEAD_PIVOT), bearing_rotation(desktop->bearing, 0)};
        Vec3 offset = IDLE_HAND;
        offset.x = side == RAFT_LEFT ? -offset.x : offset.x;
        return (RaftPose){raft_pose_apply(neck, offset), neck.rotation};
    }
    const WeaponShape *shape = weapon_shape(deck_weapon(desktop->held));
    RaftPose local = carried(deck_weapon(desktop->held), desktop->aim);
    RaftPose weapon = {raft_pose_apply(head, local.position),
                       quat_multiply(head.rotation, local.rotation)};
    if (shape->mounted) {
        weapon.position = deck_station(deck, desktop->held).pose.position;
    }
    return (RaftPose){raft_pose_apply(weapon, side == RAFT_RIGHT ? shape->grip : shape->foregrip),
                      weapon.rotation};
}

static void pose(Desktop *desktop, const Controls *controls, const Deck *deck) {
    RaftControls *body = &desktop->controls;
    body->head = place_head(desktop, deck);
    body->hands[RAFT_LEFT].pose = place_hand(desktop, deck, body->head, RAFT_LEFT);
    RaftHand *right = &body->hands[RAFT_RIGHT];
    right->pose = place_hand(desktop, deck, body->head, RAFT_RIGHT);
    right->pose.position =
        vec3_lerp(right->pose.position, desktop->errand_place, smoothstep(0, 1, desktop->reach));
    right->grip = desktop->errand == ERRAND_GRIPPING || desktop->errand == ERRAND_DROPPING;
    right->trigger = controls->held[BUTTON_PRIMARY] || controls->pressed[BUTTON_PRIMARY] ||
                     controls->right_trigger > TRIGGER_PULLED;
    if (desktop->manning >= 1.0f) {
        desktop->feet = vec3_flatten(raft_pose_apply(body->head, HEAD_PIVOT), VEC3_UP);
    }
}

static void settle(Desktop *desktop, const Controls *controls, float dt_s) {
    bool reaching = desktop->errand == ERRAND_FETCHING || desktop->errand == ERRAND_GRIPPING;
    bool low =
        controls->held[BUTTON_CROUCH] || (reaching && desktop->errand_place.y < STOOP_BELOW_M);
    bool aiming = desktop->held != RAFT_NOBODY &&
                  (controls->held[BUTTON_SECONDARY] || controls->left_trigger > TRIGGER_PULLED);
    desktop->crouch = approach(desktop->crouch, low, dt_s / CROUCH_S);
    desktop->aim = approach(desktop->aim, aiming, dt_s / AIM_S);
    desktop->manning = approach(desktop->manning, is_mount(desktop->held), dt_s / MANNING_S);
    desktop->mount = is_mount(desktop->held) ? desktop->held : desktop->mount;
}

void desktop_steer(Desktop *desktop, const Controls *controls, const RaftThings *things,
                   const Deck *deck, int seat, float dt_s) {
    const RaftPlayer *player = &things->players[seat];
    if (!desktop->started) {
        start(desktop,
              player->present ? player->controls.head : raft_controls_standing(deck, seat).head);
    }
    desktop->held = raft_held_item(things, seat, RAFT_RIGHT);
    look(desktop, controls, deck, dt_s);
    walk(desktop, controls, deck, dt_s);
    desktop->offered = find_offer(desktop, things);
    run_errand(desktop, controls, things, dt_s);
    settle(desktop, controls, dt_s);
    pose(desktop, controls, deck);
}
