/* A request, from its first line to its reply. libmicrohttpd calls on_request once for the
 * headers, once for each piece of a body, and then with no piece until a reply is queued. */
#include "server/http/state.h"

#include "server/http/pages.h"
#include "server/scores/api.h"
#include "shared/core/memory.h"

#include <strings.h>

#define CONTENT_POLICY                                                                             \
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'"

enum {
    BODIES_BYTES_MAX = 256 * MIB,
    /* A refused body up to this size is read to its end, for a sender that is cut off in the
     * middle may never see the refusal. Senders of larger ones ask first. */
    DRAINED_BYTES_MAX = MIB,
    SENDING_TIMEOUTS = 10, /* a download gets this many times timeout_s */
    BUSY_RETRY_S = 2,
    HEADER_SIZE = 2 * TARGET_SIZE,
};

/* --- Peers --- */

static void allow_time(const Http *http, Peer *peer, int timeouts) {
    peer->deadline_us = clock_now().us + (int64_t)http->settings.timeout_s * timeouts * US_PER_S;
}

static void drop_body(Http *http, Peer *peer) {
    http->body_bytes -= peer->body.size;
    buffer_free(&peer->body);
}

static void end_request(Http *http, Peer *peer) {
    drop_body(http, peer);
    buffer_free(&peer->target);
    reply_free(&peer->reply);
    peer->begun = false;
    peer->posting = 0;
    allow_time(http, peer, 1);
}

void on_connection(void *context, struct MHD_Connection *connection, void **socket_context,
                   enum MHD_ConnectionNotificationCode code) {
    Http *http = context;
    Peer *peer = *socket_context;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        peer = NEW(Peer);
        *peer = (Peer){.next = http->peers, .connection = connection};
        if (peer->next) {
            peer->next->previous = peer;
        }
        http->peers = peer;
        *socket_context = peer;
        allow_time(http, peer, 1);
    } else if (peer) {
        end_request(http, peer);
        *(peer->previous ? &peer->previous->next : &http->peers) = peer->next;
        if (peer->next) {
            peer->next->previous = peer->previous;
        }
        free(peer);
        *socket_context = NULL;
    }
}

static Peer *peer_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void *on_target(void *context, const char *target, struct MHD_Connection *connection) {
    (void)context;
    Peer *peer = peer_of(connection);
    buffer_assign(&peer->target, bytes_of_text(target ? target : ""));
    return peer;
}

void on_completed(void *context, struct MHD_Connection *connection, void **request_context,
                  enum MHD_RequestTerminationCode code) {
    (void)request_context;
    (void)code;
    end_request(context, peer_of(connection));
}

static Reply busy(const char *code, const char *message) {
    Reply reply = reply_error(STATUS_UNAVAILABLE, code, "%s", message);
    reply.retry_after_s = BUSY_RETRY_S;
    return reply;
}

void peers_tend(Http *http, bool stopping) {
    int64_t now_us = clock_now().us;
    for (Peer *peer = http->peers; peer; peer = peer->next) {
        if (peer->upload && (upload_take_reply(peer->upload, &peer->reply) || stopping)) {
            if (!peer->reply.status) {
                peer->reply = busy("stopping", "the hub is stopping");
            }
            upload_release(peer->upload);
            peer->upload = NULL;
            http->suspended--;
            allow_time(http, peer, 1);
            MHD_resume_connection(peer->connection);
        } else if (peer->deadline_us && now_us > peer->deadline_us) {
            peer->deadline_us = 0;
            shutdown(MHD_get_connection_info(peer->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
                         ->connect_fd,
                     SHUT_RDWR);
        }
    }
}

/* --- Who is asking --- */

/* A proxy adds the address that it saw at the end. Whatever is before that, the client wrote. */
static enum MHD_Result take_forwarded(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    if (value && strcasecmp(name, "X-Forwarded-For") == 0) {
        const char *comma = strrchr(value, ',');
        const char *last = comma ? comma + 1 : value;
        Host host;
        if (host_from_text(last + strspn(last, " \t"), &host)) {
            *(Host *)context = host;
        }
    }
    return MHD_YES;
}

static int32_t address_wait_s(Http *http, const Peer *peer) {
    Host host = host_from_socket(
        MHD_get_connection_info(peer->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    if (http->settings.proxy[0] && IN6_ARE_ADDR_EQUAL(&host, &http->proxy)) {
        MHD_get_connection_values(peer->connection, MHD_HEADER_KIND, take_forwarded, &host);
    }
    host = host_subscriber(host);
    return rate_wait_s(&http->rate, (Bytes){host.s6_addr, sizeof host},
                       http->settings.max_requests_per_min, clock_now().us);
}

/* --- Deciding --- */

static int64_t declared_size(const Peer *peer) {
    const char *length =
        MHD_lookup_connection_value(peer->connection, MHD_HEADER_KIND, "Content-Length");
    int64_t size = 0;
    return length && !text_to_int(length, &size) ? INT64_MAX : size;
}

static Reply too_large(const Http *http) {
    return reply_final(reply_error(STATUS_TOO_LARGE, "body_too_large",
                                   "the body is too large: http_max_body_kb is %d",
                                   http->settings.max_body_kb));
}

static Reply probe(const Http *http, HttpProbe *ask, const char *type) {
    Reply reply = {.type = type};
    reply.status = ask(http->def.probe_context, &reply.body);
    return reply;
}

static int always_well(void *context, Buffer *body) {
    (void)context;
    buffer_printf(body, "{\"status\":\"ok\"}\n");
    return STATUS_OK;
}

static Reply wrong_method(const char *method, const Route *route) {
    Reply reply = reply_error(STATUS_WRONG_METHOD, "wrong_method", "this does not take %s", method);
    reply.allow = !route || !route->post ? "GET, HEAD" : route->get ? "GET, HEAD, POST" : "POST";
    return reply;
}

/* Answers all but a POST that may go on, for which the status is 0. */
static Reply decide(Http *http, Peer *peer, const char *method) {
    const char *text = buffer_text(&peer->target);
    bool reading = text_equal(method, "GET") || text_equal(method, "HEAD");
    Target target;
    Error error;
    if (!target_parse(text, &target, &error)) {
        return reply_error(STATUS_BAD_REQUEST, "bad_request", "%s", error.text);
    }
    if (reading && text_equal(target.path, "/healthz")) {
        return probe(http, http->def.health ? http->def.health : always_well, "application/json");
    }
    int32_t wait_s = address_wait_s(http, peer);
    if (wait_s > 0) {
        Reply reply = reply_error(STATUS_TOO_MANY, "address_rate",
                                  "this address asks too often: http_max_requests_per_min is %d",
                                  http->settings.max_requests_per_min);
        reply.retry_after_s = wait_s;
        return reply;
    }
    const Route *route = api_route_for(&target);
    if (route && route->post && text_equal(method, "POST")) {
        peer->posting = route->post;
        return declared_size(peer) > (int64_t)http->settings.max_body_kb * KIB ? too_large(http)
                                                                               : (Reply){0};
    }
    if (!reading || (route && !route->get)) {
        return wrong_method(method, route);
    }
    if (text_equal(target.path, "/metrics") && http->def.metrics) {
        return probe(http, http->def.metrics, "text/plain; version=0.0.4; charset=utf-8");
    }
    return text_starts_with(target.path, "/api/") ? scores_read(http->reader, text, clock_now())
                                                  : pages_get(http->reader, &target, clock_now());
}

static void take_piece(Http *http, Peer *peer, const char *piece, size_t size) {
    if (peer->reply.status) {
        return;
    }
    if (peer->body.size + size > (size_t)http->settings.max_body_kb * KIB) {
        peer->reply = too_large(http);
        drop_body(http, peer);
    } else if (http->body_bytes + size > BODIES_BYTES_MAX) {
        peer->reply = busy("bodies_buffered", "too many large uploads are arriving at once");
        drop_body(http, peer);
    } else {
        buffer_append(&peer->body, piece, size);
        http->body_bytes += size;
    }
}

/* False if the connection now waits for the checks. */
static bool hand_over(Http *http, Peer *peer) {
    http->body_bytes -= peer->body.size;
    Upload *upload = scores_upload(http->def.scores, peer->posting, peer->body, clock_now());
    peer->body = (Buffer){0};
    if (upload_take_reply(upload, &peer->reply)) {
        upload_release(upload);
        return true;
    }
    peer->upload = upload;
    peer->deadline_us = 0;
    http->suspended++;
    MHD_suspend_connection(peer->connection);
    return false;
}

/* --- Replying --- */

static void add_headers(struct MHD_Response *response, const Reply *reply, bool is_api) {
    char value[HEADER_SIZE];
    MHD_add_response_header(response, "Content-Type", reply->type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy", CONTENT_POLICY);
    MHD_add_response_header(response, "Cache-Control", "no-cache");
    if (is_api) {
        MHD_add_response_header(response, "Access-Control-Allow-Origin", "*");
    }
    if (reply->allow) {
        MHD_add_response_header(response, "Allow", reply->allow);
    }
    if (reply->retry_after_s > 0) {
        text_format(value, sizeof value, "%d", reply->retry_after_s);
        MHD_add_response_header(response, "Retry-After", value);
    }
    if (reply->file_name[0]) {
        text_format(value, sizeof value, "attachment; filename=\"%s\"", reply->file_name);
        MHD_add_response_header(response, "Content-Disposition", value);
    }
    if (reply->next.size > 0 &&
        text_format(value, sizeof value, "<%s>; rel=\"next\"", buffer_text(&reply->next))) {
        MHD_add_response_header(response, "Link", value);
    }
}

static enum MHD_Result send_reply(Http *http, Peer *peer) {
    Reply *reply = &peer->reply;
    reply_print(reply);
    http->requests++;
    http->refused += reply->status >= STATUS_BAD_REQUEST && reply->status < STATUS_SERVER_ERROR;
    http->failed += reply->status >= STATUS_SERVER_ERROR;
    http->limited += reply->retry_after_s > 0 || reply->status == STATUS_TOO_LARGE;

    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback(
        reply->body.size, reply->body.data, free);
    if (!response) {
        return MHD_NO;
    }
    reply->body = (Buffer){0};
    add_headers(response, reply, text_starts_with(buffer_text(&peer->target), "/api/"));
    allow_time(http, peer, SENDING_TIMEOUTS);
    enum MHD_Result queued =
        MHD_queue_response(peer->connection, (unsigned)reply->status, response);
    MHD_destroy_response(response);
    return queued;
}

enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                           const char *method, const char *version, const char *piece,
                           size_t *piece_size, void **request_context) {
    (void)path;
    (void)version;
    (void)request_context;
    Http *http = context;
    Peer *peer = peer_of(connection);
    if (!peer->begun) {
        peer->begun = true;
        peer->reply = decide(http, peer, method);
        bool at_once = peer->reply.status && declared_size(peer) > DRAINED_BYTES_MAX;
        return at_once ? send_reply(http, peer) : MHD_YES;
    }
    if (*piece_size > 0) {
        take_piece(http, peer, piece, *piece_size);
        *piece_size = 0;
        return MHD_YES;
    }
    return peer->reply.status || hand_over(http, peer) ? send_reply(http, peer) : MHD_YES;
}
