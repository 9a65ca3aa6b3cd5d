/* What is checked, and what is noted for the inspection, as the system runs. */
#include "tests/chaos/state.h"

#include "tests/support/program.h"

enum {
    SLACK_S = 2,
    FOR_EVER_S = INT32_MAX,
    /* A journal that has failed is tried again within two seconds. */
    JOURNALLED_TICKS = 3 * TICK_HZ,
};

/* --- Rooms --- */

static bool has_a_ready_player(const RoomState *room) {
    bool ready = false;
    for (const RoomSeat *seat = room->seats; seat < room->seats + SEATS_MAX; seat++) {
        ready |= seat->seat.occupant == SEAT_PERSON && seat->ready && !seat->away;
    }
    return ready;
}

/* How long a room may stay just as it is. What may wait for ever must still settle in the end. */
static int64_t standstill_s(const Chaos *chaos, const RoomState *room) {
    bool arena = text_equal(room->name, ARENA);
    switch (room->phase) {
    case PHASE_LOBBY:
        return has_a_ready_player(room) && !arena ? chaos->policy.ready_wait_s : FOR_EVER_S;
    case PHASE_LOADING:
        return chaos->policy.load_wait_s;
    case PHASE_RESULTS:
        return chaos->policy.results_s;
    default:
        return room->paused && arena ? FOR_EVER_S : 0;
    }
}

static uint64_t state_of(const RoomInfo *room) {
    Hash hash = {0};
    hash_bytes(&hash, bytes_of_text(room->state.name));
    hash_int(&hash, room->state.phase);
    hash_int(&hash, room->state.game);
    hash_int(&hash, room->state.paused);
    hash_int(&hash, room->state.phase == PHASE_LOBBY && has_a_ready_player(&room->state));
    hash_int(&hash, room->game ? room->game->sim.tick : 0);
    return hash.value;
}

void watch_rooms(Chaos *chaos) {
    RoomWatch watches[ROOMS_WATCHED_MAX] = {0};
    int count = chaos->server ? server_room_count(chaos->server) : 0;
    chaos_expect(chaos, count <= ROOMS_WATCHED_MAX, "stuck: %d rooms are open", count);
    for (int i = 0; i < count; i++) {
        RoomInfo room = server_room(chaos->server, i);
        watches[i] = (RoomWatch){state_of(&room), chaos->ticks};
        for (const RoomWatch *old = chaos->rooms; old < chaos->rooms + ROOMS_WATCHED_MAX; old++) {
            watches[i] = old->state == watches[i].state ? *old : watches[i];
        }
        int still_s = (int)((chaos->ticks - watches[i].since_tick) / TICK_HZ);
        chaos_expect(chaos, still_s <= standstill_s(chaos, &room.state) + SLACK_S,
                     "stuck: the room %s has stood still in its %s for %d s", room.state.name,
                     phase_name(room.state.phase), still_s);
    }
    memcpy(chaos->rooms, watches, sizeof watches);
}

/* --- Logs --- */

void watch_log(Chaos *chaos) {
    static const char *const never[] = {"replay_broken", "journal_unreadable", "course_failed",
                                        "run_parked", "upload_refused"};
    LogLine line;
    while (log_next(chaos->log, &chaos->log_cursor, &line)) {
        chaos_note(chaos, line.event, line.text);
        chaos->tally.counts[COUNT_SESSIONS_RESTORED] += text_equal(line.event, "session_restored");
        for (int i = 0; i < COUNT_OF(never); i++) {
            chaos_expect(chaos, !text_equal(line.event, never[i]), "%s: %s", line.event, line.text);
        }
    }
}

/* --- Results --- */

static Promise *add_promise(Chaos *chaos, const Receipt *receipt) {
    Debts *debts = &chaos->debts;
    assert_true(debts->promise_count < NOTES_MAX);
    Promise *promise = &debts->promises[debts->promise_count++];
    *promise = (Promise){0};
    text_copy(promise->run, sizeof promise->run, receipt->run);
    return promise;
}

void watch_receipt(Chaos *chaos, const Client *client, const Receipt *receipt) {
    Promise *promise = add_promise(chaos, receipt);
    promise->client = client;
    promise->shown = link_status(client->link)->results.results.seats[receipt->seat];
    chaos->tally.counts[COUNT_RESULTS_TOLD]++;
    chaos_note(chaos, receipt->run, client->def.hello.name);
}

static void record(void *context, uint64_t ticket, Buffer file) {
    Chaos *chaos = context;
    Debts *debts = &chaos->debts;
    Replay replay;
    Error error;
    chaos_expect(chaos, replay_parse(buffer_bytes(&file), &replay, &error), "%s", error.text);
    assert_true(debts->game_count < NOTES_MAX);
    debts->games[debts->game_count++] = (EndedGame){game_id(&replay), ticket, true};
    Scorekeeper scores = scores_keeper(chaos->host.scores);
    scores.record(scores.context, ticket, file);
}

static void fetch(void *context, uint64_t ticket, const PublicKey *asker, const char *path) {
    Scorekeeper scores = scores_keeper(((Chaos *)context)->host.scores);
    scores.fetch(scores.context, ticket, asker, path);
}

/* A promise counts from here, whether or not the network then carries it. */
static void note_receipt(Chaos *chaos, uint64_t ticket, const Receipt *receipt) {
    Debts *debts = &chaos->debts;
    for (EndedGame *game = debts->games; game < debts->games + debts->game_count; game++) {
        game->waiting &= game->ticket != ticket || receipt->state == RECEIPT_DELAYED;
    }
    if (receipt_is_saved(receipt)) {
        add_promise(chaos, receipt);
    }
}

static bool next_news(void *context, ScoreNews *news) {
    Chaos *chaos = context;
    Scorekeeper scores = scores_keeper(chaos->host.scores);
    bool any = scores.next_news(scores.context, news);
    if (any && news->kind == SCORE_RECEIPT && !disk_has_crashed(chaos->host.disk)) {
        note_receipt(chaos, news->ticket, &news->receipt);
    }
    return any;
}

Scorekeeper watched_scorekeeper(Chaos *chaos) {
    return (Scorekeeper){chaos, record, fetch, next_news};
}

void watch_host_stop(Chaos *chaos, bool saved_all) {
    Debts *debts = &chaos->debts;
    int kept = 0;
    for (int i = 0; i < debts->game_count; i++) {
        if (saved_all || !debts->games[i].waiting) {
            debts->games[kept] = debts->games[i];
            debts->games[kept++].waiting = false;
        }
    }
    debts->game_count = kept;
    memset(chaos->rooms, 0, sizeof chaos->rooms);
}

/* --- The venue --- */

void watch_session_begin(Chaos *chaos) {
    Debts *debts = &chaos->debts;
    assert_true(debts->session_count < NOTES_MAX);
    BegunSession *session = &debts->sessions[debts->session_count++];
    cJSON *sight = venue_json(chaos->venue);
    const cJSON *arena = cJSON_GetArrayItem(json_member(sight, "arenas"), 0);
    *session = (BegunSession){.seed = arena_room(chaos).state.seed};
    text_copy(session->id, sizeof session->id, json_text(json_member(arena, "session"), "id"));
    cJSON_Delete(sight);
}

void watch_session(Chaos *chaos) {
    Debts *debts = &chaos->debts;
    BegunSession *session = &debts->sessions[max_int(debts->session_count - 1, 0)];
    if (debts->session_count > 0 && !session->owed) {
        bool journalled = chaos->server && !disk_is_full(chaos->host.disk) &&
                          arena_room(chaos).state.seed == session->seed;
        session->journalled_ticks = journalled ? session->journalled_ticks + 1 : 0;
        session->owed = session->journalled_ticks >= JOURNALLED_TICKS;
    }
}
