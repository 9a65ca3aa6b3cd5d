/* The processor time of a frame at 1280x720 and low quality, in each of the raft's scenes. */
#include "tests/support/raft_script.h"
#include "tests/window/support/raft_scenes.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <time.h>

enum { FRAMES = 20 };

static void measure(const char *name, Show *show) {
    show_run(show, 0.5f, 20.0f);
    show_frame(show, 0.0f);
    glFinish();
    clock_t start = clock();
    for (int frame = 0; frame < FRAMES; frame++) {
        show_frame(show, TICK_S);
        glFinish();
    }
    double cpu_ms = (double)(clock() - start) * MS_PER_S / CLOCKS_PER_SEC / FRAMES;
    RenderStats stats = renderer_stats(show->stage->renderer);
    printf("%-10s %5.1f ms of CPU over all threads, %3d draw calls, %6d triangles\n", name, cpu_ms,
           stats.draw_calls, stats.triangles);
    show_close(show);
}

int main(void) {
    Stage stage = stage_open((PixelSize){CANVAS_WIDTH, CANVAS_HEIGHT}, QUALITY_LOW);
    printf("Low quality on %s\n", (const char *)glGetString(GL_RENDERER));
    for (const RaftScene *scene = raft_scenes; scene->name != NULL; scene++) {
        measure(scene->name, raft_scene_open(&stage, scene));
    }
    Show *show = show_open_on(&stage, raft_short_world(SWARM_BATS_MAX), RAFT_SEATS, 1);
    show->frame.camera = CAMERA_AUTOMATIC;
    show_skip(show, 7.0f);
    measure("2,000 bats", show);
    stage_close(&stage);
    return EXIT_DONE;
}
