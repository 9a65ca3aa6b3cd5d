#include "client/views/view.h"

#include "client/views/carpet/carpet_view.h"
#include "client/views/hover/hover_view.h"
#include "client/views/raft/raft_view.h"
#include "client/views/tube/tube_view.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "shared/game/game.h"

/* One row a mode. */
static const ViewKind *const kinds[] = {
    &hover_view, &carpet_view, &raft_view, &tube_view, NULL,
};

struct View {
    const ViewKind *kind;
    World *world;
    Audio *audio;
    void *state;
};

static const ViewKind *kind_of(const Mode *mode) {
    for (int i = 0; kinds[i] != NULL; i++) {
        if (text_equal(kinds[i]->mode_name, mode->name)) {
            return kinds[i];
        }
    }
    return NULL;
}

View *view_create(World *world, Renderer *renderer, Audio *audio, Error *error) {
    const ViewKind *kind = kind_of(world->mode);
    if (kind == NULL) {
        error_set(error, "this build cannot show the mode %s", world->mode->name);
        return NULL;
    }
    void *state = kind->create(&(ViewContext){world, renderer, audio}, error);
    if (state == NULL) {
        return NULL;
    }
    renderer_rehearse(renderer);
    View *view = NEW(View);
    *view = (View){kind, world_hold(world), audio, state};
    return view;
}

void view_destroy(View *view) {
    if (view == NULL) {
        return;
    }
    view->kind->destroy(view->state);
    world_release(view->world);
    free(view);
}

const Guide *view_guide(const View *view) {
    return &view->kind->guide;
}

const Guide *guide_of_mode(const Mode *mode) {
    const ViewKind *kind = kind_of(mode);
    return kind ? &kind->guide : NULL;
}

bool view_captures_mouse(const View *view) {
    return view->kind->captures_mouse;
}

Posture view_posture(const View *view) {
    return view->kind->posture;
}

bool view_medals(const View *view, int laps, MedalTimes *medals) {
    return view->kind->medals && view->kind->medals(view->state, laps, medals);
}

Input view_steer(View *view, const ViewFrame *frame, const Controls *controls) {
    Input input = {0};
    view->kind->steer(view->state, frame, controls, &input);
    return input_bounded(view->world->mode, &input);
}

Rumble view_event(View *view, const ViewFrame *frame, const Event *event) {
    return view->kind->event(view->state, frame, event);
}

void view_draw(View *view, const ViewFrame *frame) {
    view->kind->draw(view->state, frame);
    if (!frame->backdrop && frame->scene != NULL) {
        Music music = view->kind->music(view->state, frame);
        music.energy = frame->dt_s > 0.0f ? music.energy : ENERGY_REST;
        audio_ask_for_music(view->audio, music);
    }
}

void view_hud(View *view, const ViewFrame *frame) {
    view->kind->hud(view->state, frame);
}

int view_followed(const View *view) {
    return view->kind->followed(view->state);
}
