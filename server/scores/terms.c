#include "server/scores/terms.h"

#include "shared/core/memory.h"

#define KEY_SEPARATORS ", \t\n"

ScoresSettings scores_settings_defaults(void) {
    return (ScoresSettings){
        .hub_retry_max_s = 300,
        .time_zone = "UTC",
        .accept_uploads = true,
        .rank_autopilot = true,
        .replay_budget_mb = 1024,
        .replay_keep_top = 10,
        .max_replay_s = 1800,
        .max_checks_queued = 32,
        .max_key_runs_per_min = 60,
    };
}

static bool read_trusted_keys(Terms *terms, Error *error) {
    const char *at = terms->settings.trusted_keys;
    for (at += strspn(at, KEY_SEPARATORS); *at; at += strspn(at, KEY_SEPARATORS)) {
        int length = (int)strcspn(at, KEY_SEPARATORS);
        if (terms->trusted_count == TRUSTED_KEYS_MAX) {
            return error_set(error, "at most %d keys can be trusted", TRUSTED_KEYS_MAX);
        }
        HexText hex;
        if (!text_format(hex.text, sizeof hex.text, "%.*s", length, at) ||
            !key_parse(hex.text, &terms->trusted[terms->trusted_count++])) {
            return error_set(error, "\"%.*s\" is not a key of %d hex digits", length, at,
                             2 * KEY_BYTES);
        }
        at += length;
    }
    return true;
}

static bool read_settings(Terms *terms, Error *error) {
    const ScoresSettings *settings = &terms->settings;
    if (settings->hub_url[0] && !hub_check_url(settings->hub_url, error)) {
        return error_prefix(error, "hub_url");
    }
    if (settings->hub_ca_file[0] && !source_exists(settings->hub_ca_file)) {
        return error_set(error, "hub_ca_file: %s: there is no such file", settings->hub_ca_file);
    }
    if (settings->hub_key_file[0] &&
        !identity_read(settings->hub_key_file, &terms->forwarder, error)) {
        return error_prefix(error, "hub_key_file");
    }
    if (!zone_load(settings->time_zone, &terms->zone, error)) {
        return error_prefix(error, "time_zone");
    }
    return read_trusted_keys(terms, error) || error_prefix(error, "trusted_keys");
}

Terms *terms_create(const ScoresSettings *settings, const char *name, const Identity *identity,
                    Library *library, Error *error) {
    Terms *terms = NEW(Terms);
    terms->settings = *settings;
    text_copy(terms->name, sizeof terms->name, name);
    terms->identity = *identity;
    terms->forwarder = *identity;
    terms->library = library ? library_hold(library) : NULL;
    atomic_init(&terms->holders, 1);
    if (!read_settings(terms, error)) {
        terms_release(terms);
        return NULL;
    }
    return terms;
}

Terms *terms_with_library(const Terms *terms, Library *library) {
    Terms *copy = NEW(Terms);
    memcpy(copy, terms, offsetof(Terms, library));
    copy->library = library_hold(library);
    atomic_init(&copy->holders, 1);
    return copy;
}

Terms *terms_hold(Terms *terms) {
    atomic_fetch_add(&terms->holders, 1);
    return terms;
}

void terms_release(Terms *terms) {
    if (terms && atomic_fetch_sub(&terms->holders, 1) == 1) {
        library_release(terms->library);
        free(terms);
    }
}

bool terms_trust(const Terms *terms, const PublicKey *key) {
    for (int i = 0; i < terms->trusted_count; i++) {
        if (key_equal(&terms->trusted[i], key)) {
            return true;
        }
    }
    return false;
}

bool scores_settings_check(const ScoresSettings *settings, Error *error) {
    Terms *terms = terms_create(settings, "", &(Identity){0}, NULL, error);
    bool good = terms != NULL;
    terms_release(terms);
    return good;
}
