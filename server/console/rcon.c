/* Source RCON. A packet is three little-endian int32 (the size of the rest, an id that replies
 * repeat, a type), then a body and two zero bytes. */
#include "server/console/session.h"

enum { TYPE_OUTPUT = 0, TYPE_COMMAND = 2, TYPE_LOGIN_ANSWER = 2, TYPE_LOGIN = 3, ID_REFUSED = -1 };
enum {
    FIELD_BYTES = 4,
    HEADER_BYTES = 3 * FIELD_BYTES,
    FRAMING_BYTES = 2 * FIELD_BYTES + 2,
    /* Clients that join a split reply look for bodies of exactly this size. */
    BODY_BYTES_MAX = 4096,
    /* Every client reads a body of up to 3690 bytes whole. The rest is for the page's last line. */
    PAGE_BYTES = 3600,
};
#define FORGIVEN_AFTER_US ((int64_t)60 * US_PER_S)

/* --- Packets --- */

static void put_field(Buffer *wire, int32_t value) {
    uint8_t *bytes = buffer_extend(wire, FIELD_BYTES);
    for (int i = 0; i < FIELD_BYTES; i++) {
        bytes[i] = (uint8_t)((uint32_t)value >> (8 * i));
    }
}

static int32_t field_at(const Buffer *input, int index) {
    uint32_t value = 0;
    for (int i = 0; i < FIELD_BYTES; i++) {
        value |= (uint32_t)input->data[index * FIELD_BYTES + i] << (8 * i);
    }
    return (int32_t)value;
}

static void put_packet(Buffer *wire, int32_t id, int32_t type, const char *body, size_t size) {
    put_field(wire, (int32_t)size + FRAMING_BYTES);
    put_field(wire, id);
    put_field(wire, type);
    buffer_append(wire, body, size);
    buffer_extend(wire, 2);
}

/* --- Answers --- */

/* Whole lines, where one fits. */
static size_t page_length(const char *text) {
    size_t length = strnlen(text, PAGE_BYTES + 1);
    if (length <= PAGE_BYTES) {
        return length;
    }
    const char *last_end = memrchr(text, '\n', PAGE_BYTES);
    return last_end ? (size_t)(last_end + 1 - text) : strcspn(text, "\n") + 1;
}

static void append_page(Buffer *body, const char *text, int wanted) {
    const char *end = text + strlen(text);
    int pages = 0;
    while (text < end) {
        size_t length = page_length(text);
        if (++pages == wanted) {
            buffer_printf(body, "%.*s", (int)length, text);
        }
        text += length;
    }
    if (wanted < pages) {
        buffer_printf(body, "(page %d of %d; add page=%d for the next)", wanted, pages, wanted + 1);
    } else if (wanted > 1) {
        buffer_printf(body, "(page %d of %d)", wanted, pages);
    } else if (pages > 0 && body->data[body->size - 1] == '\n') {
        buffer_truncate(body, body->size - 1); /* clients add their own */
    }
}

static void append_json(Buffer *body, const Call *call) {
    cJSON *failure = cJSON_CreateObject();
    cJSON_AddStringToObject(failure, "error", call->error.text);
    char *json = cJSON_PrintUnformatted(call->status == EXIT_DONE ? call->result : failure);
    buffer_printf(body, "%s", json ? json : "");
    cJSON_free(json);
    cJSON_Delete(failure);
}

static void encode(const Call *call, Buffer *wire) {
    Buffer body = {0};
    if (call->wants_json) {
        append_json(&body, call);
    } else if (call->status == EXIT_DONE) {
        append_page(&body, buffer_text(&call->text), call->page);
    } else {
        buffer_printf(&body, "error: %s", call->error.text);
    }
    size_t sent = 0;
    do {
        size_t size = body.size - sent < BODY_BYTES_MAX ? body.size - sent : BODY_BYTES_MAX;
        put_packet(wire, call->caller.request_id, TYPE_OUTPUT, buffer_text(&body) + sent, size);
        sent += size;
    } while (sent < body.size);
    buffer_free(&body);
}

/* --- Logging in --- */

Access rcon_access(const Session *session, const Settings *settings) {
    bool full = secret_equal(session->password, settings->rcon_password);
    bool reads = secret_equal(session->password, settings->rcon_read_password);
    if (!session->password[0] || !(full || reads)) {
        return ACCESS_NONE;
    }
    return full ? ACCESS_REMOTE : ACCESS_READ;
}

/* A new address takes the place of the one that is forgiven soonest. */
static Suspect *suspect_at(Gate *gate, uint32_t host, int64_t now_us) {
    Suspect *chosen = &gate->suspects[0];
    for (int i = 0; i < GATE_ADDRESSES && chosen->host != host; i++) {
        Suspect *suspect = &gate->suspects[i];
        if (suspect->host == host || suspect->forgiven_us < chosen->forgiven_us) {
            chosen = suspect;
        }
    }
    if (chosen->host != host || chosen->forgiven_us <= now_us) {
        *chosen = (Suspect){.host = host};
    }
    return chosen;
}

static void refuse(Session *session) {
    put_packet(&session->output, ID_REFUSED, TYPE_LOGIN_ANSWER, "", 0);
    buffer_truncate(&session->input, 0);
    session->password[0] = '\0';
    session->input_ended = true;
}

static void log_in(Session *session, Gate *gate, const Process *process, int32_t id,
                   const char *password) {
    const Settings *settings = &process->config.settings;
    Suspect *suspect = suspect_at(gate, session->address.host, process->now.us);
    bool shut_out = suspect->failures >= settings->rcon_attempts;
    if (!shut_out && text_copy(session->password, sizeof session->password, password) &&
        rcon_access(session, settings) != ACCESS_NONE) {
        put_packet(&session->output, id, TYPE_LOGIN_ANSWER, "", 0);
        return;
    }
    if (!shut_out) {
        suspect->forgiven_us = process->now.us + FORGIVEN_AFTER_US;
        bool last = ++suspect->failures == settings->rcon_attempts;
        log_write(process->log, LOG_WARNING, "rcon_refused", "a wrong password from %s%s",
                  host_text(session->address.host).text,
                  last ? ", which is now shut out for a minute" : "");
    }
    gate->refusals++;
    refuse(session);
}

bool rcon_take_request(Session *session, Gate *gate, const Process *process, Buffer *line,
                       Caller *caller) {
    Buffer *input = &session->input;
    int32_t size = input->size >= FIELD_BYTES ? field_at(input, 0) : FRAMING_BYTES;
    if (size < FRAMING_BYTES || size > FRAMING_BYTES + BODY_BYTES_MAX) {
        buffer_truncate(input, 0);
        session->input_ended = true;
        return false;
    }
    if (input->size < FIELD_BYTES + (size_t)size) {
        return false;
    }
    int32_t id = field_at(input, 1);
    int32_t type = field_at(input, 2);
    const char *body = (const char *)input->data + HEADER_BYTES;
    buffer_append(line, body, strnlen(body, (size_t)(size - FRAMING_BYTES)));
    buffer_drop_front(input, FIELD_BYTES + (size_t)size);

    Access access = rcon_access(session, &process->config.settings);
    if (type == TYPE_LOGIN) {
        log_in(session, gate, process, id, buffer_text(line));
    } else if (access == ACCESS_NONE) {
        refuse(session);
    } else if (type != TYPE_COMMAND) {
        /* Clients find the end of a split reply by the echo of an empty packet. */
        put_packet(&session->output, id, TYPE_OUTPUT, "", 0);
    } else {
        while (line->size > 0 && strchr("\r\n", line->data[line->size - 1])) {
            buffer_truncate(line, line->size - 1);
        }
        *caller = (Caller){session->actor, access, encode, .paged = true, .request_id = id};
        return true;
    }
    return false;
}
