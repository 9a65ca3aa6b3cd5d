#include "server/http/state.h"

#include "proto/host/thread.h"
#include "shared/core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define TLS_1_2_OR_LATER "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"

enum {
    PEM_BYTES_MAX = MIB,
    RENEWAL_CHECK_US = 2 * US_PER_S,
    IDLE_WAKE_MS = 500,
    UPLOAD_WAKE_MS = 5,
};

HttpSettings http_settings_defaults(void) {
    HttpSettings settings = {
        .max_connections = 512,
        .max_connections_per_address = 64,
        .max_requests_per_min = 6000,
        .max_body_kb = 16 * KIB,
        .timeout_s = 60,
    };
    text_format(settings.address, sizeof settings.address, "127.0.0.1:%d", DEFAULT_HTTP_PORT);
    return settings;
}

/* --- The daemon --- */

static void on_complaint(void *context, const char *format, va_list arguments) {
    char text[ERROR_TEXT_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    text[strcspn(text, "\n")] = '\0';
    Error *first = &((Http *)context)->daemon_complaint;
    if (!first->text[0]) {
        error_set(first, "%s", text);
    }
}

/* It gets a descriptor of its own for the one socket, so a successor can overlap with it. */
static struct MHD_Daemon *start_daemon(Http *http, const Credentials *credentials, Error *error) {
    const HttpSettings *settings = &http->settings;
    bool secure = settings->certificate[0];
    struct MHD_OptionItem tls[] = {
        {secure ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0,
         (void *)buffer_text(&credentials->certificate)},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)buffer_text(&credentials->key)},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, TLS_1_2_OR_LATER},
        {MHD_OPTION_END, 0, NULL},
    };
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG;
    /* Behind a proxy, every connection comes from one address. */
    int per_address = settings->proxy[0] ? 0 : settings->max_connections_per_address;
    int descriptor = fcntl(http->listener.socket, F_DUPFD_CLOEXEC, 0);
    http->daemon_complaint = (Error){0};
    /* clang-format off */
    struct MHD_Daemon *daemon = MHD_start_daemon(
        secure ? flags | MHD_USE_TLS : flags, 0, NULL, NULL, on_request, http,
        MHD_OPTION_EXTERNAL_LOGGER, on_complaint, http,
        MHD_OPTION_LISTEN_SOCKET, descriptor,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)settings->max_connections,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)per_address,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_URI_LOG_CALLBACK, on_target, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_ARRAY, tls,
        MHD_OPTION_END);
    /* clang-format on */
    if (!daemon && secure) {
        error_set(error, "%s and %s are not a certificate and its key in PEM: %s",
                  settings->certificate, settings->key, http->daemon_complaint.text);
    } else if (!daemon) {
        error_set(error, "cannot serve HTTP: %s", http->daemon_complaint.text);
    }
    return daemon;
}

static void stop_daemon(Http *http) {
    peers_tend(http, true);
    MHD_run(http->daemon);
    /* That may have begun more uploads, and a daemon cannot stop with a connection suspended. */
    peers_tend(http, true);
    MHD_stop_daemon(http->daemon);
}

/* --- Certificates --- */

static void credentials_free(Credentials *credentials) {
    buffer_free(&credentials->certificate);
    buffer_free(&credentials->key);
}

static Credentials credentials_copy(const Credentials *from) {
    Credentials copy = {0};
    buffer_assign(&copy.certificate, buffer_bytes(&from->certificate));
    buffer_assign(&copy.key, buffer_bytes(&from->key));
    return copy;
}

static bool credentials_read(const HttpSettings *settings, Credentials *credentials, Error *error) {
    return source_read(settings->certificate, PEM_BYTES_MAX, &credentials->certificate, error) &&
           source_read(settings->key, PEM_BYTES_MAX, &credentials->key, error);
}

static void take_renewal(Http *http) {
    Error error;
    Credentials renewed = credentials_copy(&http->seen);
    struct MHD_Daemon *successor = start_daemon(http, &renewed, &error);
    if (!successor) {
        log_write(http->def.log, LOG_WARNING, "certificate_kept", "%s", error.text);
        credentials_free(&renewed);
        return;
    }
    stop_daemon(http);
    http->daemon = successor;
    credentials_free(&http->in_use);
    http->in_use = renewed;
    log_write(http->def.log, LOG_INFO, "certificate_renewed", "%s", http->settings.certificate);
}

static void look_for_renewal(Http *http) {
    int64_t now_us = clock_now().us;
    if (!http->settings.certificate[0] || now_us < http->renewal_check_us) {
        return;
    }
    http->renewal_check_us = now_us + RENEWAL_CHECK_US;
    Credentials read = {0};
    Error ignored;
    if (!credentials_read(&http->settings, &read, &ignored) ||
        (bytes_equal(buffer_bytes(&read.certificate), buffer_bytes(&http->seen.certificate)) &&
         bytes_equal(buffer_bytes(&read.key), buffer_bytes(&http->seen.key)))) {
        credentials_free(&read);
        return;
    }
    credentials_free(&http->seen);
    http->seen = read;
    take_renewal(http);
}

/* --- The thread --- */

/* False once it is time to stop. */
static bool wait_for_work(Http *http) {
    MHD_UNSIGNED_LONG_LONG wait_ms = http->suspended > 0 ? UPLOAD_WAKE_MS : IDLE_WAKE_MS;
    MHD_UNSIGNED_LONG_LONG daemon_ms = 0;
    if (MHD_get_timeout(http->daemon, &daemon_ms) == MHD_YES && daemon_ms < wait_ms) {
        wait_ms = daemon_ms;
    }
    struct pollfd watched[] = {
        {.fd = http->stop_signal, .events = POLLIN},
        {.fd = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
         .events = POLLIN},
    };
    poll(watched, COUNT_OF(watched), (int)wait_ms);
    return watched[0].revents == 0;
}

static void *serve(void *context) {
    Http *http = context;
    thread_give_way(THREAD_BACKGROUND);
    while (wait_for_work(http)) {
        peers_tend(http, false);
        MHD_run(http->daemon);
        look_for_renewal(http);
    }
    return NULL;
}

/* Signals are the main thread's business, so this one starts with all of them blocked. */
static bool start_thread(Http *http, Error *error) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&http->thread, NULL, serve, http);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause == 0 || error_set(error, "cannot start the HTTP thread: %s", strerror(cause));
}

/* --- Opening and closing --- */

static bool prepare(Http *http, Error *error) {
    const HttpSettings *settings = &http->settings;
    if (!settings->certificate[0] != !settings->key[0]) {
        return error_set(error, "TLS needs both http_certificate and http_key");
    }
    if (settings->proxy[0] && !host_from_text(settings->proxy, &http->proxy)) {
        return error_set(error, "http_proxy must be an IP address, got \"%s\"", settings->proxy);
    }
    if (settings->certificate[0] && !credentials_read(settings, &http->seen, error)) {
        return false;
    }
    http->in_use = credentials_copy(&http->seen);
    http->stop_signal = eventfd(0, EFD_CLOEXEC);
    if (http->stop_signal < 0) {
        return error_set(error, "cannot serve HTTP: %s", strerror(errno));
    }
    http->reader = scores_reader_open(http->def.scores, error);
    http->daemon = http->reader ? start_daemon(http, &http->in_use, error) : NULL;
    return http->daemon != NULL;
}

static void destroy(Http *http) {
    if (http->daemon) {
        stop_daemon(http);
    }
    if (http->stop_signal >= 0) {
        close(http->stop_signal);
    }
    close(http->listener.socket);
    scores_reader_close(http->reader);
    credentials_free(&http->in_use);
    credentials_free(&http->seen);
    free(http);
}

Http *http_open(const HttpDef *def, Error *error) {
    Listener listener;
    if (!listener_open(def->settings->address, &listener, error)) {
        return NULL;
    }
    Http *http = NEW(Http);
    http->settings = *def->settings;
    http->def = *def;
    http->def.settings = &http->settings;
    http->listener = listener;
    http->stop_signal = -1;
    text_format(http->url, sizeof http->url, "%s://%s",
                http->settings.certificate[0] ? "https" : "http", listener.authority);
    rate_start(&http->rate);
    if (!prepare(http, error) || !start_thread(http, error)) {
        destroy(http);
        errno = EINVAL;
        return NULL;
    }
    return http;
}

void http_close(Http *http) {
    if (http) {
        eventfd_write(http->stop_signal, 1);
        pthread_join(http->thread, NULL);
        destroy(http);
    }
}

uint16_t http_port(const Http *http) {
    return http->listener.port;
}

const char *http_url(const Http *http) {
    return http->url;
}

HttpCounters http_counters(const Http *http) {
    return (HttpCounters){http->requests, http->refused, http->failed, http->limited};
}
