#include "client/xr/notices.h"

enum { RESULTS_STAY_US = 90 * US_PER_S };
#define HELP_LINE "Hold B, Y or the menu button to call staff."
#define CARD ((Rect){110.0f, 90.0f, 1060.0f, 560.0f})
#define CARD_OPACITY 0.8f  /* someone may be standing behind it */
#define NAME_PALENESS 0.3f /* a seat's dark blue would be lost on the card */
#define MARGIN 44.0f
#define TITLE_SIZE 56.0f
#define LARGE_SIZE 130.0f
#define LINE_SIZE 31.0f
#define LINE_HEIGHT 46.0f
#define PLAN_HEIGHT 250.0f
#define MARK_RADIUS 24.0f
#define HELP_SHOWN_FROM_S 0.3f

static Notice notice_of(Colour accent, const char *title, const char *first, const char *second) {
    Notice notice = {.accent = accent};
    text_copy(notice.title.text, PHRASE_SIZE, title);
    text_copy(notice.lines[0].text, PHRASE_SIZE, first);
    text_copy(notice.lines[1].text, PHRASE_SIZE, second);
    return notice;
}

static Notice of_enrolment(const Visit *visit) {
    Notice notice = notice_of(UI_AMBER, "This headset is not enrolled", "", "");
    text_copy(notice.large.text, PHRASE_SIZE, visit->status.station.code);
    text_format(notice.lines[0].text, PHRASE_SIZE, "Staff: check this code, and enrol station %s.",
                visit->options->station);
    return notice;
}

static Notice of_alignment(const Aligner *aligner) {
    Notice notice = notice_of(aligner->refusal.text[0] ? UI_RED : UI_CYAN, "",
                              "Rest a controller's tip on it, and hold the trigger.", "");
    notice.figure = FIGURE_PLAN;
    text_format(notice.title.text, PHRASE_SIZE, "Touch mark %d on the floor", aligner->mark + 1);
    if (aligner->refusal.text[0] && aligner->mark == 0) {
        notice.lines[1] = phrase_of_sentence(aligner->refusal.text);
    } else if (aligner->state == ALIGNMENT_RECENTRED) {
        notice.lines[1] = (Phrase){"The headset has recentred."};
    }
    if (!aligner->placed) {
        notice.lines[2] = (Phrase){"You cannot see other people yet. Let staff guide you."};
    }
    return notice;
}

static Notice of_pause(const Post *post, int64_t now_us) {
    if (post->resumes_us == 0) {
        return notice_of(UI_AMBER, "Paused", "Staff have paused the game.", HELP_LINE);
    }
    Notice notice = notice_of(UI_GREEN, "Get ready", "The game goes on from where it stopped.", "");
    text_format(notice.large.text, PHRASE_SIZE, "%d",
                max_int((int)((post->resumes_us - now_us - 1) / US_PER_S) + 1, 1));
    return notice;
}

static Notice of_lobby(const Visit *visit, int64_t now_us) {
    const StationState *station = &visit->status.station;
    const Standings *standings = &visit->standings;
    bool is_next = station->nickname[0] && visit->status.room.phase != PHASE_RESULTS;
    if (!is_next && standings->mode && standings->seat != NO_SEAT &&
        now_us - standings->ended_us < RESULTS_STAY_US) {
        Notice notice = notice_of(UI_CYAN, standings_headline(standings).text,
                                  "Thank you for playing. Staff will take your headset.", "");
        notice.figure = FIGURE_RESULTS;
        return notice;
    }
    Notice notice = notice_of(UI_CYAN, "Welcome", "Staff will start your game shortly.",
                              "Walk, don't run, and stay inside the blue line.");
    notice.lines[2] = (Phrase){HELP_LINE};
    if (is_next) {
        text_format(notice.title.text, PHRASE_SIZE, "Welcome, %s", station->nickname);
        notice.lines[0] = (Phrase){"The game starts when everyone is ready."};
    }
    return notice;
}

Notice notice_choose(const Post *post, const Visit *visit, bool head_tracked, int64_t now_us) {
    const LinkStatus *status = &visit->status;
    if (status->state != LINK_ONLINE && post->aligner.placed) {
        return notice_of(UI_AMBER, "Please stand still", "The link to the game is down.",
                         "It comes back by itself, and your place is kept.");
    }
    if (status->state != LINK_ONLINE || !status->station.arena[0]) {
        return notice_of(UI_CYAN, "Calling the server", visit->server, "");
    }
    if (!status->station.enrolled) {
        return of_enrolment(visit);
    }
    if (!head_tracked) {
        return notice_of(UI_RED, "Please stand still", "The headset has lost its place.",
                         HELP_LINE);
    }
    if (post_is_aligning(post, visit)) {
        return of_alignment(&post->aligner);
    }
    if (!visit_in_game(visit) || visit_seat(visit) == NO_SEAT) {
        return of_lobby(visit, now_us);
    }
    return status->room.paused ? of_pause(post, now_us) : (Notice){0};
}

/* --- Drawing --- */

static void write_across(Canvas *canvas, Rect rect, float size, Colour colour, Align align,
                         const char *text) {
    TextStyle style = {.size = size, .colour = colour, .align = align, .width_max = rect.width};
    style.bold = size > LINE_SIZE;
    Point at = rect_centre(rect);
    at.x = align == ALIGN_CENTRE ? at.x : rect.x + (align == ALIGN_RIGHT ? rect.width : 0.0f);
    canvas_text(canvas, at, &style, text);
}

/* The arena from above, with the mark that is wanted lit, and a ring that fills as it is held. */
static void draw_plan(Canvas *canvas, Rect area, const StationState *arena,
                      const Aligner *aligner) {
    float scale = min_float(area.width / arena->width_m,
                            (area.height - 2.0f * MARK_RADIUS) / arena->length_m);
    Point middle = rect_centre(area);
    Point half = {scale * arena->width_m / 2, scale * arena->length_m / 2};
    canvas_rounded(canvas, (Rect){middle.x - half.x, middle.y - half.y, 2 * half.x, 2 * half.y},
                   UI_GAP, colour_faded(UI_VIOLET, 0.6f));
    for (int mark = 0; mark < ARENA_MARKS; mark++) {
        Point at = {middle.x + scale * arena->marks[mark].x_m,
                    middle.y + scale * arena->marks[mark].z_m};
        bool wanted = mark == aligner->mark;
        char digit[] = {(char)('1' + mark), '\0'};
        canvas_disc(canvas, at, MARK_RADIUS, wanted ? UI_AMBER : UI_DIM);
        canvas_text(canvas, at, &(TextStyle){LINE_SIZE, COLOUR_BLACK, ALIGN_CENTRE, .bold = true},
                    digit);
        if (wanted && aligner->held_s > 0.0f) {
            canvas_arc(canvas, at, MARK_RADIUS + 2.0f * UI_GAP, 0.0f,
                       TAU * aligner->held_s / TOUCH_S, 2.0f * UI_GAP, UI_GREEN);
        }
    }
}

static void draw_results(Canvas *canvas, Rect area, const Standings *standings) {
    bool is_team = standings_are_of_a_team(standings);
    int seats[SEATS_MAX];
    int count = standings_order(standings, seats);
    float height = min_float(LINE_HEIGHT, area.height / (float)(count + is_team));
    area = rect_inset(area, area.width / 6, 0.0f);
    for (int i = 0; i < count + is_team; i++) {
        Rect row = rect_cut_top(&area, height, 0.0f);
        bool is_seat = i < count;
        Phrase value = is_seat ? standings_figure(standings, seats[i], 0) : (Phrase){""};
        if (!is_seat) {
            text_format(value.text, PHRASE_SIZE, "%d", standings->game.results.team_score);
        }
        Colour colour =
            is_seat ? colour_mix(colour_of_seat(seats[i]), COLOUR_WHITE, NAME_PALENESS) : UI_AMBER;
        write_across(canvas, rect_cut_right(&row, row.width / 3, UI_GAP), LINE_SIZE, UI_TEXT,
                     ALIGN_RIGHT, value.text);
        write_across(canvas, row, LINE_SIZE, colour, ALIGN_LEFT,
                     is_seat ? standings->game.names[seats[i]] : "Team");
    }
}

/* A card is no taller than its words need, so that it hides little of the room. */
static Rect card_of(const Notice *notice) {
    Rect card = CARD;
    if (notice->figure == FIGURE_NONE) {
        card.height =
            2.0f * MARGIN + TITLE_SIZE + UI_PADDING + (notice->large.text[0] ? LARGE_SIZE : 0);
        for (int line = 0; line < NOTICE_LINES_MAX; line++) {
            card.height += notice->lines[line].text[0] ? LINE_HEIGHT : 0.0f;
        }
    }
    return card;
}

void notice_draw(const Notice *notice, Canvas *canvas, const Post *post, const Visit *visit) {
    Rect card = card_of(notice);
    canvas_rounded(canvas, card, UI_GUTTER, colour_faded(UI_INK, CARD_OPACITY));
    Rect area = rect_inset(card, MARGIN, MARGIN);
    write_across(canvas, rect_cut_top(&area, TITLE_SIZE, UI_PADDING), TITLE_SIZE, notice->accent,
                 ALIGN_CENTRE, notice->title.text);
    if (notice->large.text[0]) {
        write_across(canvas, rect_cut_top(&area, LARGE_SIZE, 0.0f), LARGE_SIZE, UI_TEXT,
                     ALIGN_CENTRE, notice->large.text);
    }
    if (notice->figure == FIGURE_PLAN) {
        draw_plan(canvas, rect_cut_top(&area, PLAN_HEIGHT, UI_GAP), &visit->status.station,
                  &post->aligner);
    } else if (notice->figure == FIGURE_RESULTS) {
        draw_results(canvas, rect_cut_top(&area, area.height - LINE_HEIGHT, 0.0f),
                     &visit->standings);
    }
    for (int line = 0; line < NOTICE_LINES_MAX; line++) {
        if (notice->lines[line].text[0]) {
            write_across(canvas, rect_cut_top(&area, LINE_HEIGHT, 0.0f), LINE_SIZE, UI_TEXT,
                         ALIGN_CENTRE, notice->lines[line].text);
        }
    }
}

void notice_draw_help(Canvas *canvas, const Gestures *gestures, const StationState *station) {
    float held_s = gestures->help_held_s;
    bool holding = held_s > HELP_SHOWN_FROM_S && held_s < HELP_HOLD_S;
    if (!holding && !station->help_called) {
        return;
    }
    const char *asking =
        station->help_called ? "Keep holding to take back your call" : "Keep holding to call staff";
    Rect strip = {CARD.x, UI_GUTTER, CARD.width, LINE_HEIGHT + UI_GAP};
    Rect filled = {strip.x, strip.y, strip.width * held_s / HELP_HOLD_S, strip.height};
    canvas_rect(canvas, strip, colour_scaled(UI_AMBER, 0.25f));
    if (holding) {
        canvas_rect(canvas, filled, colour_scaled(UI_AMBER, 0.5f));
    }
    write_across(canvas, strip, LINE_SIZE, UI_TEXT, ALIGN_CENTRE,
                 holding ? asking : "Staff have been called");
}
