#include "client/app/runs.h"

bool run_read(Run *run, const char *path, int seat, Error *error) {
    Reel *reel = reel_read(path, error);
    if (!reel) {
        return false;
    }
    *run = (Run){reel, reel_star(reel, seat)};
    if (seat != NO_SEAT && run->seat != seat) {
        run_close(run);
        return error_set(error, "%s: nobody played in seat %d", path, seat + 1);
    }
    return true;
}

void run_close(Run *run) {
    reel_close(run->reel);
    *run = (Run){0};
}

const char *run_name(const Run *run) {
    return reel_replay(run->reel)->roster.seats[run->seat].name;
}

bool mode_has_ghosts(const Mode *mode) {
    return mode->furthest_wins ||
           (mode->measure_count > 0 && mode->measures[0].unit == MEASURE_TIME_MS);
}

RoomPlan run_plan(const Run *run) {
    const Replay *replay = reel_replay(run->reel);
    RoomPlan plan = {
        .laps = replay->def.rules.laps > 0 ? replay->def.rules.laps : MODE_DEFAULT,
        .bots = max_int(results_played(&replay->results) - 1, 0),
        .players = 1,
        .time_limit_s = replay->def.rules.time_limit_s,
    };
    text_copy(plan.mode, sizeof plan.mode, replay->mode->name);
    text_copy(plan.course, sizeof plan.course, replay->label.course);
    return plan;
}

void run_download_start(RunDownload *download, Requests *requests, Asked asked, const char *path) {
    run_download_stop(download);
    download->requests = requests;
    download->asked = asked;
    download->about = request_start(requests, asked, "%s", path);
}

void run_download_stop(RunDownload *download) {
    request_drop(&download->about);
    request_drop(&download->file);
}

static DownloadState take_description(RunDownload *download, Error *error) {
    const cJSON *json = request_json(download->about, error);
    if (json) {
        char id[ID_SIZE];
        answer_id(json, "run", id);
        download->seat = answer_int(json, "seat");
        download->file =
            request_start(download->requests, download->asked, "/api/v1/runs/%s/replay", id);
    }
    request_drop(&download->about);
    return json ? DOWNLOAD_BUSY : DOWNLOAD_FAILED;
}

static DownloadState take_file(RunDownload *download, World *at_hand, Run *run, Error *error) {
    Bytes file;
    Reel *reel =
        request_bytes(download->file, &file, error) ? reel_open(file, at_hand, error) : NULL;
    request_drop(&download->file);
    if (!reel) {
        return DOWNLOAD_FAILED;
    }
    *run = (Run){reel, reel_star(reel, download->seat)};
    return DOWNLOAD_DONE;
}

DownloadState run_download_update(RunDownload *download, World *at_hand, Run *run, Error *error) {
    if (request_is_done(download->about)) {
        return take_description(download, error);
    }
    if (request_is_done(download->file)) {
        return take_file(download, at_hand, run, error);
    }
    return download->about || download->file ? DOWNLOAD_BUSY : DOWNLOAD_IDLE;
}

float run_download_progress(const RunDownload *download) {
    float progress = download->file ? request_progress(download->file) : 0.0f;
    return progress > 0.0f ? progress : -1.0f;
}
