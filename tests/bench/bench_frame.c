/* What a frame of each mode costs at 1280x720 and low quality, with its HUD and a full game: first
 * offscreen at set moments, and then in the whole client, in a window, against its own server. */
#include "proto/host/clock.h"
#include "tests/support/raft_script.h"
#include "tests/support/xvfb.h"
#include "tests/window/support/cabinet.h"
#include "tests/window/support/expense.h"
#include "tests/window/support/raft_scenes.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOMENTS = 12, FRAMES_PER_MOMENT = 9, FRAMES_MAX = 4096, CLIENT_S = 12 };
#define BETWEEN_MOMENTS_S 3.5f

typedef struct {
    double frames_ms[FRAMES_MAX];
    int count;
    double cpu_ms;
    int draw_calls;
    Expense expense;
    int driver_compiles; /* frames in which it made machine code */
} Sample;

typedef struct {
    long code_bytes;
    Expense expense;
    double cpu_ms;
    double wall_ms;
} FrameStart;

static double now_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static FrameStart start_frame(void) {
    FrameStart start = {expense_generated_code_bytes(), expense_now()};
    start.cpu_ms = now_ms(CLOCK_PROCESS_CPUTIME_ID);
    start.wall_ms = now_ms(CLOCK_MONOTONIC);
    return start;
}

static void end_frame(Sample *sample, const FrameStart *start, const Renderer *renderer) {
    glFinish();
    sample->frames_ms[sample->count++] = now_ms(CLOCK_MONOTONIC) - start->wall_ms;
    sample->cpu_ms += now_ms(CLOCK_PROCESS_CPUTIME_ID) - start->cpu_ms;
    expense_add(&sample->expense, expense_since(start->expense));
    sample->driver_compiles += expense_generated_code_bytes() > start->code_bytes;
    sample->draw_calls = max_int(sample->draw_calls, renderer_stats(renderer).draw_calls);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median of the run of FRAMES_PER_MOMENT frames for which that is longest. */
static double busiest_ms(Sample *sample) {
    double longest_ms = 0.0;
    for (int first = 0; first + FRAMES_PER_MOMENT <= sample->count; first += FRAMES_PER_MOMENT) {
        qsort(sample->frames_ms + first, FRAMES_PER_MOMENT, sizeof(double), ascending);
        longest_ms = fmax(longest_ms, sample->frames_ms[first + FRAMES_PER_MOMENT / 2]);
    }
    return longest_ms;
}

static void print_heading(const char *title) {
    printf("\n%-22s %7s %8s %9s %7s %6s %12s %9s\n", title, "median", "busiest", "frames/s", "CPU",
           "draws", "allocations", "compiles");
    printf("%-22s %7s %8s %9s %7s %6s %12s %9s\n", "target", "", "33.3 ms", ">= 30", "", "< 150",
           "0", "0");
}

static void print_row(const char *name, Sample *sample) {
    double slowest_ms = busiest_ms(sample);
    qsort(sample->frames_ms, (size_t)sample->count, sizeof(double), ascending);
    printf("%-22s %4.1f ms %5.1f ms %9.0f %4.1f ms %6d %12d %9d\n", name,
           sample->frames_ms[sample->count / 2], slowest_ms, MS_PER_S / slowest_ms,
           sample->cpu_ms / sample->count, sample->draw_calls,
           sample->expense.allocations + sample->expense.gl_storage,
           sample->expense.compiles + sample->driver_compiles);
    fflush(stdout);
}

static void measure_moment(Sample *sample, Show *show) {
    show_run(show, 0.5f, 20.0f);
    show_frame(show, 0.0f);
    glFinish();
    for (int frame = 0; frame < FRAMES_PER_MOMENT; frame++) {
        FrameStart start = start_frame();
        show_frame(show, 2 * TICK_S);
        end_frame(sample, &start, show->stage->renderer);
    }
}

/* Closes the show. */
static void measure_game(const char *name, Show *show, int moments) {
    Sample sample = {0};
    for (int moment = 0; moment < moments; moment++) {
        show_skip(show, BETWEEN_MOMENTS_S);
        measure_moment(&sample, show);
    }
    print_row(name, &sample);
    show_close(show);
}

/* From the back of the field, with the rest in sight. */
static void measure_course(const Stage *stage, const Mode *mode, const char *course) {
    char name[PHRASE_SIZE];
    text_format(name, sizeof name, "%s %s", mode->name, course);
    Show *show = show_open(stage, mode->name, course, mode->seats_max, 1);
    show->frame.seat = mode->seats_max - 1;
    measure_game(name, show, MOMENTS);
}

static void measure_raft_scenes(const Stage *stage) {
    Sample sample = {0};
    Show *show = raft_scene_open(stage, &raft_scenes[0]);
    for (const RaftScene *scene = raft_scenes; scene->name != NULL; scene++) {
        raft_scene_switch(show, scene);
        measure_moment(&sample, show);
    }
    print_row("raft, every encounter", &sample);
    show_close(show);
}

static void measure_offscreen(void) {
    Stage stage = stage_open((PixelSize){CANVAS_WIDTH, CANVAS_HEIGHT}, QUALITY_LOW);
    expense_watch_gl();
    printf("Low quality at 1280x720 on %s. The busiest is the slowest median of %d frames in a "
           "row,\nand frames/s is of that. CPU is the mean over all threads.\n",
           (const char *)glGetString(GL_RENDERER), FRAMES_PER_MOMENT);
    print_heading("offscreen");
    for (int i = 0; i < mode_count(); i++) {
        measure_course(&stage, mode_at(i), mode_at(i)->default_course);
    }
    measure_course(&stage, mode_at(0), "hard-10");
    measure_course(&stage, mode_at(0), "hard-10@arcade");
    measure_raft_scenes(&stage);
    Show *swarm = show_open_on(&stage, raft_short_world(SWARM_BATS_MAX), RAFT_SEATS, 1);
    swarm->frame.camera = CAMERA_AUTOMATIC;
    measure_game("raft, 2,000 bats", swarm, 2);
    stage_close(&stage);
}

static void measure_client(const Mode *mode) {
    Cabinet *cabinet = cabinet_open_on_display(
        ARGS("--mode", mode->name, "--autopilot", "--size", "1280x720"), DEVICE_KEYBOARD);
    cabinet_wait_for_screen(cabinet, &play_screen);
    cabinet_wait_until(cabinet, cabinet->app->theatre.live);
    cabinet_frame(cabinet);
    Sample sample = {0};
    int64_t end_us = clock_now().us + (int64_t)CLIENT_S * US_PER_S;
    while (clock_now().us < end_us && sample.count < FRAMES_MAX) {
        FrameStart start = start_frame();
        cabinet_frame(cabinet);
        end_frame(&sample, &start, cabinet->app->renderer);
    }
    print_row(mode->name, &sample);
    cabinet_close(cabinet);
}

static void measure_in_a_window(void) {
    char display[NAME_SIZE];
    Program *xvfb = xvfb_start_sized(display, "1280x720x24");
    setenv("DISPLAY", display, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    setenv("ALSOFT_DRIVERS", "null", true);
    print_heading("the client, on Xvfb");
    for (int i = 0; i < mode_count(); i++) {
        measure_client(mode_at(i));
    }
    program_stop(xvfb);
}

int main(void) {
    measure_offscreen();
    measure_in_a_window();
    return EXIT_DONE;
}
