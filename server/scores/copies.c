#include "server/scores/copies.h"

#include <math.h>
#include <stdlib.h>

/* A path is marked at points 4, 8, 16... A new one is compared in full with the few that were
 * nearest to it at each of those, so the check costs the same on a crowded course. */
enum { FIRST_MARKED_POINT = 4, NEAREST_EACH_WAY = 16, TENTHS = 10 };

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

static void remember_trail(Db *db, int64_t course, int64_t game, int seat, const Trail *trail) {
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
               DB_INT(trail_place(&trail->points[point])), DB_INT(row));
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
            remember_trail(db, course, game, seat, &tracing->trails[seat]);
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
                   DB_INT(db_int(&rows, 2)), DB_INT(point),
                   DB_INT(trail_place(&trail.points[point])), DB_INT(db_int(&rows, 0)));
        }
        free(trail.points);
    }
    db_finish(&rows);
    db_run(db, "UPDATE seats SET path = NULL WHERE game = ? AND seat = ?", DB_INT(game),
           DB_INT(seat));
}

#define OTHERS_PATHS_MARKED(where)                                                                 \
    "SELECT * FROM (SELECT s.path, g.uid, s.seat FROM marks m "                                    \
    "CROSS JOIN seats s ON s.id = m.seat CROSS JOIN games g ON g.id = s.game "                     \
    "WHERE m.course = ?1 AND m.point = ?2 AND ?4 NOT IN (s.key, g.signer) AND " where " LIMIT ?5)"

static bool find_original(Db *db, int64_t course, const Report *report, const Trail *trail,
                          int point, IdText *original) {
    HexText signer = key_text(&report->signer);
    DbRows rows = db_select(
        db,
        OTHERS_PATHS_MARKED("m.place >= ?3 ORDER BY m.place") " UNION ALL " OTHERS_PATHS_MARKED(
            "m.place < ?3 ORDER BY m.place DESC"),
        DB_INT(course), DB_INT(point), DB_INT(trail_place(&trail->points[point])),
        DB_TEXT(signer.text), DB_INT(NEAREST_EACH_WAY));
    bool found = false;
    while (!found && db_next(&rows)) {
        Trail other = trail_unpack(db_blob(&rows, 0));
        found = trails_match(report->replay.mode, &other, trail);
        free(other.points);
        IdText game;
        text_copy(game.text, sizeof game.text, db_text(&rows, 1));
        *original = run_id(&game, (int)db_int(&rows, 2));
    }
    db_finish(&rows);
    return found;
}

void copies_screen(Db *db, Report *report, const Tracing *tracing) {
    IdText uid = course_id(&report->replay);
    int64_t course = db_number(db, "SELECT id FROM courses WHERE uid = ?", DB_TEXT(uid.text));
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Trail *trail = &tracing->trails[seat];
        for (int point = FIRST_MARKED_POINT;
             point < trail->count && seat_in(report_open_seats(report), seat); point *= 2) {
            IdText original;
            if (find_original(db, course, report, trail, point, &original)) {
                report_refuse(report, seat, "copied_run",
                              "this is a copy: it follows the path of someone else's run, %s",
                              original.text);
            }
        }
    }
}
