#include "client/link/play.h"

#include "client/link/pace.h"
#include "client/link/predictor.h"
#include "client/link/smoother.h"
#include "proto/state/inputs.h"
#include "shared/core/memory.h"

enum {
    /* With no news from the server, the prediction stops this far ahead of it. */
    LEAD_TICKS_MAX = INPUT_LEAD_MAX - 4,
    /* Until the server has reported on an input, the clock guesses, on the safe side. */
    FIRST_LEAD_TICKS = 4,
    FIRST_DELAY_TICKS = 2 * TICKS_PER_SNAPSHOT,
    /* More ticks than this at once are a jump of the clock, not a late update. */
    TICKS_AT_ONCE_MAX = 3,
    PICTURE_FRESH_US = US_PER_S / 10,
    /* A link whose scene nobody asks for need not smooth it. */
    WATCHED_US = US_PER_S,
};

struct Play {
    World *world;
    uint32_t game;
    uint64_t seed; /* a server that has restarted uses the same numbers for other games */
    SeatMask own;
    HeldInput *controls;
    Meter *meter;
    bool lean;
    Receiver *receiver;
    Smoother smoother;
    Predictor *predictor; /* NULL for a spectator */

    bool heard;             /* a snapshot, on this line */
    uint64_t newest_packet; /* its number */
    SnapshotHead newest;
    Pace input_clock; /* both stop while the game does */
    Pace picture_clock;
    int64_t updated_us;
    uint32_t first_unsent; /* the first tick whose input the server may lack */
    int64_t made_us[INPUTS_KEPT];
    float early_ms;
    double drawn_tick;
    int64_t drawn_us;
};

Play *play_create(World *world, const RoomState *room, HeldInput *controls, Meter *meter,
                  bool lean) {
    Play *play = NEW(Play);
    play->world = world_hold(world);
    play->game = room->game;
    play->seed = room->seed;
    play->own = room->own;
    play->controls = controls;
    play->meter = meter;
    play->lean = lean;
    play->receiver = receiver_create(world);
    play->smoother = smoother_create(&world->layout);
    play->predictor = room->own ? predictor_create(world, room, play->lean) : NULL;
    return play;
}

void play_destroy(Play *play) {
    if (play) {
        predictor_destroy(play->predictor);
        receiver_destroy(play->receiver);
        smoother_destroy(&play->smoother);
        world_release(play->world);
        free(play);
    }
}

bool play_follow(Play *play, World *world, const RoomState *room) {
    if (room->game != play->game || room->seed != play->seed ||
        !world_may_replace(world, play->world)) {
        return false;
    }
    /* The receiver stays: the server may already have begun the stream for the new seats. */
    if (room->own != play->own) {
        predictor_destroy(play->predictor);
        play->predictor = room->own ? predictor_create(world, room, play->lean) : NULL;
        play->own = room->own;
        play->input_clock.running = false;
    }
    world_hold(world);
    world_release(play->world);
    play->world = world;
    if (play->predictor) {
        predictor_follow(play->predictor, world, room);
    }
    return true;
}

void play_restart(Play *play) {
    play->heard = false;
    play->input_clock.running = false;
    play->picture_clock.running = false;
    receiver_forget_stream(play->receiver);
    if (play->predictor) {
        predictor_let_go(play->predictor);
    }
}

/* --- Snapshots --- */

static double picture_tick(const Play *play, int64_t now_us) {
    if (!play->picture_clock.running) {
        return play->newest.tick;
    }
    double limit = play->newest.tick + EXTRAPOLATION_TICKS_MAX;
    return fmax(fmin(pace_tick(&play->picture_clock, now_us), limit), 0.0);
}

static bool read_snapshot(Play *play, const SnapshotHead *head, Wire *wire, int64_t now_us) {
    bool watched = play->heard && now_us - play->drawn_us < WATCHED_US;
    double tick = picture_tick(play, now_us);
    if (watched) {
        smoother_look_before(&play->smoother, play->receiver, tick);
    }
    bool read = receiver_read(play->receiver, head, wire);
    if (watched) {
        smoother_look_after(&play->smoother, play->receiver, tick);
    }
    return read;
}

static void time_picture(Play *play, const SnapshotHead *head, int64_t now_us) {
    if (!head->running || play->lean) {
        play->picture_clock.running = false;
    } else if (!play->picture_clock.running) {
        double origin_us = (double)now_us - (head->tick - FIRST_DELAY_TICKS) * TICK_US;
        pace_start(&play->picture_clock, &picture_pace, origin_us, now_us);
    } else {
        /* This snapshot was needed as soon as the picture passed the one before it. */
        pace_add_sample(&play->picture_clock, (double)now_us - play->newest.tick * TICK_US);
    }
}

static void time_inputs(Play *play, const Gauge *gauge, const SnapshotHead *head, bool overtaken,
                        int64_t now_us) {
    const InputReport *report = &head->inputs;
    int64_t age = (int64_t)predictor_tick(play->predictor) - report->timed_tick;
    if (report->any && report->newest_tick >= (int32_t)play->first_unsent) {
        play->first_unsent = (uint32_t)report->newest_tick + 1;
    }
    if (!head->running) {
        play->input_clock.running = false;
    } else if (!play->input_clock.running || overtaken) {
        double lead_us = (gauge->round_trip_ms + 2.0 * gauge->jitter_ms) * US_PER_MS;
        double origin_us = (double)now_us - lead_us - (head->tick + FIRST_LEAD_TICKS) * TICK_US;
        pace_start(&play->input_clock, &input_pace, origin_us, now_us);
    } else if (report->timed && report->timed_tick >= 0 && age > 0 && age <= INPUTS_KEPT) {
        int64_t made_us = play->made_us[report->timed_tick % INPUTS_KEPT];
        play->early_ms = (float)(report->early_ticks * TICK_US / US_PER_MS);
        if (made_us >= play->input_clock.started_us) {
            pace_add_sample(&play->input_clock,
                            (double)made_us + (report->early_ticks - report->timed_tick) * TICK_US);
        }
    }
}

static float correct(Play *play, const Gauge *gauge, const SnapshotHead *head, int64_t now_us) {
    bool overtaken = (uint32_t)head->tick > predictor_tick(play->predictor);
    float moved_m = predictor_correct(play->predictor, receiver_newest(play->receiver));
    if (overtaken || !play->heard) {
        play->first_unsent = (uint32_t)head->tick;
    }
    time_inputs(play, gauge, head, overtaken, now_us);
    if (moved_m >= 0.0f && head->running && head->tick >= GO_TICK) {
        meter_add_correction(play->meter, moved_m);
    }
    return max_float(moved_m, 0.0f);
}

SnapshotFate play_hear(Play *play, const Line *line, Heard *heard, int64_t now_us) {
    SnapshotHead head = {0};
    snapshot_wire_head(&heard->state, &head);
    if (!wire_ok(&heard->state)) {
        return SNAPSHOT_MALFORMED;
    }
    if (head.game != game_tag(play->game) ||
        (play->heard && heard->packet.number < play->newest_packet)) {
        return SNAPSHOT_IGNORED;
    }
    if (!read_snapshot(play, &head, &heard->state, now_us)) {
        return SNAPSHOT_MALFORMED;
    }
    int missed = play->heard ? (uint16_t)(head.number - play->newest.number) - 1 : 0;
    for (int i = 0; i < min_int(missed, NET_SAMPLES); i++) {
        meter_add_sample(play->meter, (NetSample){.lost = true});
    }
    float moved_m = play->predictor ? correct(play, &line->gauge, &head, now_us) : 0.0f;
    time_picture(play, &head, now_us);
    meter_add_sample(play->meter, (NetSample){.bytes = (uint16_t)(heard->packet.size + SEAL_BYTES),
                                              .round_trip_ms = line->gauge.round_trip_ms,
                                              .early_ms = play->early_ms,
                                              .correction_m = moved_m});
    play->heard = true;
    play->newest_packet = heard->packet.number;
    play->newest = head;
    return SNAPSHOT_APPLIED;
}

/* --- Inputs --- */

/* An autopilot sees the newest snapshot, and a person the last picture. */
static double seen_tick(const Play *play, int64_t now_us) {
    if (!play->controls) {
        return play->newest.tick;
    }
    return now_us - play->drawn_us < PICTURE_FRESH_US ? play->drawn_tick
                                                      : picture_tick(play, now_us);
}

static Input next_input(Play *play, int seat, int local, int64_t now_us) {
    const Mode *mode = play->world->mode;
    Input input = play->controls ? held_input_take(&play->controls[local], mode, now_us)
                                 : predictor_drive(play->predictor, seat);
    double lag = (predictor_tick(play->predictor) - seen_tick(play, now_us));
    for (int i = 0; i < mode->input_count; i++) {
        const InputField *field = &mode->inputs[i];
        if (field->role == INPUT_VIEW_LAG) {
            input.values[i] =
                (int16_t)round_within((float)lag * VIEW_LAG_STEPS_PER_TICK, field->min, field->max);
        }
    }
    return input;
}

/* Returns how many there are. */
static int list_own_seats(const Play *play, int seats[LOCAL_SEATS_MAX]) {
    int count = 0;
    for (int seat = 0; seat < play->world->mode->seats_max && count < LOCAL_SEATS_MAX; seat++) {
        if (seat_in(play->own, seat)) {
            seats[count++] = seat;
        }
    }
    return count;
}

static void simulate_tick(Play *play, bool hidden, int64_t now_us) {
    Input inputs[SEATS_MAX] = {0};
    int seats[LOCAL_SEATS_MAX] = {0};
    int count = list_own_seats(play, seats);
    for (int local = 0; local < count; local++) {
        inputs[seats[local]] = next_input(play, seats[local], local, now_us);
    }
    play->made_us[predictor_tick(play->predictor) % INPUTS_KEPT] = now_us;
    predictor_step(play->predictor, inputs, hidden);
}

bool play_update(Play *play, int64_t now_us) {
    if (play->predictor && !play->lean) {
        predictor_fade(play->predictor, (double)(now_us - play->updated_us) / US_PER_S);
    }
    play->updated_us = now_us;
    if (play->picture_clock.running) {
        pace_update(&play->picture_clock, now_us);
    }
    if (!play->predictor || !play->input_clock.running) {
        return false;
    }
    pace_update(&play->input_clock, now_us);
    double last = fmin(pace_tick(&play->input_clock, now_us),
                       min_int(play->newest.tick + LEAD_TICKS_MAX, WIRE_TICK_MAX));
    int due = (int)fmax(floor(last) + 1.0 - predictor_tick(play->predictor), 0.0);
    for (int i = 0; i < due; i++) {
        simulate_tick(play, due > TICKS_AT_ONCE_MAX && i > 0, now_us);
    }
    return due > 0;
}

static void gather_inputs(const Play *play, int most, InputPacket *packet) {
    int seats[LOCAL_SEATS_MAX] = {0};
    int32_t end = (int32_t)predictor_tick(play->predictor);
    packet->seat_count = list_own_seats(play, seats);
    packet->count = packet->seat_count ? clamp_int(end - (int32_t)play->first_unsent, 0, most) : 0;
    packet->first_tick = end - packet->count;
    for (int local = 0; local < packet->seat_count; local++) {
        for (int i = 0; i < packet->count; i++) {
            packet->inputs[local][i] =
                *predictor_input(play->predictor, (uint32_t)(packet->first_tick + i), seats[local]);
        }
    }
}

bool play_has_begun(const Play *play) {
    return play->heard;
}

void play_write_inputs(Play *play, Wire *wire) {
    InputPacket packet = {.game = game_tag(play->game), .ack = receiver_ack(play->receiver)};
    input_packet_wire_head(wire, &packet);
    size_t head_bits = wire->position_bits;
    /* Four busy seats may need more than a packet holds; then fewer are repeated. */
    for (int most = INPUTS_REPEATED_MAX; most >= 0; most--) {
        if (play->predictor) {
            gather_inputs(play, most, &packet);
        }
        input_packet_wire_inputs(wire, play->world->mode, &packet);
        if (wire_ok(wire)) {
            return;
        }
        wire_rewind(wire, head_bits);
    }
}

/* --- The picture --- */

bool play_scene(Play *play, int64_t now_us, Scene *scene) {
    if (!receiver_newest(play->receiver)) {
        return false;
    }
    play->drawn_tick = picture_tick(play, now_us);
    receiver_scene(play->receiver, play->drawn_tick, scene);
    smoother_draw(&play->smoother, (double)(now_us - play->drawn_us) / US_PER_S, scene);
    play->drawn_us = now_us;
    if (play->predictor) {
        double tick = play->input_clock.running ? pace_tick(&play->input_clock, now_us)
                                                : predictor_tick(play->predictor);
        predictor_draw(play->predictor, tick, scene);
    }
    return true;
}

bool play_next_event(Play *play, Event *event) {
    return receiver_next_event(play->receiver, event);
}

float play_delay_ms(const Play *play, int64_t now_us) {
    return (float)((play->newest.tick - picture_tick(play, now_us)) * TICK_US / US_PER_MS);
}
