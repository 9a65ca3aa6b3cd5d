/* The hub's HTTP server and client, over real sockets. */
#include "proto/host/files.h"
#include "server/http/http.h"
#include "shared/core/memory.h"
#include "tests/support/real_server.h"
#include "tests/support/scorer.h"
#include "tests/support/tcp.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum { HUB = 100, ANN = 1, BO };

/* In this process, where nothing ticks unless the test does it. */
typedef struct {
    Scorer *scorer;
    HttpSettings settings;
    Http *http;
    Buffer answer;
} Site;

static Site *site_create(void) {
    Site *site = NEW(Site);
    site->scorer = scorer_start(HUB);
    site->settings = http_settings_defaults();
    text_copy(site->settings.address, HTTP_ADDRESS_SIZE, "127.0.0.1:0");
    return site;
}

static int stalled(void *context, Buffer *body) {
    buffer_printf(body, "%s", (const char *)context);
    return STATUS_UNAVAILABLE;
}

static Http *try_opening(Site *site, Error *error) {
    HttpDef def = {&site->settings, site->scorer->scores, site->scorer->log, stalled, NULL,
                   "stalled"};
    return http_open(&def, error);
}

static void site_open(Site *site) {
    Error error;
    site->http = try_opening(site, &error);
    assert_that(site->http, "%s", error.text);
}

static void site_free(Site *site) {
    http_close(site->http);
    scorer_free(site->scorer);
    buffer_free(&site->answer);
    free(site);
}

static const char *answer_on(Site *site, int socket) {
    tcp_read_http(socket, &site->answer);
    close(socket);
    return buffer_text(&site->answer);
}

static int send_text(Site *site, const char *text) {
    int socket = tcp_connect(http_port(site->http));
    tcp_send(socket, bytes_of_text(text));
    return socket;
}

static const char *ask(Site *site, const char *line, const char *headers_and_body) {
    Buffer request = {0};
    buffer_printf(&request, "%s HTTP/1.1\r\nHost: hub\r\n%s", line, headers_and_body);
    int socket = send_text(site, buffer_text(&request));
    buffer_free(&request);
    return answer_on(site, socket);
}

TEST(routes_answer_with_their_types_while_nothing_ticks) {
    Site *site = site_create();
    site_open(site);
    const char *const cases[][3] = {
        {"GET /healthz", " 503 ", "\r\n\r\nstalled"},
        {"GET /api/v1/boards", "application/json", "{\"boards\":[],\"next\":null}"},
        {"GET /api/v1/openapi.json", " 200 ", "\"openapi\""},
        {"GET /", "text/html; charset=utf-8", "default-src 'none'"},
        {"GET /lobby", " 200 ", "Be the first"},
        {"GET /web/style.css", "text/css", "nosniff"},
        {"GET /web/../schema/001.sql", " 404 ", "no such page"},
        {"GET /boards/abc", " 404 ", "no board &#34;abc&#34;"},
        {"GET /?limit=%3Cb%3E", " 400 ", "&#60;b&#62;"},
        {"GET /api/v1/nothing", " 404 ", "\"code\":\"not_found\""},
        {"GET /%zz", " 400 ", "bad_request"},
        {"DELETE /api/v1/runs", " 405 ", "Allow: GET, HEAD, POST"},
        {"GET /api/v1/erasures", " 405 ", "Allow: POST"},
        {"POST /api/v1/runs", " 400 ", "not a signed run"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *answer = ask(site, cases[i][0], "\r\n");
        assert_contains(answer, cases[i][1]);
        assert_contains(answer, cases[i][2]);
    }
    assert_int_equal(http_counters(site->http).requests, COUNT_OF(cases));

    int socket = send_text(site, "");
    for (int i = 0; i < 3; i++) {
        tcp_send(socket, bytes_of_text("GET /api/v1/hub HTTP/1.1\r\nHost: hub\r\n\r\n"));
        assert_true(tcp_read_http(socket, &site->answer) > 0);
        assert_contains(buffer_text(&site->answer), "Test hub");
    }
    close(socket);
    site_free(site);
}

TEST(a_body_over_the_limit_is_refused_however_it_is_sent) {
    Site *site = site_create();
    site->settings.max_body_kb = 1;
    site_open(site);
    char sent[3][4 * KIB];
    text_format(sent[0], sizeof sent[0], "Content-Length: 9000000000\r\n\r\n");
    text_format(sent[1], sizeof sent[1], "Content-Length: 1025\r\n\r\n%1025d", 0);
    text_format(sent[2], sizeof sent[2],
                "Transfer-Encoding: chunked\r\n\r\n300\r\n%768d\r\n300\r\n%768d\r\n0\r\n\r\n", 0,
                0);
    for (int i = 0; i < COUNT_OF(sent); i++) {
        const char *answer = ask(site, "POST /api/v1/runs", sent[i]);
        assert_contains(answer, " 413 ");
        assert_contains(answer, "http_max_body_kb is 1");
    }
    site_free(site);
}

TEST(requests_are_limited_by_address_and_only_a_known_proxy_may_name_one) {
    for (int proxied = 0; proxied < 2; proxied++) {
        Site *site = site_create();
        site->settings.max_requests_per_min = 1;
        text_copy(site->settings.proxy, HTTP_ADDRESS_SIZE, proxied ? "127.0.0.1" : "");
        site_open(site);
        assert_contains(ask(site, "GET /", "X-Forwarded-For: 2001:db8::1\r\n\r\n"), " 200 ");
        const char *refusal = ask(site, "GET /", "X-Forwarded-For: 192.0.2.9, 2001:db8::2\r\n\r\n");
        assert_contains(refusal, " 429 ");
        assert_contains(refusal, "Retry-After: ");
        assert_contains(refusal, "http_max_requests_per_min is 1");
        /* Two, for an address may by chance share the first one's allowance. */
        bool served = strstr(ask(site, "GET /", "X-Forwarded-For: 192.0.2.1\r\n\r\n"), " 200 ") ||
                      strstr(ask(site, "GET /", "X-Forwarded-For: 192.0.2.2\r\n\r\n"), " 200 ");
        assert_int_equal(served, proxied);
        assert_contains(ask(site, "GET /healthz", "\r\n"), "stalled");
        site_free(site);
    }
}

TEST(a_request_that_never_ends_is_cut_off_though_it_keeps_talking) {
    Site *site = site_create();
    site->settings.timeout_s = 1;
    site_open(site);
    int socket = send_text(site, "GET / HTTP/1.1\r\nX-Slow: ");
    char byte = 0;
    int tries = 0;
    for (; tries < 2000 && recv(socket, &byte, 1, MSG_DONTWAIT) < 0 && errno == EAGAIN; tries++) {
        tcp_send(socket, bytes_of_text("z"));
        usleep(50 * US_PER_MS);
    }
    assert_true(tries < 2000);
    close(socket);
    site_free(site);
}

static int send_run(Site *site, int key) {
    Buffer file =
        scorer_play(site->scorer->library, &(GamePlan){.players = {{key, "Racer", .quirk = key}}});
    Identity signer = numbered_identity(key);
    Buffer body = signed_seal(&(Signed){SIGNED_RUN, 1, .payload = buffer_bytes(&file)}, &signer);
    char head[NOTICE_SIZE];
    text_format(head, sizeof head,
                "POST /api/v1/runs HTTP/1.1\r\nHost: hub\r\nContent-Length: %zu\r\n\r\n",
                body.size);
    int64_t waiting = scores_counters(site->scorer->scores).checks_waiting;
    int socket = send_text(site, head);
    tcp_send(socket, buffer_bytes(&body));
    while (scores_counters(site->scorer->scores).checks_waiting == waiting) {
        usleep(US_PER_MS);
    }
    buffer_free(&body);
    buffer_free(&file);
    return socket;
}

TEST(an_upload_waits_for_its_check_without_holding_up_others_or_the_end) {
    Site *site = site_create();
    site_open(site);
    int patient = send_run(site, ANN);
    close(send_run(site, BO));
    assert_contains(ask(site, "GET /api/v1/runs", "\r\n"), "\"runs\":[]");
    scorer_pass(site->scorer, 1);
    assert_contains(answer_on(site, patient), " 201 ");
    assert_int_equal(scores_counters(site->scorer->scores).uploads_accepted, 2);

    int unlucky = send_run(site, BO);
    http_close(site->http);
    site->http = NULL;
    assert_contains(answer_on(site, unlucky), " 503 ");
    site_free(site);
}

static void make_certificate(const Path *folder, const char *name) {
    char key[PATH_SIZE];
    text_format(key, sizeof key, "%s/%s.key", folder->text, name);
    Path certificate = path_in(folder, name);
    program_free(
        program_run(ARGS("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                         "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=hub", "-addext",
                         "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate.text),
                    NULL, EXIT_DONE));
}

static void install(const Path *folder, const char *from, const char *to) {
    Buffer bytes = {0};
    Error error;
    assert_true(source_read(path_in(folder, from).text, MIB, &bytes, &error));
    assert_true(files_write(path_in(folder, to).text, buffer_bytes(&bytes), FILE_PRIVATE, &error));
    buffer_free(&bytes);
}

TEST(tls_is_verified_and_a_renewed_certificate_is_taken_up) {
    Site *site = site_create();
    Path folder = test_folder();
    make_certificate(&folder, "old");
    make_certificate(&folder, "new");
    text_copy(site->settings.certificate, PATH_SIZE, path_in(&folder, "live").text);
    text_copy(site->settings.key, PATH_SIZE, path_in(&folder, "live.key").text);
    install(&folder, "old", "live");
    install(&folder, "new.key", "live.key");
    Error error;
    assert_null(try_opening(site, &error));
    assert_contains(error.text, "not a certificate and its key");
    install(&folder, "old.key", "live.key");
    Hub hub = {.client = hub_client_curl()};
    site_open(site);

    hub.url = http_url(site->http);
    assert_true(text_starts_with(hub.url, "https://127.0.0.1:"));
    assert_false(hub_get(&hub, "/api/v1/hub", &site->answer, &error));
    assert_contains(error.text, "certificate");
    Path old = path_in(&folder, "old");
    hub.ca_file = old.text;
    assert_that(hub_get(&hub, "/api/v1/hub", &site->answer, &error), "%s", error.text);

    install(&folder, "new", "live");
    install(&folder, "new.key", "live.key");
    while (!scorer_logged(site->scorer, "certificate_renewed")) {
        usleep(20 * US_PER_MS);
    }
    assert_false(hub_get(&hub, "/api/v1/hub", &site->answer, &error));
    Path renewed = path_in(&folder, "new");
    hub.ca_file = renewed.text;
    assert_that(hub_get(&hub, "/api/v1/hub", &site->answer, &error), "%s", error.text);
    site_free(site);
}

TEST(an_address_that_cannot_be_served_is_named) {
    Site *site = site_create();
    site_open(site);
    Error error;
    text_copy(site->settings.address, HTTP_ADDRESS_SIZE, http_url(site->http) + strlen("http://"));
    assert_null(try_opening(site, &error));
    assert_int_equal(errno, EADDRINUSE);
    assert_contains(error.text, site->settings.address);
    const char *const wrong[] = {"8080", ":80", "127.0.0.1:65536", "[::1:80", "[]:1", "hub:80"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        text_copy(site->settings.address, HTTP_ADDRESS_SIZE, wrong[i]);
        assert_null(try_opening(site, &error));
        assert_contains(error.text, "must be ADDR:PORT");
    }
    site_free(site);
}

TEST(a_real_hub_ranks_a_submission_and_its_backup_restores) {
    Path content;
    Library *library = scorer_library(&content);
    RealServer server = real_server_start(ARGS("--content", content.text));
    Hub hub = {.client = hub_client_curl(), .url = server.url};
    Buffer file = scorer_play(library, &(GamePlan){.bots = 1, .players = {{ANN, "Ann"}}});
    Identity ann = numbered_identity(ANN);
    Identity bo = numbered_identity(BO);
    Verdicts verdicts;
    Error error;
    assert_true(hub_submit(&hub, &ann, "Ann", buffer_bytes(&file), 0, &verdicts, &error));
    assert_int_equal(verdicts.seats[0].kind, VERDICT_ACCEPTED);
    assert_int_equal(verdicts.seats[0].rank, 1);
    assert_int_equal(verdicts.seats[1].kind, VERDICT_NONE);
    assert_true(hub_submit(&hub, &bo, "Bo", buffer_bytes(&file), 0, &verdicts, &error));
    assert_int_equal(verdicts.seats[0].kind, VERDICT_REFUSED);
    assert_string_equal(verdicts.seats[0].code, "copied_run");

    Path backup = path_in(&content, "backup.db");
    real_server_tell(&server, ARGS("backup", backup.text));
    real_server_free(&server);
    server = (RealServer){.data = test_folder()};
    program_free(
        program_run(ARGS("slipwake-server", "restore", backup.text, "--data", server.data.text),
                    NULL, EXIT_DONE));
    real_server_start_again(&server, NULL, NULL);
    assert_contains(real_server_tell(&server, ARGS("board")), " Ann\n");
    assert_false(hub_get(&hub, "/api/v1/boards/none", &file, &error));
    assert_contains(error.text, "there is no board");
    real_server_free(&server);
    buffer_free(&file);
    library_release(library);
}
