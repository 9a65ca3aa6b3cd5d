/* What staff ask for that needs the venue's database: enrolment, and the ledger. */
#include "server/venue/state.h"
#include "shared/core/memory.h"

enum { DAY_TEXT_SIZE = sizeof "2027-01-31", DAYS_MAX = 31, MONTHS = 12 };

typedef struct {
    Venue *venue;
    VenueAnswered *answered;
    void *context;
    cJSON *result;
    Error error;

    Station *station;
    bool enrols;
    PublicKey key;
    char from[DAY_TEXT_SIZE];
    char to[DAY_TEXT_SIZE];
} Errand;

static Errand *errand_create(Venue *venue, VenueAnswered *answered, void *context) {
    Errand *errand = NEW(Errand);
    *errand = (Errand){.venue = venue, .answered = answered, .context = context};
    return errand;
}

static void answer(void *job) {
    Errand *errand = job;
    errand->answered(errand->context, errand->result, &errand->error);
    free(errand);
}

/* With `sound` false, the error is already set. */
static void run(Errand *errand, bool sound, JobStep *work, JobStep *done) {
    if (sound && jobs_submit(errand->venue->jobs, work, done, errand)) {
        return;
    }
    if (sound) {
        error_set(&errand->error, "the disk is too far behind; try again");
    }
    answer(errand);
}

/* --- Enrolment --- */

static void write_enrolment(void *job) {
    Errand *errand = job;
    char message[NOTICE_SIZE];
    char code[STATION_CODE_SIZE];
    const char *name = errand->station->name;
    if (!books_enrol(errand->venue->books, name, errand->enrols ? &errand->key : NULL,
                     &errand->error)) {
        return;
    }
    station_code(&errand->key, code);
    text_format(message, sizeof message, "the machine with the code %s is %s %s", code,
                errand->enrols ? "now" : "no longer", name);
    errand->result = cJSON_CreateObject();
    cJSON_AddStringToObject(errand->result, "message", message);
}

static void admit_applicant(Venue *venue, Station *station) {
    Player *player = player_with_key(venue->server, &station->key);
    for (int i = 0; player && i < APPLICANTS_MAX; i++) {
        Applicant *applicant = &venue->applicants[i];
        if (applicant->player == player->id && player->session) {
            station->report = applicant->report;
            *applicant = (Applicant){0};
            station_admit(station, player);
        }
    }
}

static void apply_enrolment(void *job) {
    Errand *errand = job;
    Station *station = errand->station;
    Player *before = station_player(station);
    if (errand->result) {
        if (before) {
            room_turn_out(errand->venue->server, before, "this machine is no longer enrolled");
        }
        floor_clear(station);
        station->enrolled = errand->enrols;
        station->key = errand->key;
        station->tracked_us = 0;
        station->report = (StationReport){.battery_percent = BATTERY_UNKNOWN};
        admit_applicant(errand->venue, station);
    }
    answer(errand);
}

static bool find_idle_station(Errand *errand, const char *name) {
    errand->station = station_named(errand->venue, name, &errand->error);
    if (errand->station && errand->station->arena->scribe &&
        station_seat(errand->station) != NO_SEAT) {
        return error_set(&errand->error, "someone is playing on %s", name);
    }
    return errand->station != NULL;
}

static bool find_applicant(Errand *errand, const char *wanted_code) {
    const Venue *venue = errand->venue;
    const char *name = errand->station->name;
    int matches = 0;
    for (int i = 0; i < APPLICANTS_MAX; i++) {
        const Player *player = player_with_id(venue->server, venue->applicants[i].player);
        char code[STATION_CODE_SIZE];
        if (!player || venue->applicants[i].station != errand->station) {
            continue;
        }
        station_code(&player->key, code);
        if (!wanted_code || strcasecmp(code, wanted_code) == 0) {
            errand->key = player->key;
            matches++;
        }
    }
    if (matches > 1) {
        return error_set(&errand->error, "%d machines ask to be %s; add the code that yours shows",
                         matches, name);
    }
    return matches == 1 ||
           error_set(&errand->error, "no machine%s asks to be %s; start it with --station %s",
                     wanted_code ? " with that code" : "", name, name);
}

void venue_enrol(Venue *venue, const char *station, const char *code, VenueAnswered *answered,
                 void *context) {
    Errand *errand = errand_create(venue, answered, context);
    errand->enrols = true;
    run(errand, find_idle_station(errand, station) && find_applicant(errand, code), write_enrolment,
        apply_enrolment);
}

void venue_unenrol(Venue *venue, const char *station, VenueAnswered *answered, void *context) {
    Errand *errand = errand_create(venue, answered, context);
    bool sound =
        find_idle_station(errand, station) &&
        (errand->station->enrolled || error_set(&errand->error, "%s is not enrolled", station));
    if (sound) {
        errand->key = errand->station->key;
    }
    run(errand, sound, write_enrolment, apply_enrolment);
}

/* --- The ledger --- */

static bool take_day(const char *text, char day[DAY_TEXT_SIZE], Error *error) {
    static const char shape[] = "0000-00-00";
    if (!text) {
        return true;
    }
    bool sound = text_copy(day, DAY_TEXT_SIZE, text);
    for (int i = 0; sound && shape[i]; i++) {
        sound = shape[i] == '-' ? day[i] == '-' : day[i] >= '0' && day[i] <= '9';
    }
    long month = sound ? strtol(strchr(day, '-') + 1, NULL, 10) : 0;
    long date = sound ? strtol(strrchr(day, '-') + 1, NULL, 10) : 0;
    return (month >= 1 && month <= MONTHS && date >= 1 && date <= DAYS_MAX) ||
           error_set(error, "a day is written as 2027-01-31, got \"%s\"", text);
}

static void read_ledger(void *job) {
    Errand *errand = job;
    errand->result = books_ledger(errand->venue->books, errand->from[0] ? errand->from : NULL,
                                  errand->to[0] ? errand->to : NULL, &errand->error);
}

void venue_ledger(Venue *venue, const char *from, const char *to, VenueAnswered *answered,
                  void *context) {
    Errand *errand = errand_create(venue, answered, context);
    bool sound = take_day(from, errand->from, &errand->error) &&
                 take_day(to, errand->to, &errand->error) &&
                 (!from || !to || strcmp(from, to) <= 0 ||
                  error_set(&errand->error, "%s is after %s", from, to));
    run(errand, sound, read_ledger, answer);
}
