#include "client/app/theatre.h"

#include "proto/host/clock.h"

/* An event waits for the picture to reach its tick, unless it is from some other game. */
#define EVENT_WAIT_TICKS_MAX TICK_HZ
#define SKY_FOV_RADIANS (55.0f * RADIANS_PER_DEGREE)
#define SKY_PITCH_RADIANS (12.0f * RADIANS_PER_DEGREE)
#define SKY_SWAY_RADIANS (10.0f * RADIANS_PER_DEGREE)
#define SKY_SWAY_RADIANS_PER_S 0.08f

static const Atmosphere bare_sky = {
    .zenith = RGB_INIT(0x0b0630),
    .horizon = RGB_INIT(0x7a2a96),
    .sun_direction = {0.45f, 0.16f, -0.88f},
    .sun = RGB_INIT(0xff7a8a),
    .sun_radius = 0.2f,
    .sun_stripes = 1.0f,
    .stars = 1.0f,
    .ridge = RGB_INIT(0x1c0d45),
    .ridge_height = 0.08f,
    .light_direction = {0.0f, 1.0f, 0.0f},
    .bloom = 1.0f,
};

static void strike(Theatre *theatre) {
    for (int i = 0; i < COUNT_OF(theatre->guest_views); i++) {
        view_destroy(theatre->guest_views[i]);
        theatre->guest_views[i] = NULL;
    }
    if (theatre->world) {
        reel_close(theatre->bots);
        view_destroy(theatre->view);
        scene_destroy(&theatre->scene);
        world_release(theatre->world);
    }
    theatre->bots = NULL;
    theatre->view = NULL;
    theatre->world = NULL;
}

void theatre_close(Theatre *theatre) {
    ghosts_close(&theatre->ghosts);
    panes_close(&theatre->panes);
    strike(theatre);
}

static bool build(Theatre *theatre, World *world, Error *error) {
    strike(theatre);
    theatre->view = view_create(world, theatre->renderer, theatre->audio, error);
    if (!theatre->view) {
        return false;
    }
    theatre->world = world_hold(world);
    theatre->scene = scene_create(&world->layout);
    theatre->survey = (Survey){0};
    world->mode->survey(world->data, &theatre->survey);
    return true;
}

static bool seat_guests(Theatre *theatre, int seats, Error *error) {
    for (int i = 0; theatre->world && i < seats - 1; i++) {
        View **view = &theatre->guest_views[i];
        *view =
            *view ? *view : view_create(theatre->world, theatre->renderer, theatre->audio, error);
        if (!*view) {
            return false;
        }
    }
    return true;
}

static void prepare_names(const Theatre *theatre, const RoomState *room) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        canvas_prepare_text(renderer_canvas(theatre->renderer), room->seats[seat].name);
    }
}

bool theatre_update(Theatre *theatre, Visit *visit, const VisitNews *news, Error *error) {
    World *world = visit->status.world;
    if (world && world != theatre->world && !build(theatre, world, error)) {
        return false;
    }
    if (!seat_guests(theatre, visit->join.seats, error)) {
        return false;
    }
    if (news->entered_room) {
        theatre->watching = (Watching){FOLLOW_DIRECTOR, CAMERA_AUTOMATIC};
    }
    if (news->game_began) {
        theatre->has_next_event = false;
        prepare_names(theatre, &visit->status.room);
    }
    if (world && visit->connection) {
        link_set_loaded(connection_lock(visit->connection), world);
        connection_unlock(visit->connection);
    }
    ghosts_update(&theatre->ghosts, visit, news->entered_room);
    return true;
}

bool theatre_is_set(const Theatre *theatre, const Visit *visit) {
    return theatre->world && theatre->world == visit->status.world;
}

/* Copies the scene, and the events whose time has come. */
static bool read_link(Theatre *theatre, Link *link, EventList *events) {
    if (link_status(link)->world != theatre->world ||
        !link_scene(link, clock_now().us, &theatre->scene)) {
        return false;
    }
    while (events->count < EVENTS_PER_TICK_MAX &&
           (theatre->has_next_event || link_next_event(link, &theatre->next_event))) {
        double wait_ticks = theatre->next_event.tick - theatre->scene.tick;
        theatre->has_next_event = wait_ticks > 0.0 && wait_ticks < EVENT_WAIT_TICKS_MAX;
        if (theatre->has_next_event) {
            break;
        }
        events_add(events, theatre->next_event);
    }
    return true;
}

static ViewFrame live_frame(Theatre *theatre, const Visit *visit, int local,
                            const Controls *controls, float dt_s) {
    const RoomState *room = &visit->status.room;
    int seat = visit_local_seat(visit, local);
    ViewFrame frame = {
        .scene = &theatre->scene,
        .dt_s = room->paused ? 0.0f : dt_s,
        .camera = seat == NO_SEAT ? theatre->watching.camera : CAMERA_PLAYER,
        .seat = seat == NO_SEAT ? theatre->watching.seat : seat,
        .local = seat != NO_SEAT,
        .laps = room->plan.laps,
        .calm = theatre->calm,
        .device = controls->device,
        .legend = controls->legend,
        .wearer = theatre->wearer,
    };
    for (int i = 0; i < SEATS_MAX; i++) {
        frame.names[i] = room->seats[i].seat.occupant == SEAT_EMPTY ? NULL : room->seats[i].name;
    }
    if (frame.local) {
        ghosts_show(&theatre->ghosts, theatre->world, &frame);
    }
    return frame;
}

/* `controls` is NULL while the autopilot plays: the view then shows what the game has of it. */
static Rumble show_game(View *view, const ViewFrame *frame, Connection *connection, int local,
                        const Controls *controls, const EventList *events) {
    if (frame->local && controls != NULL) {
        Input input = view_steer(view, frame, controls);
        link_set_input(connection_lock(connection), local, &input);
        connection_unlock(connection);
    }
    Rumble strongest = {0};
    for (int i = 0; i < events->count; i++) {
        Rumble rumble = view_event(view, frame, &events->items[i]);
        strongest = frame->local && rumble.strength > strongest.strength ? rumble : strongest;
    }
    view_draw(view, frame);
    if (!frame->local) {
        link_follow(connection_lock(connection), view_followed(view));
        connection_unlock(connection);
    }
    return strongest;
}

static void show_bots(Theatre *theatre, const Visit *visit) {
    Error never;
    if (!theatre->bots) {
        theatre->bots = reel_of_bots(theatre->world);
        theatre->idle_s = 0.0;
    }
    reel_show(theatre->bots, theatre->idle_s * TICK_HZ, &never);
    ViewFrame *frame = &theatre->frame;
    int seat = visit_seat(visit);
    frame->scene = reel_scene(theatre->bots);
    frame->laps = reel_game(theatre->bots)->sim.rules.laps;
    frame->camera = CAMERA_AUTOMATIC;
    frame->backdrop = true;
    /* The bot that rides what the player has chosen. */
    frame->seat =
        seat == NO_SEAT ? FOLLOW_DIRECTOR : visit->status.room.seats[seat].seat.variant % SEATS_MAX;
    const EventList *events = reel_events(theatre->bots);
    for (int i = 0; i < events->count; i++) {
        view_event(theatre->view, frame, &events->items[i]);
    }
    view_draw(theatre->view, frame);
}

void theatre_show_sky(const Theatre *theatre) {
    float time_s = (float)theatre->idle_s;
    Quat sway = quat_about(VEC3_UP, SKY_SWAY_RADIANS * sinf(SKY_SWAY_RADIANS_PER_S * time_s));
    Quat rotation = quat_multiply(sway, quat_about(VEC3_RIGHT, SKY_PITCH_RADIANS));
    Camera camera = camera_perspective(VEC3_ZERO, rotation, SKY_FOV_RADIANS,
                                       renderer_aspect(theatre->renderer));
    renderer_begin_scene(theatre->renderer, &camera, &bare_sky, time_s);
    renderer_end_scene(theatre->renderer);
}

static void follow_game(Theatre *theatre, Visit *visit, EventList *events) {
    theatre->live = false;
    if (visit->connection && visit_in_game(visit) && theatre->world) {
        theatre->live = read_link(theatre, connection_lock(visit->connection), events);
        connection_unlock(visit->connection);
    }
}

bool theatre_share(Theatre *theatre, Visit *visit, const Controls controls[LOCAL_SEATS_MAX],
                   float dt_s, Rumble rumbles[LOCAL_SEATS_MAX]) {
    EventList events = {.count = 0};
    int count = min_int(visit_seat_count(visit), visit->join.seats);
    if (count < 2) {
        return false;
    }
    follow_game(theatre, visit, &events);
    if (!theatre->live) {
        return false;
    }
    theatre->pane_count = count;
    for (int local = 0; local < count; local++) {
        View *view = local == 0 ? theatre->view : theatre->guest_views[local - 1];
        ViewFrame frame = live_frame(theatre, visit, local, &controls[local], dt_s);
        panes_begin(&theatre->panes, theatre->renderer, local, count);
        rumbles[local] = show_game(view, &frame, visit->connection, local,
                                   visit->options->autopilot ? NULL : &controls[local], &events);
        view_hud(view, &frame);
        panes_end(&theatre->panes, theatre->renderer);
        theatre->frame = local == 0 ? frame : theatre->frame;
    }
    return true;
}

Rumble theatre_show(Theatre *theatre, Visit *visit, const Controls *controls, float dt_s) {
    EventList events = {.count = 0};
    if (theatre->pane_count > 0) {
        theatre->pane_count = 0;
        audio_hush(theatre->audio);
    }
    follow_game(theatre, visit, &events);
    if (theatre->live) {
        theatre->frame = live_frame(theatre, visit, 0, controls, dt_s);
        return show_game(theatre->view, &theatre->frame, visit->connection, 0,
                         visit->options->autopilot ? NULL : controls, &events);
    }
    theatre->idle_s += dt_s;
    theatre->frame = (ViewFrame){.dt_s = dt_s, .calm = theatre->calm, .device = controls->device};
    if (theatre->world && theatre->wearer) {
        theatre->frame.wearer = theatre->wearer;
        theatre->frame.seat = FOLLOW_DIRECTOR;
        view_draw(theatre->view, &theatre->frame);
    } else if (theatre->world) {
        show_bots(theatre, visit);
    } else {
        theatre_show_sky(theatre);
    }
    return (Rumble){0};
}
