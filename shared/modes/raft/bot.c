#include "shared/modes/raft/bot.h"

#include "shared/modes/raft/creatures.h"

enum {
    /* A press lasts a few ticks, in case an input is lost, and the hand then rests. */
    GRIP_PRESS_TICKS = 4,
    GRIP_CYCLE_TICKS = 20,
    KEEP_EXTINGUISHER_TICKS = 8 * TICK_HZ,
    /* A bot at a mount leaves a fire to others for this long. */
    MOUNTED_PATIENCE_TICKS = 4 * TICK_HZ,
    /* After this long, it no longer trusts whoever holds an extinguisher to use it. */
    TRUST_TICKS = 12 * TICK_HZ,
    FIRES_PER_FIGHTER = 3,
};

/* Each of these is for a skill of 0, and then of 1. */
static const float REACTION_S[] = {1.1f, 0.35f};
static const float TURN_PER_S[] = {1.4f, 5.0f};
static const float SHAKE_DEG[] = {7.5f, 2.4f};
static const float WALK_MPS[] = {0.8f, 1.6f};
static const float FIRE_NOTICED_S[] = {9.0f, 0.5f};

static const float DUCKING_SKILL = 0.5f;
static const float DUCKED_HEAD_M = 1.15f;
static const float HAND_MPS = 2.5f;
static const float ARM_M = 0.6f;
static const float PERSONAL_SPACE_M = 0.6f;
static const float EDGE_MARGIN_M = -0.25f;
static const float SPRAYING_GAP_M = 1.4f;
static const float ON_TARGET_COSINE = 0.99f;
static const float SHAKE_RATES[] = {2.3f, 5.9f}; /* radians a second, and out of step */
static const float SCANNING_PER_S = 0.4f;
static const Vec3 HANGING_HAND = {0.25f, -0.7f, -0.1f};
/* From the eye, in the frame that it looks along. */
static const Vec3 SIGHTS_AT = {0.0f, 0.0f, -0.28f};
static const Vec3 NOZZLE_AT = {-0.15f, -0.3f, -0.4f};

/* One tick of one bot: what it knows, and what it has decided so far. */
typedef struct {
    const Raft *raft;
    int seat;
    float skill;
    RaftBot *bot;
    int held[RAFT_HANDS];
    Vec3 goal;
    Vec3 look;
    Vec3 hands[RAFT_HANDS]; /* where they should go, from the head */
    bool triggers[RAFT_HANDS];
} Turn;

static float by_skill(const Turn *turn, const float range[2]) {
    return lerp(range[0], range[1], turn->skill);
}

static Quat facing_of(const RaftBot *bot) {
    return bearing_rotation(bot->bearing, bot->pitch);
}

static bool is_mount(int item) {
    return item != RAFT_NOBODY && weapon_shape(deck_weapon(item))->mounted;
}

static bool holds(const Turn *turn, int side, Weapon weapon) {
    return turn->held[side] != RAFT_NOBODY && deck_weapon(turn->held[side]) == weapon;
}

static bool holds_gun(const Turn *turn) {
    return turn->held[RAFT_RIGHT] != RAFT_NOBODY && !holds(turn, RAFT_RIGHT, WEAPON_EXTINGUISHER);
}

static void press_grip(Turn *turn, int side) {
    if (turn->bot->grip_ticks[side] == 0) {
        turn->bot->grip_ticks[side] = GRIP_CYCLE_TICKS;
    }
}

static int nearest_stowed(const Turn *turn, Weapon weapon) {
    int nearest = RAFT_NOBODY;
    float nearest_m = INFINITY;
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &turn->raft->things->items[index];
        float distance_m = vec3_distance(item->pose.position, turn->bot->head);
        if (deck_weapon(index) == weapon && item->place == ITEM_STOWED && distance_m < nearest_m) {
            nearest = index;
            nearest_m = distance_m;
        }
    }
    return nearest;
}

/* Walks to within `gap_m` of a point, and looks at it. */
static void go_to(Turn *turn, Vec3 point, float gap_m) {
    Vec3 away = vec3_flatten(vec3_sub(turn->bot->head, point), VEC3_UP);
    turn->goal = vec3_add(point, vec3_limit(away, gap_m));
    turn->look = vec3_sub(point, turn->bot->head);
}

static bool fetch(Turn *turn, int side, Weapon weapon) {
    int item = nearest_stowed(turn, weapon);
    if (item == RAFT_NOBODY) {
        return false;
    }
    const RaftBot *bot = turn->bot;
    Vec3 place = turn->raft->things->items[item].pose.position;
    go_to(turn, place, ARM_M / 2);
    if (level_length(turn->look) < 2 * ARM_M) {
        turn->hands[side] = vec3_limit(turn->look, ARM_M);
    }
    if (raft_item_in_reach(turn->raft->things, vec3_add(bot->head, bot->hands[side])) == item &&
        level_length(turn->look) < ARM_M) {
        press_grip(turn, side);
    }
    return true;
}

/* --- Fires --- */

/* Returns how many sections burn. */
static int survey_fires(const Turn *turn, Vec3 *nearest) {
    int fires = 0;
    for (int section = 0; section < DECK_SECTIONS; section++) {
        Vec3 centre = deck_section_centre(turn->raft->deck, section);
        if (turn->raft->things->sections[section].fire > 0.0f &&
            (fires++ == 0 ||
             vec3_distance(centre, turn->bot->head) < vec3_distance(*nearest, turn->bot->head))) {
            *nearest = centre;
        }
    }
    return fires;
}

static bool fire_needs_me(const Turn *turn, int fires) {
    int fighters = 0;
    bool spraying = false;
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &turn->raft->things->items[index];
        fighters += deck_weapon(index) == WEAPON_EXTINGUISHER && item->place == ITEM_HELD;
        spraying |= item->spraying;
    }
    int32_t wait = script_ticks(by_skill(turn, FIRE_NOTICED_S)) +
                   (is_mount(turn->held[RAFT_RIGHT]) ? MOUNTED_PATIENCE_TICKS : 0);
    bool covered = fighters * FIRES_PER_FIGHTER >= fires;
    bool neglected = !spraying && turn->bot->fire_ticks > wait + TRUST_TICKS;
    return (!covered && turn->bot->fire_ticks > wait) || neglected;
}

/* False if there is nothing to do about fire. */
static bool fight_fire(Turn *turn) {
    RaftBot *bot = turn->bot;
    Vec3 fire = VEC3_ZERO;
    int fires = survey_fires(turn, &fire);
    bot->fire_ticks = fires ? bot->fire_ticks + 1 : 0;
    bot->calm_ticks = fires ? 0 : bot->calm_ticks + 1;
    if (!holds(turn, RAFT_LEFT, WEAPON_EXTINGUISHER)) {
        return fire_needs_me(turn, fires) && fetch(turn, RAFT_LEFT, WEAPON_EXTINGUISHER);
    }
    if (!fires) {
        return false;
    }
    go_to(turn, fire, SPRAYING_GAP_M);
    turn->hands[RAFT_LEFT] = quat_rotate(facing_of(bot), NOZZLE_AT);
    turn->triggers[RAFT_LEFT] = level_length(turn->look) < 2 * SPRAYING_GAP_M;
    return true;
}

static void free_left_hand(Turn *turn) {
    const RaftBot *bot = turn->bot;
    bool wanted =
        holds(turn, RAFT_LEFT, WEAPON_EXTINGUISHER) && bot->calm_ticks < KEEP_EXTINGUISHER_TICKS;
    Vec3 hand = vec3_add(bot->head, bot->hands[RAFT_LEFT]);
    if (turn->held[RAFT_LEFT] != RAFT_NOBODY && !wanted &&
        raft_item_in_reach(turn->raft->things, hand) == RAFT_NOBODY) {
        press_grip(turn, RAFT_LEFT);
    }
}

/* --- Guns --- */

/* The first aboard keeps a rifle, which covers every side. The rest change over at each lull. */
static Weapon favourite(const Turn *turn) {
    static const Weapon round[] = {WEAPON_MACHINE_GUN, WEAPON_SHOTGUN, WEAPON_LAUNCHER,
                                   WEAPON_RIFLE};
    const Script *script = &turn->raft->world->script;
    int rank = 0;
    for (int seat = 0; seat < turn->seat; seat++) {
        rank += turn->raft->things->players[seat].present;
    }
    int lulls = 0;
    for (int leg = 0; leg <= turn->raft->state->leg; leg++) {
        lulls += script->legs[leg].kind == LEG_LULL;
    }
    return rank == 0 ? WEAPON_RIFLE : round[(rank - 1 + lulls) % COUNT_OF(round)];
}

/* False if it is content with what it has, or can do no better. */
static bool arm(Turn *turn) {
    Weapon wanted = favourite(turn);
    if (holds_gun(turn)) {
        return !holds(turn, RAFT_RIGHT, wanted) && turn->bot->target == RAFT_NOBODY &&
               fetch(turn, RAFT_RIGHT, wanted);
    }
    return fetch(turn, RAFT_RIGHT, wanted) || fetch(turn, RAFT_RIGHT, WEAPON_RIFLE) ||
           fetch(turn, RAFT_RIGHT, WEAPON_SHOTGUN) || fetch(turn, RAFT_RIGHT, WEAPON_MACHINE_GUN);
}

/* Returns where the gun's sights are. */
static Vec3 hold_gun(Turn *turn) {
    const RaftBot *bot = turn->bot;
    int gun = turn->held[RAFT_RIGHT];
    const WeaponShape *shape = weapon_shape(deck_weapon(gun));
    Quat facing = facing_of(bot);
    if (!shape->mounted) {
        turn->hands[RAFT_RIGHT] = quat_rotate(facing, vec3_sub(SIGHTS_AT, shape->rear_sight));
        Vec3 hand = vec3_add(bot->head, bot->hands[RAFT_RIGHT]);
        return raft_pose_apply((RaftPose){hand, facing}, shape->rear_sight);
    }
    RaftPose mount = turn->raft->things->items[gun].pose;
    turn->goal =
        vec3_add(mount.position, bearing_point(bot->bearing, -ARM_M - shape->grip.z / 2, 0));
    turn->look = bearing_point(deck_station(turn->raft->deck, gun).bearing, 1.0f, 0.0f);
    turn->hands[RAFT_RIGHT] = vec3_sub(raft_pose_apply(mount, shape->grip), bot->head);
    return raft_pose_apply(mount, shape->rear_sight);
}

static void shoot(Turn *turn) {
    RaftBot *bot = turn->bot;
    Vec3 eye = hold_gun(turn);
    BotGunner gunner = {turn->raft,  turn->seat,
                        turn->skill, turn->held[RAFT_RIGHT],
                        eye,         quat_rotate(facing_of(bot), VEC3_FORWARD)};
    if (--bot->ponder_ticks <= 0) {
        bot->target = bot_choose_target(&gunner, bot->target);
        bot->ponder_ticks = script_ticks(by_skill(turn, REACTION_S));
    }
    Vec3 direction;
    if (bot_aim_at(&gunner, bot->target, &direction)) {
        turn->look = direction;
        turn->triggers[RAFT_RIGHT] = vec3_dot(direction, gunner.facing) > ON_TARGET_COSINE;
    } else if (bot->target != RAFT_NOBODY) {
        turn->look = gunner.facing;
    }
}

/* --- The body --- */

static bool should_duck(const Turn *turn) {
    for (int slot = 0; slot < RAFT_CREATURES && turn->skill >= DUCKING_SKILL; slot++) {
        const RaftCreature *creature = &turn->raft->things->creatures[slot];
        if (creature->exists && creature->species == SPECIES_HERON &&
            creature->mood == MOOD_STRIKING && creature->victim == turn->seat) {
            return true;
        }
    }
    return false;
}

static void walk(Turn *turn) {
    RaftBot *bot = turn->bot;
    Vec3 goal = turn->goal;
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        const RaftPlayer *other = &turn->raft->things->players[seat];
        Vec3 away = vec3_flatten(vec3_sub(bot->head, other->controls.head.position), VEC3_UP);
        float crowding_m = PERSONAL_SPACE_M - vec3_length(away);
        if (seat != turn->seat && other->present && crowding_m > 0.0f) {
            goal = vec3_step(goal, vec3_unit(away, VEC3_RIGHT), crowding_m);
        }
    }
    goal = deck_clamp(turn->raft->deck, goal, EDGE_MARGIN_M);
    goal.y = should_duck(turn) ? DUCKED_HEAD_M : RAFT_STANDING_HEAD_M;
    Vec3 stride = vec3_limit(vec3_sub(goal, bot->head), by_skill(turn, WALK_MPS) * TICK_S);
    bot->head = vec3_add(bot->head, stride);
}

static void move_body(Turn *turn) {
    RaftBot *bot = turn->bot;
    float turn_max = by_skill(turn, TURN_PER_S) * TICK_S;
    float off = wrap_angle(bearing_of(turn->look) - bot->bearing);
    bot->bearing = wrap_angle(bot->bearing + approach(0.0f, off, turn_max));
    bot->pitch = approach(bot->pitch, elevation_of(turn->look), turn_max);
    walk(turn);
    for (int side = 0; side < RAFT_HANDS; side++) {
        Vec3 move = vec3_limit(vec3_sub(turn->hands[side], bot->hands[side]), HAND_MPS * TICK_S);
        bot->hands[side] = vec3_add(bot->hands[side], move);
    }
}

static float shake(const Turn *turn, float phase) {
    float time_s = (float)turn->raft->tick * TICK_S;
    float wave =
        maths_sin(time_s * SHAKE_RATES[0] + phase) + maths_sin(time_s * SHAKE_RATES[1] - phase);
    return wave / 2 * by_skill(turn, SHAKE_DEG) * RADIANS_PER_DEGREE;
}

static RaftControls controls_of(const Turn *turn) {
    const RaftBot *bot = turn->bot;
    Quat shaken = bearing_rotation(bot->bearing + shake(turn, bot->phase),
                                   bot->pitch + shake(turn, bot->phase + PI / 2));
    RaftControls controls = {.head = {bot->head, facing_of(bot)}};
    for (int side = 0; side < RAFT_HANDS; side++) {
        controls.hands[side] =
            (RaftHand){.pose = {vec3_add(bot->head, bot->hands[side]), shaken},
                       .trigger = turn->triggers[side],
                       .grip = bot->grip_ticks[side] > GRIP_CYCLE_TICKS - GRIP_PRESS_TICKS};
    }
    return controls;
}

/* It carries on from where the seat's body is, for it may be taking over from a person. */
static void wake(const Raft *raft, int seat, RaftBot *bot) {
    const RaftPlayer *player = &raft->things->players[seat];
    RaftControls body =
        player->present ? player->controls : raft_controls_standing(raft->deck, seat);
    *bot = (RaftBot){.started = true,
                     .phase = (float)(seat + player->avatar * RAFT_SEATS),
                     .head = body.head.position,
                     .bearing = bearing_of(raft_pose_forward(body.head)),
                     .target = RAFT_NOBODY};
    for (int side = 0; side < RAFT_HANDS; side++) {
        bot->hands[side] = vec3_sub(body.hands[side].pose.position, bot->head);
    }
}

/* With nothing to do, it stands at its post and scans the banks. */
static Turn idle_turn(const Raft *raft, int seat, float skill, RaftBot *bot) {
    float scan = maths_sin((float)raft->tick * TICK_S * SCANNING_PER_S + bot->phase);
    Turn turn = {.raft = raft,
                 .seat = seat,
                 .skill = skill,
                 .bot = bot,
                 .goal = deck_start(raft->deck, seat),
                 .look = bearing_point(scan, 1.0f, 0.0f)};
    Quat level = bearing_rotation(bot->bearing, 0.0f);
    for (int side = 0; side < RAFT_HANDS; side++) {
        Vec3 hanging = HANGING_HAND;
        hanging.x = side == RAFT_LEFT ? -hanging.x : hanging.x;
        turn.held[side] = raft_held_item(raft->things, seat, side);
        turn.hands[side] = quat_rotate(level, hanging);
        bot->grip_ticks[side] = max_int(bot->grip_ticks[side] - 1, 0);
    }
    return turn;
}

void bot_drive(const Raft *raft, int seat, float skill, RaftBot *bot, Input *input) {
    if (!bot->started) {
        wake(raft, seat, bot);
    }
    Turn turn = idle_turn(raft, seat, skill, bot);
    if (!fight_fire(&turn) && !arm(&turn) && holds_gun(&turn)) {
        shoot(&turn);
    }
    free_left_hand(&turn);
    move_body(&turn);
    RaftControls controls = controls_of(&turn);
    *input = raft_controls_pack(&controls);
}
