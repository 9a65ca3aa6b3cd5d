#include "server/console/handlers.h"
#include "server/console/show.h"
#include "server/venue/books.h"

/* NULL, having answered, on a server that has none. */
static Venue *venue_of(Call *call) {
    if (!call->process->venue) {
        error_set(&call->error, "this server has no venue; name its file in the setting \"venue\"");
        call_fail(call);
    }
    return call->process->venue;
}

static bool is_yes(const Call *call, const char *name, bool otherwise) {
    const char *text = call_text(call, name);
    return text ? text_equal(text, "yes") : otherwise;
}

/* Any longer span is refused as this one is. */
static int32_t span_of(const Call *call, const char *name) {
    int64_t span_s = call_span_s(call, name);
    return span_s > TIME_LIMIT_S_MAX ? TIME_LIMIT_S_MAX + 1 : (int32_t)span_s;
}

void run_venue(Call *call) {
    if (venue_of(call)) {
        call_reply(call, venue_json(call->process->venue));
    }
}

static void show_arena(const cJSON *arena, Buffer *text) {
    static const Column columns[] = {
        {"STATION", "name", ALIGN_LEFT},
        {"PLAYER", "nickname", ALIGN_LEFT},
        {"STATE", "state", ALIGN_LEFT},
        {"RTT", "round_trip_ms", ALIGN_RIGHT},
        {"LOSS%", "loss_percent", ALIGN_RIGHT},
        {"TRACKED_MS", "tracking_age_ms", ALIGN_RIGHT},
        {"ALIGN_MM", "alignment_error_mm", ALIGN_RIGHT},
        {"BATT%", "battery_percent", ALIGN_RIGHT},
        {"ASKING", "applicants", ALIGN_LEFT},
    };
    buffer_printf(text, "%s: %s", text_at(arena, "name"), text_at(arena, "stage"));
    if (value_at(arena, "session")) {
        buffer_printf(text, ", %s, %.0f s played, %.0f%% done", text_at(arena, "session.kind"),
                      number_at(arena, "session.played_s"),
                      number_at(arena, "session.progress_percent"));
    }
    buffer_printf(text, "\n");
    show_table(text, value_at(arena, "stations"), columns, COUNT_OF(columns), "");
}

void show_venue(const cJSON *result, Buffer *text) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, value_at(result, "problems")) {
        buffer_printf(text, "problem: %s\n", cell_of(item).text);
    }
    cJSON_ArrayForEach(item, value_at(result, "arenas")) {
        buffer_printf(text, "%s", text->size ? "\n" : "");
        show_arena(item, text);
    }
}

/* --- Sessions --- */

static bool is_option(const char *word) {
    return text_starts_with(word, "limit=") || text_starts_with(word, "briefing=") ||
           text_starts_with(word, "test=");
}

/* NICKNAME, or STATION:NICKNAME. */
static bool add_guest(Booking *booking, const char *word, Error *error) {
    const char *colon = strchr(word, ':');
    if (is_option(word)) {
        return error_set(error, "put %s before the nicknames", word);
    }
    if (booking->guest_count == PARTY_MAX) {
        return error_set(error, "a session takes at most %d nicknames", PARTY_MAX);
    }
    Guest *guest = &booking->guests[booking->guest_count++];
    text_format(guest->station, sizeof guest->station, "%.*s", colon ? (int)(colon - word) : 0,
                word);
    return text_copy(guest->nickname, sizeof guest->nickname, colon ? colon + 1 : word) ||
           error_set(error, "a nickname is 1 to %d characters", NAME_CHARACTERS_MAX);
}

static bool read_guests(Call *call, Booking *booking) {
    bool past_arena = false;
    for (int i = 0; i < call->word_count; i++) {
        const char *word = call->words[i];
        if (booking->guest_count == 0 && is_option(word)) {
            continue;
        }
        if (past_arena && !add_guest(booking, word, &call->error)) {
            return false;
        }
        past_arena = true;
    }
    return true;
}

void run_session(Call *call) {
    const char *arena = call_text(call, "ARENA");
    Booking booking = {.time_limit_s = span_of(call, "limit"),
                       .skip_briefing = !is_yes(call, "briefing", true),
                       .staff_test = is_yes(call, "test", false)};
    if (venue_of(call)) {
        bool started = read_guests(call, &booking) &&
                       venue_start_session(call->process->venue, arena, &booking, &call->error);
        call_conclude(call, started, "started a %s for %d in %s",
                      booking.staff_test ? "staff test" : "paid session", booking.guest_count,
                      arena);
    }
}

void run_extend(Call *call) {
    const char *arena = call_text(call, "ARENA");
    int32_t more_s = span_of(call, "SPAN");
    if (venue_of(call)) {
        call_conclude(call, venue_extend(call->process->venue, arena, more_s, &call->error),
                      "%s has %d s more", arena, more_s);
    }
}

static void act_on_station(Call *call, bool (*act)(Venue *, const char *, Error *),
                           const char *did) {
    const char *who = call_text(call, "STATION");
    if (venue_of(call)) {
        call_conclude(call, act(call->process->venue, who, &call->error), "%s %s", did, who);
    }
}

void run_dismiss(Call *call) {
    act_on_station(call, venue_dismiss, "took off the floor:");
}

void run_realign(Call *call) {
    act_on_station(call, venue_realign, "alignment has begun on");
}

void run_answer(Call *call) {
    act_on_station(call, venue_answer_call, "answered the call of");
}

void run_handover(Call *call) {
    const char *who = call_text(call, "STATION");
    const char *spare = call_text(call, "SPARE");
    if (venue_of(call)) {
        call_conclude(call, venue_hand_over(call->process->venue, who, spare, &call->error),
                      "%s has taken over from %s", spare, who);
    }
}

/* --- Enrolment and the ledger --- */

static void take_answer(void *context, cJSON *result, const Error *error) {
    Call *call = context;
    if (result) {
        call_reply(call, result);
    } else {
        call->error = *error;
        call_fail(call);
    }
}

void run_enrol(Call *call) {
    if (venue_of(call)) {
        venue_enrol(call->process->venue, call_text(call, "STATION"), call_text(call, "CODE"),
                    take_answer, call);
    }
}

void run_unenrol(Call *call) {
    if (venue_of(call)) {
        venue_unenrol(call->process->venue, call_text(call, "STATION"), take_answer, call);
    }
}

void run_ledger(Call *call) {
    if (venue_of(call)) {
        venue_ledger(call->process->venue, call_text(call, "from"), call_text(call, "to"),
                     take_answer, call);
    }
}

void show_ledger(const cJSON *result, Buffer *text) {
    ledger_write_csv(result, text);
}
