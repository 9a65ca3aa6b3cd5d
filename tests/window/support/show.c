#include "tests/window/support/stage.h"

#include "shared/content/library.h"
#include "shared/core/memory.h"

static World *load_world(const char *mode_name, const char *course) {
    Error error;
    const Mode *mode = stage_require((void *)mode_find(mode_name, &error), &error);
    Library *library = stage_require(library_open(NULL, &error), &error);
    World *world = library_load(library, mode, course ? course : mode->default_course, &error);
    library_release(library);
    return stage_require(world, &error);
}

Show *show_open(const Stage *stage, const char *mode, const char *course, int bots, uint64_t seed) {
    return show_open_on(stage, load_world(mode, course), bots, seed);
}

Show *show_open_on(const Stage *stage, World *world, int bots, uint64_t seed) {
    Error error;
    GameDef def = game_def_with_bots(world->mode, bots, SKILL_MAX, seed);
    Show *show = NEW(Show);
    show->stage = stage;
    show->game = game_create(world, &def);
    show->view = stage_require(view_create(world, stage->renderer, stage->audio, &error), &error);
    show->hud = true;
    show->before = frame_create(&world->layout);
    show->after = frame_create(&world->layout);
    show->scene = scene_create(&world->layout);
    show->frame = (ViewFrame){
        .scene = &show->scene,
        .local = true,
        .laps = def.rules.laps,
        .names = {"You", "Vega", "Rigel", "Mira", "Altair", "Lyra", "Deneb", "Atlas"},
    };
    world_release(world);
    game_capture(show->game, &show->after);
    frame_copy(&show->before, &show->after);
    show_skip(show, 0.0f);
    return show;
}

void show_close(Show *show) {
    view_destroy(show->view);
    scene_destroy(&show->scene);
    frame_destroy(&show->before);
    frame_destroy(&show->after);
    game_destroy(show->game);
    free(show);
}

static void pass_events(Show *show) {
    const EventList *events = &show->game->events;
    for (int i = 0; i < events->count; i++) {
        Rumble rumble = view_event(show->view, &show->frame, &events->items[i]);
        if (rumble.strength > show->rumble.strength) {
            show->rumble = rumble;
        }
    }
}

static void play(Show *show, float seconds, bool with_events) {
    show->tick += (double)seconds * TICK_HZ;
    while (show->game->sim.tick < show->tick) {
        game_step(show->game, show->inputs);
        if (show->game->sim.tick + 1 >= show->tick) {
            frame_copy(&show->before, &show->after);
            game_capture(show->game, &show->after);
        }
        if (with_events) {
            pass_events(show);
        }
    }
    scene_between(&show->scene, &show->before, &show->after,
                  1.0 - (show->game->sim.tick - show->tick));
    show->scene.tick = show->tick;
    show->scene.own_tick = show->tick;
}

void show_skip(Show *show, float seconds) {
    play(show, seconds, false);
}

static void draw(Show *show, PixelSize size, float dt_s, bool hud) {
    show->frame.dt_s = dt_s;
    renderer_begin_frame(show->stage->renderer, size);
    play(show, dt_s, true);
    view_draw(show->view, &show->frame);
    if (hud) {
        view_hud(show->view, &show->frame);
    }
    renderer_end_frame(show->stage->renderer);
}

void show_frame(Show *show, float dt_s) {
    draw(show, show->stage->size, dt_s, show->hud);
}

void show_run(Show *show, float seconds, float frames_per_s) {
    for (long frame = 0; frame < lroundf(seconds * frames_per_s); frame++) {
        draw(show, (PixelSize){16, 9}, 1.0f / frames_per_s, false);
    }
}

Picture show_picture(Show *show) {
    show_frame(show, 0.0f);
    return picture_take(show->stage->size);
}
