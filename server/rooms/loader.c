#include "server/rooms/loader.h"

#include "server/rooms/match.h"
#include "shared/core/memory.h"

typedef struct {
    Server *server;
    uint64_t room_id;
    Library *library;
    const Mode *mode;
    char asked_course[NAME_SIZE];
    char course[NAME_SIZE];
    World *world;
    Digest course_digest;
    Digest tuning_digest;
    Error error;
} LoadJob;

static void load(void *context) {
    LoadJob *job = context;
    job->world = library_load(job->library, job->mode, job->course, &job->error);
    if (job->world) {
        job->course_digest = digest_of(buffer_bytes(&job->world->course));
        job->tuning_digest = digest_of(buffer_bytes(&job->world->tuning));
    }
}

static World *shared_world(const Server *server, const LoadJob *job) {
    for (int i = 0; i < server->room_count; i++) {
        const Room *room = server->rooms[i];
        if (room->mode == job->mode && digest_equal(&room->course_digest, &job->course_digest) &&
            digest_equal(&room->tuning_digest, &job->tuning_digest)) {
            return room->world;
        }
    }
    return job->world;
}

static void report_failure(Server *server, Room *room, const Error *error) {
    log_write(server->def.log, LOG_WARNING, "course_failed", "%s: %s", room->name, error->text);
    if (!room->world) {
        room_close(server, room, error->text);
    } else if (room->maker && room->maker->attending) {
        session_refuse(server, room->maker->session, REFUSED_REQUEST, "%s", error->text);
    }
}

static void take_world(Server *server, Room *room, const LoadJob *job) {
    World *world = shared_world(server, job);
    if (phase_in_game(room->phase) && world != room->world &&
        !(room->plan.practice && match_retune(room->match, world))) {
        room->reload_in_lobby = true;
        return;
    }
    if (room->phase == PHASE_RESULTS && world != room->world) {
        room->reload_in_lobby = true;
        return;
    }
    world_hold(world);
    world_release(room->world);
    room->world = world;
    room->course_digest = job->course_digest;
    room->tuning_digest = job->tuning_digest;
    if (!phase_in_game(room->phase)) {
        text_copy(room->asked_course, sizeof room->asked_course, job->asked_course);
    }
    text_copy(room->plan.course, sizeof room->plan.course, job->course);
    room->changed = true;
    if (room->phase == PHASE_PREPARING) {
        room_set_phase(server, room, PHASE_LOBBY, 0);
    }
}

static void begin_next(Server *server, Room *room) {
    Error error;
    if (room->next_course[0] && !room->closed &&
        !loader_begin(server, room, room->next_course, &error)) {
        report_failure(server, room, &error);
    }
    room->next_course[0] = '\0';
}

static void finish(void *context) {
    LoadJob *job = context;
    Server *server = job->server;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->id != job->room_id || room->closed) {
            continue;
        }
        room->loading_course = false;
        if (job->world) {
            take_world(server, room, job);
        } else {
            report_failure(server, room, &job->error);
        }
        begin_next(server, room);
    }
    world_release(job->world);
    library_release(job->library);
    free(job);
}

bool loader_begin(Server *server, Room *room, const char *course, Error *error) {
    if (room->loading_course) {
        text_copy(room->next_course, sizeof room->next_course, course);
        return true;
    }
    LoadJob *job = NEW(LoadJob);
    *job = (LoadJob){.server = server,
                     .room_id = room->id,
                     .library = library_hold(server->def.library),
                     .mode = room->mode};
    text_copy(job->asked_course, sizeof job->asked_course, course);
    text_copy(job->course, sizeof job->course,
              course_on_day(room->mode, course, server->now.unix_ms).text);
    if (!jobs_submit(server->loader, load, finish, job)) {
        library_release(job->library);
        free(job);
        return error_set(error, "the server is busy loading courses; try again");
    }
    room->loading_course = true;
    room->reload_in_lobby = false;
    room->library_serial = server->library_serial;
    room->loaded_on_day = server->now.unix_ms / MS_PER_DAY;
    return true;
}

void loader_impose(Room *room, World *world, const char *course) {
    world_hold(world);
    world_release(room->world);
    room->world = world;
    room->course_digest = digest_of(buffer_bytes(&world->course));
    room->tuning_digest = digest_of(buffer_bytes(&world->tuning));
    text_copy(room->plan.course, sizeof room->plan.course, course);
    room->reload_in_lobby = true;
}

void loader_refresh(Server *server, Room *room) {
    bool in_lobby = room->phase == PHASE_LOBBY;
    bool live = room->plan.practice && phase_in_game(room->phase);
    bool stale = room->library_serial != server->library_serial;
    room->reload_in_lobby |= room->loaded_on_day != server->now.unix_ms / MS_PER_DAY;
    if (!room->loading_course &&
        ((stale && (in_lobby || live)) || (in_lobby && room->reload_in_lobby))) {
        loader_begin(server, room, in_lobby ? room->asked_course : room->plan.course, &(Error){0});
    }
}
