#include "client/views/raft/filming.h"

#include "client/views/raft/kit.h"

static const float OWN_FOV = 66.0f * RADIANS_PER_DEGREE;
static const float AIMING_FOV = 44.0f * RADIANS_PER_DEGREE;
static const float OUTSIDE_FOV = 52.0f * RADIANS_PER_DEGREE;
static const float NEAR_M = 0.06f;
static const float FAR_M = 600.0f;
static const float TAKE_S = 7.0f;
static const float EYE_EASE_S = 0.45f;
static const float TARGET_EASE_S = 0.3f;
static const float TRUNK_BERTH_M = 1.2f;
static const float SHAKE_S = 0.18f;
static const float SHAKE_M = 0.035f;

static const Take programme[] = {TAKE_ASTERN, TAKE_CREW,  TAKE_SHOULDER,
                                 TAKE_THREAT, TAKE_ORBIT, TAKE_SHOULDER};

typedef struct {
    Vec3 eye;
    Vec3 target;
} Framing;

static bool aboard(const Moment *moment, int seat) {
    return seat >= 0 && seat < RAFT_SEATS && moment->things.players[seat].present;
}

/* That seat, or the next that has someone in it. */
static int seat_from(const Moment *moment, int first) {
    for (int i = 0; i < RAFT_SEATS; i++) {
        if (aboard(moment, (first + i) % RAFT_SEATS)) {
            return (first + i) % RAFT_SEATS;
        }
    }
    return RAFT_NOBODY;
}

static Take choose_take(const Filming *filming, const Moment *moment, const ViewFrame *frame) {
    if (moment->seat == RAFT_NOBODY) {
        return TAKE_ORBIT;
    }
    if (frame->camera != CAMERA_AUTOMATIC) {
        return frame->camera == CAMERA_PLAYER ? TAKE_FIRST_PERSON : TAKE_SHOULDER;
    }
    const RaftCreature *boss = moment_boss(moment);
    if (moment->things.voyage.fate != VOYAGE_UNDER_WAY || (boss && boss->mood == MOOD_ARRIVING)) {
        return TAKE_ASTERN;
    }
    Take take = programme[filming->cuts % COUNT_OF(programme)];
    return boss && take != TAKE_SHOULDER ? TAKE_ASTERN : take;
}

static Framing over_shoulder(RaftPose head) {
    Vec3 gaze = raft_pose_forward(head);
    RaftPose behind = {head.position, bearing_rotation(bearing_of(gaze), 0.0f)};
    return (Framing){raft_pose_apply(behind, (Vec3){0.9f, 0.65f, 2.1f}),
                     vec3_step(head.position, gaze, 5.0f)};
}

/* While tentacles stand round the raft, it keeps inside their ring. */
static Framing astern(const Filming *filming, const Moment *moment) {
    const RaftCreature *boss = moment_boss(moment);
    bool ringed = moment->things.voyage.boss_phase == BOSS_GRAPPLING || moment->doom > 0.0f;
    float bearing = 2.75f + 0.012f * min_float(filming->take_s, TAKE_S);
    Vec3 eye = deck_beyond(moment->deck, ringed ? PI : bearing, ringed ? 1.4f : 4.6f);
    Vec3 target = boss ? vec3_at_height(boss->position, 2.2f) : (Vec3){0.0f, 1.2f, -9.0f};
    return (Framing){vec3_at_height(eye, ringed ? 3.1f : 3.4f), target};
}

static Framing frame_take(const Filming *filming, const Moment *moment) {
    const Deck *deck = moment->deck;
    const Vec3 crew = {0.0f, 1.25f, 0.0f};
    float time_s = filming->take_s;
    switch (filming->take) {
    case TAKE_FIRST_PERSON:
    case TAKE_SHOULDER:
        return over_shoulder(moment->things.players[moment->seat].controls.head);
    case TAKE_ORBIT:
        return (Framing){bearing_point(2.6f + 0.05f * time_s, 5.0f + deck->length_m / 2, 2.2f),
                         vec3_at_height(crew, 1.8f)};
    case TAKE_CREW:
        return (Framing){vec3_at_height(deck_beyond(deck, 0.06f * time_s - 0.45f, 2.6f), 1.7f),
                         crew};
    case TAKE_THREAT:
        return (Framing){vec3_at_height(deck_beyond(deck, filming->bearing + 0.3f, 9.5f), 2.4f),
                         crew};
    case TAKE_ASTERN:
        break;
    }
    return astern(filming, moment);
}

static Vec3 clear_of_trunks(const Moment *moment, Vec3 eye) {
    Vec3 place = raft_pose_apply(moment->raft, eye);
    place = trunks_push_out(river_trunks(&moment->world->river), place, TRUNK_BERTH_M);
    return moment_from_world(moment, place);
}

static RaftPose film_from_outside(Filming *filming, const Moment *moment) {
    if (!filming->rolling) {
        const RaftCreature *threat = moment_worst_threat(moment);
        filming->bearing = threat ? bearing_of(threat->position) : 0.0f;
    }
    Framing framing = frame_take(filming, moment);
    framing.eye = clear_of_trunks(moment, framing.eye);
    if (!filming->rolling) {
        filming->eye = (Spring){.value = framing.eye};
        filming->target = (Spring){.value = framing.target};
    }
    spring_follow(&filming->eye, framing.eye, EYE_EASE_S, moment->dt_s);
    spring_follow(&filming->target, framing.target, TARGET_EASE_S, moment->dt_s);
    Vec3 way = vec3_unit(vec3_sub(filming->target.value, filming->eye.value), VEC3_FORWARD);
    return (RaftPose){filming->eye.value, quat_look(way, VEC3_UP)};
}

static void direct(Filming *filming, Moment *moment, const ViewFrame *frame) {
    filming->take_s += moment->dt_s;
    bool cutting = frame->camera == CAMERA_AUTOMATIC && filming->take_s >= TAKE_S &&
                   filming->seat != RAFT_NOBODY;
    filming->cuts += cutting;
    int wanted = frame->seat == FOLLOW_DIRECTOR ? filming->cuts / 3 : frame->seat;
    moment->seat = seat_from(moment, wanted);
    Take take = choose_take(filming, moment, frame);
    if (take != filming->take || (take == TAKE_SHOULDER && moment->seat != filming->seat)) {
        filming->rolling = false;
        filming->take_s = 0.0f;
    } else if (cutting) {
        filming->take_s = 0.0f;
    }
    filming->take = take;
    filming->seat = moment->seat;
}

/* A shake moves the camera and never turns it, so it does not spoil the aim. */
void filming_follow(Filming *filming, Moment *moment, const ViewFrame *frame, float aspect,
                    float zoom) {
    direct(filming, moment, frame);
    moment->first_person = filming->take == TAKE_FIRST_PERSON;
    RaftPose pose = moment->first_person ? moment->things.players[moment->seat].controls.head
                                         : film_from_outside(filming, moment);
    filming->rolling = true;
    filming->shake *= frame->calm ? 0.0f : 1.0f - ease_share(moment->dt_s, SHAKE_S);
    Vec3 jolt = {sinf(53.0f * moment->time_s), sinf(67.0f * moment->time_s), 0.0f};
    pose.position = raft_pose_apply(pose, vec3_scale(jolt, SHAKE_M * filming->shake));
    float fov = moment->first_person ? lerp(OWN_FOV, AIMING_FOV, zoom) : OUTSIDE_FOV;
    moment->camera = camera_perspective(pose.position, pose.rotation, fov, aspect);
    moment->camera.near_m = NEAR_M;
    moment->camera.far_m = FAR_M;
}
