#include "server/process/settings.h"

#include <string.h>

enum { CLIENTS_MAX = 4000, ROOMS_MAX = 2000, HOUR_S = 3600, DAY_S = 24 * HOUR_S };
enum { MILLION = 1000000 };

static const char *const a2s_choices[] = {"all", "info", "off"};

bool listen_host_parse(const char *text, uint32_t *host) {
    return host_parse(text_equal(text, "localhost") ? "127.0.0.1" : text, host);
}

static bool parse_port(const char *text, uint16_t *port) {
    int64_t number = 0;
    bool valid = text_to_int(text, &number) && number >= 0 && number <= UINT16_MAX;
    *port = (uint16_t)number;
    return valid;
}

bool listen_address_parse(const char *text, Address *address) {
    const char *colon = strrchr(text, ':');
    char host[LISTEN_TEXT_SIZE];
    return colon && text_format(host, sizeof host, "%.*s", (int)(colon - text), text) &&
           listen_host_parse(host, &address->host) && parse_port(colon + 1, &address->port);
}

static bool is_host(const char *text) {
    return listen_host_parse(text, &(uint32_t){0});
}

static bool is_listener(const char *text) {
    return text_equal(text, "auto") || text_equal(text, "off") ||
           listen_address_parse(text, &(Address){0});
}

/* HTTP can also listen on [IPV6]:PORT. */
static bool is_http_listener(const char *text) {
    const char *port = strstr(text, "]:");
    return is_listener(text) || (text[0] == '[' && port && parse_port(port + 2, &(uint16_t){0}));
}

#define MEMBER(member) .offset = offsetof(Settings, member), .size = sizeof((Settings *)0)->member
#define NUMBER(member, low, high) SETTING_NUMBER, MEMBER(member), .min = (low), .max = (high)
#define SWITCH(member) SETTING_SWITCH, MEMBER(member)
#define CHOICE(member, names)                                                                      \
    SETTING_CHOICE, MEMBER(member), .max = COUNT_OF(names) - 1, .choices = (names)
#define TEXT(member) SETTING_TEXT, MEMBER(member)
#define TEXT_THAT(member, test, words) TEXT(member), .accepts = (test), .wanted = (words)
#define PATH(member) SETTING_PATH, MEMBER(member)
#define SECRET(member) SETTING_SECRET, MEMBER(member)
#define LISTENER_WORDS "ADDR:PORT (such as 127.0.0.1:7461), auto or off"

static const Setting rows[] = {
    {"name",
     TEXT_THAT(policy.name, text_is_name, "1 to 24 printable characters with no space at an end"),
     .section = "The server", .help = "What players and server browsers call this server."},
    {"bind", TEXT_THAT(bind, is_host, "an IPv4 address such as 0.0.0.0 or 127.0.0.1"),
     .when = AT_RESTART, .help = "The address of the game port. 0.0.0.0 is every interface."},
    {"port", NUMBER(port, 0, UINT16_MAX), .when = AT_RESTART,
     .help = "The UDP port of games and A2S queries. 0 takes any that is free."},
    {"data", PATH(data), .when = AT_RESTART,
     .help = "The folder of the key, the database, bans and the console's socket. Empty means "
             "~/.local/share/slipwake/server."},
    {"key_file", PATH(key_file), .when = AT_RESTART,
     .help = "This server's secret key, from make-key. Empty means server.key in the data folder, "
             "which is made if it is missing."},
    {"content", PATH(content), .when = AT_RESTART,
     .help = "A folder of tuning and courses to lay over the built-in ones."},
    {"venue", PATH(venue), .when = AT_RESTART,
     .help = "The file that names a venue's arenas and stations."},
    {"reload_on_save", SWITCH(reload_on_save),
     .help = "Reload when this file or the content changes on disk."},
    {"log_level", CHOICE(log_level, log_level_names), .help = "The least that is worth a line."},
    {"log_format", CHOICE(log_format, log_format_names), .help = "How a log line is written."},
    {"a2s", CHOICE(a2s, a2s_choices),
     .help = "What server browsers may ask. With info, the list of players is empty. With off, "
             "Find LAN games does not see this server."},
    {"drain_limit_s", NUMBER(drain_limit_s, 0, DAY_S),
     .help = "How long a drain that a signal began waits for running games. 0 is for ever."},

    {"password", SECRET(policy.password), .section = "Players",
     .help = "What a player must give to connect. Empty lets everyone in."},
    {"password_attempts", NUMBER(policy.password_attempts, 1, 1000),
     .help = "Wrong passwords that one address may try in a minute."},
    {"max_clients", NUMBER(policy.max_clients, 1, CLIENTS_MAX),
     .help = "Players and spectators at once. To go above its value at the start takes a restart."},
    {"max_clients_per_address", NUMBER(policy.max_clients_per_address, 1, CLIENTS_MAX),
     .help = "Clients behind one address. Leave room for a household or a LAN party."},
    {"timeout_s", NUMBER(policy.timeout_s, 1, 120),
     .help = "Silence before a link counts as dropped."},
    {"seat_hold_s", NUMBER(policy.seat_hold_s, 0, HOUR_S),
     .help = "How long a dropped player's seat waits. 0 leaves it to the mode."},

    {"max_rooms", NUMBER(policy.max_rooms, 1, ROOMS_MAX), .section = "Rooms",
     .help = "Rooms at once."},
    {"max_load_percent", NUMBER(policy.max_load_percent, 1, 100),
     .help = "How much of its core the tick may use before new rooms and spectators are refused."},
    {"max_rooms_per_player", NUMBER(policy.max_rooms_per_player, 0, ROOMS_MAX),
     .help = "Open rooms that one player may have made. With 0, only the operator makes rooms."},
    {"ready_wait_s", NUMBER(policy.ready_wait_s, 0, HOUR_S),
     .help = "How long a lobby waits for the rest, once enough people are ready."},
    {"load_wait_s", NUMBER(policy.load_wait_s, 1, HOUR_S),
     .help = "How long a start waits for someone who is still loading."},
    {"results_s", NUMBER(policy.results_s, 1, HOUR_S),
     .help = "How long results show before a room goes back to its lobby."},
    {"bot_skill", NUMBER(policy.bot_skill, 0, SKILL_MAX),
     .help = "The skill of the best bot in a room."},

    {"time_zone", TEXT(scores.time_zone), .section = "Leaderboards",
     .help = "Where daily and weekly boards turn over, such as Europe/Paris."},
    {"rank_autopilot", SWITCH(scores.rank_autopilot),
     .help = "Whether runs driven by a client's autopilot go on the boards."},
    {"replay_budget_mb", NUMBER(scores.replay_budget_mb, 0, MILLION),
     .help = "Disk for replays. Past it the oldest go, and their scores stay."},
    {"replay_keep_top", NUMBER(scores.replay_keep_top, 0, 1000),
     .help = "The ranks of each board whose replays are never pruned."},
    {"publish_guest_poses", SWITCH(scores.publish_guest_poses),
     .help = "Whether to serve replays that hold a guest's head and hands."},

    {"hub_url", TEXT(scores.hub_url), .section = "Sending results to a hub",
     .help = "The server that results are forwarded to. Empty contacts nobody."},
    {"hub_ca_file", PATH(scores.hub_ca_file),
     .help = "Certificates to trust for the hub, in place of the system's."},
    {"hub_key_file", PATH(scores.hub_key_file),
     .help = "A player's key file: sign as that player, and forward only their runs."},
    {"hub_retry_max_s", NUMBER(scores.hub_retry_max_s, 1, DAY_S),
     .help = "The longest wait between two tries at a delivery."},

    {"agones", SWITCH(agones), .when = AT_RESTART, .section = "In a fleet",
     .help = "Report to the Agones sidecar, and call a result saved only once the hub has it."},
    {"agones_arrival_s", NUMBER(agones_arrival_s, 1, HOUR_S),
     .help = "How long a matchmaker's allocation is held for players who have yet to come."},

    {"accept_uploads", SWITCH(scores.accept_uploads), .section = "Being a hub",
     .help = "Whether to take runs from keys that are not trusted."},
    {"trusted_keys", TEXT(scores.trusted_keys),
     .help = "The keys of servers whose runs count as live, in hex, between commas."},
    {"max_replay_s", NUMBER(scores.max_replay_s, 1, HOUR_S),
     .help = "The longest game that may be submitted."},
    {"max_checks_queued", NUMBER(scores.max_checks_queued, 1, 1024),
     .help = "Submitted runs that may wait to be re-simulated."},
    {"max_key_runs_per_min", NUMBER(scores.max_key_runs_per_min, 1, MILLION),
     .help = "Submissions from one key that is not trusted."},

    {"http", TEXT_THAT(http.address, is_http_listener, LISTENER_WORDS), .when = AT_RESTART,
     .section = "HTTP",
     .help = "Where the pages, the API, /metrics and /healthz are served: ADDR:PORT, off, or auto "
             "for 127.0.0.1 on the port after the game's."},
    {"http_certificate", PATH(http.certificate), .when = AT_RESTART,
     .help = "A certificate chain in PEM. With http_key, it turns TLS on."},
    {"http_key", PATH(http.key), .when = AT_RESTART, .help = "The certificate's key, in PEM."},
    {"http_proxy", TEXT(http.proxy), .when = AT_RESTART,
     .help = "The address of a reverse proxy whose X-Forwarded-For is believed."},
    {"http_max_connections", NUMBER(http.max_connections, 1, 10000), .when = AT_RESTART,
     .help = "Connections at once."},
    {"http_max_connections_per_address", NUMBER(http.max_connections_per_address, 1, 10000),
     .when = AT_RESTART, .help = "Connections from one address."},
    {"http_max_requests_per_min", NUMBER(http.max_requests_per_min, 1, 100 * MILLION),
     .when = AT_RESTART, .help = "Requests from one address."},
    {"http_max_body_kb", NUMBER(http.max_body_kb, 1, 65536), .when = AT_RESTART,
     .help = "The largest request."},
    {"http_timeout_s", NUMBER(http.timeout_s, 1, HOUR_S), .when = AT_RESTART,
     .help = "How long a whole request may take to arrive."},
    {"health_stall_s", NUMBER(health_stall_s, 1, HOUR_S),
     .help = "How long ticks may stop before /healthz fails."},

    {"rcon", TEXT_THAT(rcon, is_listener, LISTENER_WORDS), .when = AT_RESTART, .section = "RCON",
     .help = "Where RCON listens once it has a password: ADDR:PORT, off, or auto for 127.0.0.1 on "
             "the game port's number. RCON is plain text, passwords too."},
    {"rcon_password", SECRET(rcon_password),
     .help = "The password for every command. SLIPWAKE_RCON_PASSWORD overrides this file."},
    {"rcon_read_password", SECRET(rcon_read_password),
     .help = "The password for commands that change nothing. SLIPWAKE_RCON_READ_PASSWORD "
             "overrides this file."},
    {"rcon_attempts", NUMBER(rcon_attempts, 1, 1000),
     .help = "Wrong passwords that one address may try in a minute."},
};
_Static_assert(COUNT_OF(rows) <= SETTINGS_MAX, "raise SETTINGS_MAX");

void settings_set_defaults(Settings *settings) {
    *settings = (Settings){
        .bind = "0.0.0.0",
        .port = DEFAULT_GAME_PORT,
        .reload_on_save = true,
        .log_level = LOG_INFO,
        .log_format = LOG_AS_TEXT,
        .a2s = A2S_SHOWS_ALL,
        .health_stall_s = 3,
        .drain_limit_s = 900,
        .agones_arrival_s = 60,
        .rcon = "auto",
        .rcon_attempts = 5,
        .policy = policy_defaults(),
        .scores = scores_settings_defaults(),
        .http = http_settings_defaults(),
    };
    text_copy(settings->http.address, sizeof settings->http.address, "auto");
}

int setting_count(void) {
    return COUNT_OF(rows);
}

const Setting *setting_at(int index) {
    return &rows[index];
}

int setting_index(const Setting *setting) {
    return (int)(setting - rows);
}

const Setting *setting_find(const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        if (text_equal(rows[i].name, name)) {
            return &rows[i];
        }
    }
    for (int i = 0; i < COUNT_OF(rows); i++) {
        suggestion_offer(&suggestion, rows[i].name);
    }
    if (suggestion.best) {
        error_set(error, "unknown setting \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    } else {
        error_set(error, "unknown setting \"%s\"", name);
    }
    return NULL;
}
