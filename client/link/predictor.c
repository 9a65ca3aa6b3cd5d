#include "client/link/predictor.h"

#include "shared/core/memory.h"

/* A correction shrinks to a third in this time. */
static const double FADE_S = 0.09;
/* The picture may run this far past the last predicted tick, when the link's thread is late. */
static const double TICKS_AHEAD_MAX = 2.0;
static const float MOSTLY = 0.5f;

/* A captured tick, and how far each of its slots is to be drawn as predicted. */
typedef struct {
    Frame frame;
    float *foresight;
} Still;

struct Predictor {
    Game *game;
    SeatMask own;
    bool lean;
    bool has_news; /* a frame has come since the last step */
    bool adopted;
    bool continuous; /* the inputs kept lead from the server's frames to the prediction */
    Input inputs[INPUTS_KEPT][SEATS_MAX];
    Still before; /* the last two predicted ticks */
    Still after;
    Still shown;     /* `after`, as it was before a correction */
    double *offsets; /* by value: what is added in the picture */
    Scene ahead;
};

static Still still_create(const FrameLayout *layout) {
    return (Still){frame_create(layout), NEW_ARRAY(float, layout->slot_count)};
}

static void still_destroy(Still *still) {
    frame_destroy(&still->frame);
    free(still->foresight);
}

static void swap(Still *a, Still *b) {
    Still kept = *a;
    *a = *b;
    *b = kept;
}

/* Seats that this mode lacks, and variants too, are the server's mistake, and are left out. */
static Seat seat_of(const Mode *mode, const RoomState *room, int seat) {
    Seat occupant = room->seats[seat].seat;
    occupant.variant %= max_int(mode->variant_count, 1);
    return occupant;
}

Predictor *predictor_create(World *world, const RoomState *room, bool lean) {
    const Mode *mode = world->mode;
    GameDef def = {.rules = plan_rules(&room->plan, room->seed)};
    def.rules.laps = mode->default_laps ? max_int(def.rules.laps, 1) : 0;
    for (int seat = 0; seat < mode->seats_max; seat++) {
        def.seats[seat] = seat_of(mode, room, seat);
    }
    Predictor *predictor = NEW(Predictor);
    predictor->game = game_create(world, &def);
    predictor->own = room->own & (seat_bit(mode->seats_max) - 1);
    predictor->lean = lean;
    predictor->before = still_create(&world->layout);
    predictor->after = still_create(&world->layout);
    predictor->shown = still_create(&world->layout);
    predictor->offsets = NEW_ARRAY(double, world->layout.value_count);
    predictor->ahead = scene_create(&world->layout);
    return predictor;
}

void predictor_destroy(Predictor *predictor) {
    if (!predictor) {
        return;
    }
    game_destroy(predictor->game);
    still_destroy(&predictor->before);
    still_destroy(&predictor->after);
    still_destroy(&predictor->shown);
    free(predictor->offsets);
    scene_destroy(&predictor->ahead);
    free(predictor);
}

void predictor_follow(Predictor *predictor, World *world, const RoomState *room) {
    Game *game = predictor->game;
    game_retune(game, world);
    game_set_time_limit(game, room->plan.time_limit_s);
    for (int seat = 0; seat < game->mode->seats_max; seat++) {
        if (room->seats[seat].seat.occupant != game->sim.seats[seat].occupant) {
            game_set_seat(game, seat, seat_of(game->mode, room, seat));
        }
    }
}

uint32_t predictor_tick(const Predictor *predictor) {
    return predictor->game->sim.tick;
}

const Input *predictor_input(const Predictor *predictor, uint32_t tick, int seat) {
    return &predictor->inputs[tick % INPUTS_KEPT][seat];
}

Input predictor_drive(Predictor *predictor, int seat) {
    if (predictor->lean && !predictor->has_news) {
        return *predictor_input(predictor, predictor_tick(predictor) - 1, seat);
    }
    return game_drive(predictor->game, seat, SKILL_MAX);
}

static void capture(Predictor *predictor, Still *still) {
    const Game *game = predictor->game;
    const FrameLayout *layout = &still->frame.layout;
    game_capture(game, &still->frame);
    for (int kind = 0; kind < layout->kind_count; kind++) {
        bool crowd = layout->kinds[kind].sending == SENT_AS_CROWD;
        for (int index = 0; !crowd && index < layout->capacity[kind]; index++) {
            float foresight = game->mode->foresight(&game->sim, predictor->own, kind, index);
            still->foresight[layout_slot(layout, kind, index)] = clamp_float(foresight, 0, 1);
        }
    }
}

static void advance(Predictor *predictor) {
    Sim *sim = &predictor->game->sim;
    predictor->game->mode->predict(sim, predictor->inputs[sim->tick % INPUTS_KEPT], predictor->own);
    sim->tick++;
}

static void keep_entity_in_place(Predictor *predictor, const Still *was, int kind, int index) {
    const Frame *now = &predictor->after.frame;
    const EntityKind *declared = &now->layout.kinds[kind];
    int slot = layout_slot(&now->layout, kind, index);
    int first = layout_value(&now->layout, kind, index);
    double from[ENTITY_FIELDS_MAX] = {0};
    double to[ENTITY_FIELDS_MAX] = {0};
    if (was->foresight[slot] == 0.0f || now->lives[slot] != was->frame.lives[slot]) {
        memset(predictor->offsets + first, 0, (size_t)declared->field_count * sizeof(double));
        return;
    }
    for (int i = 0; i < declared->field_count; i++) {
        from[i] = now->values[first + i];
        to[i] = was->frame.values[first + i];
    }
    entity_shift(declared, to, predictor->offsets + first, 1.0);
    entity_difference(declared, from, to, predictor->offsets + first);
}

/* Sets the offsets so that the picture shows what it did when `was` was the newest tick. */
static void keep_picture_in_place(Predictor *predictor, const Still *was) {
    const FrameLayout *layout = &was->frame.layout;
    for (int kind = 0; kind < layout->kind_count; kind++) {
        bool crowd = layout->kinds[kind].sending == SENT_AS_CROWD;
        for (int index = 0; !crowd && index < layout->capacity[kind]; index++) {
            keep_entity_in_place(predictor, was, kind, index);
        }
    }
}

void predictor_step(Predictor *predictor, const Input inputs[SEATS_MAX], bool hidden) {
    memcpy(predictor->inputs[predictor_tick(predictor) % INPUTS_KEPT], inputs,
           sizeof predictor->inputs[0]);
    if (predictor->lean) {
        predictor->has_news = false;
        predictor->game->sim.tick++;
        return;
    }
    advance(predictor);
    swap(&predictor->before, &predictor->after);
    capture(predictor, &predictor->after);
    if (hidden) {
        keep_picture_in_place(predictor, &predictor->before);
    }
}

static SeatMask locate_own(const Predictor *predictor, Vec3 positions[SEATS_MAX]) {
    const Game *game = predictor->game;
    SeatMask located = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(predictor->own, seat) &&
            game->mode->locate(&game->sim, seat, &positions[seat])) {
            located |= seat_bit(seat);
        }
    }
    return located;
}

float predictor_correct(Predictor *predictor, const Frame *frame) {
    Sim *sim = &predictor->game->sim;
    bool was_ahead =
        predictor->continuous && sim->tick >= frame->tick && sim->tick - frame->tick < INPUTS_KEPT;
    uint32_t until = was_ahead ? sim->tick : frame->tick;
    Vec3 old[SEATS_MAX] = {0};
    Vec3 new[SEATS_MAX] = {0};
    SeatMask located = was_ahead ? locate_own(predictor, old) : 0;

    predictor->continuous = true;
    sim->tick = frame->tick;
    predictor->game->mode->adopt(sim, frame, predictor->own);
    if (predictor->lean) {
        predictor->has_news = true;
        sim->tick = until;
        return -1.0f;
    }
    predictor->adopted = true;
    while (sim->tick + 1 < until) {
        advance(predictor);
    }
    capture(predictor, &predictor->before);
    if (sim->tick < until) {
        advance(predictor);
    }
    swap(&predictor->shown, &predictor->after);
    capture(predictor, &predictor->after);
    keep_picture_in_place(predictor, &predictor->shown);

    float moved_m = -1.0f;
    located &= locate_own(predictor, new);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        moved_m = seat_in(located, seat) ? max_float(moved_m, vec3_distance(old[seat], new[seat]))
                                         : moved_m;
    }
    return moved_m;
}

void predictor_let_go(Predictor *predictor) {
    predictor->continuous = false;
}

void predictor_fade(Predictor *predictor, double elapsed_s) {
    const FrameLayout *layout = &predictor->ahead.layout;
    double kept = exp(-elapsed_s / FADE_S);
    for (int kind = 0; kind < layout->kind_count; kind++) {
        bool crowd = layout->kinds[kind].sending == SENT_AS_CROWD;
        int end = layout_value(layout, kind, crowd ? 0 : layout->capacity[kind]);
        for (int i = layout->first_value[kind]; i < end; i++) {
            predictor->offsets[i] *= kept;
        }
    }
}

static void draw_entity(Predictor *predictor, int kind, int index, double share, Scene *scene) {
    const EntityKind *declared = &scene->layout.kinds[kind];
    int slot = layout_slot(&scene->layout, kind, index);
    int first = layout_value(&scene->layout, kind, index);
    float foresight = lerp(predictor->before.foresight[slot], predictor->after.foresight[slot],
                           min_float((float)share, 1.0f));
    if (foresight == 0.0f) {
        return;
    }
    double *past = scene->values + first;
    double *ahead = predictor->ahead.values + first;
    double difference[ENTITY_FIELDS_MAX] = {0};
    scene_entity_between(&predictor->ahead, kind, index, &predictor->before.frame,
                         &predictor->after.frame, share);
    entity_shift(declared, ahead, predictor->offsets + first, 1.0);
    bool blends = scene->lives[slot] && scene->lives[slot] == predictor->ahead.lives[slot];
    if (foresight >= MOSTLY) {
        entity_difference(declared, ahead, past, difference);
        entity_shift(declared, ahead, difference, blends ? 1.0 - foresight : 0.0);
        memcpy(past, ahead, (size_t)declared->field_count * sizeof(double));
        scene->lives[slot] = predictor->ahead.lives[slot];
    } else if (blends) {
        entity_difference(declared, past, ahead, difference);
        entity_shift(declared, past, difference, foresight);
    }
}

void predictor_draw(Predictor *predictor, double tick, Scene *scene) {
    if (!predictor->adopted) {
        return;
    }
    double before_tick = predictor->before.frame.tick;
    double share = fmax(fmin(tick - before_tick, 1.0 + TICKS_AHEAD_MAX), 0.0);
    scene->own_tick = before_tick + share;
    for (int kind = 0; kind < scene->layout.kind_count; kind++) {
        for (int index = 0; index < scene->layout.capacity[kind]; index++) {
            draw_entity(predictor, kind, index, share, scene);
        }
    }
}
