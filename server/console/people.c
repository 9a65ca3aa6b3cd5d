#include "proto/host/calendar.h"
#include "proto/host/files.h"
#include "server/console/handlers.h"
#include "server/console/show.h"
#include "shared/core/memory.h"

/* A number is always an id, so that nobody can shield themselves with the name "7". */
static bool find_player(const Server *server, const char *who, PlayerInfo *found, Error *error) {
    int64_t id = 0;
    bool by_id = who[strspn(who, "0123456789")] == '\0' && text_to_int(who, &id);
    int matches = 0;
    for (int i = 0; i < server_player_count(server); i++) {
        PlayerInfo player = server_player(server, i);
        if (by_id ? player.id == id : text_equal(player.name, who)) {
            *found = player;
            matches++;
        }
    }
    if (matches > 1) {
        return error_set(error, "%d players are called \"%s\", so give an id from `players`",
                         matches, who);
    }
    return matches == 1 || error_set(error, "no player has the %s \"%s\"; `players` lists them",
                                     by_id ? "id" : "name", who);
}

static bool copy_argument(Call *call, const char *name, char *out, size_t size) {
    const char *text = call_text(call, name);
    return text_copy(out, size, text ? text : "") ||
           error_set(&call->error, "%s may be at most %zu bytes", name, size - 1);
}

void run_say(Call *call) {
    const char *room = call_text(call, "room");
    char text[NOTICE_SIZE];
    bool said = copy_argument(call, "TEXT", text, sizeof text) &&
                server_say(call->process->server, room, text, &call->error);
    call_conclude(call, said, "said to %s", room ? room : "everyone");
}

void run_kick(Call *call) {
    Server *server = call->process->server;
    PlayerInfo player = {0};
    char reason[BAN_REASON_SIZE];
    if (!copy_argument(call, "REASON", reason, sizeof reason) ||
        !find_player(server, call_text(call, "PLAYER"), &player, &call->error)) {
        call_fail(call);
        return;
    }
    char text[NOTICE_SIZE];
    text_format(text, sizeof text, "the operator kicked you%s%s", reason[0] ? ": " : "", reason);
    bool kicked = server_kick(server, player.id, REFUSED_KICKED, text, &call->error);
    call_conclude(call, kicked, "kicked %s (id %u, from %s, key %s)", player.name, player.id,
                  host_text(player.address.host).text, key_text(&player.key).text);
}

/* --- Bans --- */

typedef struct {
    Bans bans;
    bool written;
    char message[CELL_SIZE];
} BanSave;

static void write_bans(void *job) {
    Call *call = job;
    BanSave *save = call->data;
    char path[PATH_SIZE];
    save->written = files_join(path, call->process->folder.path, BANS_FILE_NAME, &call->error) &&
                    bans_write(path, &save->bans, &call->error);
    bans_free(&save->bans);
}

static void reply_once_written(void *job) {
    Call *call = job;
    const BanSave *save = call->data;
    if (!save->written) {
        error_prefix(&call->error, "%s, but only until a restart", save->message);
    }
    call_conclude(call, save->written, "%s", save->message);
}

/* The change is in force already. The answer waits until it would outlast a crash. */
static void save_bans(Call *call, const char *message) {
    BanSave *save = NEW(BanSave);
    save->bans = bans_copy(&call->process->bans);
    text_copy(save->message, sizeof save->message, message);
    call->data = save;
    if (!jobs_submit(call->process->disk_jobs, write_bans, reply_once_written, call)) {
        bans_free(&save->bans);
        error_set(&call->error, "the disk is too far behind");
        reply_once_written(call);
    }
}

static bool aim_ban(Call *call, Ban *ban) {
    const char *who = call_text(call, "WHO");
    PlayerInfo player = {0};
    if (ban_target_parse(who, &ban->target)) {
        return true;
    }
    if (!find_player(call->process->server, who, &player, &call->error)) {
        return error_set(&call->error, "%s. It is no key or address either", call->error.text);
    }
    ban->target = (BanTarget){.is_key = true, .key = player.key};
    return text_copy(ban->name, sizeof ban->name, player.name);
}

/* A kick may reorder the players, so the ids are gathered first. */
static int remove_banned(Process *process, const Ban *ban) {
    int players = server_player_count(process->server);
    uint32_t *ids = NEW_ARRAY(uint32_t, players + 1);
    int count = 0;
    for (int i = 0; i < players; i++) {
        PlayerInfo player = server_player(process->server, i);
        ids[count] = player.id;
        count += ban_covers(ban, &player.key, player.address.host);
    }
    char why[NOTICE_SIZE];
    ban_explain(ban, process->now.unix_ms, why);
    for (int i = 0; i < count; i++) {
        server_kick(process->server, ids[i], REFUSED_BANNED, why, &(Error){0});
    }
    free(ids);
    return count;
}

static Cell name_ban(const Ban *ban) {
    Cell name;
    HexText target = ban_target_text(&ban->target);
    if (ban->name[0]) {
        text_format(name.text, sizeof name.text, "%s (key %s)", ban->name, target.text);
    } else {
        text_copy(name.text, sizeof name.text, target.text);
    }
    return name;
}

void run_ban(Call *call) {
    Process *process = call->process;
    int64_t span_s = call_span_s(call, "SPAN");
    Ban ban = {.made_unix_ms = process->now.unix_ms,
               .ends_unix_ms = span_s ? process->now.unix_ms + span_s * MS_PER_S : 0};
    if (!copy_argument(call, "REASON", ban.reason, sizeof ban.reason) || !aim_ban(call, &ban) ||
        !bans_add(&process->bans, &ban, &call->error)) {
        call_fail(call);
        return;
    }
    int removed = remove_banned(process, &ban);
    char message[CELL_SIZE];
    text_format(message, sizeof message, "banned %s for %s, and removed %d player%s",
                name_ban(&ban).text, span_s ? calendar_span(span_s).text : "ever", removed,
                removed == 1 ? "" : "s");
    save_bans(call, message);
}

static bool find_ban(const Bans *bans, const char *which, Ban *found, Error *error) {
    BanTarget target;
    bool by_target = ban_target_parse(which, &target);
    int matches = 0;
    for (int i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        if (by_target ? ban_target_equal(&ban->target, &target)
                      : which[0] && text_equal(ban->name, which)) {
            *found = *ban;
            matches++;
        }
    }
    if (matches > 1) {
        return error_set(error, "%d bans have the name \"%s\", so give a key", matches, which);
    }
    return matches == 1 || error_set(error, "there is no ban of \"%s\"; `bans` lists them", which);
}

void run_unban(Call *call) {
    Ban ban = {0};
    if (!find_ban(&call->process->bans, call_text(call, "BAN"), &ban, &call->error)) {
        call_fail(call);
        return;
    }
    bans_remove(&call->process->bans, &ban.target);
    char message[CELL_SIZE];
    text_format(message, sizeof message, "lifted the ban of %s", name_ban(&ban).text);
    save_bans(call, message);
}

static cJSON *build_bans(Call *call) {
    Bans *bans = call->data;
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        cJSON *row = ban_json(ban);
        cJSON_AddStringToObject(
            row, "ends", ban->ends_unix_ms ? calendar_moment(ban->ends_unix_ms).text : "never");
        cJSON_AddItemToArray(list, row);
    }
    bans_free(bans);
    return object_with("bans", list);
}

void run_bans(Call *call) {
    Bans *bans = NEW(Bans);
    *bans = bans_copy(&call->process->bans);
    bans_expire(bans, call->process->now.unix_ms);
    call_build(call, build_bans, bans);
}

void show_bans(const cJSON *result, Buffer *text) {
    static const Column columns[] = {
        {"BAN", "target", ALIGN_LEFT},
        {"NAME", "name", ALIGN_LEFT},
        {"ENDS", "ends", ALIGN_LEFT},
        {"REASON", "reason", ALIGN_LEFT},
    };
    show_table(text, value_at(result, "bans"), columns, COUNT_OF(columns), "no bans");
}
