#include "client/views/raft/raft_view.h"

#include "client/views/raft/state.h"
#include "client/views/raft/timbers.h"
#include "client/views/raft/weather.h"
#include "shared/core/memory.h"

static const float BACKDROP_VOLUME = 0.35f;
static const float FURY_S = 2.5f;
/* In a headset, the fog that hides a cut is in the world. */
static const float CUT_FOG_HALF_M = 4.0f;
/* For someone who joins after the briefing. */
static const float HINTS_S = 25.0f;

static const Hint hints[] = {
    {"Walk", "{up left down right}", "Left stick"}, {"Look", "Mouse", "Right stick"},
    {"Grip: take or drop", "{use}", "{use}"},       {"Fire", "{primary}", "{thrust}"},
    {"Sights", "{secondary}", "{brake}"},           {"Duck", "{crouch}", "{crouch}"},
};

static const Hint worn_hints[] = {
    {"Take or drop", "Grip", "Grip"},
    {"Fire", "Trigger", "Trigger"},
};

static void *create(const ViewContext *context, Error *error) {
    Kit *kit = kit_create(context->renderer, error);
    if (kit == NULL) {
        return NULL;
    }
    const RaftWorld *world = context->world->data;
    RaftView *view = NEW(RaftView);
    view->kit = kit;
    view->swamp = swamp_create(world);
    view->timbers = timbers_build(&world->tuning->deck);
    view->effects = effects_create(kit->detailed);
    view->bats = bats_create(world);
    view->noises = noises_create(context->audio);
    view->wings = wings_create(context->audio);
    view->moment = moment_create(world);
    return view;
}

static void destroy(void *state) {
    RaftView *view = state;
    worn_tags_free(&view->tags);
    wings_destroy(view->wings);
    noises_destroy(view->noises);
    bats_destroy(view->bats);
    effects_destroy(view->effects);
    mesh_destroy(view->timbers);
    swamp_destroy(view->swamp);
    kit_destroy(view->kit);
    free(view);
}

static bool has_seat(const ViewFrame *frame) {
    return frame->local && frame->seat >= 0 && frame->seat < RAFT_SEATS;
}

static void steer(void *state, const ViewFrame *frame, const Controls *controls, Input *input) {
    RaftView *view = state;
    if (!has_seat(frame)) {
        return;
    }
    Moment *moment = &view->moment;
    moment_read(moment, frame->scene, 0.0f);
    if (frame->wearer != NULL) {
        view->desktop.controls = worn_controls(frame->wearer);
    } else {
        desktop_steer(&view->desktop, controls, &moment->things, moment->deck, frame->seat,
                      frame->dt_s);
    }
    *input = raft_controls_pack(&view->desktop.controls);
    view->steered = true;
}

static Rumble take_event(void *state, const ViewFrame *frame, const Event *event) {
    RaftView *view = state;
    view->moment.own_seat = has_seat(frame) ? frame->seat : RAFT_NOBODY;
    RaftEvent happening = raft_event_read(event);
    Rumble rumble = reactions_take(view, &happening);
    return frame->local ? rumble : (Rumble){0};
}

/* The player's own head and hands move with each frame, not each tick. */
static void read_moment(RaftView *view, const ViewFrame *frame) {
    Moment *moment = &view->moment;
    moment_read(moment, frame->scene, frame->dt_s);
    moment->calm = frame->calm;
    moment->own_seat = has_seat(frame) ? frame->seat : RAFT_NOBODY;
    view->driving = view->steered && has_seat(frame);
    view->steered = false;
    if (view->driving) {
        moment_pose_seat(moment, frame->seat, &view->desktop.controls);
        view->played_s += frame->dt_s;
    } else {
        view->desktop.started = false; /* it will start from wherever the game has the seat */
    }
    if (frame->wearer != NULL) {
        worn_follow(moment, frame->wearer);
        return;
    }
    filming_follow(&view->filming, moment, frame, renderer_aspect(view->kit->renderer),
                   view->driving ? view->desktop.aim : 0.0f);
}

static void draw(void *state, const ViewFrame *frame) {
    RaftView *view = state;
    const Moment *moment = &view->moment;
    const Kit *kit = view->kit;
    read_moment(view, frame);
    float volume = frame->backdrop ? BACKDROP_VOLUME : 1.0f;
    volume = frame->dt_s > 0.0f ? volume : 0.0f;
    noises_follow(view->noises, moment, volume);
    reactions_announce(view);
    effects_advance(view->effects, moment);
    overlay_advance(&view->overlay, moment);

    armoury_fire(&view->armoury, view->effects, view->noises, moment);
    beasts_follow(&view->beasts, view->effects, view->noises, moment);
    view->fury =
        approach(view->fury, moment->things.voyage.boss_phase == BOSS_RAGING, frame->dt_s / FURY_S);

    Atmosphere atmosphere = weather_over(moment, view->fury);
    if (frame->wearer != NULL) {
        atmosphere.fog_half_m =
            lerp(atmosphere.fog_half_m, CUT_FOG_HALF_M, overlay_fog(&view->overlay));
    }
    renderer_begin_scene(kit->renderer, &moment->camera, &atmosphere, moment->time_s);
    armoury_draw(&view->armoury, kit, view->effects, moment);
    avatars_draw(&view->avatars, kit, moment);
    timbers_draw(view->timbers, kit, view->effects, moment);
    swamp_draw_air(kit, moment, &atmosphere);
    beasts_draw(&view->beasts, kit, view->effects, moment);
    swamp_draw(view->swamp, kit, moment);
    WingCensus census = bats_draw(view->bats, kit, moment);
    effects_draw(view->effects, kit);
    if (frame->wearer != NULL) {
        worn_tags_draw(&view->tags, kit->renderer, moment, frame->names);
    }
    if (frame->wearer != NULL && view->driving) {
        pointers_place(kit, moment);
    }
    renderer_end_scene(kit->renderer);
    pointers_advance(&view->pointers, &census, frame->dt_s);
    wings_sound(view->wings, &census, volume, frame->dt_s);
}

static void hud(void *state, const ViewFrame *frame) {
    RaftView *view = state;
    const Moment *moment = &view->moment;
    Canvas *canvas = renderer_canvas(view->kit->renderer);
    if (moment->scene == NULL) {
        return;
    }
    if (frame->wearer != NULL) {
        overlay_draw(&view->overlay, canvas, moment, frame);
        pointers_warn(canvas, moment);
        return;
    }
    if (moment->first_person && moment->things.voyage.fate == VOYAGE_UNDER_WAY) {
        pointers_draw(&view->pointers, canvas, moment, view->driving ? &view->desktop : NULL,
                      frame->device);
    }
    overlay_draw(&view->overlay, canvas, moment, frame);
    if (view->driving && moment->first_person && moment->things.voyage.fate == VOYAGE_UNDER_WAY) {
        float newcomer = 1.0f - smoothstep(HINTS_S - 1.0f, HINTS_S, view->played_s);
        hud_prompts(canvas, hints, COUNT_OF(hints), frame->device, &frame->legend,
                    moment->leg->kind == LEG_BRIEFING ? 1.0f : newcomer);
    }
}

static int followed(const void *state) {
    const RaftView *view = state;
    return view->moment.seat == RAFT_NOBODY ? FOLLOW_DIRECTOR : view->moment.seat;
}

static Music music(const void *state, const ViewFrame *frame) {
    static const Energy energies[LEG_KIND_COUNT] = {
        [LEG_ENCOUNTER] = ENERGY_PLAY, [LEG_BOSS] = ENERGY_CLIMAX};
    const Moment *moment = &((const RaftView *)state)->moment;
    (void)frame;
    bool under_way = moment->things.voyage.fate == VOYAGE_UNDER_WAY;
    return (Music){TUNE_RAFT, under_way ? energies[moment->leg->kind] : ENERGY_REST};
}

const ViewKind raft_view = {
    .mode_name = "raft",
    .guide = {.tagline = "Defend a raft together, down a haunted river",
              .hints = hints,
              .hint_count = COUNT_OF(hints),
              .worn_hints = worn_hints,
              .worn_hint_count = COUNT_OF(worn_hints)},
    .posture = POSTURE_STANDING,
    .captures_mouse = true,
    .create = create,
    .destroy = destroy,
    .steer = steer,
    .event = take_event,
    .draw = draw,
    .hud = hud,
    .followed = followed,
    .music = music,
};
