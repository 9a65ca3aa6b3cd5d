/* How long a hover track takes to load with its city and sounds, up to its first frame, and what a
 * second of music costs. */
#include "client/audio/composer.h"
#include "client/views/hover/city_plan.h"
#include "shared/content/library.h"
#include "shared/modes/hover/hover.h"
#include "tests/window/support/stage.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TRACKS_PER_LEVEL = 10, MUSIC_S = 30 };

static double now_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double measure_load(const Stage *stage, const char *course) {
    double load_ms = -now_ms(CLOCK_MONOTONIC);
    double cpu_ms = -now_ms(CLOCK_PROCESS_CPUTIME_ID);
    Show *show = show_open(stage, "hover", course, SEATS_MAX, 1);
    show_frame(show, TICK_S);
    glFinish();
    load_ms += now_ms(CLOCK_MONOTONIC);
    cpu_ms += now_ms(CLOCK_PROCESS_CPUTIME_ID);
    const Track *track = ((const HoverWorld *)show->game->world->data)->track;
    CityPlan *plan = city_plan_create(track);
    int signs = 0;
    for (int i = 0; i < plan->count; i++) {
        signs += plan->towers[i].shape == TOWER_SIGNED;
    }
    printf("%-10s %5.0f m, %4d towers, %3d with signs: %4.0f ms, CPU %4.0f ms\n", course,
           track->length_m, plan->count, signs, load_ms, cpu_ms);
    free(plan);
    show_close(show);
    return load_ms;
}

static void measure_music(void) {
    Composer *composer = composer_create();
    float frames[AUDIO_CHANNELS * COMPOSER_BLOCK_FRAMES];
    double dearest_ms = 0.0;
    for (int tune = 0; tune < TUNE_COUNT; tune++) {
        double start_ms = now_ms(CLOCK_THREAD_CPUTIME_ID);
        for (int i = 0; i < MUSIC_S * SAMPLE_HZ / COMPOSER_BLOCK_FRAMES; i++) {
            composer_play(composer, (Music){(Tune)tune, ENERGY_CLIMAX}, frames, 1);
        }
        dearest_ms = fmax(dearest_ms, (now_ms(CLOCK_THREAD_CPUTIME_ID) - start_ms) / MUSIC_S);
    }
    printf("A second of the dearest tune takes %.1f ms of CPU to make\n", dearest_ms);
    free(composer);
}

int main(void) {
    static const char *const levels[] = {"hard", "normal", "easy"};
    Stage stage = stage_open((PixelSize){CANVAS_WIDTH, CANVAS_HEIGHT}, QUALITY_LOW);
    double slowest_ms = 0.0;
    for (int i = 0; i < COUNT_OF(levels) * TRACKS_PER_LEVEL; i++) {
        char course[NAME_SIZE];
        text_format(course, sizeof course, "%s-%d", levels[i / TRACKS_PER_LEVEL],
                    TRACKS_PER_LEVEL - i % TRACKS_PER_LEVEL);
        slowest_ms = fmax(slowest_ms, measure_load(&stage, course));
    }
    printf("The slowest load took %.0f ms\n", slowest_ms);
    stage_close(&stage);
    measure_music();
    return EXIT_DONE;
}
