#include "server/net/fetches.h"

#include "server/net/layout.h"
#include "server/rooms/room.h"
#include "shared/core/memory.h"

#include <cjson/cJSON.h>

enum { STATUS_OK = 200, STATUS_NOT_FOUND = 404, STATUS_BUSY = 503 };
static const char CONTENT_PATH[] = "/content/";
static const char COURSES_PATH[] = "/courses/";

void fetches_answer(Server *server, uint32_t ticket, int status, Buffer *body) {
    for (int i = 0; i < server->player_count; i++) {
        Session *session = server->players[i]->session;
        if (session && downloads_answer(&session->downloads, ticket, status, body)) {
            return;
        }
    }
    buffer_free(body);
}

static Buffer printed(cJSON *root) {
    Buffer body = {0};
    char *text = cJSON_PrintUnformatted(root);
    buffer_printf(&body, "%s", text ? text : "");
    cJSON_free(text);
    cJSON_Delete(root);
    return body;
}

static Buffer list_rooms(const Server *server) {
    cJSON *root = cJSON_CreateObject();
    cJSON *rooms = cJSON_AddArrayToObject(root, "rooms");
    for (int i = 0; i < server->room_count; i++) {
        const Room *room = server->rooms[i];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToArray(rooms, item);
        cJSON_AddStringToObject(item, "name", room->name);
        cJSON_AddStringToObject(item, "mode", room->mode->name);
        cJSON_AddStringToObject(item, "course", room->plan.course);
        cJSON_AddStringToObject(item, "phase", phase_name(room->phase));
        cJSON_AddNumberToObject(item, "laps", room->plan.laps);
        cJSON_AddNumberToObject(item, "people", room_count(room, SEAT_PERSON));
        cJSON_AddNumberToObject(item, "bots", room_count(room, SEAT_BOT));
        cJSON_AddNumberToObject(item, "seats", room->mode->seats_max);
        cJSON_AddNumberToObject(item, "spectators", room_spectators(room));
        cJSON_AddBoolToObject(item, "locked", room->locked);
        cJSON_AddBoolToObject(item, "practice", room->plan.practice);
    }
    return printed(root);
}

/* A player gets only the content of the room that they are in. */
static int copy_content(const Room *room, const char *digest_hex, Buffer *body) {
    Digest digest;
    if (!room || !room->world || !digest_parse(digest_hex, &digest)) {
        return STATUS_NOT_FOUND;
    }
    if (digest_equal(&digest, &room->course_digest)) {
        buffer_assign(body, buffer_bytes(&room->world->course));
    } else if (digest_equal(&digest, &room->tuning_digest)) {
        buffer_assign(body, buffer_bytes(&room->world->tuning));
    } else {
        return STATUS_NOT_FOUND;
    }
    return STATUS_OK;
}

typedef struct {
    Server *server;
    uint32_t ticket;
    Library *library;
    const Mode *mode;
    Buffer body;
} CourseListJob;

static void list_courses(void *context) {
    CourseListJob *job = context;
    CourseName *names = NEW_ARRAY(CourseName, LISTED_COURSES_MAX);
    cJSON *root = cJSON_CreateObject();
    cJSON *courses = cJSON_AddArrayToObject(root, "courses");
    int count = library_list(job->library, job->mode, names);
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(courses, cJSON_CreateString(names[i].text));
    }
    job->body = printed(root);
    free(names);
}

static void finish_course_list(void *context) {
    CourseListJob *job = context;
    fetches_answer(job->server, job->ticket, job->body.size ? STATUS_OK : STATUS_BUSY, &job->body);
    library_release(job->library);
    free(job);
}

static void begin_course_list(Server *server, uint32_t ticket, const Mode *mode) {
    CourseListJob *job = NEW(CourseListJob);
    *job = (CourseListJob){server, ticket, library_hold(server->def.library), mode, {0}};
    if (!jobs_submit(server->loader, list_courses, finish_course_list, job)) {
        finish_course_list(job);
    }
}

void fetches_begin(Server *server, Player *player, const Fetch *fetch) {
    Session *session = player->session;
    uint32_t ticket = next_number(&server->last_ticket);
    if (!downloads_open(&session->downloads, ticket, fetch->id)) {
        Message busy = {.type = MESSAGE_CHUNK, .chunk = {fetch->id, STATUS_BUSY, 0, {0}}};
        line_send(&session->line, CHANNEL_BULK, &busy);
        return;
    }
    Buffer body = {0};
    int status = STATUS_NOT_FOUND;
    if (text_equal(fetch->path, "/rooms")) {
        body = list_rooms(server);
        status = STATUS_OK;
    } else if (text_equal(fetch->path, "/layout") && player->room && player->room->world) {
        body = printed(layout_json(player->room->world));
        status = STATUS_OK;
    } else if (text_starts_with(fetch->path, CONTENT_PATH)) {
        status = copy_content(player->room, fetch->path + strlen(CONTENT_PATH), &body);
    } else if (text_starts_with(fetch->path, COURSES_PATH)) {
        const Mode *mode = mode_find(fetch->path + strlen(COURSES_PATH), &(Error){0});
        if (mode) {
            begin_course_list(server, ticket, mode);
            return;
        }
    } else {
        const Scorekeeper *scores = &server->def.scorekeeper;
        scores->fetch(scores->context, ticket, &player->key, fetch->path);
        return;
    }
    downloads_answer(&session->downloads, ticket, status, &body);
}
