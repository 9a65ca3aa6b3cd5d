#include "shared/modes/tube/section.h"

#include "shared/core/random.h"
#include "shared/modes/tube/hazards.h"

enum { STREAM_PIECES, STREAM_HAZARDS, STREAM_COUNT };
static const float POOL_M = 24.0f;
static const float POOL_WIDTH_M = 12.0f;
static const float RUN_OUT_MIN_M = 45.0f;
static const float RUN_OUT_WIDTH_M = 9.0f;
/* A piece takes this long to go from the last one's width to its own. */
static const float WIDTH_EASING_M = 20.0f;
/* Bends are mirrored to keep the slide within this of forward, so that it never meets itself. */
static const float HEADING_MAX = 65.0f * RADIANS_PER_DEGREE;
static const float END_STEPS_PER_M = 4096.0f;

int section_index_at(double distance_m) {
    return (int)floor(distance_m / SLIDE_SECTION_M);
}

float section_along(int index, double distance_m) {
    return (float)(distance_m - (double)index * SLIDE_SECTION_M);
}

/* --- Queries --- */

static SplineFrame segment_frame(const Kit *kit, const Piece *piece, float along_m) {
    const Segment *segment = &kit->plan.segments[piece->segment];
    SplineFrame frame = spline_frame(kit->shapes[piece->segment][piece->mirrored], 0.0f, along_m);
    float share = smoothstep(0.0f, piece->length_m, along_m);
    frame.width_m = lerp(segment->start_width_m, segment->end_width_m, share);
    return frame;
}

/* In the piece's own space. */
static SplineFrame own_frame(const Kit *kit, const SlideSection *section, const Piece *piece,
                             float along_m) {
    switch (piece->kind) {
    case PIECE_SEGMENT:
        return segment_frame(kit, piece, along_m);
    case PIECE_RUN_OUT:
        return arc_frame(&section->run_out, 0.0f, along_m);
    case PIECE_JUMP:
        return spline_frame(kit->jump, 0.0f, along_m);
    case PIECE_POOL:
        break;
    }
    return (SplineFrame){.position = vec3_scale(VEC3_FORWARD, along_m),
                         .forward = VEC3_FORWARD,
                         .right = VEC3_RIGHT,
                         .up = VEC3_UP,
                         .width_m = POOL_WIDTH_M};
}

static SplineFrame piece_frame(const Kit *kit, const SlideSection *section, const Piece *piece,
                               float along_m) {
    SplineFrame frame = own_frame(kit, section, piece, along_m);
    frame.position = vec3_add(piece->origin, quat_rotate(piece->heading, frame.position));
    frame.forward = quat_rotate(piece->heading, frame.forward);
    frame.right = quat_rotate(piece->heading, frame.right);
    frame.up = quat_rotate(piece->heading, frame.up);
    frame.normal = frame.up;
    frame.along_m = piece->along_m + along_m;
    frame.width_m =
        lerp(piece->entry_width_m, frame.width_m, smoothstep(0.0f, WIDTH_EASING_M, along_m));
    return frame;
}

SlideSpot section_query(const Kit *kit, const SlideSection *section, float across_m,
                        float along_m) {
    SlideSpot spot = {.footing = ON_TRACK};
    while (spot.piece + 1 < section->piece_count &&
           section->pieces[spot.piece + 1].along_m <= along_m) {
        spot.piece++;
    }
    const Piece *piece = &section->pieces[spot.piece];
    spot.frame = piece_frame(kit, section, piece, along_m - piece->along_m);
    spot.frame.position = vec3_step(spot.frame.position, spot.frame.right, across_m);
    if (along_m > section->lip_m && along_m < section->landing_m) {
        spot.footing = OFF_FRONT;
    } else if (fabsf(across_m) > spot.frame.width_m / 2.0f) {
        spot.footing = across_m < 0.0f ? OFF_LEFT : OFF_RIGHT;
    }
    return spot;
}

/* --- Laying --- */

/* The open end of the chain. */
typedef struct {
    const Kit *kit;
    SlideSection *section;
    Vec3 position;
    float heading; /* positive is right */
    float along_m;
    float width_m;
} Chain;

static void chain_add(Chain *chain, Piece piece, float turn) {
    piece.origin = chain->position;
    piece.heading = quat_about(VEC3_UP, -chain->heading);
    piece.along_m = chain->along_m;
    piece.entry_width_m = chain->width_m;
    chain->section->pieces[chain->section->piece_count++] = piece;
    SplineFrame end = piece_frame(chain->kit, chain->section, &piece, piece.length_m);
    chain->position = end.position;
    chain->heading += turn;
    chain->along_m = end.along_m;
    chain->width_m = end.width_m;
}

/* Zero for a segment that may not come next. None comes twice in a row while there are others. */
static int weight_of(const Chain *chain, int index, float room_m) {
    const Kit *kit = chain->kit;
    const Piece *last = &chain->section->pieces[chain->section->piece_count - 1];
    double distance_m =
        (double)max_int(chain->section->index, 0) * SLIDE_SECTION_M + chain->along_m;
    bool repeats = last->kind == PIECE_SEGMENT && last->segment == index;
    bool fits = spline_length(kit->shapes[index][0]) <= room_m &&
                kit->plan.segments[index].from_m <= distance_m &&
                (!repeats || kit->plan.segment_count == 1);
    return fits ? kit->plan.segments[index].weight : 0;
}

/* -1 if none fits. */
static int choose_segment(const Chain *chain, float room_m, Random *random) {
    int chosen = -1;
    int total = 0;
    for (int i = 0; i < chain->kit->plan.segment_count; i++) {
        int weight = weight_of(chain, i, room_m);
        total += weight;
        if (weight > 0 && random_below(random, total) < weight) {
            chosen = i;
        }
    }
    return chosen;
}

static void add_segment(Chain *chain, int index, Random *random) {
    float turn = chain->kit->plan.segments[index].turn_deg * RADIANS_PER_DEGREE;
    bool mirrored = random_chance(random, 0.5f);
    if (fabsf(chain->heading + (mirrored ? -turn : turn)) > HEADING_MAX) {
        mirrored = chain->heading * turn > 0.0f;
    }
    Piece piece = {.kind = PIECE_SEGMENT,
                   .segment = index,
                   .mirrored = mirrored,
                   .length_m = spline_length(chain->kit->shapes[index][mirrored])};
    chain_add(chain, piece, mirrored ? -turn : turn);
}

static void add_run_out(Chain *chain, float length_m) {
    float turn = -chain->heading;
    Vec3 end_forward = {maths_sin(turn), 0.0f, -maths_cos(turn)};
    Arc arc = arc_between(VEC3_ZERO, VEC3_FORWARD, end_forward, 1.0f, VEC3_UP);
    arc.curvature *= arc.length_m / length_m;
    arc.length_m = length_m;
    arc.width_m = RUN_OUT_WIDTH_M;
    chain->section->run_out = arc;
    chain_add(chain, (Piece){.kind = PIECE_RUN_OUT, .length_m = length_m}, turn);
}

static Random random_for(const Kit *kit, int index, int stream) {
    return random_seeded((uint64_t)kit->plan.seed,
                         (uint64_t)index * STREAM_COUNT + (uint64_t)stream);
}

static float on_grid(float metres) {
    return floorf(metres * END_STEPS_PER_M + 0.5f) / END_STEPS_PER_M;
}

void section_lay(const Kit *kit, int index, SlideSection *section) {
    float jump_m = SLIDE_SECTION_M - spline_length(kit->jump);
    *section = (SlideSection){
        .index = index, .lip_m = jump_m + kit->lip_m, .landing_m = jump_m + kit->landing_m};
    Random random = random_for(kit, index, STREAM_PIECES);
    Chain chain = {.kit = kit, .section = section, .width_m = POOL_WIDTH_M};
    chain_add(&chain, (Piece){.kind = PIECE_POOL, .length_m = POOL_M}, 0.0f);
    for (;;) {
        int segment = choose_segment(&chain, jump_m - RUN_OUT_MIN_M - chain.along_m, &random);
        if (segment < 0) {
            break;
        }
        add_segment(&chain, segment, &random);
    }
    add_run_out(&chain, jump_m - chain.along_m);
    chain_add(&chain, (Piece){.kind = PIECE_JUMP, .length_m = spline_length(kit->jump)}, 0.0f);
    section->end =
        (Vec3){on_grid(chain.position.x), on_grid(chain.position.y), on_grid(chain.position.z)};
}

void section_make(const Kit *kit, int index, SlideSection *section) {
    section_lay(kit, index, section);
    Random random = random_for(kit, index, STREAM_HAZARDS);
    hazards_scatter(kit, section, &random);
}

/* --- From section to section --- */

static void shift_origin(SlideCursor *cursor, double sign) {
    cursor->origin[0] += sign * cursor->section.end.x;
    cursor->origin[1] += sign * cursor->section.end.y;
    cursor->origin[2] += sign * cursor->section.end.z;
}

void cursor_seek(SlideCursor *cursor, const Kit *kit, int index) {
    SlideSection *section = &cursor->section;
    if (cursor->made && section->index == index) {
        return;
    }
    if (!cursor->made) {
        section_lay(kit, 0, section);
    }
    while (section->index < index) {
        shift_origin(cursor, 1.0);
        section_lay(kit, section->index + 1, section);
    }
    while (section->index > index) {
        section_lay(kit, section->index - 1, section);
        shift_origin(cursor, -1.0);
    }
    section_make(kit, index, section);
    cursor->made = true;
}

Vec3 cursor_locate(const SlideCursor *cursor, Vec3 in_section) {
    return (Vec3){(float)(cursor->origin[0] + in_section.x),
                  (float)(cursor->origin[1] + in_section.y),
                  (float)(cursor->origin[2] + in_section.z)};
}
