#include "shared/modes/carpet/duel.h"

/* A creature is thrown up and ahead, as well as away. */
static const float TUMBLE_AWAY_MPS = 11.0f;
static const float TUMBLE_LIFT_MPS = 9.0f;
static const float TUMBLE_OUTRUNS = 1.15f;
/* The lightest graze, as a share of the hardest bounce. */
static const float GRAZE_STRENGTH = 0.5f;
/* A crashed carpet stops just short of what it hit. */
enum { SHORT_STEPS = STEPS_PER_M / 8 };

typedef struct {
    const Thing *thing;
    Stance stance;
    HitBox box;
    float cover;
} Contact;

/* The box where the move crosses the thing's row. */
static HitBox box_at(const Sim *sim, const Flier *flier, Spot from, const Thing *thing) {
    const FlightTuning *flight = &((const CarpetWorld *)sim->world)->tuning->flight;
    float share = (float)(thing->row * STEPS_PER_M - from.z) / (float)(flier->z - from.z);
    return flier_box(flight, lerp(metres(from.x), metres(flier->x), share),
                     lerp(metres(from.y), metres(flier->y), share));
}

static bool is_tumbling(const Sim *sim, const Thing *thing) {
    const Tumble *tumbles = ((const Duel *)sim->state)->tumbles;
    for (int i = 0; i < TUMBLES_MAX; i++) {
        if (tumbles[i].until_tick > (int32_t)sim->tick && tumbles[i].row == thing->row &&
            tumbles[i].column == thing->column) {
            return true;
        }
    }
    return false;
}

static void knock_away(const Sim *sim, const Flier *flier, const Thing *thing, Heading away) {
    Tumble *tumbles = ((Duel *)sim->state)->tumbles;
    Tumble *oldest = tumbles;
    for (int i = 0; i < TUMBLES_MAX; i++) {
        oldest = tumbles[i].until_tick < oldest->until_tick ? &tumbles[i] : oldest;
    }
    *oldest = (Tumble){
        .row = thing->row,
        .column = thing->column,
        .until_tick = (int32_t)sim->tick + TUMBLE_TICKS,
        .right_speed = to_steps(-away.x * TUMBLE_AWAY_MPS),
        .up_speed = to_steps(TUMBLE_LIFT_MPS - away.y * TUMBLE_AWAY_MPS / 2.0f),
        .speed = to_steps(metres(flier->speed) * TUMBLE_OUTRUNS),
    };
}

static void bounce(const Sim *sim, int seat, const Contact *contact, EventList *events) {
    const CarpetWorld *world = sim->world;
    const KnockTuning *knocks = &world->tuning->knocks;
    const ThingKind *kind = &world->level->kinds[contact->thing->kind];
    Flier *flier = &((Duel *)sim->state)->riders[seat].flier;
    Heading away = touch_away(kind, contact->stance, contact->box);
    if (kind->traits.nature == NATURE_CREATURE) {
        knock_away(sim, flier, contact->thing, away);
    }
    float depth = min_float(contact->cover / knocks->deadly_cover, 1.0f);
    float strength = lerp(GRAZE_STRENGTH, 1.0f, depth);
    flier->right_speed = to_steps(away.x * knocks->bounce_mps * strength);
    flier->up_speed = to_steps(away.y * knocks->bounce_mps * strength);
    /* One scrape along a row of things costs speed once. */
    if (flier->stagger_ticks == 0) {
        flier->speed = to_steps(metres(flier->speed) * lerp(1.0f, knocks->speed_kept, strength));
        flier->stagger_ticks = to_ticks(knocks->stagger_s);
        flier->boost_ticks = 0;
        flier->bounces++;
        events_add(events, (Event){.kind = CARPET_EVENT_BOUNCE,
                                   .values = {seat, round_within(strength * 100.0f, 0, 100)}});
    }
}

static void crash(const Sim *sim, int seat, const Contact *contact, EventList *events) {
    const CarpetWorld *world = sim->world;
    Rider *rider = &((Duel *)sim->state)->riders[seat];
    Flier *flier = &rider->flier;
    flier->x = to_steps(contact->box.x_m);
    flier->y = to_steps(contact->box.y_m);
    flier->z = contact->thing->row * STEPS_PER_M - SHORT_STEPS;
    flier->right_speed = 0;
    flier->up_speed = 0;
    flier->speed = 0;
    flier->boost_ticks = 0;
    flier->stagger_ticks = 0;
    flier->crash_ticks = to_ticks(world->tuning->knocks.crash_s);
    respawn_plan(sim, rider);
    events_add(events, (Event){.kind = CARPET_EVENT_CRASH, .values = {seat}});
}

static void boost(const Sim *sim, int seat, EventList *events) {
    Flier *flier = &((Duel *)sim->state)->riders[seat].flier;
    flier->boost_ticks = to_ticks(((const CarpetWorld *)sim->world)->tuning->flight.boost_s);
    flier->boosts++;
    events_add(events, (Event){.kind = CARPET_EVENT_BOOST, .values = {seat}});
}

/* The first deadly thing ends the move. Failing that, the carpet bounces off the most solid. */
void sweep_things(const Sim *sim, int seat, Spot from, EventList *events) {
    const CarpetWorld *world = sim->world;
    const Flier *flier = &((const Duel *)sim->state)->riders[seat].flier;
    Slice crossed = things_crossed(world->level, max_int(from.z, flier->shield_z), flier->z);
    Contact hardest = {0};
    bool boosted = false;
    for (const Thing *thing = crossed.first; thing < crossed.end; thing++) {
        const ThingKind *kind = &world->level->kinds[thing->kind];
        int32_t nature = kind->traits.nature;
        if (nature == NATURE_SCENERY) {
            continue;
        }
        Contact contact = {thing, thing_stance(world->level, thing, (float)sim->tick * TICK_S),
                           box_at(sim, flier, from, thing), 0.0f};
        if (nature == NATURE_BOOST) {
            boosted |= touch_is_within(kind, contact.stance, contact.box);
            continue;
        }
        contact.cover = touch_cover(kind, contact.stance, contact.box);
        if (nature == NATURE_SOLID && contact.cover > world->tuning->knocks.deadly_cover) {
            crash(sim, seat, &contact, events);
            return;
        }
        if (contact.cover > hardest.cover && (nature == NATURE_SOLID || !is_tumbling(sim, thing))) {
            hardest = contact;
        }
    }
    if (hardest.thing) {
        bounce(sim, seat, &hardest, events);
    }
    if (boosted) {
        boost(sim, seat, events);
    }
}
