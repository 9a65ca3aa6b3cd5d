#include "client/app/errands.h"

#include "client/app/player.h"
#include "client/app/report.h"
#include "proto/host/files.h"
#include "proto/replay/replay.h"

#include <errno.h>

static cJSON *verdict_json(const Verdict *verdict, int seat) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "seat", seat);
    cJSON_AddBoolToObject(object, "accepted", verdict->kind == VERDICT_ACCEPTED);
    cJSON_AddStringToObject(object, "run", verdict->run);
    cJSON_AddStringToObject(object, "board", verdict->board);
    cJSON_AddStringToObject(object, "name", verdict->name);
    cJSON_AddNumberToObject(object, "rank", verdict->rank);
    cJSON_AddStringToObject(object, "code", verdict->code);
    cJSON_AddStringToObject(object, "reason", verdict->reason);
    return object;
}

static bool report_verdicts(const Options *options, const Verdicts *verdicts, Error *error) {
    cJSON *runs = cJSON_CreateArray();
    bool accepted = true;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Verdict *verdict = &verdicts->seats[seat];
        if (verdict->kind == VERDICT_NONE) {
            continue;
        }
        cJSON_AddItemToArray(runs, verdict_json(verdict, seat));
        if (verdict->kind == VERDICT_REFUSED) {
            accepted = error_set(error, "the hub refused it: %s", verdict->reason);
        } else if (verdict->kind == VERDICT_LATER) {
            accepted = error_set(error, "not delivered, so send it again: %s", verdict->reason);
        } else if (!options->json) {
            printf("Accepted as run %s; %s ranks %d.\n", verdict->run, verdict->name,
                   verdict->rank);
        }
    }
    if (options->json) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddBoolToObject(object, "accepted", accepted);
        cJSON_AddItemToObject(object, "runs", runs);
        report_json(object);
    } else {
        cJSON_Delete(runs);
    }
    return accepted;
}

bool errand_submit(const Options *options, Error *error) {
    Player player;
    Buffer file = {0};
    bool accepted = source_read(options->subject, REPLAY_BYTES_MAX, &file, error) &&
                    player_open(&player, options, error);
    if (accepted) {
        Hub hub = {.client = hub_client_curl(), .url = options->hub, .ca_file = options->hub_ca};
        Verdicts verdicts;
        accepted = (hub_submit(&hub, &player.profile.identity, player.name, buffer_bytes(&file), 0,
                               &verdicts, error) &&
                    report_verdicts(options, &verdicts, error)) ||
                   error_prefix(error, "%s", options->subject);
    }
    buffer_free(&file);
    return accepted;
}

static void report_key(const Options *options, const PublicKey *key) {
    if (options->json) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "player", key_text(key).text);
        report_json(object);
    } else {
        puts(key_text(key).text);
    }
}

bool errand_show_key(const Options *options, Error *error) {
    Profile profile;
    if (!profile_open(&profile, options->profile, error)) {
        return false;
    }
    report_key(options, &profile.identity.key);
    return true;
}

static bool holds_something_else(const char *path, const Identity *identity) {
    Identity held;
    Error unreadable;
    return source_exists(path) &&
           !(identity_read(path, &held, &unreadable) && key_equal(&held.key, &identity->key));
}

bool errand_export_key(const Options *options, Error *error) {
    Profile profile;
    if (!profile_open(&profile, options->profile, error)) {
        return false;
    }
    if (holds_something_else(options->subject, &profile.identity)) {
        return error_set(error, "%s: already exists, and is left as it is", options->subject);
    }
    if (!identity_write(options->subject, &profile.identity, error)) {
        return false;
    }
    fprintf(stderr, "Keep %s secret: whoever has it can play as you.\n", options->subject);
    report_key(options, &profile.identity.key);
    return true;
}

static bool set_aside(const char *path, Error *error) {
    char kept[PATH_SIZE];
    int number = 1;
    do {
        if (!text_format(kept, sizeof kept, "%s.old-%d", path, number++)) {
            return error_set(error, "%s: the path is too long", path);
        }
    } while (source_exists(kept));
    if (rename(path, kept) != 0) {
        return error_set(error, "%s: %s", kept, strerror(errno));
    }
    fprintf(stderr, "The key that was here before is now %s\n", kept);
    return true;
}

bool errand_import_key(const Options *options, Error *error) {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    Identity identity;
    entropy_system();
    if (!identity_read(options->subject, &identity, error) ||
        !profile_folder(folder, options->profile, error) || !files_make_folder(folder, error) ||
        !files_join(path, folder, PROFILE_KEY_FILE, error) ||
        (holds_something_else(path, &identity) && !set_aside(path, error)) ||
        !identity_write(path, &identity, error)) {
        return false;
    }
    report_key(options, &identity.key);
    return true;
}

bool errand_forget(const Options *options, Error *error) {
    Profile profile;
    if (!profile_open(&profile, options->profile, error) ||
        !player_forget_server(&profile, options->subject, error)) {
        return false;
    }
    if (options->json) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "forgotten", options->subject);
        report_json(object);
    } else {
        printf("Forgot the key of %s; the next one it shows is trusted.\n", options->subject);
    }
    return true;
}
