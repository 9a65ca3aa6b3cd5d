#include "server/console/handlers.h"
#include "shared/core/maths.h"
#include "shared/core/memory.h"

bool find_room(const Server *server, const char *name, RoomInfo *room, Error *error) {
    for (int i = 0; i < server_room_count(server); i++) {
        *room = server_room(server, i);
        if (text_equal(room->state.name, name)) {
            return true;
        }
    }
    return error_set(error, "there is no room \"%s\"; `rooms` lists them", name);
}

/* --- create --- */

typedef struct {
    RoomPlan plan;
    const Mode *mode;
    Library *library;
    bool loads;
} Creation;

static bool read_plan(Call *call, Creation *creation) {
    const char *mode_name = call_text(call, "mode");
    const char *course = call_text(call, "course");
    const char *practice = call_text(call, "practice");
    const Mode *mode = mode_name ? mode_find(mode_name, &call->error) : mode_at(0);
    if (!mode) {
        return false;
    }
    RoomPlan *plan = &creation->plan;
    creation->mode = mode;
    *plan = (RoomPlan){.laps = call_number(call, "laps", MODE_DEFAULT),
                       .bots = call_number(call, "bots", MODE_DEFAULT),
                       .players = call_number(call, "players", 1),
                       .practice = practice && text_equal(practice, "yes")};
    int64_t limit_s = call_span_s(call, "limit");
    plan->time_limit_s = limit_s < INT32_MAX ? (int32_t)limit_s : INT32_MAX;
    text_copy(plan->mode, sizeof plan->mode, mode->name);
    return text_copy(plan->course, sizeof plan->course, course ? course : mode->default_course) ||
           error_set(&call->error, "no course has so long a name");
}

static void try_course(void *job) {
    Call *call = job;
    Creation *creation = call->data;
    /* If one day's course loads, so does any other's. */
    CourseName course = course_on_day(creation->mode, creation->plan.course, 0);
    World *world = library_load(creation->library, creation->mode, course.text, &call->error);
    creation->loads = world != NULL;
    world_release(world);
}

static void make_room(void *job) {
    Call *call = job;
    Creation *creation = call->data;
    const RoomPlan *plan = &creation->plan;
    const char *name = call_text(call, "NAME");
    library_release(creation->library);
    bool made =
        creation->loads && server_make_room(call->process->server, name, plan, &call->error);
    call_conclude(call, made, "opened %s for %s on %s", name, plan->mode, plan->course);
}

void run_create(Call *call) {
    Creation *creation = NEW(Creation);
    call->data = creation;
    if (!read_plan(call, creation)) {
        call_fail(call);
        return;
    }
    creation->library = library_hold(call->process->library);
    if (!call_on_disk(call, try_course, make_room)) {
        library_release(creation->library);
    }
}

/* --- Games --- */

static void act_on_room(Call *call, bool (*act)(Server *, const char *, Error *), const char *did) {
    const char *room = call_text(call, "ROOM");
    call_conclude(call, act(call->process->server, room, &call->error), "%s %s", did, room);
}

static bool pause_room(Server *server, const char *room, Error *error) {
    return server_pause_room(server, room, true, error);
}

static bool resume_room(Server *server, const char *room, Error *error) {
    return server_pause_room(server, room, false, error);
}

void run_start(Call *call) {
    act_on_room(call, server_start_room, "started");
}

void run_pause(Call *call) {
    act_on_room(call, pause_room, "paused");
}

void run_resume(Call *call) {
    act_on_room(call, resume_room, "resumed");
}

void run_end(Call *call) {
    act_on_room(call, server_end_game, "ended the game in");
}

void run_close(Call *call) {
    act_on_room(call, server_close_room, "closed");
}

/* --- Bots --- */

/* The plan may allow more bots than there are seats for, so it counts from those that fit. */
static bool change_bots(Call *call, int change, int *bots) {
    Server *server = call->process->server;
    const char *name = call_text(call, "ROOM");
    RoomInfo room = {0};
    const Mode *mode = find_room(server, name, &room, &call->error)
                           ? mode_find(room.state.plan.mode, &call->error)
                           : NULL;
    if (!mode) {
        return false;
    }
    int free_seats = mode->seats_max - room.people;
    int before = min_int(room.state.plan.bots, free_seats);
    *bots = clamp_int(before + change, 0, free_seats);
    if (*bots == before) {
        return error_set(&call->error, "%s has no %s", name, change > 0 ? "empty seat" : "bots");
    }
    return server_set_bots(server, name, *bots, &call->error);
}

static void run_bots(Call *call, int sign) {
    const char *name = call_text(call, "ROOM");
    int bots = 0;
    RoomInfo room = {0};
    bool changed = change_bots(call, sign * call_number(call, "COUNT", 1), &bots) &&
                   find_room(call->process->server, name, &room, &call->error);
    bool later = phase_in_game(room.state.phase) && room.bots < bots;
    call_conclude(call, changed, "%s has %d bot%s%s", name, bots, bots == 1 ? "" : "s",
                  later ? " from its next game" : "");
}

void run_add_bots(Call *call) {
    run_bots(call, 1);
}

void run_remove_bots(Call *call) {
    run_bots(call, -1);
}
