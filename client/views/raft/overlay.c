#include "client/views/raft/overlay.h"

#include "client/views/raft/kit.h"
#include "shared/core/text.h"

enum { LINE_SIZE = 48, BOSS_THIRDS = BOSS_PHASE_COUNT - 1 };

static const float AWARD_S = 1.1f;
static const float BANNER_S = 3.2f;
static const float PHASE_CAPTION_S = 8.0f;
static const float FADE_S = 0.3f;
static const float CUT_FOG_S = 1.6f;
static const float BAR_WIDTH = 460.0f;
static const float ROW_HEIGHT = 26.0f;
static const float SCORES_WIDTH = 236.0f;
static const float PLAN_CELL = 24.0f;
static const float CAPTION_SIZE = 22.0f;
static const float CAPTION_RISE = 92.0f; /* from the bottom */
static const float LOW_HULL = 0.3f;

#define PANEL ((Colour){0.01f, 0.05f, 0.05f, 0.62f})
#define PALE RGB(0xcfe8dc)

static const char *const phase_captions[BOSS_PHASE_COUNT] = {
    [BOSS_GLARING] = "Shoot his eyes, and the fire that he spits.",
    [BOSS_GRAPPLING] = "Tentacles on every side! Shoot their glowing suckers.",
    [BOSS_RAGING] = "When he draws breath, everyone fire down his throat!",
};

void overlay_award(Overlay *overlay, Vec3 position, int seat, int points) {
    overlay->awards[overlay->next_award] = (Award){position, points, seat, AWARD_S};
    overlay->next_award = (overlay->next_award + 1) % AWARDS_MAX;
}

void overlay_advance(Overlay *overlay, const Moment *moment) {
    for (int i = 0; i < AWARDS_MAX; i++) {
        overlay->awards[i].left_s -= moment->dt_s;
    }
    bool cut =
        overlay->begun && moment->scene != NULL && moment->things.voyage.cuts != overlay->cuts;
    overlay->fog_left_s = cut ? CUT_FOG_S : overlay->fog_left_s - moment->dt_s;
    overlay->cuts = moment->things.voyage.cuts;
    overlay->begun = moment->scene != NULL;
    BossPhase phase = moment->things.voyage.boss_phase;
    overlay->phase_s = phase == overlay->phase ? overlay->phase_s + moment->dt_s : 0.0f;
    overlay->phase = phase;
    const RaftCreature *boss = moment_boss(moment);
    overlay->shown_health =
        boss ? lerp(overlay->shown_health, boss->health, ease_share(moment->dt_s, 0.6f)) : 1.0f;
}

float overlay_fog(const Overlay *overlay) {
    return smoothstep(0.0f, CUT_FOG_S, overlay->fog_left_s);
}

static void write_label(Canvas *canvas, Point at, Align align, const char *text) {
    TextStyle style = hud_label(align);
    style.colour = PALE;
    style.width_max = BAR_WIDTH;
    canvas_text(canvas, at, &style, text);
}

static void write_number(Canvas *canvas, Point at, TextStyle style, const char *sign, int number) {
    char text[LINE_SIZE];
    text_format(text, sizeof text, "%s%d", sign, number);
    canvas_text(canvas, at, &style, text);
}

static void draw_player_row(Canvas *canvas, Point at, const RaftPlayer *player, int seat,
                            const char *name) {
    canvas_disc(canvas, (Point){at.x + 6.0f, at.y}, 6.0f, colour_of_seat(seat));
    TextStyle style = {.size = 16.0f, .colour = COLOUR_WHITE, .width_max = 104.0f};
    canvas_text(canvas, (Point){at.x + 20.0f, at.y}, &style, name ? name : "Bot");
    if (player->multiplier > 1) {
        write_number(canvas, (Point){at.x + 130.0f, at.y},
                     hud_figure(15.0f, COLOUR_WEAK_POINT, ALIGN_LEFT), "×", player->multiplier);
    }
    write_number(canvas, (Point){at.x + SCORES_WIDTH - 24.0f, at.y},
                 hud_figure(16.0f, COLOUR_WHITE, ALIGN_RIGHT), "", player->score);
}

/* The leader first. */
static void draw_scores(Canvas *canvas, const Moment *moment, const ViewFrame *frame) {
    const RaftPlayer *players = moment->things.players;
    int aboard = 0;
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        aboard += players[seat].present;
    }
    Rect panel = {HUD_MARGIN - 12.0f, HUD_MARGIN - 12.0f, SCORES_WIDTH,
                  52.0f + ROW_HEIGHT * (float)aboard};
    canvas_rounded(canvas, panel, 8.0f, PANEL);
    write_label(canvas, (Point){HUD_MARGIN, HUD_MARGIN + 12.0f}, ALIGN_LEFT, "TEAM");
    write_number(canvas, (Point){HUD_MARGIN + SCORES_WIDTH - 24.0f, HUD_MARGIN + 12.0f},
                 hud_figure(28.0f, COLOUR_AMBER, ALIGN_RIGHT), "",
                 moment->things.voyage.team_score);
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        int rank = 0;
        for (int other = 0; other < RAFT_SEATS; other++) {
            int lead = players[other].score - players[seat].score;
            rank += players[other].present && (lead > 0 || (lead == 0 && other < seat));
        }
        if (players[seat].present) {
            Point at = {HUD_MARGIN, HUD_MARGIN + 46.0f + ROW_HEIGHT * (float)rank};
            draw_player_row(canvas, at, &players[seat], seat, frame->names[seat]);
        }
    }
}

static Rect bar_at(const Canvas *canvas, float y, float height) {
    return (Rect){(canvas_bounds(canvas).width - BAR_WIDTH) / 2, y, BAR_WIDTH, height};
}

static void fill_bar(Canvas *canvas, Rect bar, float share, Colour colour) {
    bar.width *= clamp_float(share, 0.0f, 1.0f);
    canvas_rect(canvas, bar, colour);
}

static void draw_trough(Canvas *canvas, Rect bar) {
    canvas_rounded(canvas, (Rect){bar.x - 3, bar.y - 3, bar.width + 6, bar.height + 6}, 4, PANEL);
}

static void draw_backing(Canvas *canvas, float height) {
    Rect bar = bar_at(canvas, HUD_MARGIN - 12.0f, height);
    canvas_rounded(canvas, (Rect){bar.x - 16, bar.y, bar.width + 32, bar.height}, 8.0f, PANEL);
}

/* The river as a line, with a mark for each encounter. */
static void draw_progress(Canvas *canvas, const Moment *moment) {
    const Script *script = &moment->world->script;
    float length = (float)max_int(script_leg_start(script, script->leg_count - 1), 1);
    float share = min_float((float)moment->things.voyage.clock / length, 1.0f);
    Rect bar = bar_at(canvas, HUD_MARGIN + 18.0f, 3.0f);
    draw_backing(canvas, 52.0f);
    fill_bar(canvas, bar, 1.0f, colour_faded(PALE, 0.3f));
    fill_bar(canvas, bar, share, COLOUR_AMBER);
    for (int leg = 0; leg < script->leg_count; leg++) {
        float at = (float)script_leg_start(script, leg) / length;
        Point mark = {bar.x + bar.width * at, bar.y + bar.height / 2};
        if (script->legs[leg].kind == LEG_BOSS) {
            canvas_disc(canvas, mark, 8.0f, COLOUR_DANGER);
        } else if (script->legs[leg].kind == LEG_ENCOUNTER) {
            canvas_disc(canvas, mark, 4.5f, at <= share ? COLOUR_AMBER : PALE);
        }
    }
    canvas_disc(canvas, (Point){bar.x + bar.width * share, bar.y + bar.height / 2}, 6,
                COLOUR_WHITE);
    write_label(canvas, (Point){bar.x + bar.width / 2, HUD_MARGIN}, ALIGN_CENTRE,
                moment->leg->title);
}

static void draw_boss(const Overlay *overlay, Canvas *canvas, const Moment *moment,
                      const RaftCreature *boss) {
    Rect bar = bar_at(canvas, HUD_MARGIN + 14.0f, 14.0f);
    bool inhaling = boss->mood == MOOD_WINDING && boss->open == OPEN_THROAT;
    draw_backing(canvas, inhaling ? 86.0f : 52.0f);
    draw_trough(canvas, bar);
    fill_bar(canvas, bar, overlay->shown_health, COLOUR_WHITE);
    fill_bar(canvas, bar, boss->health, COLOUR_DANGER);
    for (int third = 1; third < BOSS_THIRDS; third++) {
        float x = bar.x + bar.width * (float)third / BOSS_THIRDS;
        canvas_rect(canvas, (Rect){x - 1.5f, bar.y, 3.0f, bar.height}, COLOUR_BLACK);
    }
    write_label(canvas, (Point){bar.x, HUD_MARGIN}, ALIGN_LEFT, moment->leg->title);
    int left_s = max_int((int)ceilf(moment->leg->duration_s - moment->leg_s), 0);
    char text[LINE_SIZE];
    text_format(text, sizeof text, "%d:%02d", left_s / 60, left_s % 60);
    write_label(canvas, (Point){bar.x + bar.width, HUD_MARGIN}, ALIGN_RIGHT, text);
    if (inhaling) {
        Rect choke = bar_at(canvas, bar.y + 24.0f, 6.0f);
        draw_trough(canvas, choke);
        fill_bar(canvas, choke, moment->things.voyage.stagger, COLOUR_WEAK_POINT);
        write_label(canvas, (Point){choke.x + choke.width / 2, choke.y + 22.0f}, ALIGN_CENTRE,
                    "CHOKE HIM");
    }
}

static Colour section_colour(const RaftSection *section, float time_s) {
    if (section->fire > 0.0f) {
        return colour_mix(COLOUR_DANGER, COLOUR_WEAK_POINT, 0.5f + 0.5f * sinf(9.0f * time_s));
    }
    return raft_section_ruined(section) ? COLOUR_BLACK
                                        : colour_mix(RGB(0xa88458), RGB(0x403830), section->damage);
}

/* The deck from above, with who stands where. In the boss's fight, the hull too. */
static void draw_deck_plan(Canvas *canvas, const Moment *moment) {
    const Deck *deck = moment->deck;
    Rect plan = {canvas_bounds(canvas).width - HUD_MARGIN - PLAN_CELL * DECK_COLUMNS, HUD_MARGIN,
                 PLAN_CELL * DECK_COLUMNS, PLAN_CELL * DECK_ROWS};
    bool fighting = moment->things.voyage.boss_phase != BOSS_ABSENT;
    Rect panel = {plan.x - 12, plan.y - 12, plan.width + 24,
                  plan.height + (fighting ? 60.0f : 24.0f)};
    canvas_rounded(canvas, panel, 8.0f, PANEL);
    for (int i = 0; i < DECK_SECTIONS; i++) {
        int row = i / DECK_COLUMNS;
        Rect cell = {plan.x + PLAN_CELL * (float)(i % DECK_COLUMNS) + 1,
                     plan.y + PLAN_CELL * (float)row + 1, PLAN_CELL - 2, PLAN_CELL - 2};
        canvas_rect(canvas, cell,
                    section_colour(&moment->things.sections[i], moment_flicker_s(moment)));
    }
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        RaftPose head = moment->things.players[seat].controls.head;
        Point at = {plan.x + plan.width * (head.position.x / deck->width_m + 0.5f),
                    plan.y + plan.height * (head.position.z / deck->length_m + 0.5f)};
        Vec3 gaze = bearing_point(bearing_of(raft_pose_forward(head)), 12.0f, 0.0f);
        if (moment->things.players[seat].present) {
            canvas_disc(canvas, at, 6.5f, COLOUR_BLACK);
            canvas_line(canvas, at, (Point){at.x + gaze.x, at.y + gaze.z}, 2, colour_of_seat(seat));
            canvas_disc(canvas, at, 5.0f, colour_of_seat(seat));
        }
    }
    if (fighting) {
        float hull = moment->things.voyage.hull;
        Rect bar = {plan.x, plan.y + plan.height + 28.0f, plan.width, 9.0f};
        write_label(canvas, (Point){bar.x + bar.width / 2, bar.y - 12.0f}, ALIGN_CENTRE, "HULL");
        draw_trough(canvas, bar);
        fill_bar(canvas, bar, hull, hull < LOW_HULL ? COLOUR_DANGER : RGB(0x70e0a0));
    }
}

static void draw_caption(Canvas *canvas, const char *text, float age_s, float life_s) {
    float opacity = smoothstep(0.0f, FADE_S, min_float(age_s, life_s - age_s));
    Rect bounds = canvas_bounds(canvas);
    TextStyle style = {.size = CAPTION_SIZE,
                       .colour = colour_faded(COLOUR_WHITE, opacity),
                       .align = ALIGN_CENTRE,
                       .width_max = bounds.width - 4 * HUD_MARGIN};
    float width = canvas_text_width(canvas, &style, text) + 2 * CAPTION_SIZE;
    Point at = {bounds.width / 2, bounds.height - CAPTION_RISE};
    canvas_rounded(canvas, (Rect){at.x - width / 2, at.y - CAPTION_SIZE, width, 2 * CAPTION_SIZE},
                   8.0f, colour_faded(PANEL, 1.25f * opacity));
    canvas_text(canvas, at, &style, text);
}

/* The script's hint, or else what to do in this phase of the boss's fight. */
static void draw_words(const Overlay *overlay, Canvas *canvas, const Moment *moment) {
    const ScriptHint *hint = script_hint_at(&moment->world->script, moment->things.voyage.clock);
    if (hint != NULL) {
        draw_caption(canvas, hint->text, moment->leg_s - hint->at_s, hint->for_s);
    } else if (overlay->phase > BOSS_GLARING) {
        draw_caption(canvas, phase_captions[overlay->phase], overlay->phase_s, PHASE_CAPTION_S);
    } else if (overlay->phase == BOSS_GLARING) {
        draw_caption(canvas, phase_captions[overlay->phase], overlay->phase_s - PHASE_CAPTION_S,
                     2 * PHASE_CAPTION_S);
    }
    if (moment->leg->kind != LEG_LULL) {
        hud_banner(canvas, moment->leg->title, NULL, COLOUR_AMBER, moment->leg_s, BANNER_S);
    }
}

/* The words wait until the ending has been seen. */
static void draw_ending(Canvas *canvas, const Moment *moment) {
    float length_s = moment->world->script.ending_s;
    float age_s = moment->ended_s - 0.55f * length_s;
    if (!moment->camera.worn) {
        canvas_rect(canvas, canvas_bounds(canvas),
                    colour_faded(RGB(0x100204), 0.7f * smoothstep(0.75f, 1.0f, moment->doom)));
    }
    if (moment->things.voyage.fate == VOYAGE_WON) {
        hud_banner(canvas, "The Mire King is slain", "Dawn comes to the swamp", COLOUR_WEAK_POINT,
                   age_s, length_s);
    } else {
        hud_banner(canvas, "The swamp keeps you", "The Mire King drags the raft under", PALE, age_s,
                   length_s);
    }
}

static void draw_awards(const Overlay *overlay, Canvas *canvas, const Moment *moment) {
    for (int i = 0; i < AWARDS_MAX; i++) {
        const Award *award = &overlay->awards[i];
        Point share;
        if (award->left_s > 0.0f &&
            camera_project(&moment->camera, award->position, &share.x, &share.y)) {
            Point at = canvas_point(canvas, share.x, share.y);
            at.y -= 30.0f + 45.0f * (1.0f - award->left_s / AWARD_S);
            Colour colour =
                colour_faded(colour_mix(colour_of_seat(award->seat), COLOUR_WHITE, 0.3f),
                             smoothstep(0.0f, FADE_S, award->left_s));
            float size = award->seat == moment->seat ? 24.0f : 15.0f;
            write_number(canvas, at, hud_figure(size, colour, ALIGN_CENTRE), "+", award->points);
        }
    }
}

static void draw_name_tags(Canvas *canvas, const Moment *moment, const ViewFrame *frame) {
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        const RaftPlayer *player = &moment->things.players[seat];
        if (player->present && !(moment->first_person && seat == moment->seat)) {
            hud_name_tag(canvas, &moment->camera,
                         vec3_step(player->controls.head.position, VEC3_UP, 0.36f),
                         frame->names[seat], colour_of_seat(seat));
        }
    }
}

void overlay_draw(const Overlay *overlay, Canvas *canvas, const Moment *moment,
                  const ViewFrame *frame) {
    if (moment->things.voyage.fate != VOYAGE_UNDER_WAY) {
        draw_ending(canvas, moment);
        draw_scores(canvas, moment, frame);
        return;
    }
    if (overlay->fog_left_s > 0.0f && !moment->camera.worn) {
        canvas_rect(canvas, canvas_bounds(canvas),
                    colour_faded(RGB(0x4c8078), overlay_fog(overlay)));
    }
    draw_name_tags(canvas, moment, frame);
    draw_awards(overlay, canvas, moment);
    draw_scores(canvas, moment, frame);
    draw_deck_plan(canvas, moment);
    const RaftCreature *boss = moment_boss(moment);
    if (boss != NULL) {
        draw_boss(overlay, canvas, moment, boss);
    } else {
        draw_progress(canvas, moment);
    }
    draw_words(overlay, canvas, moment);
}
