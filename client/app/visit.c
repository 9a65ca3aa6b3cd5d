#include "client/app/visit.h"

#include "client/link/station.h"

enum {
    SAVE_WAIT_US = 60 * US_PER_S,
    HUB_WAIT_US = 10 * US_PER_S,
    /* An unattended program leaves the results up this long before it plays again. */
    REMATCH_PAUSE_US = 3 * US_PER_S,
};

bool visit_open(Visit *visit, const Options *options, bool draws, Error *error) {
    *visit = (Visit){.options = options, .draws = draws, .standings.seat = NO_SEAT};
    visit->seats = options->local;
    Hub hub = {.url = options->hub, .ca_file = options->hub_ca};
    if (hub.url) {
        hub.client = hub_client_curl();
    }
    visit->requests = requests_create(&hub);
    visit_set_password(visit, options->password ? options->password : "");
    return player_open(&visit->player, options, error);
}

static void disconnect(Visit *visit) {
    visit->last_stats = visit_stats(visit);
    requests_disconnect(visit->requests);
    connection_close(visit->connection);
    visit->connection = NULL;
}

static void forget_room(Visit *visit) {
    visit->present_game = 0;
    visit->ended_game = 0;
}

void visit_close(Visit *visit) {
    disconnect(visit);
    world_release(visit->status.world);
    visit->status.world = NULL;
    requests_destroy(visit->requests);
    private_server_stop(&visit->private_server);
}

static Connection *open_connection(Visit *visit, Error *error) {
    ConnectionDef def = {
        .server = visit->server,
        .profile = &visit->player.profile,
        .hello.autopilot = visit->options->autopilot,
        .draws = visit->draws,
        .persistent = options_at_venue(visit->options),
    };
    text_copy(def.hello.name, sizeof def.hello.name, visit->player.name);
    text_copy(def.hello.password, sizeof def.hello.password, visit->password);
    if (visit_is_solo(visit)) {
        PrivateServer *own = &visit->private_server;
        if (own->pid == 0 && !private_server_start(own, visit->options, def.profile, error)) {
            return NULL;
        }
        def.server = own->address.text;
        def.expected_key = &own->key;
    }
    return connection_open(&def, error);
}

void visit_connect(Visit *visit, const char *server, const Join *join) {
    disconnect(visit);
    world_release(visit->status.world);
    visit->status = (LinkStatus){.state = LINK_CONNECTING};
    visit->joining = false;
    forget_room(visit);
    if (server != visit->server) {
        text_copy(visit->server, sizeof visit->server, server);
    }
    visit->connection = open_connection(visit, &visit->status.failure);
    if (visit->options->station && visit->connection) {
        Link *link = connection_lock(visit->connection);
        link_be_station(link, visit->options->station);
        if (!visit->options->xr) {
            link_report(link, &(StationReport){ALIGNMENT_NOT_NEEDED, 0, BATTERY_UNKNOWN, true});
        }
        connection_unlock(visit->connection);
    } else if (join) {
        visit_join(visit, join);
    }
}

void visit_reconnect(Visit *visit) {
    Join join = visit->join;
    if (visit->status.in_room) {
        text_copy(join.room, sizeof join.room, visit->status.room.name);
        join.plan = visit->status.room.plan;
    }
    bool wants_room = visit->joining || visit->status.in_room;
    visit_connect(visit, visit->server, wants_room ? &join : NULL);
}

void visit_set_password(Visit *visit, const char *password) {
    text_copy(visit->password, sizeof visit->password, password);
}

static void copy_status(Visit *visit) {
    bool private_server_died = !private_server_update(&visit->private_server);
    if (!visit->connection) {
        visit->status.state = LINK_FAILED;
        return;
    }
    World *old_world = visit->status.world;
    visit->status = *link_status(connection_lock(visit->connection));
    if (visit->status.world) {
        world_hold(visit->status.world);
    }
    connection_unlock(visit->connection);
    world_release(old_world);
    if (private_server_died && visit_is_solo(visit)) {
        visit->status.state = LINK_FAILED;
        error_set(&visit->status.failure, "the private server stopped unexpectedly");
    }
    if (visit->status.state == LINK_FAILED) {
        disconnect(visit);
    }
}

/* A player who was away when the game ended learns from the receipt that it was theirs. */
static int seat_in_ended_game(const Visit *visit) {
    const LinkStatus *status = &visit->status;
    if (visit->present_game == status->results.game) {
        return visit->present_seat;
    }
    int seat = visit_seat(visit);
    bool has_receipt = seat != NO_SEAT && status->receipts[seat].state != RECEIPT_NONE;
    return has_receipt ? seat : NO_SEAT;
}

static bool take_results(Visit *visit, int64_t now_us) {
    const LinkStatus *status = &visit->status;
    uint32_t game = status->results.game;
    int seat = seat_in_ended_game(visit);
    const Mode *mode = visit_mode(visit);
    if (game == 0 || game == visit->ended_game || !mode ||
        (seat == NO_SEAT && game != visit->present_game)) {
        return false;
    }
    Standings *standings = &visit->standings;
    *standings = (Standings){.mode = mode, .game = status->results, .seat = seat};
    standings->ended_us = now_us;
    standings->guests = seat == NO_SEAT ? 0 : status->room.own & ~seat_bit(seat);
    text_copy(standings->room, sizeof standings->room, status->room.name);
    text_copy(standings->course, sizeof standings->course, status->room.plan.course);
    visit->ended_game = game;
    visit->games += seat != NO_SEAT || visit->join.seats == 0;
    return true;
}

static bool take_receipt(Visit *visit) {
    Standings *standings = &visit->standings;
    if (standings->seat == NO_SEAT || visit->ended_game == 0) {
        return false;
    }
    const Receipt *receipt = &visit->status.receipts[standings->seat];
    if (receipt->game != visit->ended_game || receipt->state == RECEIPT_NONE) {
        return false;
    }
    bool is_news = receipt->state != standings->receipt.state;
    standings->receipt = *receipt;
    return is_news;
}

static void follow_games(Visit *visit, int64_t now_us, VisitNews *news) {
    news->game_ended = take_results(visit, now_us);
    news->receipt_came = take_receipt(visit);
    if (visit_in_game(visit)) {
        news->game_began = visit->present_game != visit->status.room.game;
        visit->present_game = visit->status.room.game;
        visit->present_seat = visit_seat(visit);
    }
}

static void ready_by_itself(Visit *visit, int64_t now_us) {
    const Options *options = visit->options;
    bool lingering =
        visit->standings.mode &&
        (!visit_is_settled(visit, now_us) || now_us - visit->standings.ended_us < REMATCH_PAUSE_US);
    if (options_unattended(options) && visit->join.seats > 0 && !visit_in_game(visit) &&
        !lingering && !(options->once && visit->games > 0)) {
        visit_set_ready(visit, true);
    }
}

static void narrate(const Visit *visit, const LinkStatus *before, const VisitNews *news) {
    const LinkStatus *status = &visit->status;
    const RoomState *room = &status->room;
    if (status->state == LINK_RECONNECTING && before->state != LINK_RECONNECTING) {
        fputs("The connection was lost; reconnecting.\n", stderr);
    }
    if (status->state == LINK_ONLINE && before->state == LINK_RECONNECTING) {
        fputs("Reconnected.\n", stderr);
    }
    if (status->in_room && status->world && (!before->world || news->entered_room)) {
        fprintf(stderr, "In room %s: %s on %s.\n", room->name, room->plan.mode, room->plan.course);
    }
    if (news->game_began) {
        fprintf(stderr, "%s game %u.\n", visit_seat(visit) == NO_SEAT ? "Watching" : "Playing",
                room->game);
    }
    if (news->noticed) {
        fprintf(stderr, "The operator says: %s\n", status->notice);
    }
    if (news->receipt_came) {
        fprintf(stderr, "%s.\n", receipt_phrase(&visit->standings.receipt).text);
    }
}

VisitNews visit_update(Visit *visit, int64_t now_us) {
    LinkStatus before = visit->status;
    copy_status(visit);
    const LinkStatus *status = &visit->status;
    VisitNews news = {
        .failed = status->state == LINK_FAILED && before.state != LINK_FAILED,
        .entered_room = status->in_room &&
                        (!before.in_room || !text_equal(before.room.name, status->room.name)),
        .refused = status->refusal_count != before.refusal_count,
        .noticed = status->notice_count != before.notice_count,
    };
    /* A server that has restarted numbers its games afresh. */
    if (news.entered_room || status->room.game < visit->present_game) {
        forget_room(visit);
    }
    if (status->in_room || (news.refused && status->refusal.reason == REFUSED_ROOM)) {
        visit->joining = false;
    }
    if (status->in_room) {
        follow_games(visit, now_us, &news);
        ready_by_itself(visit, now_us);
    }
    requests_update(visit->requests, visit->connection);
    narrate(visit, &before, &news);
    return news;
}

Join join_for_mode(const char *mode) {
    Join join = {.plan = {.laps = MODE_DEFAULT, .bots = MODE_DEFAULT, .players = 1}, .seats = 1};
    text_copy(join.plan.mode, sizeof join.plan.mode, mode);
    return join;
}

void visit_join(Visit *visit, const Join *join) {
    visit->join = *join;
    visit->join.seats = join->seats > 0 ? visit->seats : 0;
    visit->joining = true;
    visit->status.in_room = false;
    if (visit->connection) {
        link_join(connection_lock(visit->connection), &visit->join);
        connection_unlock(visit->connection);
    }
}

void visit_set_seats(Visit *visit, int seats) {
    Join join = {.plan = visit->status.room.plan, .seats = seats};
    text_copy(join.room, sizeof join.room, visit->status.room.name);
    visit->seats = seats;
    visit_join(visit, &join);
}

void visit_set_alias(Visit *visit, int local, const char *name) {
    if (visit->connection) {
        link_set_alias(connection_lock(visit->connection), local, name);
        connection_unlock(visit->connection);
    }
}

void visit_leave(Visit *visit) {
    visit->joining = false;
    visit->status.in_room = false;
    if (visit->connection) {
        link_leave(connection_lock(visit->connection));
        connection_unlock(visit->connection);
    }
}

void visit_set_ready(Visit *visit, bool ready) {
    if (visit->connection) {
        link_set_ready(connection_lock(visit->connection), ready);
        connection_unlock(visit->connection);
    }
}

void visit_set_device(Visit *visit, const char *device) {
    if (visit->connection) {
        link_set_device(connection_lock(visit->connection),
                        visit->options->autopilot ? "autopilot" : device);
        connection_unlock(visit->connection);
    }
}

void visit_choose(Visit *visit, int variant) {
    if (visit->connection) {
        link_choose(connection_lock(visit->connection), 0, variant);
        connection_unlock(visit->connection);
    }
}

void visit_arrange(Visit *visit, const Arrangement *arrangement) {
    if (visit->connection) {
        link_arrange(connection_lock(visit->connection), arrangement);
        connection_unlock(visit->connection);
    }
}

void visit_remove(Visit *visit, int seat) {
    if (visit->connection) {
        link_remove(connection_lock(visit->connection), seat);
        connection_unlock(visit->connection);
    }
}

bool visit_is_solo(const Visit *visit) {
    return !visit->server[0];
}

bool visit_in_game(const Visit *visit) {
    return visit->status.in_room && phase_in_game(visit->status.room.phase);
}

int visit_local_seat(const Visit *visit, int local) {
    for (int seat = 0; seat < SEATS_MAX && visit->status.in_room; seat++) {
        if (seat_in(visit->status.room.own, seat) && local-- == 0) {
            return seat;
        }
    }
    return NO_SEAT;
}

int visit_seat(const Visit *visit) {
    return visit_local_seat(visit, 0);
}

int visit_seat_count(const Visit *visit) {
    return visit->status.in_room ? __builtin_popcount(visit->status.room.own) : 0;
}

const Mode *visit_mode(const Visit *visit) {
    Error unknown;
    return visit->status.in_room ? mode_find(visit->status.room.plan.mode, &unknown) : NULL;
}

LinkStats visit_stats(const Visit *visit) {
    if (!visit->connection) {
        return visit->last_stats;
    }
    LinkStats stats = link_stats(connection_lock(visit->connection));
    connection_unlock(visit->connection);
    return stats;
}

bool visit_is_settled(const Visit *visit, int64_t now_us) {
    const Standings *standings = &visit->standings;
    int64_t waited_us = now_us - standings->ended_us;
    switch (standings->receipt.state) {
    case RECEIPT_NONE:
    case RECEIPT_DELAYED:
        return standings->seat == NO_SEAT || waited_us > SAVE_WAIT_US;
    case RECEIPT_QUEUED:
        return waited_us > HUB_WAIT_US;
    default:
        return true;
    }
}

bool visit_went_well(const Visit *visit, Error *error) {
    const Standings *standings = &visit->standings;
    const Receipt *receipt = &standings->receipt;
    bool has_its_game = visit->options->once && visit->games > 0;
    bool answered = standings->seat == NO_SEAT || receipt_is_saved(receipt) ||
                    receipt->state == RECEIPT_UNRANKED;
    if (visit->status.state == LINK_FAILED && !(has_its_game && answered)) {
        *error = visit->status.failure;
        return visit->status.key_changed &&
               error_set(error, "%s; if its operator changed the key, run: slipwake forget %s",
                         visit->status.failure.text, visit->server);
    }
    return !has_its_game || answered ||
           error_set(error, "the server has not saved the result: %s",
                     receipt->text[0] ? receipt->text : "it sent no receipt");
}
