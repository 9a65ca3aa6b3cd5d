#include "server/process/bans.h"

#include "proto/host/calendar.h"
#include "proto/host/files.h"
#include "proto/net/address.h"
#include "shared/content/json.h"
#include "shared/core/memory.h"

enum { HOST_BITS = 32 };
#define UNIX_MS_MAX 1e14

static uint32_t network_of(uint32_t host, int bits) {
    return host & (UINT32_MAX << (HOST_BITS - bits));
}

bool ban_target_parse(const char *text, BanTarget *target) {
    *target = (BanTarget){.is_key = true};
    if (key_parse(text, &target->key)) {
        return true;
    }
    const char *slash = strchrnul(text, '/');
    char dotted[ADDRESS_TEXT_SIZE];
    uint32_t host = 0;
    int64_t bits = HOST_BITS;
    if (!text_format(dotted, sizeof dotted, "%.*s", (int)(slash - text), text) ||
        !host_parse(dotted, &host) || (*slash && !text_to_int(slash + 1, &bits)) || bits < 1 ||
        bits > HOST_BITS) {
        return false;
    }
    *target = (BanTarget){.host = network_of(host, (int)bits), .bits = (int)bits};
    return true;
}

HexText ban_target_text(const BanTarget *target) {
    if (target->is_key) {
        return key_text(&target->key);
    }
    HexText out;
    if (target->bits == HOST_BITS) {
        text_copy(out.text, sizeof out.text, host_text(target->host).text);
    } else {
        text_format(out.text, sizeof out.text, "%s/%d", host_text(target->host).text, target->bits);
    }
    return out;
}

bool ban_target_equal(const BanTarget *a, const BanTarget *b) {
    return a->is_key == b->is_key && key_equal(&a->key, &b->key) && a->host == b->host &&
           a->bits == b->bits;
}

bool ban_covers(const Ban *ban, const PublicKey *key, uint32_t host) {
    const BanTarget *target = &ban->target;
    return target->is_key ? key_equal(&target->key, key)
                          : network_of(host, target->bits) == target->host;
}

static int64_t end_of(const Ban *ban) {
    return ban->ends_unix_ms ? ban->ends_unix_ms : INT64_MAX;
}

void ban_explain(const Ban *ban, int64_t unix_ms, char why[NOTICE_SIZE]) {
    CalendarText left = {""};
    if (ban->ends_unix_ms) {
        left = calendar_span((ban->ends_unix_ms - unix_ms + MS_PER_S - 1) / MS_PER_S);
    }
    text_format(why, NOTICE_SIZE, "you are banned from this server%s%s%s%s",
                left.text[0] ? " for " : "", left.text, ban->reason[0] ? ": " : "", ban->reason);
}

/* --- The list --- */

bool bans_add(Bans *bans, const Ban *ban, Error *error) {
    bans_remove(bans, &ban->target);
    if (bans->count == BANS_MAX) {
        return error_set(error, "there are %d bans, which is the most; ban a range instead",
                         BANS_MAX);
    }
    bans->items = memory_resize(bans->items, (size_t)bans->count + 1, sizeof(Ban));
    bans->items[bans->count++] = *ban;
    return true;
}

bool bans_remove(Bans *bans, const BanTarget *target) {
    for (int i = 0; i < bans->count; i++) {
        if (ban_target_equal(&bans->items[i].target, target)) {
            bans->count--;
            memmove(&bans->items[i], &bans->items[i + 1], (size_t)(bans->count - i) * sizeof(Ban));
            return true;
        }
    }
    return false;
}

void bans_expire(Bans *bans, int64_t unix_ms) {
    int kept = 0;
    for (int i = 0; i < bans->count; i++) {
        if (end_of(&bans->items[i]) > unix_ms) {
            bans->items[kept++] = bans->items[i];
        }
    }
    bans->count = kept;
}

const Ban *bans_find(const Bans *bans, const PublicKey *key, uint32_t host, int64_t unix_ms) {
    const Ban *longest = NULL;
    for (int i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        if (ban_covers(ban, key, host) && end_of(ban) > (longest ? end_of(longest) : unix_ms)) {
            longest = ban;
        }
    }
    return longest;
}

Bans bans_copy(const Bans *bans) {
    Bans copy = {NEW_ARRAY(Ban, bans->count + 1), bans->count};
    for (int i = 0; i < bans->count; i++) {
        copy.items[i] = bans->items[i];
    }
    return copy;
}

void bans_free(Bans *bans) {
    free(bans->items);
    *bans = (Bans){0};
}

/* --- The file --- */

cJSON *ban_json(const Ban *ban) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "target", ban_target_text(&ban->target).text);
    cJSON_AddStringToObject(json, "name", ban->name);
    cJSON_AddStringToObject(json, "reason", ban->reason);
    cJSON_AddNumberToObject(json, "made_unix_ms", (double)ban->made_unix_ms);
    cJSON_AddNumberToObject(json, "ends_unix_ms", (double)ban->ends_unix_ms);
    return json;
}

bool bans_write(const char *path, const Bans *bans, Error *error) {
    Buffer text = {0};
    buffer_printf(&text, "{\"version\": %d, \"bans\": [\n", BANS_VERSION);
    for (int i = 0; i < bans->count; i++) {
        cJSON *json = ban_json(&bans->items[i]);
        char *line = cJSON_PrintUnformatted(json);
        buffer_printf(&text, "  %s%s\n", line, i + 1 < bans->count ? "," : "");
        cJSON_free(line);
        cJSON_Delete(json);
    }
    buffer_printf(&text, "]}\n");
    bool written = files_write(path, buffer_bytes(&text), FILE_PRIVATE, error);
    buffer_free(&text);
    return written;
}

static bool read_time(const cJSON *node, int64_t *unix_ms) {
    bool valid = cJSON_IsNumber(node) && node->valuedouble >= 0 && node->valuedouble < UNIX_MS_MAX;
    *unix_ms = valid ? (int64_t)node->valuedouble : 0;
    return valid;
}

static bool read_text(const cJSON *node, char *out, size_t size) {
    return cJSON_IsString(node) && text_is_printable(node->valuestring) &&
           text_copy(out, size, node->valuestring);
}

static bool read_member(const cJSON *node, Ban *ban) {
    const char *key = node->string;
    if (text_equal(key, "target")) {
        return cJSON_IsString(node) && ban_target_parse(node->valuestring, &ban->target);
    }
    return (text_equal(key, "name") && read_text(node, ban->name, sizeof ban->name)) ||
           (text_equal(key, "reason") && read_text(node, ban->reason, sizeof ban->reason)) ||
           (text_equal(key, "made_unix_ms") && read_time(node, &ban->made_unix_ms)) ||
           (text_equal(key, "ends_unix_ms") && read_time(node, &ban->ends_unix_ms));
}

static bool read_ban(const cJSON *node, const char *path, Ban *ban, Error *error) {
    if (!cJSON_IsObject(node) || !cJSON_GetObjectItemCaseSensitive(node, "target")) {
        return json_fail(error, path, node, "a ban must be an object with a \"target\"");
    }
    for (const cJSON *member = node->child; member; member = member->next) {
        if (!read_member(member, ban)) {
            return json_fail(error, path, member, "a ban cannot have this \"%s\"", member->string);
        }
    }
    return true;
}

typedef struct {
    HexText target;
    int line;
} Listed;

static int by_target_then_line(const void *first, const void *second) {
    const Listed *a = first;
    const Listed *b = second;
    int order = strcmp(a->target.text, b->target.text);
    return order ? order : a->line - b->line;
}

static bool check_targets_differ(Listed *listed, int count, const char *path, Error *error) {
    qsort(listed, (size_t)count, sizeof *listed, by_target_then_line);
    for (int i = 1; i < count; i++) {
        if (text_equal(listed[i].target.text, listed[i - 1].target.text)) {
            return error_set(error, "%s:%d: %s is banned twice, first on line %d", path,
                             listed[i].line, listed[i].target.text, listed[i - 1].line);
        }
    }
    return true;
}

static bool read_list(const cJSON *root, const char *path, Bans *bans, Error *error) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(root, "bans");
    int count = cJSON_GetArraySize(list);
    if (!list || !cJSON_IsArray(list) || count > BANS_MAX) {
        return json_fail(error, path, root, "\"bans\" must be a list of at most %d", BANS_MAX);
    }
    if (cJSON_GetArraySize(root) > 1) {
        return json_fail_unknown(error, path, list->next ? list->next : root->child, NULL);
    }
    Listed *listed = NEW_ARRAY(Listed, count + 1);
    bool read = true;
    bans->items = NEW_ARRAY(Ban, count + 1);
    for (const cJSON *node = list->child; read && node; node = node->next) {
        Ban *ban = &bans->items[bans->count];
        read = read_ban(node, path, ban, error);
        listed[bans->count++] = (Listed){ban_target_text(&ban->target), node->valueint};
    }
    read = read && check_targets_differ(listed, count, path, error);
    free(listed);
    return read;
}

bool bans_read(const char *path, Bans *bans, Error *error) {
    *bans = (Bans){0};
    if (!source_exists(path)) {
        return true;
    }
    cJSON *root = json_read(path, error);
    bool read = root && json_take_version(root, BANS_VERSION, path, error) &&
                read_list(root, path, bans, error);
    cJSON_Delete(root);
    if (!read) {
        bans_free(bans);
    }
    return read;
}
