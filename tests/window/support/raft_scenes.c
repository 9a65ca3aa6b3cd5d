#include "tests/window/support/raft_scenes.h"

#include "client/views/raft/moment.h"
#include "shared/core/text.h"
#include "shared/modes/raft/creatures.h"
#include "shared/modes/raft/director.h"

enum { MACHINE_GUN = 0, LAUNCHER = 2, RIFLE = 3, SHOTGUN = 7, EXTINGUISHER = 9, SEED = 3 };

#define NONE SPECIES_COUNT
#define STEP_S 0.05f
/* A little too few, so that the gaze closes in on its mark and never overshoots. */
#define COUNTS_PER_RADIAN 400.0f

const RaftScene raft_scenes[] = {
    {"landing", 0, 9, CAMERA_PLAYER, RAFT_NOBODY, NONE},
    {"drill", 38, 9, CAMERA_PLAYER, EXTINGUISHER, NONE, .firing = true},
    {"gators", 70, 3, CAMERA_PLAYER, MACHINE_GUN, SPECIES_GATOR, .alone = true},
    {"wisps", 158, 3, CAMERA_PLAYER, RIFLE, SPECIES_WISP, .aiming = true},
    {"toads", 240, 3, CAMERA_PLAYER, RIFLE, SPECIES_TOAD, .firing = true},
    {"roost", 342, 4, CAMERA_PLAYER, SHOTGUN, SPECIES_BAT},
    {"herons", 430, 3, CAMERA_PLAYER, SHOTGUN, SPECIES_HERON},
    {"village", 484, 3, CAMERA_PLAYER, LAUNCHER, SPECIES_SHELLBACK},
    {"crew", 180, 12, CAMERA_TRACKSIDE, RIFLE, NONE},
    {"glaring", 579, 3, CAMERA_PLAYER, MACHINE_GUN, SPECIES_BOSS, BOSS_GLARING, .firing = true},
    {"grappling", 579, 3, CAMERA_AUTOMATIC, RIFLE, SPECIES_TENTACLE, BOSS_GRAPPLING},
    {"raging", 579, 7, CAMERA_AUTOMATIC, RIFLE, SPECIES_BOSS, BOSS_RAGING},
    {"won", 579, 6, CAMERA_AUTOMATIC, RIFLE, NONE, BOSS_RAGING, VOYAGE_WON},
    {"lost", 579, 6, CAMERA_AUTOMATIC, RIFLE, NONE, BOSS_RAGING, VOYAGE_LOST},
    {0},
};

const RaftScene *raft_scene_find(const char *name) {
    for (const RaftScene *scene = raft_scenes; scene->name != NULL; scene++) {
        if (text_equal(scene->name, name)) {
            return scene;
        }
    }
    return NULL;
}

static RaftThings *things_of(const Show *show) {
    return raft_of(&show->game->sim, NULL).things;
}

void raft_show_steer(Show *show, const Controls *controls, float dt_s) {
    show->frame.dt_s = dt_s;
    show->inputs[0] = view_steer(show->view, &show->frame, controls);
}

RaftCreature *raft_scene_subject(const Show *show, const RaftScene *scene) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        RaftCreature *creature = &things_of(show)->creatures[slot];
        if (creature->exists && creature->species == scene->species &&
            creature->mood == MOOD_WINDING && raft_mood_share(creature, show->tick) > 0.15f) {
            return creature;
        }
    }
    return NULL;
}

static Vec3 swarm_centre(const Show *show) {
    Vec3 centre = VEC3_ZERO;
    Vec3 bat;
    int count = 0;
    for (int slot = 0; slot < raft_of(&show->game->sim, NULL).world->bat_capacity; slot++) {
        if (raft_picture_bat(&show->scene, slot, &bat)) {
            centre = vec3_lerp(centre, bat, 1.0f / (float)++count);
        }
    }
    return centre;
}

static Vec3 mark_of(const Show *show, const RaftScene *scene) {
    const RaftCreature *subject = raft_scene_subject(show, scene);
    if (subject != NULL) {
        return moment_creature_centre(subject);
    }
    if (scene->species == SPECIES_BAT) {
        return swarm_centre(show);
    }
    return scene->item == EXTINGUISHER ? (Vec3){0.0f, 0.4f, -0.6f} : (Vec3){-3.0f, 0.5f, -12.0f};
}

static Controls looking_at(const Show *show, Vec3 mark) {
    RaftPose head = things_of(show)->players[0].controls.head;
    Vec3 gaze = raft_pose_forward(head);
    Vec3 way = vec3_sub(mark, head.position);
    return (Controls){.mouse = {COUNTS_PER_RADIAN * wrap_angle(bearing_of(way) - bearing_of(gaze)),
                                COUNTS_PER_RADIAN * (elevation_of(way) - elevation_of(gaze))}};
}

/* Unseen: it only turns the head, and walks while the thing is far. */
static void fetch(Show *show, int item) {
    const RaftItem *wanted = &things_of(show)->items[item];
    for (int step = 0; step < 40 && !(wanted->place == ITEM_HELD && wanted->seat == 0); step++) {
        Vec3 head = things_of(show)->players[0].controls.head.position;
        Controls controls = looking_at(show, wanted->pose.position);
        controls.keys.y = vec3_distance(head, wanted->pose.position) > 2.0f;
        controls.pressed[BUTTON_USE] = step % 20 == 12;
        raft_show_steer(show, &controls, STEP_S);
        show_skip(show, STEP_S);
    }
}

static void start_fight(Show *show, const RaftScene *scene) {
    RaftThings *things = things_of(show);
    show_skip(show, 9.0f);
    things->voyage.boss_phase = scene->phase;
    things->creatures[BOSS_SLOT].health = 1.2f - (float)scene->phase / 3;
    if (scene->fate == VOYAGE_WON) {
        Raft raft = raft_of(&show->game->sim, NULL);
        creature_hurt(&raft, BOSS_SLOT, (Blow){0, BLOW_WEAK_POINT, 1e6f});
    } else if (scene->fate == VOYAGE_LOST) {
        things->voyage.hull = 0.0f;
    }
}

static void play_on(Show *show, const RaftScene *scene, float seconds) {
    for (int step = 0; step < (int)(seconds / STEP_S); step++) {
        Controls controls = looking_at(show, mark_of(show, scene));
        controls.held[BUTTON_SECONDARY] = scene->aiming;
        raft_show_steer(show, &controls, STEP_S);
        show_skip(show, STEP_S);
    }
}

static bool is_ready(const Show *show, const RaftScene *scene) {
    if (scene->species == SPECIES_BAT) {
        return vec3_length(swarm_centre(show)) < 16.0f;
    }
    return scene->species == NONE || raft_scene_subject(show, scene) != NULL;
}

static void set_up(Show *show, const RaftScene *scene) {
    show->frame.camera = scene->camera;
    game_set_seat(show->game, 0, (Seat){.occupant = SEAT_PERSON});
    show_skip(show, 3.5f);
    if (scene->item != RAFT_NOBODY) {
        fetch(show, scene->item);
    }
    for (int seat = 1; seat < RAFT_SEATS && !scene->alone; seat++) {
        game_set_seat(show->game, seat, (Seat){.occupant = SEAT_BOT});
    }
    if (scene->seek_s > 0.0f) {
        Raft raft = raft_of(&show->game->sim, NULL);
        director_seek(&raft, script_ticks(scene->seek_s));
        raft.things->voyage.cuts--; /* or the view would hide the jump in fog */
    }
    if (scene->phase != BOSS_ABSENT) {
        start_fight(show, scene);
    }
    play_on(show, scene, scene->run_s - 1.0f);
    for (int step = 0; step < 300 && !is_ready(show, scene); step++) {
        play_on(show, scene, 0.1f);
    }
}

Show *raft_scene_open(const Stage *stage, const RaftScene *scene) {
    Show *show = show_open(stage, "raft", NULL, 1, SEED);
    set_up(show, scene);
    return show;
}

void raft_scene_switch(Show *show, const RaftScene *scene) {
    /* Frames that nobody steers, in which the view lets go of the last game's body. */
    show_run(show, 2 * TICK_S, TICK_HZ);
    Game *last = show->game;
    GameDef def = game_def_with_bots(last->mode, 1, SKILL_MAX, SEED);
    show->game = game_create(last->world, &def);
    game_destroy(last);
    show->inputs[0] = (Input){0};
    show->tick = 0.0;
    set_up(show, scene);
}

/* A second of frames first, in which the effects build up. */
Picture raft_scene_picture(Show *show, const RaftScene *scene) {
    const int frames = 10;
    const float frame_s = 1.0f / (float)frames;
    for (int frame = 0; frame < frames; frame++) {
        RaftCreature *subject = raft_scene_subject(show, scene);
        if (subject != NULL && subject->species != SPECIES_BOSS) {
            subject->health = 1.0f; /* it must live to be photographed */
        }
        Controls controls = looking_at(show, mark_of(show, scene));
        controls.held[BUTTON_SECONDARY] = scene->aiming;
        controls.held[BUTTON_PRIMARY] = scene->firing && frame >= frames - 2;
        raft_show_steer(show, &controls, frame_s);
        show_run(show, frame_s, (float)frames);
    }
    raft_show_steer(show, &(Controls){0}, 0.0f);
    return show_picture(show);
}
