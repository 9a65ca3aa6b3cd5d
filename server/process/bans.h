/* bans.h: keys and addresses that may not connect. The list lives in memory, where the tick asks
 * it, and in DATA/bans.json, which a job writes from a copy. */
#pragma once

#include "proto/messages.h"
#include "proto/seal/identity.h"

#include <cjson/cJSON.h>

enum { BANS_VERSION = 1, BANS_MAX = 4096, BAN_REASON_SIZE = 160 };
#define BANS_FILE_NAME "bans.json"

/* A key, or the addresses that share their first `bits` bits with `host`. */
typedef struct {
    bool is_key;
    PublicKey key;
    uint32_t host;
    int bits;
} BanTarget;

typedef struct {
    BanTarget target;
    char name[NAME_SIZE]; /* of the player at the time, or "" */
    char reason[BAN_REASON_SIZE];
    int64_t made_unix_ms;
    int64_t ends_unix_ms; /* 0 for never */
} Ban;

/* A zeroed list is empty. */
typedef struct {
    Ban *items;
    int count;
} Bans;

/* A key in hex, 192.0.2.7 or 192.0.2.0/24. */
bool ban_target_parse(const char *text, BanTarget *target);
HexText ban_target_text(const BanTarget *target);
bool ban_target_equal(const BanTarget *a, const BanTarget *b);
bool ban_covers(const Ban *ban, const PublicKey *key, uint32_t host);
/* What the banned player is told. */
void ban_explain(const Ban *ban, int64_t unix_ms, char why[NOTICE_SIZE]);

/* Replaces a ban of the same target. */
bool bans_add(Bans *bans, const Ban *ban, Error *error);
/* False if there was none. */
bool bans_remove(Bans *bans, const BanTarget *target);
void bans_expire(Bans *bans, int64_t unix_ms);
/* The one in force that ends last, or NULL. */
const Ban *bans_find(const Bans *bans, const PublicKey *key, uint32_t host, int64_t unix_ms);
Bans bans_copy(const Bans *bans);
void bans_free(Bans *bans);

/* A file that is missing is an empty list. One that is damaged is an error. */
bool bans_read(const char *path, Bans *bans, Error *error);
bool bans_write(const char *path, const Bans *bans, Error *error);
/* As in the file. The caller owns the result. */
cJSON *ban_json(const Ban *ban);
