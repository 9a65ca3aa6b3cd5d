#include "tests/fuzz/stage.h"

Stage stage_create(const Stock *stock, bool with_venue) {
    Stage stage = {.place = with_venue ? lab_venue_create("short", 0) : NULL};
    stage.lab = stage.place ? stage.place->lab : lab_create(1);
    while (stage.lab->client_count < STAGE_CLIENTS) {
        lab_client(stage.lab, "Ada", CLEAN_LAN);
    }
    if (!with_venue) {
        server_use_library(stage.lab->server, stock->library);
    }
    return stage;
}

void stage_destroy(Stage *stage) {
    if (stage->place) {
        lab_venue_destroy(stage->place);
    } else {
        lab_destroy(stage->lab);
    }
}

static void order_venue(LabVenue *place, StageOrder order) {
    Booking booking = lab_booking(1);
    booking.skip_briefing = true;
    if (order == ORDER_ENROL) {
        venue_enrol(place->venue, "red", NULL, lab_venue_answered, place);
    } else if (order == ORDER_SESSION) {
        venue_start_session(place->venue, "main", &booking, &place->error);
    } else if (order == ORDER_REALIGN) {
        venue_realign(place->venue, "red", &place->error);
    } else {
        lab_venue_arena(place);
    }
}

void stage_order(Stage *stage, StageOrder order) {
    Server *server = stage->lab->server;
    RoomInfo first = server_room_count(server) > 0 ? server_room(server, 0) : (RoomInfo){0};
    const char *room = first.state.name;
    Error ignored;
    if (order == ORDER_START) {
        server_start_room(server, room, &ignored);
    } else if (order == ORDER_PAUSE || order == ORDER_RESUME) {
        server_pause_room(server, room, order == ORDER_PAUSE, &ignored);
    } else if (order == ORDER_END) {
        server_end_game(server, room, &ignored);
    } else if (order == ORDER_SAY) {
        server_say(server, NULL, "Closing soon", &ignored);
    } else if (stage->place) {
        order_venue(stage->place, order);
    }
}

Link *stage_record(Stage *stage, Tap *tap, LineEnd speaker, int state_stride, Seeds *seeds) {
    LabClient *client = &stage->lab->clients[0];
    LinkDef def = client->def;
    lab_kill(client);
    *tap = (Tap){.link = &client->link,
                 .speaker = speaker,
                 .seeds = seeds,
                 .ticks = &stage->lab->ticks,
                 .noted_tick = stage->lab->ticks,
                 .state_stride = state_stride};
    tap_insert(tap, &def);
    client->link = link_create(&def);
    return client->link;
}

void stage_be_station(Link *link) {
    link_be_station(link, "red");
    link_report(link, &(StationReport){ALIGNMENT_GOOD, 4, 80, true});
}
