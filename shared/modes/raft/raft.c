#include "shared/modes/raft/raft.h"

#include "shared/modes/raft/bot.h"
#include "shared/modes/raft/creatures.h"
#include "shared/modes/raft/director.h"
#include "shared/modes/raft/fire.h"
#include "shared/modes/raft/gunnery.h"
#include "shared/modes/raft/items.h"
#include "shared/modes/raft/picture.h"
#include "shared/modes/raft/scoring.h"

enum { ALL_SEATS = (1 << RAFT_SEATS) - 1, SEAT_HOLD_S = 300, SHORTEST_TIME_LIMIT_S = 240 };

/* A bat this far from a player matters half as much as one in their face. */
static const float HALF_RELEVANCE_M = 5.0f;
static const float BEHIND_RELEVANCE = 0.5f;

static void *load(Bytes course, const void *tuning, Error *error) {
    return raft_world_load(course, tuning, error);
}

static void unload(void *world) {
    raft_world_destroy(world);
}

static void survey(const void *data, Survey *survey) {
    const RaftWorld *world = data;
    survey->length_m = world->river.length_m;
    survey->entities = 0;
    survey->closed = false;
    survey->floor_width_m = world->tuning->deck.width_m;
    survey->floor_length_m = world->tuning->deck.length_m;
    for (int leg = 0; leg < world->script.leg_count; leg++) {
        survey->entities +=
            world->script.legs[leg].wave_count + world->script.legs[leg].swarm_count;
    }
    survey->point_count = min_int(world->river.point_count, OUTLINE_POINTS_MAX);
    for (int i = 0; i < survey->point_count; i++) {
        float share = (float)i / (float)(survey->point_count - 1);
        survey->points[i] = river_point_at(&world->river, share * survey->length_m).centre;
    }
}

static int capacity(const void *world, int kind) {
    const int capacities[RAFT_KIND_COUNT] = {
        [RAFT_KIND_VOYAGE] = 1,
        [RAFT_KIND_PLAYER] = RAFT_SEATS,
        [RAFT_KIND_ITEM] = DECK_ITEMS,
        [RAFT_KIND_SECTION] = DECK_SECTIONS,
        [RAFT_KIND_CREATURE] = RAFT_CREATURES,
        [RAFT_KIND_GRENADE] = RAFT_GRENADES,
        [RAFT_KIND_BAT] = ((const RaftWorld *)world)->bat_capacity,
    };
    return capacities[kind];
}

static size_t state_size(const void *world) {
    return raft_state_size(world);
}

static void start(Sim *sim) {
    static const Input nothing[SEATS_MAX] = {0};
    Raft raft = raft_of(sim, NULL);
    raft.state->random = random_seeded(sim->rules.seed, 0);
    raft.things->voyage.hull = 1.0f;
    crew_deal_avatars(&raft);
    crew_muster(&raft, sim->seats, nothing);
    items_start(&raft);
    director_start(&raft);
}

/* The part of a step that a client also runs, for its own seats. Returns the items that fire. */
static uint32_t move_hands(const Raft *raft, const Input inputs[SEATS_MAX], SeatMask seats) {
    CrewMoves moves = crew_move(raft, inputs, seats);
    items_handle(raft, &moves, seats);
    return gunnery_pull_triggers(raft, seats);
}

static void step(Sim *sim, const Input inputs[SEATS_MAX], EventList *events) {
    Raft raft = raft_of(sim, events);
    crew_muster(&raft, sim->seats, inputs);
    items_return(&raft);
    gunnery_resolve(&raft, move_hands(&raft, inputs, ALL_SEATS));
    grenades_step(&raft);
    director_step(&raft);
    creatures_step(&raft);
    swarm_step(&raft, director_swarm(&raft));
    fire_step(&raft);
    crew_meet_eyes(&raft);
    scoring_step(&raft);
    history_record(&raft);
}

static bool over(const Sim *sim) {
    Raft raft = raft_of(sim, NULL);
    return director_over(&raft);
}

static void hash_state(const Sim *sim, Hash *hash) {
    Raft raft = raft_of(sim, NULL);
    raft_hash(&raft, hash);
}

static void report(const Sim *sim, Results *results) {
    Raft raft = raft_of(sim, NULL);
    scoring_results(&raft, results);
}

static float progress(const Sim *sim) {
    Raft raft = raft_of(sim, NULL);
    const Script *script = &raft.world->script;
    float share =
        (float)raft.things->voyage.clock / (float)script_leg_start(script, script->leg_count);
    return raft_under_way(&raft) ? min_float(share, 1.0f) : 1.0f;
}

static bool locate(const Sim *sim, int seat, Vec3 *position) {
    const RaftState *state = sim->state;
    if (seat >= RAFT_SEATS || !state->things.players[seat].present) {
        return false;
    }
    *position = raft_pose_apply(state->frame, state->things.players[seat].controls.head.position);
    return true;
}

static void drive(const Sim *sim, int seat, float skill, void *memory, Input *input) {
    Raft raft = raft_of(sim, NULL);
    bot_drive(&raft, seat, skill, memory, input);
}

static void capture(const Sim *sim, Frame *frame) {
    Raft raft = raft_of(sim, NULL);
    raft_frame_write(frame, raft.things);
    for (int bat = 0; bat < raft.flock.capacity; bat++) {
        RaftTarget target;
        if (history_target(&raft, FIRST_BAT_SLOT + bat, 0, &target)) {
            raft_frame_put_bat(frame, bat, raft.bat_generations[bat], target.position);
        }
    }
}

/* Someone who only watches is taken to stand in the middle of the deck. */
static float relevance(const Sim *sim, int seat, int kind, int index) {
    Raft raft = raft_of(sim, NULL);
    RaftTarget bat;
    if (kind != RAFT_KIND_BAT || !history_target(&raft, FIRST_BAT_SLOT + index, 0, &bat)) {
        return 1.0f;
    }
    bool aboard = seat >= 0 && seat < RAFT_SEATS && raft.things->players[seat].present;
    RaftPose head =
        aboard ? raft.things->players[seat].controls.head : (RaftPose){VEC3_UP, QUAT_IDENTITY};
    Vec3 way = vec3_sub(bat.position, head.position);
    float nearness = 1.0f / (1.0f + vec3_dot(way, way) / (HALF_RELEVANCE_M * HALF_RELEVANCE_M));
    bool behind = aboard && vec3_dot(way, raft_pose_forward(head)) < 0.0f;
    return behind ? nearness * BEHIND_RELEVANCE : nearness;
}

static void adopt(Sim *sim, const Frame *frame, SeatMask own) {
    (void)own; /* everyone is sent all that prediction needs */
    Raft raft = raft_of(sim, NULL);
    raft_frame_read(frame, raft.deck, raft.things);
    raft.state->leg = script_leg_at(&raft.world->script, raft.things->voyage.clock);
    raft.state->frame = raft_world_pose(raft.world, raft.things->voyage.clock);
    history_adopt(&raft, frame);
}

/* Targets stay as the snapshot had them: a shot is judged against that time, not this one. */
static void predict(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own) {
    Raft raft = raft_of(sim, NULL);
    move_hands(&raft, inputs, own);
}

static float foresight(const Sim *sim, SeatMask own, int kind, int index) {
    const RaftState *state = sim->state;
    int seat = kind == RAFT_KIND_PLAYER ? index : RAFT_NOBODY;
    if (kind == RAFT_KIND_ITEM) {
        seat = state->things.items[index].seat;
    }
    return seat != RAFT_NOBODY && seat_in(own, seat) ? 1.0f : 0.0f;
}

const Mode raft_mode = {
    .name = "raft",
    .title = "The Raft",
    .physics_version = 1,
    .seats_max = RAFT_SEATS,
    .joinable_in_play = true,
    .default_course = "blackwater",
    .shortest_time_limit_s = SHORTEST_TIME_LIMIT_S,
    .seat_hold_s = SEAT_HOLD_S,
    .inputs = raft_inputs,
    .input_count = RAFT_INPUT_COUNT,
    .kinds = raft_kinds,
    .kind_count = RAFT_KIND_COUNT,
    .events = raft_events,
    .event_count = RAFT_EVENT_COUNT,
    .measures = &raft_measure,
    .measure_count = 1,
    .stats = raft_stats,
    .stat_count = RAFT_STAT_COUNT,
    .tuning_schema = &raft_tuning_schema,
    .tuning_size = sizeof(RaftTuning),
    .load = load,
    .unload = unload,
    .survey = survey,
    .capacity = capacity,
    .state_size = state_size,
    .start = start,
    .step = step,
    .over = over,
    .hash = hash_state,
    .results = report,
    .progress = progress,
    .locate = locate,
    .drive = drive,
    .pilot_size = sizeof(RaftBot),
    .capture = capture,
    .relevance = relevance,
    .adopt = adopt,
    .predict = predict,
    .foresight = foresight,
};
