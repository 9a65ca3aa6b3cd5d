#include "server/venue/session_record.h"

const char *session_outcome_name(SessionOutcome outcome) {
    static const char *const names[] = {"running",  "won",     "lost",
                                        "finished", "stopped", "interrupted"};
    return names[outcome];
}

void session_record_wire(Wire *wire, SessionRecord *record) {
    wire_text(wire, record->id, sizeof record->id);
    wire_text(wire, record->arena, sizeof record->arena);
    wire_i64(wire, &record->started_unix_ms);
    wire_i64(wire, &record->noted_unix_ms);
    wire_int(wire, &record->restores, 0, UINT16_MAX);
    WIRE_ENUM(wire, record->outcome, SESSION_OUTCOME_COUNT);
    wire_bool(wire, &record->staff_test);
    wire_bool(wire, &record->paused);
    for (Guest *guest = record->guests; guest < record->guests + PARTY_MAX; guest++) {
        wire_text(wire, guest->nickname, sizeof guest->nickname);
        wire_text(wire, guest->station, sizeof guest->station);
    }
}

Roster session_roster(const SessionRecord *record, const PublicKey *venue_key) {
    Roster roster = {0};
    for (int seat = 0; seat < PARTY_MAX; seat++) {
        if (record->guests[seat].nickname[0]) {
            roster.seats[seat] = (RosterSeat){.key = *venue_key, .guest = true};
            memcpy(roster.seats[seat].name, record->guests[seat].nickname, NAME_SIZE);
        }
    }
    return roster;
}
