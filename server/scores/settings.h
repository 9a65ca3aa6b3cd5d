/* settings.h: what an operator decides about boards. A member's name is its setting's name. */
#pragma once

#include "proto/hub/hub.h"
#include "shared/content/source.h"

enum {
    TIME_ZONE_SIZE = 64,
    TRUSTED_KEYS_MAX = 128,
    TRUSTED_KEYS_SIZE = TRUSTED_KEYS_MAX * (2 * KEY_BYTES + 2),
};

typedef struct {
    char hub_url[HUB_URL_SIZE];           /* where results are forwarded; "" for nowhere */
    char hub_ca_file[PATH_SIZE];          /* certificates to trust in place of the system's */
    char hub_key_file[PATH_SIZE];         /* sign as this player, and forward only their runs */
    int32_t hub_retry_max_s;              /* the longest wait between tries; 1 to 86400 */
    char time_zone[TIME_ZONE_SIZE];       /* of daily and weekly boards, such as Europe/Paris */
    char trusted_keys[TRUSTED_KEYS_SIZE]; /* servers whose runs are live: hex, between commas */
    bool accept_uploads;                  /* from keys that are not trusted */
    bool rank_autopilot;
    bool publish_guest_poses;     /* serve replays that hold a guest's head and hands */
    int32_t replay_budget_mb;     /* 0 to 1,000,000 */
    int32_t replay_keep_top;      /* ranks whose replays are never pruned; 0 to 1000 */
    int32_t max_replay_s;         /* of a submitted game; 1 to 3600 */
    int32_t max_checks_queued;    /* 1 to 1024 */
    int32_t max_key_runs_per_min; /* submissions from a key that is not trusted; 1 to 1,000,000 */
} ScoresSettings;

ScoresSettings scores_settings_defaults(void);
/* Checks the texts: the URL, the keys, the time zone and the files. Errors name the setting. */
bool scores_settings_check(const ScoresSettings *settings, Error *error);
