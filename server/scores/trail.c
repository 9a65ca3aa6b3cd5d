#include "server/scores/trail.h"

#include "shared/core/memory.h"

#include <math.h>

enum {
    TRAIL_VERSION = 1,
    TRAIL_POINTS_MAX = GAME_TICKS_MAX / TRAIL_STEP_TICKS + 2,
    COORDINATE_MAX_CM = 100000000,
    PACKING_ORDER = 6,
    MOVED_OFF_CM = 100,
    /* A copy stays this near to the original's line, and this near to it in time... */
    TOGETHER_CM = 25,
    TOGETHER_TICKS = 2,
    /* ...without a break for half of the shorter run, but within these numbers of points. */
    STREAK_MIN = 6,
    STREAK_MAX = 40,
};

bool mode_records_poses(const Mode *mode) {
    for (int i = 0; i < mode->input_count; i++) {
        if (mode->inputs[i].role == INPUT_POSE) {
            return true;
        }
    }
    return false;
}

static bool is_scored(const Mode *mode) {
    return mode->measure_count > 0 && mode->measures[0].unit != MEASURE_TIME_MS;
}

static double distance_cm(const TrailPoint *a, const TrailPoint *b) {
    return hypot(hypot((double)a->cm[0] - b->cm[0], (double)a->cm[1] - b->cm[1]),
                 (double)a->cm[2] - b->cm[2]);
}

/* --- Tracing --- */

typedef struct {
    TrailPoint at; /* where it was last seen */
    TrailPoint grid;
    uint32_t last_tick;
} Follower;

static int32_t to_cm(float metres) {
    return (int32_t)lround(
        fmax(fmin((double)metres * CM_PER_M, COORDINATE_MAX_CM), -COORDINATE_MAX_CM));
}

static void follow(const Game *game, int seat, Follower *follower, Trail *trail) {
    uint32_t tick = game->sim.tick;
    Vec3 position;
    if (game->mode->locate(&game->sim, seat, &position)) {
        follower->at =
            (TrailPoint){.cm = {to_cm(position.x), to_cm(position.y), to_cm(position.z)}};
    }
    if (tick <= GO_TICK) {
        follower->grid = follower->at;
        return;
    }
    bool scored = is_scored(game->mode);
    if (trail->count == 0) {
        if (!scored && distance_cm(&follower->at, &follower->grid) < MOVED_OFF_CM) {
            return;
        }
        trail->start_tick = tick;
    }
    if ((tick - trail->start_tick) % TRAIL_STEP_TICKS == 0 && trail->count < TRAIL_POINTS_MAX) {
        follower->at.score = scored ? game_results(game).seats[seat].score : 0;
        trail->points[trail->count++] = follower->at;
    }
}

/* What a craft does after the line is not its player's doing. */
static uint32_t last_tick_of(const Replay *replay, int seat) {
    const SeatResult *result = &replay->results.seats[seat];
    if (!result->finished || is_scored(replay->mode)) {
        return replay->ticks;
    }
    return (uint32_t)(GO_TICK + (int64_t)result->time_ms * TICK_HZ / MS_PER_S + TRAIL_STEP_TICKS);
}

bool tracing_make(const Replay *replay, const atomic_bool *cancel, Tracing *tracing, Error *error) {
    *tracing = (Tracing){0};
    Playback *playback = playback_open(replay, NULL, error);
    if (!playback) {
        return false;
    }
    const Game *game = playback_game(playback);
    game->mode->survey(game->world->data, &tracing->survey);
    Follower followers[SEATS_MAX] = {0};
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (replay->results.seats[seat].played && !seat_in(replay->results.bots, seat)) {
            tracing->trails[seat].points = NEW_ARRAY(TrailPoint, TRAIL_POINTS_MAX);
            tracing->trails[seat].posed =
                mode_records_poses(replay->mode) && is_scored(replay->mode);
            followers[seat].last_tick = last_tick_of(replay, seat);
        }
    }
    PlaybackState state = PLAYBACK_RUNNING;
    while (state == PLAYBACK_RUNNING && !atomic_load(cancel)) {
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            if (tracing->trails[seat].points && game->sim.tick <= followers[seat].last_tick) {
                follow(game, seat, &followers[seat], &tracing->trails[seat]);
                sketch_add(&tracing->sketches[seat], game->sim.tick,
                           &playback_inputs(playback)[seat]);
            }
        }
        state = playback_step(playback, error);
    }
    playback_close(playback);
    if (state == PLAYBACK_RUNNING) {
        return error_set(error, "the server is stopping");
    }
    return state == PLAYBACK_ENDED;
}

void tracing_free(Tracing *tracing) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        free(tracing->trails[seat].points);
        tracing->trails[seat] = (Trail){0};
    }
}

/* --- Packing --- */

static void wire_change(Wire *wire, int32_t *value, int32_t previous, int order) {
    int32_t change = (int32_t)((uint32_t)*value - (uint32_t)previous);
    wire_small_signed(wire, &change, order);
    if (wire->reading) {
        *value = (int32_t)((uint32_t)previous + (uint32_t)change);
    }
}

static void wire_trail(Wire *wire, Trail *trail) {
    int32_t version = TRAIL_VERSION;
    wire_int(wire, &version, 0, UINT8_MAX);
    wire_require(wire, version == TRAIL_VERSION);
    wire_u32(wire, &trail->start_tick);
    wire_bool(wire, &trail->posed);
    wire_int(wire, &trail->count, 0, TRAIL_POINTS_MAX);
    if (wire->reading) {
        trail->points = NEW_ARRAY(TrailPoint, trail->count + 1);
    }
    TrailPoint previous = {0};
    for (int i = 0; i < trail->count; i++) {
        TrailPoint *point = &trail->points[i];
        for (int axis = 0; axis < COUNT_OF(point->cm); axis++) {
            wire_change(wire, &point->cm[axis], previous.cm[axis], PACKING_ORDER);
        }
        wire_change(wire, &point->score, previous.score, 0);
        previous = *point;
    }
}

Buffer trail_pack(const Trail *trail) {
    Buffer bytes = {0};
    Wire wire = wire_appender(&bytes);
    Trail written = *trail;
    wire_trail(&wire, &written);
    return bytes;
}

Trail trail_unpack(Bytes bytes) {
    Trail trail = {0};
    Wire wire = wire_reader(bytes);
    wire_trail(&wire, &trail);
    if (!wire_finished(&wire)) {
        trail.count = 0;
    }
    return trail;
}

/* --- Comparing --- */

/* Points at which nothing happens are alike in everyone's run, and prove nothing. Where a mode
 * is scored the path may be on rails, and it is the score that tells players apart. */
static bool is_telling(const Mode *mode, const Trail *trail, int i) {
    const TrailPoint *point = &trail->points[i];
    return is_scored(mode) ? point->score != point[-1].score
                           : distance_cm(point, point - 1) > TOGETHER_CM;
}

/* Whether `other` is where the trail was at point `i`, give or take a few ticks. */
static bool is_together(const Trail *trail, int i, const TrailPoint *other) {
    const TrailPoint *point = &trail->points[i];
    double velocity[3]; /* per tick */
    double offset[3];
    double along = 0;
    double speed_squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] = ((double)point[1].cm[axis] - point[-1].cm[axis]) / (2 * TRAIL_STEP_TICKS);
        offset[axis] = (double)other->cm[axis] - point->cm[axis];
        along += offset[axis] * velocity[axis];
        speed_squared += velocity[axis] * velocity[axis];
    }
    double ticks = speed_squared > 0 ? along / speed_squared : 0;
    ticks = fmax(fmin(ticks, TOGETHER_TICKS), -TOGETHER_TICKS);
    double apart_cm = 0;
    for (int axis = 0; axis < 3; axis++) {
        apart_cm = hypot(apart_cm, offset[axis] - ticks * velocity[axis]);
    }
    return (trail->posed || apart_cm <= TOGETHER_CM) && other->score == point->score;
}

bool trails_match(const Mode *mode, const Trail *a, const Trail *b) {
    int shared = min_int(a->count, b->count);
    int telling = 0;
    int streak = 0;
    int longest = 0;
    for (int i = 1; i + 1 < shared; i++) {
        bool tells = is_telling(mode, a, i);
        telling += tells;
        streak = is_together(a, i, &b->points[i]) ? streak + tells : 0;
        longest = max_int(longest, streak);
    }
    return longest >= max_int(STREAK_MIN, min_int(telling / 2, STREAK_MAX));
}

int64_t trail_place(const Trail *trail, int point) {
    const TrailPoint *at = &trail->points[point];
    int64_t position = trail->posed ? 0 : (int64_t)at->cm[0] + at->cm[1] + at->cm[2];
    return position + (int64_t)at->score * CM_PER_M;
}
