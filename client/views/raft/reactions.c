#include "client/views/raft/state.h"

static const struct {
    Effect effect;
    int count;
    Noise noise;
} deaths[SPECIES_COUNT] = {
    [SPECIES_GOURD] = {EFFECT_WEAK_HIT, 24, NOISE_SQUELCH},
    [SPECIES_GATOR] = {EFFECT_ICHOR, 26, NOISE_SQUELCH},
    [SPECIES_WISP] = {EFFECT_SPIRIT, 26, NOISE_SIZZLE},
    [SPECIES_TOAD] = {EFFECT_ICHOR, 26, NOISE_SQUELCH},
    [SPECIES_HERON] = {EFFECT_FEATHERS, 36, NOISE_SQUELCH},
    [SPECIES_SHELLBACK] = {EFFECT_FIREBALL, 10, NOISE_CRUNCH},
    [SPECIES_FIREBALL] = {EFFECT_WEAK_HIT, 20, NOISE_SIZZLE},
    [SPECIES_TENTACLE] = {EFFECT_ICHOR, 40, NOISE_SQUELCH},
    [SPECIES_BOSS] = {EFFECT_FIREWORK, 90, NOISE_BLAST},
    [SPECIES_BAT] = {EFFECT_FUR, 6, NOISE_SQUEAK},
};

static const Rumble STILL = {0};
static const Rumble KICK = {0.3f, 0.06f};
static const Rumble NIP = {0.5f, 0.15f};
static const Rumble BLOW = {0.9f, 0.3f};

static bool is_own(const RaftView *view, const RaftEvent *event) {
    return event->seat == view->moment.own_seat;
}

static void show(RaftView *view, Effect effect, int count, Noise noise, Vec3 position) {
    effects_burst(view->effects, effect, position, count);
    noises_play(view->noises, noise, position);
}

static Rumble shot(RaftView *view, const RaftEvent *event) {
    armoury_trace(view->effects, &view->moment, event);
    if (event->impact == IMPACT_WATER && !deck_covers(view->moment.deck, event->position)) {
        effects_splash(view->effects, event->position, 0.5f);
        noises_play(view->noises, NOISE_PLOP, event->position);
    } else if (event->impact == IMPACT_ARMOUR) {
        show(view, EFFECT_SPARKS, 5, NOISE_RICOCHET, event->position);
    } else if (event->impact == IMPACT_FLESH) {
        show(view, EFFECT_ICHOR, 3, NOISE_NONE, event->position);
    } else if (event->impact == IMPACT_WEAK_POINT) {
        show(view, EFFECT_WEAK_HIT, 6, is_own(view, event) ? NOISE_WEAK_HIT : NOISE_NONE,
             event->position);
    }
    if (is_own(view, event) && event->impact >= IMPACT_ARMOUR) {
        pointers_hit(&view->pointers, event->impact);
    }
    return is_own(view, event) ? KICK : STILL;
}

static void reward(RaftView *view, const RaftEvent *event, Vec3 position) {
    if (event->points > 0) {
        overlay_award(&view->overlay, position, event->seat, event->points);
    }
    if (is_own(view, event)) {
        noises_play(view->noises, NOISE_KILL, position);
    }
}

static Rumble slay(RaftView *view, const RaftEvent *event) {
    Species species = event->species;
    Vec3 middle = vec3_step(event->position, VEC3_UP, species_anatomy(species)->body[0].centre.y);
    show(view, deaths[species].effect, deaths[species].count, deaths[species].noise, middle);
    if (event->position.y < 0.0f) {
        effects_splash(view->effects, event->position, 1.5f);
    }
    if (species != SPECIES_BAT || is_own(view, event)) {
        reward(view, event, middle);
    }
    return STILL;
}

static Rumble blast(RaftView *view, const RaftEvent *event) {
    effects_explosion(view->effects, event->position);
    if (event->position.y < 1.0f) {
        effects_splash(view->effects, event->position,
                       view->moment.world->tuning->launcher.splash_m);
    }
    noises_play(view->noises, NOISE_BLAST, event->position);
    view->filming.shake = max_float(view->filming.shake, 0.3f);
    return NIP;
}

static Rumble strike(RaftView *view, const RaftEvent *event) {
    if (event->species == SPECIES_WISP || event->species == SPECIES_FIREBALL) {
        show(view, EFFECT_WEAK_HIT, 20, NOISE_KINDLE, event->position);
        return NIP;
    }
    show(view, EFFECT_SPLINTERS, 24, NOISE_CRUNCH, event->position);
    view->filming.shake = 1.0f;
    return BLOW;
}

static Rumble sting(RaftView *view, const RaftEvent *event) {
    if (!is_own(view, event)) {
        return STILL;
    }
    pointers_sting(&view->pointers);
    noises_play(view->noises, NOISE_STING, VEC3_ZERO);
    return NIP;
}

static Vec3 section_place(const RaftView *view, const RaftEvent *event) {
    return vec3_at_height(deck_section_centre(view->moment.deck, event->section), 0.2f);
}

static Rumble ignite(RaftView *view, const RaftEvent *event) {
    show(view, EFFECT_EMBERS, 16, NOISE_KINDLE, section_place(view, event));
    return STILL;
}

static Rumble douse(RaftView *view, const RaftEvent *event) {
    show(view, EFFECT_STEAM, 10, NOISE_SIZZLE, section_place(view, event));
    reward(view, event, section_place(view, event));
    return STILL;
}

static Rumble ruin(RaftView *view, const RaftEvent *event) {
    show(view, EFFECT_SPLINTERS, 30, NOISE_CRUNCH, section_place(view, event));
    effects_burst(view->effects, EFFECT_SMOKE, section_place(view, event), 8);
    return BLOW;
}

static Rumble handle(RaftView *view, const RaftEvent *event) {
    noises_play(view->noises, NOISE_CLACK, view->moment.things.items[event->item].pose.position);
    return event->kind == RAFT_EVENT_TAKEN && is_own(view, event) ? KICK : STILL;
}

static Rumble sink(RaftView *view, const RaftEvent *event) {
    effects_splash(view->effects, event->position, 1.0f);
    noises_play(view->noises, NOISE_SPLASH, event->position);
    return STILL;
}

static Rumble restock(RaftView *view, const RaftEvent *event) {
    Vec3 rack = deck_station(view->moment.deck, event->item).pose.position;
    show(view, EFFECT_SPIRIT, 5, NOISE_CLACK, rack);
    return STILL;
}

Rumble reactions_take(RaftView *view, const RaftEvent *event) {
    static Rumble (*const reactions[RAFT_EVENT_COUNT])(RaftView *, const RaftEvent *) = {
        [RAFT_EVENT_SHOT] = shot,      [RAFT_EVENT_KILL] = slay,   [RAFT_EVENT_BLAST] = blast,
        [RAFT_EVENT_STRIKE] = strike,  [RAFT_EVENT_STUNG] = sting, [RAFT_EVENT_IGNITED] = ignite,
        [RAFT_EVENT_DOUSED] = douse,   [RAFT_EVENT_RUINED] = ruin, [RAFT_EVENT_TAKEN] = handle,
        [RAFT_EVENT_DROPPED] = handle, [RAFT_EVENT_SUNK] = sink,   [RAFT_EVENT_RETURNED] = restock,
    };
    return reactions[event->kind](view, event);
}

void reactions_announce(RaftView *view) {
    const Moment *moment = &view->moment;
    VoyageFate fate = moment->things.voyage.fate;
    if (moment->leg != view->leg && moment->leg->kind >= LEG_ENCOUNTER) {
        noises_play(view->noises, NOISE_DRUMS, VEC3_ZERO);
    }
    if (fate != view->fate && fate != VOYAGE_UNDER_WAY) {
        noises_play(view->noises, fate == VOYAGE_WON ? NOISE_FANFARE : NOISE_DIRGE, VEC3_ZERO);
    }
    view->leg = moment->leg;
    view->fate = fate;
}
