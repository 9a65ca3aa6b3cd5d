/* What a running frame may cost, apart from time. A view's first frame is a part of its loading. */
#include "tests/support/raft_script.h"
#include "tests/window/support/cabinet.h"
#include "tests/window/support/expense.h"
#include "tests/window/support/raft_scenes.h"

enum { DRAW_CALLS_LIMIT = 150 };

static const PixelSize TINY = {64, 36};

typedef struct {
    Expense expense;
    int draw_calls;
    long code_bytes; /* that the driver made */
} Costs;

static Stage open_stage(Quality quality) {
    Stage stage = stage_open(TINY, quality);
    expense_watch_gl();
    return stage;
}

static void load(Show *show) {
    show_frame(show, 0.0f);
    audio_update_music(show->stage->audio);
}

/* Goes through the cameras in turn. */
static void play(Show *show, Costs *costs, int frames, float frame_s) {
    long code_bytes = expense_generated_code_bytes();
    for (int frame = 0; frame < frames; frame++) {
        show->frame.camera = (CameraChoice)(frame * CAMERA_CHOICE_COUNT / frames);
        Expense before = expense_now();
        show_frame(show, frame_s);
        audio_update_music(show->stage->audio);
        expense_add(&costs->expense, expense_since(before));
        RenderStats stats = renderer_stats(show->stage->renderer);
        costs->draw_calls = max_int(costs->draw_calls, stats.draw_calls);
        assert_int_equal(stats.dropped, 0);
    }
    costs->code_bytes += expense_generated_code_bytes() - code_bytes;
}

static void expect_nothing(Expense expense, const char *what) {
    assert_that(expense.allocations == 0 && expense.gl_storage == 0 && expense.compiles == 0,
                "%s: %d allocations, %d of GL storage and %d compiles", what, expense.allocations,
                expense.gl_storage, expense.compiles);
}

static void expect_within_limits(const Costs *costs, const char *what) {
    expect_nothing(costs->expense, what);
    assert_between(costs->draw_calls, 1, DRAW_CALLS_LIMIT - 1);
    /* When a driver compiles is its own affair, and may change with its version. */
    if (test_full_length()) {
        assert_that(costs->code_bytes <= 0, "%s: the driver compiled a shader", what);
        test_figure("%s: at most %d draw calls", what, costs->draw_calls);
    }
}

static void play_course(const Stage *stage, const Mode *mode, const char *course) {
    Show *show = show_open(stage, mode->name, course, mode->seats_max, 1);
    Costs costs = {0};
    load(show);
    /* Long steps, so that the tube's slide is made anew many times over. */
    play(show, &costs, test_length(45, 600), test_length(6, 2) / 10.0f);
    expect_within_limits(&costs, course);
    show_close(show);
}

TEST(no_mode_allocates_or_compiles_in_a_running_frame_or_needs_150_draw_calls) {
    for (int quality = QUALITY_LOW; quality <= test_length(QUALITY_LOW, QUALITY_HIGH); quality++) {
        Stage stage = open_stage((Quality)quality);
        for (int i = 0; i < mode_count(); i++) {
            play_course(&stage, mode_at(i), mode_at(i)->default_course);
        }
        play_course(&stage, mode_at(0), "hard-10@arcade");
        stage_close(&stage);
    }
}

TEST(nor_does_any_encounter_on_the_raft) {
    for (int quality = QUALITY_LOW; quality <= test_length(QUALITY_LOW, QUALITY_HIGH); quality++) {
        Stage stage = open_stage((Quality)quality);
        Show *show = raft_scene_open(&stage, &raft_scenes[0]);
        Costs costs = {0};
        load(show);
        for (const RaftScene *scene = raft_scenes; scene->name != NULL; scene++) {
            raft_scene_switch(show, scene);
            show_frame(show, 0.0f); /* the switch drew at another size */
            play(show, &costs, test_length(3, 60), 0.1f);
        }
        expect_within_limits(&costs, "the raft's scenes");
        show_close(show);
        stage_close(&stage);
    }
}

TEST(nor_does_the_whole_client_with_a_name_that_is_not_ascii) {
    /* It plays in real time, and a machine that stalls would make it reconnect. */
    if (!test_full_length()) {
        skip();
    }
    Cabinet *cabinet =
        cabinet_open(ARGS("--mode", "tube", "--autopilot", "--name", "Åsa Žák"), DEVICE_KEYBOARD);
    expense_watch_gl();
    cabinet_wait_for_screen(cabinet, &play_screen);
    cabinet_wait_until(cabinet, cabinet->app->theatre.live);
    cabinet_frame(cabinet);
    Expense before = expense_now();
    for (int frame = 0; frame < 200; frame++) {
        cabinet_idle(cabinet, "a frame");
    }
    expect_nothing(expense_since(before), "the client");
    cabinet_close(cabinet);
}

static Expense cost_of_text(const Stage *stage, const char *text) {
    Expense before = expense_now();
    renderer_begin_frame(stage->renderer, stage->size);
    for (int bold = 0; bold < 2; bold++) {
        TextStyle style = {.size = 20.0f, .colour = COLOUR_WHITE, .bold = bold};
        canvas_text(renderer_canvas(stage->renderer), (Point){0}, &style, text);
    }
    renderer_end_frame(stage->renderer);
    return expense_since(before);
}

TEST(only_a_letter_that_was_never_seen_or_prepared_allocates) {
    Stage stage = open_stage(QUALITY_LOW);
    expect_nothing(cost_of_text(&stage, "Split 2 · ×4 ← ↑ → ↓ 25°"), "the client's symbols");
    canvas_prepare_text(renderer_canvas(stage.renderer), "Žofia");
    expect_nothing(cost_of_text(&stage, "Žofia"), "a prepared name");
    assert_between(cost_of_text(&stage, "Åsa").allocations, 1, INFINITY);
    expect_nothing(cost_of_text(&stage, "Åsa"), "a name seen before");
    stage_close(&stage);
}

TEST(loading_is_counted_and_a_new_size_costs_only_its_render_targets_once) {
    Stage stage = open_stage(QUALITY_LOW);
    Expense before = expense_now();
    Show *show = show_open(&stage, "tube", NULL, 1, 1);
    Expense loading = expense_since(before);
    assert_true(loading.allocations > 0 && loading.gl_storage > 0 && loading.compiles > 0);
    Costs costs = {0};
    load(show);
    stage.size = (PixelSize){48, 32};
    play(show, &costs, 3, TICK_S);
    assert_int_equal(costs.expense.gl_storage, 2); /* colour and depth */
    assert_int_equal(costs.expense.allocations + costs.expense.compiles, 0);
    show_close(show);
    stage_close(&stage);
}
