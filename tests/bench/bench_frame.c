/* How long a frame of each mode takes at 1280x720, with its HUD and a full game of bots. */
#include "tests/window/support/stage.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PLACES = 6, FRAMES_PER_PLACE = 20, FRAMES = PLACES * FRAMES_PER_PLACE };
#define BETWEEN_PLACES_S 7.0f

static double now_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const Stage *stage, const Mode *mode, const char *course) {
    double start_ms = now_ms(CLOCK_MONOTONIC);
    Show *show = show_open(stage, mode->name, course, mode->seats_max, 1);
    double load_ms = now_ms(CLOCK_MONOTONIC) - start_ms;
    double frames_ms[FRAMES];
    double cpu_ms = 0.0;
    RenderStats most = {0};
    for (int i = 0; i < FRAMES; i++) {
        if (i % FRAMES_PER_PLACE == 0) {
            show_skip(show, BETWEEN_PLACES_S);
            show_run(show, 0.5f, 20.0f);
            show_frame(show, 0.0f);
            glFinish();
        }
        start_ms = now_ms(CLOCK_MONOTONIC);
        cpu_ms -= now_ms(CLOCK_PROCESS_CPUTIME_ID);
        show_frame(show, TICK_S);
        glFinish();
        cpu_ms += now_ms(CLOCK_PROCESS_CPUTIME_ID);
        frames_ms[i] = now_ms(CLOCK_MONOTONIC) - start_ms;
        most.draw_calls = max_int(most.draw_calls, renderer_stats(stage->renderer).draw_calls);
        most.triangles = max_int(most.triangles, renderer_stats(stage->renderer).triangles);
    }
    qsort(frames_ms, FRAMES, sizeof frames_ms[0], ascending);
    printf("%s %s: load %.0f ms; frame median %.1f ms, p95 %.1f ms, CPU %.1f ms; at most %d draw "
           "calls and %d triangles\n",
           mode->name, course, load_ms, frames_ms[FRAMES / 2], frames_ms[FRAMES * 95 / 100],
           cpu_ms / FRAMES, most.draw_calls, most.triangles);
    show_close(show);
}

int main(void) {
    PixelSize size = {CANVAS_WIDTH, CANVAS_HEIGHT};
    Stage stage = stage_open(size, QUALITY_LOW);
    printf("Low quality on %s\n", (const char *)glGetString(GL_RENDERER));
    measure(&stage, mode_at(0), "hard-10");
    for (int i = 0; i < mode_count(); i++) {
        measure(&stage, mode_at(i), mode_at(i)->default_course);
    }
    stage_close(&stage);
    return EXIT_DONE;
}
