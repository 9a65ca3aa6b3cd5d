#include "client/views/hover/trial.h"

#define AHEAD_COLOUR RGB(0x5df2d0)
#define BEHIND_COLOUR RGB(0xff9060)
#define SPLIT_LIFE_S 3.5f
#define SPLIT_FADE_S 0.4f
#define SPLIT_WIDTH 260.0f
#define SPLIT_HEIGHT 68.0f
#define MEDAL_ROW_HEIGHT 34.0f
#define MEDAL_ROW_WIDTH 190.0f
#define MEDAL_RADIUS 12.0f
#define MEDALS_TOP 190.0f
/* A craft that has moved further than this in a frame was put there, and passed no split. */
#define FRAME_MOVE_MAX_M 100.0
enum { MEDAL_STEP_MS = 100, CAPTION_SIZE = 2 * NAME_SIZE };

/* Each medal's time, as a share of par. */
static const double allowances[MEDAL_COUNT] = {1.02, 1.1, 1.25};

Trial trial_create(World *world) {
    const HoverWorld *hover = world->data;
    return (Trial){.track = hover->track,
                   .par = hover->game == HOVER_TRIAL ? par_create(world) : NULL,
                   .seat = NO_SEAT};
}

void trial_destroy(Trial *trial) {
    par_destroy(trial->par);
}

bool trial_medals(const Trial *trial, int laps, MedalTimes *medals) {
    if (trial->par == NULL || laps < 1) {
        return false;
    }
    double par_ms = par_split_ms(trial->par, laps * TRACK_SECTORS);
    for (int medal = 0; medal < MEDAL_COUNT; medal++) {
        medals->times_ms[medal] =
            MEDAL_STEP_MS * (int32_t)ceil(par_ms * allowances[medal] / MEDAL_STEP_MS);
    }
    return true;
}

static Quarry quarry_of(const Trial *trial, const ViewFrame *frame) {
    Quarry quarry = {.medal = MEDAL_NONE};
    for (int i = 0; i < frame->ghost_count; i++) {
        const SeatResult *result = frame->ghosts[i].result;
        if (result != NULL && result->finished &&
            result->split_count == frame->laps * TRACK_SECTORS &&
            (!quarry.best.finished || result->time_ms < quarry.best.time_ms)) {
            quarry.best = *result;
            text_copy(quarry.name, NAME_SIZE,
                      frame->ghosts[i].name ? frame->ghosts[i].name : "Ghost");
        }
    }
    int32_t best_ms = quarry.best.time_ms;
    MedalTimes medals;
    if (trial_medals(trial, frame->laps, &medals) &&
        medal_for_time(&medals, best_ms) != MEDAL_GOLD) {
        quarry.medal = medal_for_time(&medals, best_ms) - 1;
        quarry.allowance = (double)medals.times_ms[quarry.medal] /
                           par_split_ms(trial->par, frame->laps * TRACK_SECTORS);
    }
    return quarry;
}

static void take_split(Trial *trial, int sectors, double time_ms) {
    const Quarry *quarry = &trial->quarry;
    double theirs_ms = 0.0;
    if (quarry->best.finished) {
        theirs_ms = quarry->best.splits_ms[sectors - 1];
        text_copy(trial->against, NAME_SIZE, quarry->name);
    } else if (quarry->medal != MEDAL_NONE) {
        theirs_ms = quarry->allowance * par_split_ms(trial->par, sectors);
        text_copy(trial->against, NAME_SIZE, medal_name(quarry->medal));
    } else {
        return;
    }
    trial->sectors = sectors;
    trial->gap_ms = (int32_t)lround(time_ms - theirs_ms);
    trial->split_age_s = 0.0f;
}

static void follow_splits(Trial *trial, int laps, double distance_m, double time_ms) {
    double sector_m = (double)trial->track->length_m / TRACK_SECTORS;
    int sectors = (int)floor(distance_m / sector_m);
    double moved_m = distance_m - trial->distance_m;
    double past_m = distance_m - sectors * sector_m;
    if (sectors > trial->sectors && sectors <= laps * TRACK_SECTORS && past_m < moved_m &&
        moved_m < FRAME_MOVE_MAX_M) {
        take_split(trial, sectors, time_ms - (time_ms - trial->time_ms) * past_m / moved_m);
    }
}

void trial_update(Trial *trial, Racers *racers, const HoverWorld *world, const ViewFrame *frame,
                  int seat, double tick) {
    const Racer *racer = racers_find(racers, seat);
    double time_ms = (tick - GO_TICK) * MS_PER_S / TICK_HZ;
    const Quarry *quarry = &trial->quarry;
    /* A ghost that has finished leaves the track, and is still the one to beat. */
    if (!quarry->best.finished || time_ms < quarry->best.time_ms) {
        trial->quarry = quarry_of(trial, frame);
    }
    bool paced = racer != NULL && frame->local && quarry->medal != MEDAL_NONE;
    if (paced) {
        HoverCraftView craft = par_craft(trial->par, time_ms / quarry->allowance);
        racers_pace(racers, world, &craft, quarry->medal, frame->dt_s);
    }
    racers->pacer.present = paced;
    trial->split_age_s += frame->dt_s;
    if (racer == NULL || seat != trial->seat || time_ms < trial->time_ms - MS_PER_S) {
        trial->sectors = 0;
    } else {
        follow_splits(trial, frame->laps, racer->craft.distance_m, time_ms);
    }
    trial->seat = seat;
    trial->distance_m = racer ? racer->craft.distance_m : 0.0;
    trial->time_ms = time_ms;
}

static void draw_split(const Trial *trial, Canvas *canvas) {
    float opacity =
        1.0f - smoothstep(SPLIT_LIFE_S - SPLIT_FADE_S, SPLIT_LIFE_S, trial->split_age_s);
    if (trial->sectors == 0 || opacity <= 0.0f) {
        return;
    }
    float middle = canvas_bounds(canvas).width / 2.0f;
    Rect box = {middle - SPLIT_WIDTH / 2.0f, HUD_MARGIN - 10.0f, SPLIT_WIDTH, SPLIT_HEIGHT};
    canvas_rounded(canvas, box, 8.0f, colour_faded(HUD_PANEL, 1.4f * opacity));
    char text[CAPTION_SIZE];
    text_format(text, sizeof text, "%+.2f", (double)trial->gap_ms / MS_PER_S);
    Colour colour = trial->gap_ms > 0 ? BEHIND_COLOUR : AHEAD_COLOUR;
    TextStyle style = hud_figure(34.0f, colour_faded(colour, opacity), ALIGN_CENTRE);
    canvas_text(canvas, (Point){middle, box.y + 24.0f}, &style, text);
    text_format(text, sizeof text, "Split %d · %s", (trial->sectors - 1) % TRACK_SECTORS + 1,
                trial->against);
    style = hud_label(ALIGN_CENTRE);
    style.colour.a *= opacity;
    style.width_max = SPLIT_WIDTH - 16.0f;
    canvas_text(canvas, (Point){middle, box.y + 54.0f}, &style, text);
}

/* A medal goes dim once its time has gone by, and is filled in when it is won. */
static void draw_medals(const Trial *trial, Canvas *canvas, const MedalTimes *medals,
                        const HoverCraftView *craft) {
    Medal won = medal_for_time(medals, craft->finished ? craft->finish_ms : 0);
    double time_ms = craft->finished ? craft->finish_ms : trial->time_ms;
    float right = canvas_bounds(canvas).width;
    for (Medal medal = 0; medal < MEDAL_NONE; medal++) {
        Rect row = {right - MEDAL_ROW_WIDTH, MEDALS_TOP + MEDAL_ROW_HEIGHT * (float)medal,
                    MEDAL_ROW_WIDTH, MEDAL_ROW_HEIGHT - 2.0f};
        canvas_gradient_across(canvas, row, colour_faded(HUD_PANEL, 0.3f), HUD_PANEL);
        float y = row.y + row.height / 2.0f;
        medal_draw(canvas, (Point){row.x + 2.0f * MEDAL_RADIUS, y}, MEDAL_RADIUS, medal,
                   medal == won);
        char text[TIME_TEXT_SIZE];
        text_format_time(text, medals->times_ms[medal]);
        float opacity = time_ms > medals->times_ms[medal] ? 0.35f : 1.0f;
        TextStyle style =
            hud_figure(19.0f, colour_faded(medal_colour(medal), opacity), ALIGN_RIGHT);
        canvas_text(canvas, (Point){right - HUD_MARGIN, y}, &style, text);
    }
}

void trial_draw(const Trial *trial, Canvas *canvas, const Racer *racer, const ViewFrame *frame) {
    MedalTimes medals;
    draw_split(trial, canvas);
    if (racer != NULL && trial_medals(trial, frame->laps, &medals)) {
        draw_medals(trial, canvas, &medals, &racer->craft);
    }
}
