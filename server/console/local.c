#include "server/console/session.h"

static void write_reply(cJSON *reply, Buffer *wire) {
    char *line = cJSON_PrintUnformatted(reply);
    buffer_printf(wire, "%s\n", line);
    cJSON_free(line);
    cJSON_Delete(reply);
}

static cJSON *failure(const char *why) {
    cJSON *reply = cJSON_CreateObject();
    cJSON_AddFalseToObject(reply, "ok");
    cJSON_AddStringToObject(reply, "error", why);
    return reply;
}

static cJSON *success(const Call *call) {
    cJSON *reply = cJSON_CreateObject();
    cJSON_AddTrueToObject(reply, "ok");
    if (call->wants_json && call->result) {
        cJSON_AddItemReferenceToObject(reply, "result", call->result);
    } else {
        cJSON_AddStringToObject(reply, "text", buffer_text(&call->text));
    }
    return reply;
}

static void encode(const Call *call, Buffer *wire) {
    cJSON *reply = call->status == EXIT_DONE ? success(call) : failure(call->error.text);
    if (call->status == EXIT_USAGE) {
        cJSON_AddTrueToObject(reply, "usage");
    }
    if (call->stream) {
        cJSON_AddTrueToObject(reply, "more");
    }
    write_reply(reply, wire);
}

void local_turn_away(Session *session, const char *why) {
    write_reply(failure(why), &session->output);
    buffer_truncate(&session->input, 0);
    session->input_ended = true;
}

/* A line that never gets its end is never run: "kick 1" may be half of "kick 12". */
bool local_take_request(Session *session, Buffer *line, Caller *caller) {
    const char *text = buffer_text(&session->input);
    const char *end = memchr(text, '\n', session->input.size);
    size_t length = end ? (size_t)(end - text) : session->input.size;
    if (length > LINE_BYTES_MAX || memchr(text, '\0', length)) {
        local_turn_away(session, "a command must be one line of text, of at most 16 KiB");
        return false;
    }
    if (!end) {
        return false;
    }
    buffer_append(line, text, length - (length > 0 && text[length - 1] == '\r'));
    buffer_drop_front(&session->input, length + 1);
    *caller = (Caller){.actor = session->actor, .access = ACCESS_LOCAL, .encode = encode};
    return true;
}
