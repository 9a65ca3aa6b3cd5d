#include "proto/hub/hub.h"

#include "proto/hub/signed.h"
#include "proto/hub/status.h"

#include <cjson/cJSON.h>
#include <ctype.h>

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text_in(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? text : "";
}

static cJSON *parse_reply(const HubReply *reply) {
    return cJSON_ParseWithOpts(buffer_text(&reply->body), NULL, true);
}

void hub_append_escaped(Buffer *path, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (isascii(*at) && (isalnum(*at) || strchr("-._~", *at))) {
            buffer_append(path, at, 1);
        } else {
            buffer_printf(path, "%%%02X", *at);
        }
    }
}

static bool call(const Hub *hub, const char *path, Bytes body, HubReply *reply, Error *error) {
    *reply = (HubReply){0};
    if (!hub_check_url(hub->url, error)) {
        return false;
    }
    Buffer url = {0};
    buffer_printf(&url, "%s", hub->url);
    while (url.data[url.size - 1] == '/') {
        buffer_truncate(&url, url.size - 1);
    }
    buffer_printf(&url, "%s", path);
    HubRequest request = {buffer_text(&url), hub->ca_file, body, hub->cancel};
    bool answered = hub->client.exchange(hub->client.context, &request, reply, error);
    buffer_free(&url);
    return answered || error_prefix(error, "%s", hub->url);
}

static bool describe_failure(const Hub *hub, int status, const cJSON *json, Error *error) {
    const char *message = text_in(member(json, "error"), "message");
    if (message[0]) {
        return error_set(error, "%s: %s", hub->url, message);
    }
    if (status >= STATUS_FIRST_REDIRECT && status < STATUS_BAD_REQUEST) {
        return error_set(error, "%s: a redirect (%d) is not followed; give the hub's final URL",
                         hub->url, status);
    }
    return error_set(error, "%s: the answer (%d) is not a hub's", hub->url, status);
}

bool hub_get(const Hub *hub, const char *path, Buffer *body, Error *error) {
    HubReply reply;
    if (!call(hub, path, (Bytes){0}, &reply, error)) {
        return false;
    }
    if (reply.status != STATUS_OK) {
        cJSON *json = parse_reply(&reply);
        describe_failure(hub, reply.status, json, error);
        cJSON_Delete(json);
    }
    buffer_free(body);
    *body = reply.body;
    return reply.status == STATUS_OK;
}

static void refuse(Verdict *verdict, const cJSON *failure) {
    verdict->kind = VERDICT_REFUSED;
    text_copy_printable(verdict->code, sizeof verdict->code, text_in(failure, "code"));
    text_copy_printable(verdict->reason, sizeof verdict->reason, text_in(failure, "message"));
}

static void accept_row(Verdict *verdict, const cJSON *row) {
    const cJSON *rank = member(row, "rank");
    verdict->kind = VERDICT_ACCEPTED;
    verdict->rank = cJSON_IsNumber(rank) && rank->valueint > 0 ? rank->valueint : 0;
    text_copy_printable(verdict->board, sizeof verdict->board, text_in(row, "board"));
    text_copy_printable(verdict->name, sizeof verdict->name, text_in(row, "name"));
}

/* Only a hub's own words end a delivery: a proxy's 403 or a portal's 200 says nothing of the run.
 */
static void judge(const Hub *hub, int status, const cJSON *json, Verdict *verdict) {
    bool success = status >= STATUS_OK && status < STATUS_FIRST_REDIRECT;
    bool refusal = status >= STATUS_BAD_REQUEST && status < STATUS_SERVER_ERROR;
    const cJSON *row = NULL;
    cJSON_ArrayForEach(row, member(json, "runs")) {
        if (!text_equal(text_in(row, "run"), verdict->run)) {
            continue;
        }
        if (success && cJSON_IsTrue(member(row, "accepted"))) {
            accept_row(verdict, row);
            return;
        }
        if ((success || refusal) && cJSON_IsObject(member(row, "error"))) {
            refuse(verdict, member(row, "error"));
            return;
        }
    }
    const cJSON *failure = member(json, "error");
    if (refusal && cJSON_IsTrue(member(failure, "final"))) {
        refuse(verdict, failure);
        return;
    }
    Error why;
    describe_failure(hub, status, json, &why);
    text_copy(verdict->reason, sizeof verdict->reason, why.text);
}

/* Settles the verdicts that are VERDICT_LATER, as far as the hub does. */
static void post(const Hub *hub, const char *path, const Signed *message, const Identity *signer,
                 Verdicts *verdicts) {
    Buffer body = signed_seal(message, signer);
    HubReply reply;
    Error error;
    bool answered = call(hub, path, buffer_bytes(&body), &reply, &error);
    cJSON *json = answered ? parse_reply(&reply) : NULL;
    verdicts->retry_after_s = reply.retry_after_s;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        Verdict *verdict = &verdicts->seats[seat];
        if (verdict->kind == VERDICT_LATER && answered) {
            judge(hub, reply.status, json, verdict);
        } else if (verdict->kind == VERDICT_LATER) {
            text_copy(verdict->reason, sizeof verdict->reason, error.text);
        }
    }
    cJSON_Delete(json);
    buffer_free(&reply.body);
    buffer_free(&body);
}

bool hub_submit(const Hub *hub, const Identity *signer, const char *name, Bytes replay,
                SeatMask seats, Verdicts *verdicts, Error *error) {
    *verdicts = (Verdicts){0};
    Replay parsed;
    if (!replay_parse(replay, &parsed, error)) {
        return false;
    }
    seats = seats ? seats : roster_people(&parsed.roster, &signer->key);
    seats = seats ? seats : roster_people(&parsed.roster, NULL);
    if (!seats) {
        return error_set(error, "only bots played in this game, and bots never rank");
    }
    IdText game = game_id(&parsed);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(seats, seat)) {
            verdicts->seats[seat].kind = VERDICT_LATER;
            text_copy(verdicts->seats[seat].run, ID_SIZE, run_id(&game, seat).text);
        }
    }
    Signed message = {.kind = SIGNED_RUN, .seats = seats, .payload = replay};
    text_copy(message.name, sizeof message.name, name);
    post(hub, HUB_RUNS_PATH, &message, signer, verdicts);
    return true;
}

void hub_erase(const Hub *hub, const Identity *signer, const char *run, Verdicts *verdicts) {
    *verdicts = (Verdicts){.seats[0].kind = VERDICT_LATER};
    text_copy(verdicts->seats[0].run, ID_SIZE, run);
    Signed message = {.kind = SIGNED_ERASURE, .payload = bytes_of_text(run)};
    post(hub, HUB_ERASURES_PATH, &message, signer, verdicts);
}
