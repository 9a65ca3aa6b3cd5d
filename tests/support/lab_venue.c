#include "tests/support/lab_venue.h"

#include "shared/core/memory.h"
#include "tests/support/raft_script.h"

#include <glob.h>

static const char *const station_names[] = {"red", "green", "blue", "gold", "spare"};

static void send_bodies(void *context) {
    LabVenue *place = context;
    for (int i = 0; i < LAB_STATIONS; i++) {
        if (place->lab->clients[i].link) {
            link_set_body(place->lab->clients[i].link, &place->bodies[i], place->lab->now.us);
        }
    }
}

static void open_venue(LabVenue *place) {
    VenueDef def = {place->lab->server, &place->plan, place->data.text, "Asia/Tokyo",
                    place->lab->now};
    place->venue = venue_open(&def, &place->error);
    assert_that(place->venue, "%s", place->error.text);
}

void lab_venue_answered(void *context, cJSON *result, const Error *error) {
    LabVenue *place = context;
    cJSON_Delete(place->answer);
    place->answer = result;
    place->error = *error;
}

void lab_venue_switch_on(LabVenue *place, int station) {
    LabClient *client = &place->lab->clients[station];
    lab_connect(client);
    link_be_station(client->link, station_names[station]);
    link_report(client->link, &(StationReport){ALIGNMENT_GOOD, 4, 80, true});
}

LabVenue *lab_venue_create(const char *course, int stations) {
    LabVenue *place = NEW(LabVenue);
    Lab *lab = lab_create(1);
    ArenaPlan *arena = &place->plan.arenas[0];
    place->lab = lab;
    place->data = test_folder();
    place->plan.arena_count = 1;
    *arena =
        (ArenaPlan){"main", "raft", "", 4, 5, {{-1, 0}, {1, 0}}, 2, .station_count = LAB_STATIONS};
    text_copy(arena->course, sizeof arena->course, course);
    raft_write_short_script(&lab->content, "short", 10);
    for (int i = 0; i < LAB_STATIONS; i++) {
        text_copy(arena->stations[i].name, NAME_SIZE, station_names[i]);
        lab_client(lab, station_names[i], (Weather){.round_trip_ms = 4, .jitter_ms = 1})
            ->def.persistent = true;
        for (int part = 0; part < BODY_PART_COUNT; part++) {
            place->bodies[i].parts[part] = (BodyPose){true, {0, 1.6f, (float)i - 2}, QUAT_IDENTITY};
        }
    }
    lab->before_update = send_bodies;
    lab->context = place;
    open_venue(place);
    for (int i = 0; i < stations; i++) {
        lab_venue_switch_on(place, i);
        LAB_UNTIL(lab, 2, lab_status(&lab->clients[i])->station.arena[0]);
        venue_enrol(place->venue, station_names[i], NULL, lab_venue_answered, place);
        LAB_UNTIL(lab, 5, json_is_true(lab_venue_station(place, i), "ready"));
    }
    return place;
}

void lab_venue_destroy(LabVenue *place) {
    venue_close(place->venue);
    lab_destroy(place->lab);
    cJSON_Delete(place->answer);
    free(place);
}

void lab_venue_crash(LabVenue *place, void (*meddle)(LabVenue *place)) {
    Path left = test_folder();
    int replays = place->lab->replay_count;
    program_free(program_run(ARGS("cp", "-rT", place->data.text, left.text), NULL, 0));
    venue_close(place->venue);
    lab_restart_server(place->lab);
    while (place->lab->replay_count > replays) {
        buffer_free(&place->lab->replays[--place->lab->replay_count]);
    }
    place->data = left;
    if (meddle) {
        meddle(place);
    }
    open_venue(place);
}

Booking lab_booking(int guests) {
    return (Booking){{{"Ann"}, {"Bob"}, {"Cy"}, {"Di"}}, guests};
}

void lab_venue_start(LabVenue *place, Booking booking) {
    assert_that(venue_start_session(place->venue, "main", &booking, &place->error), "%s",
                place->error.text);
}

const cJSON *lab_venue_arena(LabVenue *place) {
    cJSON_Delete(place->answer);
    place->answer = venue_json(place->venue);
    return cJSON_GetArrayItem(json_member(place->answer, "arenas"), 0);
}

const cJSON *lab_venue_station(LabVenue *place, int station) {
    return cJSON_GetArrayItem(json_member(lab_venue_arena(place), "stations"), station);
}

const cJSON *lab_venue_ledger(LabVenue *place, const char *from, const char *to) {
    lab_run(place->lab, 0.2);
    venue_ledger(place->venue, from, to, lab_venue_answered, place);
    lab_tick(place->lab);
    return place->answer ? json_member(place->answer, "sessions") : NULL;
}

Path lab_venue_journal(const LabVenue *place) {
    Path path = {""};
    glob_t found;
    if (glob(path_in(&place->data, "venue/*.journal").text, 0, NULL, &found) == 0) {
        assert_int_equal(found.gl_pathc, 1);
        text_copy(path.text, sizeof path.text, found.gl_pathv[0]);
        globfree(&found);
    }
    return path;
}
