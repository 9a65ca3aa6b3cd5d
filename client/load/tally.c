#include "client/load/tally.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <stdio.h>

static const double HUNDREDTHS = 100.0;
static const double PERCENT = 100.0;
/* Past this share of missed ticks, the clients send less than real ones would. */
static const double MISSED_PERCENT_MAX = 5.0;

void tally_add(Tally *sum, const Tally *part) {
    if (sum->refused == 0) {
        sum->refusal = part->refusal;
    }
    if (sum->dropped == 0) {
        sum->drop = part->drop;
    }
    sum->clients += part->clients;
    sum->refused += part->refused;
    sum->dropped += part->dropped;
    sum->results += part->results;
    sum->finishes += part->finishes;
    sum->seconds += part->seconds;
    sum->snapshots += part->snapshots;
    sum->bytes_down += part->bytes_down;
    sum->bytes_up += part->bytes_up;
    sum->round_trip_ms += part->round_trip_ms;
    sum->ticks += part->ticks;
    sum->missed_ticks += part->missed_ticks;
}

static double ratio(double total, double count) {
    return count > 0.0 ? round(total / count * HUNDREDTHS) / HUNDREDTHS : 0.0;
}

typedef struct {
    double snapshots_per_s;
    double bytes_down_per_s;
    double bytes_up_per_s;
    double round_trip_ms;
    double missed_percent;
} Means;

static Means means_of(const Tally *tally) {
    return (Means){ratio((double)tally->snapshots, tally->seconds),
                   ratio((double)tally->bytes_down, tally->seconds),
                   ratio((double)tally->bytes_up, tally->seconds),
                   ratio(tally->round_trip_ms, tally->clients),
                   ratio(PERCENT * (double)tally->missed_ticks, (double)tally->ticks)};
}

static void print_json(const Tally *tally, const Means *means) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "clients", tally->clients);
    cJSON_AddNumberToObject(object, "dropped", tally->dropped);
    cJSON_AddStringToObject(object, "drop_reason", tally->drop.text);
    cJSON_AddNumberToObject(object, "refused", tally->refused);
    cJSON_AddStringToObject(object, "refusal_reason", tally->refusal.text);
    cJSON_AddNumberToObject(object, "snapshots_per_s", means->snapshots_per_s);
    cJSON_AddNumberToObject(object, "bytes_down_per_s", means->bytes_down_per_s);
    cJSON_AddNumberToObject(object, "bytes_up_per_s", means->bytes_up_per_s);
    cJSON_AddNumberToObject(object, "round_trip_ms", means->round_trip_ms);
    cJSON_AddNumberToObject(object, "results", tally->results);
    cJSON_AddNumberToObject(object, "finishes", tally->finishes);
    cJSON_AddNumberToObject(object, "own_missed_percent", means->missed_percent);
    char *text = cJSON_PrintUnformatted(object);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(object);
}

static void print_text(const Tally *tally, const Means *means) {
    printf("clients      %d played, %d dropped, %d refused\n", tally->clients, tally->dropped,
           tally->refused);
    printf("each client  %.1f snapshots/s, %.0f B/s down, %.0f B/s up, round trip %.0f ms\n",
           means->snapshots_per_s, means->bytes_down_per_s, means->bytes_up_per_s,
           means->round_trip_ms);
    printf("results      %d, of which %d reached the finish\n", tally->results, tally->finishes);
}

void tally_print(const Tally *tally, bool as_json) {
    Means means = means_of(tally);
    if (as_json) {
        print_json(tally, &means);
    } else {
        print_text(tally, &means);
    }
    if (tally->refused > 0) {
        fprintf(stderr, "slipwake-load: %d did not get to play: %s\n", tally->refused,
                tally->refusal.text);
    }
    if (tally->dropped > 0) {
        fprintf(stderr, "slipwake-load: %d dropped: %s\n", tally->dropped, tally->drop.text);
    }
    if (means.missed_percent > MISSED_PERCENT_MAX) {
        fprintf(stderr,
                "slipwake-load: %.0f%% of this program's own ticks were missed, so the server had "
                "less to do than it should; spread the clients over more cores\n",
                means.missed_percent);
    }
}
