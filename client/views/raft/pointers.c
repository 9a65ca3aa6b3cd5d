#include "client/views/raft/pointers.h"

#include "shared/core/text.h"

enum { PROMPT_SIZE = 64 };

static const float HIT_S = 0.18f;
static const float STING_S = 0.6f;
/* Arrows lie on an ellipse round the crosshair, of these shares of the canvas. */
static const Point RING = {0.3f, 0.29f};
static const float IN_SIGHT_MARGIN = 0.03f;
static const float PROMPT_DROP = 96.0f; /* below the crosshair */

static const float BEACON_M = 0.03f;
static const float BEACON_RISE_M = 0.5f;
/* What strikes from outside this angle gets a light at its edge, this far from the head. */
static const float NOTICED_RADIANS = 35.0f * RADIANS_PER_DEGREE;
static const float BEACON_OUT_M = 1.6f;
static const float FIRE_BEACON_DROP_M = 0.4f; /* so that it never hides a threat's */

#define EDGE ((Colour){0.0f, 0.0f, 0.0f, 0.55f})
#define GEAR_COLOUR RGB(0x90ffc8)

void pointers_hit(Pointers *pointers, Impact impact) {
    pointers->impact = impact;
    pointers->hit_left_s = HIT_S;
}

void pointers_sting(Pointers *pointers) {
    pointers->sting_left_s = STING_S;
}

void pointers_advance(Pointers *pointers, const WingCensus *bats, float dt_s) {
    pointers->bats = *bats;
    pointers->hit_left_s -= dt_s;
    pointers->sting_left_s -= dt_s;
}

static Point step(Point from, Point way, float length) {
    return (Point){from.x + way.x * length, from.y + way.y * length};
}

static bool in_sight(const Canvas *canvas, const Camera *camera, Vec3 place, Point *at) {
    float x;
    float y;
    if (!camera_project(camera, place, &x, &y)) {
        return false;
    }
    *at = canvas_point(canvas, x, y);
    return max_float(fabsf(x - 0.5f), fabsf(y - 0.5f)) < 0.5f - IN_SIGHT_MARGIN;
}

static void draw_arrow(Canvas *canvas, Point at, Point way, float size, Colour colour) {
    Point aside = {-way.y, way.x};
    for (int pass = 0; pass < 2; pass++) {
        float reach = pass == 0 ? size + 3.0f : size;
        Point back = step(at, way, -0.5f * reach);
        Point corners[] = {step(at, way, reach), step(back, aside, 0.75f * reach),
                           step(back, aside, -0.75f * reach)};
        canvas_polygon(canvas, corners, COUNT_OF(corners),
                       pass == 0 ? colour_faded(EDGE, colour.a) : colour);
    }
}

/* The way to turn. What is behind lies to one side or the other, not above or below. */
static void point_toward(Canvas *canvas, const Camera *camera, Vec3 place, float size,
                         Colour colour, const char *label) {
    Vec3 local = raft_pose_undo((RaftPose){camera->position, camera->rotation}, place);
    Vec3 turn = vec3_unit((Vec3){bearing_of(local), -elevation_of(local), 0.0f}, VEC3_RIGHT);
    Point at = canvas_point(canvas, 0.5f + RING.x * turn.x, 0.5f + RING.y * turn.y);
    Point way = {turn.x, turn.y};
    draw_arrow(canvas, at, way, size, colour);
    if (label != NULL) {
        TextStyle style = hud_figure(15.0f, colour, ALIGN_CENTRE);
        float half_width = canvas_text_width(canvas, &style, label) / 2;
        canvas_text(canvas, step(at, way, -size - 8.0f - half_width * fabsf(way.x)), &style, label);
    }
}

static void point_at_threats(Canvas *canvas, const Moment *moment) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &moment->things.creatures[slot];
        Vec3 centre = moment_creature_centre(creature);
        Point at;
        if (!creature->exists || creature->mood >= MOOD_LEAVING ||
            in_sight(canvas, &moment->camera, centre, &at)) {
            continue;
        }
        if (moment_menace(moment, creature) > 0.0f) {
            point_toward(canvas, &moment->camera, centre,
                         19.0f + 3.0f * sinf(14 * moment_flicker_s(moment)), COLOUR_DANGER, NULL);
        } else {
            point_toward(canvas, &moment->camera, centre, 10.0f, colour_faded(COLOUR_WHITE, 0.75f),
                         NULL);
        }
    }
}

/* At the thickest of the swarm. */
static void point_at_bats(Canvas *canvas, const Camera *camera, const WingCensus *bats) {
    int most = 0;
    for (int group = 1; group < WING_GROUPS; group++) {
        most = bats->counts[group] > bats->counts[most] ? group : most;
    }
    Point at;
    if (bats->counts[most] > 0 && !in_sight(canvas, camera, bats->means[most], &at)) {
        point_toward(canvas, camera, bats->means[most], 12.0f, COLOUR_WHITE, "bats");
    }
}

/* RAFT_NOBODY if nothing burns. */
static int worst_fire(const Moment *moment) {
    int worst = RAFT_NOBODY;
    float most = 0.0f;
    for (int section = 0; section < DECK_SECTIONS; section++) {
        if (moment->things.sections[section].fire > most) {
            worst = section;
            most = moment->things.sections[section].fire;
        }
    }
    return worst;
}

static void point_at_fires(Canvas *canvas, const Moment *moment) {
    for (int section = 0; section < DECK_SECTIONS; section++) {
        Vec3 flame = vec3_at_height(deck_section_centre(moment->deck, section), 0.3f);
        Point at;
        if (moment->things.sections[section].fire > 0.0f &&
            !in_sight(canvas, &moment->camera, flame, &at)) {
            point_toward(canvas, &moment->camera, flame, 15.0f, COLOUR_FLAME,
                         section == worst_fire(moment) ? "FIRE" : NULL);
        }
    }
}

static bool answers(Weapon weapon, HintMark mark) {
    switch (mark) {
    case MARK_GUNS:
        return weapon == WEAPON_RIFLE || weapon == WEAPON_SHOTGUN;
    case MARK_MOUNTS:
        return weapon == WEAPON_MACHINE_GUN;
    case MARK_LAUNCHER:
        return weapon == WEAPON_LAUNCHER;
    case MARK_EXTINGUISHERS:
        return weapon == WEAPON_EXTINGUISHER;
    case MARK_NOTHING:
        break;
    }
    return false;
}

/* An extinguisher if a fire is not being fought, or what the script speaks of, or a gun for someone
 * who has none. */
static HintMark wanted_gear(const Moment *moment, int held) {
    bool fought = false;
    for (int index = 0; index < DECK_ITEMS; index++) {
        fought |= deck_weapon(index) == WEAPON_EXTINGUISHER &&
                  moment->things.items[index].place == ITEM_HELD;
    }
    bool burning = worst_fire(moment) != RAFT_NOBODY;
    if (burning && !fought) {
        return MARK_EXTINGUISHERS;
    }
    const ScriptHint *hint = script_hint_at(&moment->world->script, moment->things.voyage.clock);
    if (hint != NULL && hint->mark != MARK_NOTHING) {
        return (HintMark)hint->mark;
    }
    bool unarmed = held == RAFT_NOBODY || (deck_weapon(held) == WEAPON_EXTINGUISHER && !burning);
    return unarmed ? MARK_GUNS : MARK_NOTHING;
}

static void point_at_gear(Canvas *canvas, const Moment *moment, int held) {
    HintMark mark = wanted_gear(moment, held);
    if (held != RAFT_NOBODY && answers(deck_weapon(held), mark)) {
        return;
    }
    int nearest = RAFT_NOBODY;
    float nearest_m = INFINITY;
    bool any_in_sight = false;
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &moment->things.items[index];
        if (item->place != ITEM_STOWED || !answers(deck_weapon(index), mark)) {
            continue;
        }
        Point at;
        if (in_sight(canvas, &moment->camera, vec3_step(item->pose.position, VEC3_UP, 0.2f), &at)) {
            at.y -= 24.0f + 6.0f * sinf(6.0f * moment_flicker_s(moment));
            draw_arrow(canvas, at, (Point){0.0f, 1.0f}, 14.0f, GEAR_COLOUR);
            any_in_sight = true;
        }
        float distance_m = vec3_distance(item->pose.position, moment->camera.position);
        nearest = distance_m < nearest_m ? index : nearest;
        nearest_m = min_float(distance_m, nearest_m);
    }
    if (nearest != RAFT_NOBODY && !any_in_sight) {
        point_toward(canvas, &moment->camera, moment->things.items[nearest].pose.position, 16.0f,
                     GEAR_COLOUR, weapon_shape(deck_weapon(nearest))->title);
    }
}

static void draw_ticks(Canvas *canvas, float first, float inner, float outer, Colour colour) {
    Point centre = canvas_point(canvas, 0.5f, 0.5f);
    for (int i = 0; i < 4; i++) {
        Point way = {cosf(first + PI / 2 * (float)i), sinf(first + PI / 2 * (float)i)};
        Point from = step(centre, way, inner);
        Point to = step(centre, way, outer);
        canvas_line(canvas, from, to, 4.5f, colour_faded(EDGE, colour.a));
        canvas_line(canvas, from, to, 2.0f, colour);
    }
}

/* The gun's own sights take over from it. */
static void draw_crosshair(Canvas *canvas, const Desktop *desktop) {
    Point centre = canvas_point(canvas, 0.5f, 0.5f);
    Colour colour = colour_faded(COLOUR_WHITE, 1.0f - desktop->aim);
    canvas_disc(canvas, centre, 3.2f, colour_faded(EDGE, colour.a));
    canvas_disc(canvas, centre, 1.8f, colour);
    if (desktop->held != RAFT_NOBODY) {
        float inner = deck_weapon(desktop->held) == WEAPON_SHOTGUN ? 30.0f : 9.0f;
        draw_ticks(canvas, 0.0f, inner, inner + 8.0f, colour);
    }
}

static void draw_prompt(Canvas *canvas, const char *key, const char *words, Colour colour) {
    TextStyle style = {.size = 20.0f, .colour = colour, .bold = true, .shadowed = true};
    TextStyle cap = {.size = 18.0f, .colour = COLOUR_BLACK, .bold = true};
    float cap_width = canvas_text_width(canvas, &cap, key) + 18.0f;
    Point at = canvas_point(canvas, 0.5f, 0.5f);
    at.x -= (cap_width + 10.0f + canvas_text_width(canvas, &style, words)) / 2;
    at.y += PROMPT_DROP;
    canvas_rounded(canvas, (Rect){at.x, at.y - 15.0f, cap_width, 30.0f}, 6.0f, colour);
    canvas_text(canvas, (Point){at.x + 9.0f, at.y}, &cap, key);
    canvas_text(canvas, (Point){at.x + cap_width + 10.0f, at.y}, &style, words);
}

static bool hunted_by_heron(const Moment *moment) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &moment->things.creatures[slot];
        if (creature->exists && creature->species == SPECIES_HERON &&
            creature->victim == moment->seat && moment_menace(moment, creature) > 0.0f) {
            return true;
        }
    }
    return false;
}

static void prompt(Canvas *canvas, const Moment *moment, const Desktop *desktop, Device device) {
    bool pad = device == DEVICE_GAMEPAD;
    const char *use = pad ? "Y" : "E";
    const WeaponShape *held =
        desktop->held != RAFT_NOBODY ? weapon_shape(deck_weapon(desktop->held)) : NULL;
    bool burning = worst_fire(moment) != RAFT_NOBODY;
    if (hunted_by_heron(moment)) {
        draw_prompt(canvas, pad ? "LB" : "C", "Duck!", RGB(0xff7060));
    } else if (held == weapon_shape(WEAPON_EXTINGUISHER) && burning) {
        draw_prompt(canvas, pad ? "RT" : "Left click", "Spray the flames", COLOUR_WHITE);
    } else if (desktop->offered != RAFT_NOBODY) {
        const WeaponShape *offered = weapon_shape(deck_weapon(desktop->offered));
        const char *verb = held != NULL ? "Swap for" : "Take";
        char words[PROMPT_SIZE];
        text_format(words, sizeof words, "%s the %s", offered->mounted ? "Man" : verb,
                    offered->title);
        draw_prompt(canvas, use, words, COLOUR_WHITE);
    } else if (held != NULL && held->mounted && (burning || moment->leg->kind == LEG_BRIEFING)) {
        draw_prompt(canvas, use, "Let go", COLOUR_WHITE);
    }
}

static void draw_sting(Canvas *canvas, float share) {
    Rect bounds = canvas_bounds(canvas);
    Colour red = colour_faded(COLOUR_DANGER, 0.45f * share);
    Colour clear = colour_faded(red, 0.0f);
    float width = bounds.width / 6;
    canvas_gradient_across(canvas, (Rect){0.0f, 0.0f, width, bounds.height}, red, clear);
    canvas_gradient_across(canvas, (Rect){bounds.width - width, 0.0f, width, bounds.height}, clear,
                           red);
}

void pointers_draw(const Pointers *pointers, Canvas *canvas, const Moment *moment,
                   const Desktop *desktop, Device device) {
    if (pointers->sting_left_s > 0.0f) {
        draw_sting(canvas, pointers->sting_left_s / STING_S);
    }
    point_at_threats(canvas, moment);
    point_at_bats(canvas, &moment->camera, &pointers->bats);
    point_at_fires(canvas, moment);
    if (desktop == NULL) {
        return;
    }
    point_at_gear(canvas, moment, desktop->held);
    draw_crosshair(canvas, desktop);
    if (pointers->hit_left_s > 0.0f && pointers->impact != IMPACT_ARMOUR) {
        bool weak = pointers->impact == IMPACT_WEAK_POINT;
        draw_ticks(canvas, PI / 4, 12.0f, weak ? 27.0f : 19.0f,
                   weak ? COLOUR_WEAK_POINT : COLOUR_WHITE);
    }
    prompt(canvas, moment, desktop, device);
}

static void place_beacon_toward(const Kit *kit, const Camera *head, Vec3 place, float drop_m,
                                Colour colour) {
    float gaze = bearing_of(quat_rotate(head->rotation, VEC3_FORWARD));
    float turn = wrap_angle(bearing_of(vec3_sub(place, head->position)) - gaze);
    if (fabsf(turn) > NOTICED_RADIANS) {
        Vec3 out = bearing_point(gaze + copysignf(NOTICED_RADIANS, turn), BEACON_OUT_M, -drop_m);
        kit_orb(kit, vec3_add(head->position, out), BEACON_M, colour, 2.0f);
    }
}

void pointers_place(const Kit *kit, const Moment *moment) {
    const RaftCreature *threat = moment_worst_threat(moment);
    if (threat != NULL && moment_menace(moment, threat) > 0.0f) {
        place_beacon_toward(kit, &moment->camera, threat->position, 0.0f, COLOUR_DANGER);
    }
    int fire = worst_fire(moment);
    if (fire != RAFT_NOBODY) {
        place_beacon_toward(kit, &moment->camera, deck_section_centre(moment->deck, fire),
                            FIRE_BEACON_DROP_M, COLOUR_FLAME);
    }
    int held = moment_held_item(moment, moment->seat);
    HintMark mark = wanted_gear(moment, held);
    if (held != RAFT_NOBODY && answers(deck_weapon(held), mark)) {
        return;
    }
    float rise_m = BEACON_RISE_M + BEACON_M * sinf(6.0f * moment_flicker_s(moment));
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &moment->things.items[index];
        if (item->place == ITEM_STOWED && answers(deck_weapon(index), mark)) {
            kit_orb(kit, vec3_step(item->pose.position, VEC3_UP, rise_m), BEACON_M, GEAR_COLOUR,
                    2.0f);
        }
    }
}

void pointers_warn(Canvas *canvas, const Moment *moment) {
    if (moment->first_person && hunted_by_heron(moment)) {
        TextStyle style = hud_figure(90.0f, COLOUR_DANGER, ALIGN_CENTRE);
        canvas_text(canvas, canvas_point(canvas, 0.5f, 0.6f), &style, "Duck!");
    }
}
