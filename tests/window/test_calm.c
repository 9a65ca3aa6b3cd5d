/* Each mode's camera, knocked and hurried, for an ordinary viewer and for a calm one. */
#include "client/views/carpet/chase.h"
#include "client/views/hover/director.h"
#include "client/views/raft/filming.h"
#include "shared/core/memory.h"
#include "tests/support/test.h"
#include "tests/window/support/stage.h"

#define TINY ((PixelSize){16, 9})

static bool same_camera(const Camera *a, const Camera *b) {
    Vec3 far = {100.0f, 100.0f, 100.0f};
    return vec3_distance(a->position, b->position) == 0.0f &&
           vec3_distance(quat_rotate(a->rotation, far), quat_rotate(b->rotation, far)) == 0.0f;
}

static bool hover_shakes(const Show *show) {
    const HoverWorld *world = show->game->world->data;
    Racers racers = {0};
    Director directors[2] = {0};
    director_shake(&directors[1], 1.0f);
    racers_update(&racers, world, &show->frame);
    for (int i = 0; i < 2; i++) {
        director_update(&directors[i], world->track, &racers, &show->frame, 1.0f);
    }
    return !same_camera(&directors[0].camera, &directors[1].camera);
}

static bool raft_shakes(const Show *show) {
    Camera cameras[2];
    for (int i = 0; i < 2; i++) {
        Moment moment = moment_create(show->game->world->data);
        moment_read(&moment, show->frame.scene, show->frame.dt_s);
        filming_follow(&(Filming){.shake = (float)i}, &moment, &show->frame, 1.0f, 0.0f);
        cameras[i] = moment.camera;
    }
    return !same_camera(&cameras[0], &cameras[1]);
}

static bool carpet_shakes(const Show *show) {
    Troupe *troupe = NEW(Troupe);
    Chase *chase = NEW(Chase);
    troupe->world = show->game->world->data;
    troupe_update(troupe, &show->frame);
    chase->shake = 1.0f;
    chase_update(chase, troupe, &show->frame, 320);
    bool shakes = chase->lens.vanishing.x != 160.0f;
    free(chase);
    free(troupe);
    return shakes;
}

TEST(a_knock_moves_the_camera_unless_the_view_is_calm) {
    static const struct {
        const char *mode;
        bool (*shakes)(const Show *show);
    } modes[] = {{"hover", hover_shakes}, {"raft", raft_shakes}, {"carpet", carpet_shakes}};
    Stage stage = stage_open(TINY, QUALITY_LOW);
    for (int i = 0; i < COUNT_OF(modes); i++) {
        Show *show = show_open(&stage, modes[i].mode, NULL, 1, 1);
        show_skip(show, 1.0f);
        show->frame.dt_s = TICK_S;
        assert_true(modes[i].shakes(show));
        show->frame.calm = true;
        assert_false(modes[i].shakes(show));
        show_close(show);
    }
    stage_close(&stage);
}
