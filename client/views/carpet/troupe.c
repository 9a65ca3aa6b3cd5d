#include "client/views/carpet/troupe.h"

#define RIDER_M_PER_PX (1.0f / 34.0f)
/* From the foot of a rider's frame to the middle of the box that collides. */
#define RIDER_MIDDLE_M 1.1f
#define RIDER_SHADOW_M 2.4f
#define BANK_S 0.06f
#define RIPPLES_PER_S 12.0
#define MOTE_DRAG_S 0.45f
#define SPARKLES_PER_S 28.0f
/* Below this height a carpet raises dust. */
#define DUST_HEIGHT_M 1.3f
#define STREAM_GAP_M 1.5
#define STREAM_TWIST_PER_M 0.45f
#define GHOST_OPACITY 0.4f
#define SAND RGB(0xf8dcae)
#define GILT RGB(0xffe060)
enum { STREAM_BEADS = 70, SAME_FLIGHT_TICKS = TICK_HZ };

/* --- Motes --- */

static void scatter(Troupe *troupe, Mote mote, int count, float spread_mps) {
    for (int i = 0; i < count; i++) {
        Mote *made = &troupe->motes[troupe->next_mote];
        troupe->next_mote = (troupe->next_mote + 1) % MOTES_MAX;
        float angle = random_between(&troupe->random, 0.0f, TAU);
        float speed_mps = random_between(&troupe->random, 0.4f, 1.0f) * spread_mps;
        *made = mote;
        made->velocity =
            vec3_step(mote.velocity, (Vec3){cosf(angle), sinf(angle), 0.0f}, speed_mps);
        made->life_s *= random_between(&troupe->random, 0.6f, 1.0f);
    }
}

static void advance_motes(Troupe *troupe, float dt_s) {
    float kept = 1.0f - ease_share(dt_s, MOTE_DRAG_S);
    for (int i = 0; i < MOTES_MAX; i++) {
        Mote *mote = &troupe->motes[i];
        mote->age_s += dt_s;
        mote->place.x_m += mote->velocity.x * dt_s;
        mote->place.y_m += mote->velocity.y * dt_s;
        mote->place.z_m += mote->velocity.z * dt_s;
        mote->velocity = mote->age_s < mote->life_s ? vec3_scale(mote->velocity, kept) : VEC3_ZERO;
    }
}

static void show_happenings(Troupe *troupe, int seat) {
    const Performer *performer = &troupe->seats[seat];
    const bool *happened = performer->happened;
    Vec3 along = {0.0f, 0.0f, performer->flier.speed_mps * 1.2f};
    Mote puff = {MOTE_PUFF, flier_place(&performer->flier), along, 0.9f, SAND, .life_s = 0.7f};
    Mote sparkle = {MOTE_SPARKLE, puff.place, along, 0.6f, GILT, .life_s = 0.7f};
    scatter(troupe, puff, happened[CARPET_EVENT_BOUNCE] ? 12 : 0, 9.0f);
    scatter(troupe, sparkle, happened[CARPET_EVENT_BOOST] ? 12 : 0, 12.0f);
    puff.size_m = 1.4f;
    scatter(troupe, puff, happened[CARPET_EVENT_CRASH] ? 18 : 0, 13.0f);
    scatter(troupe, sparkle, happened[CARPET_EVENT_CRASH] ? 8 : 0, 10.0f);
    sparkle.colour = colour_of_seat(seat);
    scatter(troupe, sparkle, happened[CARPET_EVENT_RESPAWN] ? 20 : 0, 7.0f);
    sparkle.life_s = 1.6f;
    for (int i = 0; happened[CARPET_EVENT_FINISH] && i < SEATS_MAX; i++) {
        sparkle.colour = colour_of_seat(i);
        scatter(troupe, sparkle, 8, 14.0f);
    }
}

static void shed(Troupe *troupe, int seat, float dt_s) {
    const CarpetFlierView *flier = &troupe->seats[seat].flier;
    if (flier->crashed > 0.0f || !random_chance(&troupe->random, SPARKLES_PER_S * dt_s)) {
        return;
    }
    Place hem = {flier->x_m + random_between(&troupe->random, -1.0f, 1.0f), flier->y_m - 0.5f,
                 flier->z_m - 0.1};
    Vec3 along = {0.0f, 0.0f, flier->speed_mps * 0.95f};
    Colour colour = flier->boosted ? GILT : colour_mix(colour_of_seat(seat), COLOUR_WHITE, 0.5f);
    scatter(troupe, (Mote){MOTE_SPARKLE, hem, along, 0.25f, colour, .life_s = 0.5f},
            flier->boosted ? 3 : 1, 1.5f);
    if (flier->y_m < DUST_HEIGHT_M && flier->speed_mps > 1.0f) {
        hem.y_m = 0.1f;
        scatter(troupe,
                (Mote){MOTE_PUFF, hem, along, 0.4f, colour_faded(SAND, 0.6f), .life_s = 0.4f}, 1,
                3.0f);
    }
}

/* --- Carpets --- */

static void note_changes(Performer *performer, const CarpetFlierView *now, bool continuous) {
    const CarpetFlierView *was = &performer->flier;
    bool *happened = performer->happened;
    happened[CARPET_EVENT_BOUNCE] = continuous && now->bounces > was->bounces;
    happened[CARPET_EVENT_BOOST] = continuous && now->boosts > was->boosts;
    happened[CARPET_EVENT_CRASH] = continuous && now->crashed > 0.0f && was->crashed == 0.0f;
    happened[CARPET_EVENT_RESPAWN] = continuous && now->respawns > was->respawns;
    happened[CARPET_EVENT_FINISH] = continuous && now->finished && !was->finished;
    if (!continuous) {
        performer->respawned_s = INFINITY;
        performer->wake = (Wake){0};
    } else if (happened[CARPET_EVENT_RESPAWN]) {
        performer->respawned_s = 0.0f;
    }
}

static float bank_of(const CarpetWorld *world, const CarpetFlierView *flier) {
    return flier->right_mps / world->tuning->flight.across_mps;
}

static int32_t steps_of(double length_m) {
    return (int32_t)(length_m * STEPS_PER_M);
}

void troupe_update(Troupe *troupe, const ViewFrame *frame) {
    const Scene *scene = frame->scene;
    double before = troupe->tick;
    troupe->tick = !scene         ? fmod(before + frame->dt_s * TICK_HZ, GAME_TICKS_MAX)
                   : frame->local ? scene->own_tick
                                  : scene->tick;
    advance_motes(troupe, frame->dt_s);
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        Performer *performer = &troupe->seats[seat];
        bool continuous = performer->present && fabs(troupe->tick - before) < SAME_FLIGHT_TICKS;
        CarpetFlierView flier;
        performer->present = scene && carpet_flier_in_scene(troupe->world, scene, seat, &flier);
        if (!performer->present) {
            continue;
        }
        performer->respawned_s += frame->dt_s;
        note_changes(performer, &flier, continuous);
        performer->flier = flier;
        performer->bank =
            lerp(performer->bank, bank_of(troupe->world, &flier), ease_share(frame->dt_s, BANK_S));
        wake_extend(&performer->wake, (Spot){steps_of(flier.x_m), steps_of(flier.y_m),
                                             steps_of(flier.z_m), (int32_t)troupe->tick});
        show_happenings(troupe, seat);
        shed(troupe, seat, frame->dt_s);
    }
}

const Performer *troupe_find(const Troupe *troupe, int seat) {
    return seat >= 0 && seat < CARPET_SEATS && troupe->seats[seat].present ? &troupe->seats[seat]
                                                                           : NULL;
}

/* --- Drawing --- */

static void add_rider(Parade *parade, const Decor *decor, const CarpetFlierView *flier, float bank,
                      Colour dye, double tick, bool calm) {
    float time_s = (float)tick * TICK_S;
    float flicker = calm ? 0.0f : 0.2f * sinf(time_s * 18.0f);
    float opacity = dye.a * (flier->shielded ? 0.6f + flicker : 1.0f);
    Place foot = flier_place(flier);
    foot.y_m += 0.05f * sinf(time_s * 4.0f + flier->x_m) - RIDER_MIDDLE_M;
    if (flier->crashed > 0.0f) {
        foot.y_m += flier->crashed * (3.0f - 7.0f * flier->crashed);
        foot.y_m = max_float(foot.y_m, -RIDER_MIDDLE_M / 2.0f);
        bank = sinf(flier->crashed * 14.0f);
    }
    Figure figure = {.art = &decor->art[PROP_RIDER],
                     .column =
                         round_within((bank + 1.0f) * (RIDER_ROLLS - 1) / 2.0f, 0, RIDER_ROLLS - 1),
                     .row = (int)(fmax(tick, 0.0) * TICK_S * RIPPLES_PER_S) % RIDER_RIPPLES,
                     .foot = foot,
                     .m_per_px = RIDER_M_PER_PX,
                     .colour = colour_faded(COLOUR_WHITE, opacity),
                     .glows = true,
                     .shadow_m = RIDER_SHADOW_M};
    parade_add(parade, &figure);
    figure.art = &decor->art[PROP_RIDER_DYE];
    figure.colour = (Colour){dye.r, dye.g, dye.b, opacity};
    figure.shadow_m = 0.0f;
    parade_add(parade, &figure);
}

/* Two strands wound round a faint core, as wide as the part that pulls hardest. */
static void add_slipstream(const Troupe *troupe, int seat, const Decor *decor, const Lens *lens,
                           Parade *parade) {
    const SlipstreamTuning *stream = &troupe->world->tuning->slipstream;
    const Performer *performer = &troupe->seats[seat];
    double first = ceil((lens->z_m + NEAREST_M) / STREAM_GAP_M);
    for (int bead = 0; bead < STREAM_BEADS; bead++) {
        double z_m = (first + bead) * STREAM_GAP_M;
        Spot spot;
        if (!wake_at(&performer->wake, steps_of(z_m), &spot)) {
            continue;
        }
        float age_s = (float)(troupe->tick - spot.tick) * TICK_S;
        float strength = smoothstep(1.0f, 0.5f, age_s / stream->life_s) *
                         smoothstep(0.5f, 4.0f, (float)(performer->flier.z_m - z_m));
        Colour colour = colour_faded(colour_of_seat(seat), strength);
        Place core = {metres(spot.x), metres(spot.y), z_m};
        float radius_m = 0.5f * stream->radius_m;
        parade_add_mote(parade, decor, MOTE_GLOW, core, 2.0f * radius_m,
                        colour_faded(colour, 0.26f));
        for (int strand = 0; strand < 2; strand++) {
            float angle = (float)z_m * STREAM_TWIST_PER_M + PI * (float)strand;
            Place at = {core.x_m + radius_m * cosf(angle), core.y_m + radius_m * sinf(angle), z_m};
            parade_add_mote(parade, decor, MOTE_SPARKLE, at, 0.5f,
                            strand ? colour : colour_faded(COLOUR_WHITE, strength));
        }
    }
}

/* Carpets pass through each other, so a rival gives way where it would hide the player's own. */
static float opacity_of(const Troupe *troupe, const ViewFrame *frame, int seat) {
    const Performer *own = troupe_find(troupe, frame->seat);
    if (!own || seat == frame->seat || frame->camera != CAMERA_PLAYER) {
        return 1.0f;
    }
    const CarpetFlierView *rival = &troupe->seats[seat].flier;
    Vec3 apart = {rival->x_m - own->flier.x_m, rival->y_m - own->flier.y_m,
                  0.6f * (float)(rival->z_m - own->flier.z_m)};
    return lerp(GHOST_OPACITY, 1.0f, smoothstep(1.5f, 2.6f, vec3_length(apart)));
}

void troupe_parade(const Troupe *troupe, const ViewFrame *frame, const Decor *decor,
                   const Lens *lens, Parade *parade) {
    for (int i = 0; i < frame->ghost_count; i++) {
        CarpetFlierView ghost;
        if (carpet_flier_in_scene(troupe->world, frame->ghosts[i].scene, frame->ghosts[i].seat,
                                  &ghost)) {
            add_rider(parade, decor, &ghost, bank_of(troupe->world, &ghost),
                      colour_faded(COLOUR_WHITE, GHOST_OPACITY), troupe->tick, frame->calm);
        }
    }
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        const Performer *performer = troupe_find(troupe, seat);
        if (performer) {
            Colour dye = colour_faded(colour_of_seat(seat), opacity_of(troupe, frame, seat));
            add_rider(parade, decor, &performer->flier, performer->bank, dye, troupe->tick + seat,
                      frame->calm);
            add_slipstream(troupe, seat, decor, lens, parade);
        }
    }
    for (int i = 0; i < MOTES_MAX; i++) {
        const Mote *mote = &troupe->motes[i];
        if (mote->age_s < mote->life_s) {
            float spent = mote->age_s / mote->life_s;
            float size = mote->shape == MOTE_PUFF ? 0.6f + spent : 1.0f - 0.6f * spent;
            parade_add_mote(parade, decor, mote->shape, mote->place, mote->size_m * size,
                            colour_faded(mote->colour, 1.0f - spent * spent));
        }
    }
}
