#include "server/process/process.h"

#include "proto/host/files.h"
#include "server/console/console.h"
#include "server/process/metrics.h"
#include "shared/core/memory.h"

#include <errno.h>
#include <unistd.h>

enum { DISK_JOBS_MAX = 1024, HTTP_OK = 200 };

/* What went less than well on the way up. It is logged last, so that a start that fails prints
 * its cause and nothing else. */
typedef struct {
    Error transport;
    Error http;
} Warnings;

static bool is_banned(void *context, const PublicKey *key, uint32_t host, char why[NOTICE_SIZE]) {
    const Process *process = context;
    const Ban *ban = bans_find(&process->bans, key, host, process->now.unix_ms);
    if (ban) {
        ban_explain(ban, process->now.unix_ms, why);
    }
    return ban != NULL;
}

static void read_bulletin(Bulletin *bulletin, Vitals *vitals) {
    pthread_mutex_lock(&bulletin->lock);
    *vitals = bulletin->vitals;
    pthread_mutex_unlock(&bulletin->lock);
}

static int probe_health(void *bulletin, Buffer *body) {
    Vitals vitals;
    read_bulletin(bulletin, &vitals);
    return vitals_health(&vitals, clock_now().us, body);
}

static int probe_metrics(void *bulletin, Buffer *body) {
    Vitals vitals;
    read_bulletin(bulletin, &vitals);
    metrics_write(&vitals, clock_now().us, body);
    return HTTP_OK;
}

/* --- Opening --- */

/* A private server's environment is its client's, and so is the service. */
static bool open_notifier(Process *process, Error *error) {
    return process->sources->is_private || notifier_open(&process->notifier, error);
}

static bool open_settings(Process *process, Error *error) {
    if (!config_load(process->sources, &process->loaded, error)) {
        return false;
    }
    process->config = process->loaded;
    const Settings *settings = &process->config.settings;
    log_configure(process->log, (LogLevel)settings->log_level, (LogFormat)settings->log_format);
    watch_start(process);
    process->library = library_open(settings->content, error);
    return process->library != NULL;
}

/* A key that was named is never made: a secret that failed to mount must not become a new key. */
static bool open_identity(Process *process, Entropy entropy, Error *error) {
    const char *named = process->config.settings.key_file;
    char path[PATH_SIZE];
    if (named[0]) {
        return identity_read(named, &process->identity, error) || error_prefix(error, "key_file");
    }
    return files_join(path, process->folder.path, "server.key", error) &&
           identity_open(path, entropy, &process->identity, error);
}

static bool open_folder(Process *process, Entropy entropy, Error *error) {
    const char *wanted = process->config.settings.data;
    const char *folder = process->folder.path;
    char usual[PATH_SIZE];
    char path[PATH_SIZE];
    if (!wanted[0] &&
        !files_user_folder(usual, process->sources->is_private ? "solo" : "server", error)) {
        return false;
    }
    return data_folder_open(&process->folder, wanted[0] ? wanted : usual, error) &&
           open_identity(process, entropy, error) &&
           files_join(path, folder, BANS_FILE_NAME, error) &&
           bans_read(path, &process->bans, error) &&
           files_join(process->audit.path, folder, AUDIT_FILE_NAME, error);
}

static bool open_transport(Process *process, Warnings *warnings, Error *error) {
    const Settings *settings = &process->config.settings;
    ListenDef def = {.address.port = (uint16_t)settings->port,
                     .clients_max = settings->policy.max_clients,
                     .on_query = queries_answer,
                     .query_context = &process->queries};
    listen_host_parse(settings->bind, &def.address.host);
    process->clients_opened_for = def.clients_max;
    process->transport = transport_listen(&def, &warnings->transport, error);
    return process->transport != NULL;
}

static bool open_games(Process *process, Entropy entropy, HubClient hub, Error *error) {
    const Settings *settings = &process->config.settings;
    process->scores = scores_open(&(ScoresDef){.data_folder = process->folder.path,
                                               .name = settings->policy.name,
                                               .settings = &settings->scores,
                                               .identity = process->identity,
                                               .library = process->library,
                                               .log = process->log,
                                               .jobs = JOBS_THREADED,
                                               .hub = hub,
                                               .disk_can_vanish = settings->agones,
                                               .now = process->now},
                                  error);
    if (!process->scores) {
        return false;
    }
    process->server = server_create(&(ServerDef){.policy = &settings->policy,
                                                 .transport = process->transport,
                                                 .library = process->library,
                                                 .jobs = JOBS_THREADED,
                                                 .identity = process->identity,
                                                 .entropy = entropy,
                                                 .scorekeeper = scores_keeper(process->scores),
                                                 .log = process->log,
                                                 .is_banned = is_banned,
                                                 .ban_context = process});
    return true;
}

static bool open_venue(Process *process, Error *error) {
    const Settings *settings = &process->config.settings;
    if (!settings->venue[0]) {
        return true;
    }
    VenuePlan *plan = NEW(VenuePlan);
    VenueDef def = {process->server, plan, process->folder.path, settings->scores.time_zone,
                    process->now};
    process->venue = venue_plan_read(settings->venue, plan, error) ? venue_open(&def, error) : NULL;
    free(plan);
    return process->venue != NULL;
}

static bool open_console(Process *process, Error *error) {
    process->console = console_open(process, error);
    return process->console &&
           console_configure(process->console, &process->config.settings, error);
}

/* A port that nobody asked for by number is no reason not to start. */
static bool open_http(Process *process, Warnings *warnings, Error *error) {
    HttpSettings settings = process->config.settings.http;
    const HttpDef def = {.settings = &settings,
                         .scores = process->scores,
                         .log = process->log,
                         .health = probe_health,
                         .metrics = probe_metrics,
                         .probe_context = &process->bulletin};
    bool automatic = text_equal(settings.address, "auto");
    int32_t game_port = process->config.settings.port;
    if (text_equal(settings.address, "off")) {
        return true;
    }
    if (automatic) {
        text_format(settings.address, sizeof settings.address, "127.0.0.1:%d",
                    game_port ? (game_port + 1) & UINT16_MAX : 0);
    }
    process_publish(process); /* for a request that comes at once */
    process->http = http_open(&def, error);
    if (!process->http && automatic && errno == EADDRINUSE) {
        error_set(&warnings->http, "%s is busy, so HTTP takes another port", settings.address);
        text_copy(settings.address, sizeof settings.address, "127.0.0.1:0");
        process->http = http_open(&def, error);
    }
    return process->http != NULL;
}

static void warn_if(Process *process, const char *event, const Error *warning) {
    if (warning->text[0]) {
        log_write(process->log, LOG_WARNING, event, "%s", warning->text);
    }
}

static void announce(Process *process, const Warnings *warnings) {
    const Settings *settings = &process->config.settings;
    log_write(process->log, LOG_INFO, "started",
              "Slipwake " SLIPWAKE_VERSION " on %s:%u, HTTP %s, data in %s, key %s", settings->bind,
              process->transport->port, process->http ? http_url(process->http) : "off",
              process->folder.path, key_text(&process->identity.key).text);
    warn_if(process, "socket_buffer", &warnings->transport);
    warn_if(process, "http_port_busy", &warnings->http);
    pod_announce(process);
    console_announce(process->console);
}

Process *process_open(const ConfigSources *sources, Error *error) {
    Entropy entropy = entropy_system();
    HubClient hub = hub_client_curl();
    Warnings warnings = {0};
    Process *process = NEW(Process);
    process->sources = sources;
    process->parent = getppid();
    process->started = process->now = clock_now();
    process->log = log_create(STDERR_FILENO);
    process->disk_jobs = jobs_create(JOBS_THREADED, DISK_JOBS_MAX);
    process->audit = (Audit){.jobs = process->disk_jobs, .log = process->log};
    pthread_mutex_init(&process->bulletin.lock, NULL);
    queries_init(&process->queries, entropy);

    if (!open_notifier(process, error) || !open_settings(process, error) ||
        !open_folder(process, entropy, error) || !open_transport(process, &warnings, error) ||
        !open_games(process, entropy, hub, error) || !open_venue(process, error) ||
        !pod_open(process, error) || !open_console(process, error) ||
        !open_http(process, &warnings, error)) {
        notifier_close(&process->notifier, error->text);
        process_close(process);
        return NULL;
    }
    process_publish(process);
    signpost_raise(&process->signpost, process->folder.path, sources->is_private);
    announce(process, &warnings);
    return process;
}

bool process_close(Process *process) {
    notifier_close(&process->notifier, "Saving and closing");
    signpost_remove(&process->signpost);
    console_stop_listening(process->console);
    jobs_finish(process->disk_jobs); /* while there is a server for them to act on */
    venue_close(process->venue);
    if (process->server) {
        server_destroy(process->server);
    }
    http_close(process->http);
    bool delivered = pod_close(process);
    bool saved = scores_close(process->scores);
    jobs_destroy(process->disk_jobs);
    if (process->transport) {
        process->transport->destroy(process->transport);
    }
    data_folder_close(&process->folder);
    /* Last, so that whoever sent `shutdown` may start another server once they have its answer. */
    console_close(process->console);

    library_release(process->library);
    bans_free(&process->bans);
    queries_free(&process->queries);
    pthread_mutex_destroy(&process->bulletin.lock);
    log_destroy(process->log);
    free(process);
    return saved && delivered;
}

/* --- Changing --- */

bool process_can_change(const Process *process, const Setting *setting, const Settings *wanted) {
    if (setting->offset == offsetof(Settings, policy.max_clients)) {
        return wanted->policy.max_clients <= process->clients_opened_for;
    }
    return setting->when == AT_ONCE || setting_equal(setting, wanted, &process->config.settings);
}

static bool scores_are_affected(const Settings *before, const Settings *after) {
    bool affected = !text_equal(before->policy.name, after->policy.name);
    for (int i = 0; i < setting_count(); i++) {
        const Setting *setting = setting_at(i);
        bool theirs = setting->offset - offsetof(Settings, scores) < sizeof(ScoresSettings);
        affected |= theirs && !setting_equal(setting, before, after);
    }
    return affected;
}

bool process_apply(Process *process, const Config *config, Error *error) {
    const Settings *before = &process->config.settings;
    const Settings *after = &config->settings;
    uint16_t rcon_port = console_rcon_port(process->console);
    if (!console_configure(process->console, after, error)) {
        return false;
    }
    if (scores_are_affected(before, after) &&
        !scores_configure(process->scores, after->policy.name, &after->scores, error)) {
        console_configure(process->console, before, &(Error){0});
        return false;
    }
    process->config = *config;
    log_configure(process->log, (LogLevel)after->log_level, (LogFormat)after->log_format);
    if (console_rcon_port(process->console) != rcon_port) {
        console_announce(process->console);
    }
    return true;
}
