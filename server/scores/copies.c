#include "server/scores/copies.h"

#include <math.h>
#include <stdlib.h>

/* A path is marked at points 4, 8, 16... A new one is compared in full with the few that were
 * nearest to it at each of those, so the check costs the same on a crowded course. */
enum { FIRST_MARKED_POINT = 4, NEAREST_EACH_WAY = 16 };

/* Of the phrases kept from one run, a copy has this many. */
enum { PHRASES_KEPT = 12, PHRASES_SHARED_MIN = 4, SEATS_PER_PHRASE_MAX = 8, TENTHS = 10 };

cJSON *point_json(double x_m, double y_m, double z_m) {
    const double metres[] = {round(x_m * TENTHS) / TENTHS, round(y_m * TENTHS) / TENTHS,
                             round(z_m * TENTHS) / TENTHS};
    return cJSON_CreateDoubleArray(metres, COUNT_OF(metres));
}

static void remember_outline(Db *db, int64_t course, const Survey *survey) {
    if (survey->point_count == 0 ||
        db_number(db, "SELECT outline NOT NULL FROM courses WHERE id = ?", DB_INT(course))) {
        return;
    }
    cJSON *outline = cJSON_CreateObject();
    cJSON_AddNumberToObject(outline, "length_m", round(survey->length_m));
    cJSON_AddBoolToObject(outline, "closed", survey->closed);
    cJSON_AddBoolToObject(outline, "endless", survey->endless);
    cJSON *points = cJSON_AddArrayToObject(outline, "points");
    for (int i = 0; i < survey->point_count; i++) {
        Vec3 point = survey->points[i];
        cJSON_AddItemToArray(points, point_json(point.x, point.y, point.z));
    }
    char *text = cJSON_PrintUnformatted(outline);
    db_run(db, "UPDATE courses SET outline = ? WHERE id = ?", DB_TEXT(text), DB_INT(course));
    cJSON_free(text);
    cJSON_Delete(outline);
}

static void remember_seat(Db *db, int64_t course, int64_t game, int seat, const Tracing *tracing) {
    const Trail *trail = &tracing->trails[seat];
    const Sketch *sketch = &tracing->sketches[seat];
    Buffer packed = trail_pack(trail);
    int64_t row =
        db_number(db,
                  "UPDATE seats SET path = ? WHERE game = ?2 AND seat = ?3 AND NOT EXISTS "
                  "(SELECT 1 FROM runs WHERE game = ?2 AND seat = ?3 AND player IS NULL) "
                  "RETURNING id",
                  DB_BLOB(buffer_bytes(&packed)), DB_INT(game), DB_INT(seat));
    buffer_free(&packed);
    for (int point = FIRST_MARKED_POINT; row && point < trail->count; point *= 2) {
        db_run(db, "INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?)", DB_INT(course), DB_INT(point),
               DB_INT(trail_place(trail, point)), DB_INT(row));
    }
    for (int i = 0; row && i < min_int(sketch->count, PHRASES_KEPT); i++) {
        db_run(db, "INSERT OR IGNORE INTO phrases VALUES (?, ?)", DB_INT(sketch->phrases[i]),
               DB_INT(row));
    }
}

void copies_remember(Db *db, int64_t game, const Tracing *tracing) {
    int64_t course =
        db_number(db, "UPDATE games SET traced = 1 WHERE id = ? AND NOT traced RETURNING course",
                  DB_INT(game));
    if (!course) {
        return;
    }
    remember_outline(db, course, &tracing->survey);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (tracing->trails[seat].count > 0) {
            remember_seat(db, course, game, seat, tracing);
        }
    }
}

void copies_forget(Db *db, int64_t game, int64_t seat) {
    DbRows rows = db_select(db,
                            "SELECT s.id, s.path, g.course FROM seats s "
                            "JOIN games g ON g.id = s.game WHERE s.game = ? AND s.seat = ?",
                            DB_INT(game), DB_INT(seat));
    if (db_next(&rows)) {
        Trail trail = trail_unpack(db_blob(&rows, 1));
        for (int point = FIRST_MARKED_POINT; point < trail.count; point *= 2) {
            db_run(db, "DELETE FROM marks WHERE (course, point, place, seat) = (?, ?, ?, ?)",
                   DB_INT(db_int(&rows, 2)), DB_INT(point), DB_INT(trail_place(&trail, point)),
                   DB_INT(db_int(&rows, 0)));
        }
        free(trail.points);
        db_run(db, "DELETE FROM phrases WHERE seat = ?", DB_INT(db_int(&rows, 0)));
    }
    db_finish(&rows);
    db_run(db, "UPDATE seats SET path = NULL WHERE game = ? AND seat = ?", DB_INT(game),
           DB_INT(seat));
}

/* --- Screening --- */

typedef struct {
    Db *db;
    int64_t course;
    HexText signer;
    bool autopilot;
    const Mode *mode;
    const Trail *trail;
    const Sketch *sketch;
} Suspect;

/* A signer may repeat themselves. And the autopilot drives alike for everyone, so a run that owns
 * up to it takes nothing from another that does. */
#define SOMEONE_ELSES_SEAT                                                                         \
    "g.course = ?1 AND ?2 NOT IN (s.key, g.signer) AND NOT (?3 AND s.autopilot)"
#define SUSPECT_VALUES(suspect)                                                                    \
    DB_INT((suspect)->course), DB_TEXT((suspect)->signer.text), DB_INT((suspect)->autopilot)

#define PATHS_MARKED(where)                                                                        \
    "SELECT * FROM (SELECT s.id, s.path FROM marks m CROSS JOIN seats s ON s.id = m.seat "         \
    "CROSS JOIN games g ON g.id = s.game WHERE " SOMEONE_ELSES_SEAT " AND m.course = ?1 "          \
    "AND m.point = ?4 AND " where " LIMIT ?6)"
#define PATHS_AHEAD PATHS_MARKED("m.place >= ?5 ORDER BY m.place")
#define PATHS_BEHIND PATHS_MARKED("m.place < ?5 ORDER BY m.place DESC")

/* These two return the original's row in `seats`, or 0. */
static int64_t find_same_path(const Suspect *suspect) {
    int64_t original = 0;
    for (int point = FIRST_MARKED_POINT; !original && point < suspect->trail->count; point *= 2) {
        DbRows rows = db_select(
            suspect->db, PATHS_AHEAD " UNION ALL " PATHS_BEHIND, SUSPECT_VALUES(suspect),
            DB_INT(point), DB_INT(trail_place(suspect->trail, point)), DB_INT(NEAREST_EACH_WAY));
        while (!original && db_next(&rows)) {
            Trail other = trail_unpack(db_blob(&rows, 1));
            original = trails_match(suspect->mode, &other, suspect->trail) ? db_int(&rows, 0) : 0;
            free(other.points);
        }
        db_finish(&rows);
    }
    return original;
}

static int64_t find_same_inputs(const Suspect *suspect) {
    int64_t sharers[SKETCH_PHRASES * SEATS_PER_PHRASE_MAX];
    int count = 0;
    int64_t original = 0;
    for (int i = 0; !original && i < suspect->sketch->count; i++) {
        DbRows rows = db_select(suspect->db,
                                "SELECT s.id FROM phrases p CROSS JOIN seats s ON s.id = p.seat "
                                "CROSS JOIN games g ON g.id = s.game "
                                "WHERE " SOMEONE_ELSES_SEAT " AND p.hash = ?4 LIMIT ?5",
                                SUSPECT_VALUES(suspect), DB_INT(suspect->sketch->phrases[i]),
                                DB_INT(SEATS_PER_PHRASE_MAX));
        while (db_next(&rows)) {
            int64_t seat = db_int(&rows, 0);
            sharers[count++] = seat;
            int shared = 0;
            for (int j = 0; j < count; j++) {
                shared += sharers[j] == seat;
            }
            original = shared >= PHRASES_SHARED_MIN ? seat : original;
        }
    }
    return original;
}

static IdText run_in_seat(Db *db, int64_t seat) {
    IdText run = {""};
    DbRows rows = db_select(
        db, "SELECT g.uid, s.seat FROM seats s JOIN games g ON g.id = s.game WHERE s.id = ?",
        DB_INT(seat));
    while (db_next(&rows)) {
        IdText game;
        text_copy(game.text, sizeof game.text, db_text(&rows, 0));
        run = run_id(&game, (int)db_int(&rows, 1));
    }
    return run;
}

void copies_screen(Db *db, Report *report, const Tracing *tracing) {
    IdText course = course_id(&report->replay);
    Suspect suspect = {
        .db = db,
        .course = db_number(db, "SELECT id FROM courses WHERE uid = ?", DB_TEXT(course.text)),
        .signer = key_text(&report->signer),
        .mode = report->replay.mode,
    };
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (!seat_in(report_open_seats(report), seat)) {
            continue;
        }
        suspect.autopilot = report->replay.roster.seats[seat].autopilot;
        suspect.trail = &tracing->trails[seat];
        suspect.sketch = &tracing->sketches[seat];
        int64_t by_path = find_same_path(&suspect);
        int64_t original = by_path ? by_path : find_same_inputs(&suspect);
        if (original) {
            report_refuse(report, seat, "copied_run",
                          "this is a copy: it %s of someone else's run, %s",
                          by_path ? "follows the path" : "repeats the inputs",
                          run_in_seat(db, original).text);
        }
    }
}
