#include "client/app/ghosts.h"

void ghosts_close(Ghosts *ghosts) {
    run_download_stop(&ghosts->download);
    for (int kind = 0; kind < GHOST_KIND_COUNT; kind++) {
        run_close(&ghosts->runs[kind]);
    }
}

static void ask_for_own_best(Ghosts *ghosts, const Visit *visit) {
    const RoomPlan *plan = &visit->status.room.plan;
    Buffer path = {0};
    buffer_printf(&path, "/api/v1/players/me/best?laps=%d&mode=", plan->laps);
    hub_append_escaped(&path, plan->mode);
    buffer_printf(&path, "&course=");
    hub_append_escaped(&path, plan->course);
    run_download_start(&ghosts->download, visit->requests, ASK_SERVER, buffer_text(&path));
    buffer_free(&path);
}

static void announce(const Ghosts *ghosts, GhostKind kind) {
    const Run *run = &ghosts->runs[kind];
    Standings standings = reel_standings(run->reel);
    fprintf(stderr, "Ghost: %s, %s.\n", ghosts_name(ghosts, kind),
            standings_figure(&standings, run->seat, 0).text);
}

void ghosts_update(Ghosts *ghosts, const Visit *visit, bool entered_room) {
    const RoomState *room = &visit->status.room;
    World *world = visit->status.world;
    if (entered_room) {
        ghosts->course = (Digest){0};
    }
    if (!world || visit_seat(visit) == NO_SEAT || !mode_has_ghosts(world->mode)) {
        return;
    }
    const Receipt *receipt = &visit->standings.receipt;
    bool moved = !digest_equal(&ghosts->course, &room->course) || ghosts->laps != room->plan.laps;
    bool may_be_beaten = receipt_is_saved(receipt) && !text_equal(ghosts->latest_run, receipt->run);
    if (moved) {
        run_close(&ghosts->runs[GHOST_OWN_BEST]);
        ghosts->course = room->course;
        ghosts->laps = room->plan.laps;
    }
    if (may_be_beaten) {
        text_copy(ghosts->latest_run, sizeof ghosts->latest_run, receipt->run);
    }
    if (moved || may_be_beaten) {
        ask_for_own_best(ghosts, visit);
    }
    Run best;
    Error none_yet;
    if (run_download_update(&ghosts->download, world, &best, &none_yet) == DOWNLOAD_DONE) {
        run_close(&ghosts->runs[GHOST_OWN_BEST]);
        ghosts->runs[GHOST_OWN_BEST] = best;
        announce(ghosts, GHOST_OWN_BEST);
    }
}

void ghosts_choose(Ghosts *ghosts, Run *run) {
    run_close(&ghosts->runs[GHOST_CHOSEN]);
    ghosts->runs[GHOST_CHOSEN] = *run;
    ghosts->hidden = false;
    *run = (Run){0};
    announce(ghosts, GHOST_CHOSEN);
}

const Run *ghosts_find(const Ghosts *ghosts, GhostKind kind, const World *world) {
    const Run *run = &ghosts->runs[kind];
    if (!run->reel || !world) {
        return NULL;
    }
    const Replay *replay = reel_replay(run->reel);
    if (replay->mode != world->mode || !bytes_equal(replay->course, buffer_bytes(&world->course))) {
        return NULL;
    }
    const Run *chosen = &ghosts->runs[GHOST_CHOSEN];
    bool is_also_chosen = run != chosen && chosen->reel && chosen->seat == run->seat &&
                          reel_replay(chosen->reel)->state_hash == replay->state_hash;
    return is_also_chosen ? NULL : run;
}

const char *ghosts_name(const Ghosts *ghosts, GhostKind kind) {
    return kind == GHOST_OWN_BEST ? "Your best" : run_name(&ghosts->runs[kind]);
}

void ghosts_show(Ghosts *ghosts, const World *world, ViewFrame *frame) {
    double tick = frame->scene->own_tick;
    for (GhostKind kind = 0; kind < GHOST_KIND_COUNT && !ghosts->hidden; kind++) {
        const Run *run = ghosts_find(ghosts, kind, world);
        Error error;
        if (!run || tick > reel_replay(run->reel)->ticks) {
            continue;
        }
        if (reel_show(run->reel, tick, &error)) {
            frame->ghosts[frame->ghost_count++] =
                (Ghost){reel_scene(run->reel), run->seat, ghosts_name(ghosts, kind),
                        &reel_replay(run->reel)->results.seats[run->seat]};
        } else {
            fprintf(stderr, "A ghost is damaged: %s\n", error.text);
            run_close(&ghosts->runs[kind]);
        }
    }
}
