/* runs.h: one seat of a replay, and getting it from a server or a hub. */
#pragma once

#include "client/app/reel.h"
#include "client/app/requests.h"

/* A zeroed Run is none. */
typedef struct {
    Reel *reel;
    int seat;
} Run;

/* `seat` is NO_SEAT for the best-placed person's. */
bool run_read(Run *run, const char *path, int seat, Error *error);
/* Leaves it zeroed. */
void run_close(Run *run);
const char *run_name(const Run *run);
/* Whether there is a clock to race it against. */
bool mode_has_ghosts(const Mode *mode);
/* A room that plays what the run played. */
RoomPlan run_plan(const Run *run);

/* A zeroed one is idle. */
typedef struct {
    Requests *requests;
    Asked asked;
    Request *about;
    Request *file;
    int seat;
} RunDownload;

typedef enum { DOWNLOAD_IDLE, DOWNLOAD_BUSY, DOWNLOAD_DONE, DOWNLOAD_FAILED } DownloadState;

/* `path` is a route that describes one run. */
void run_download_start(RunDownload *download, Requests *requests, Asked asked, const char *path);
void run_download_stop(RunDownload *download);
/* It is done or failed just once, and then idle. `at_hand` is as for reel_open. */
DownloadState run_download_update(RunDownload *download, World *at_hand, Run *run, Error *error);
/* Negative while it is not known. */
float run_download_progress(const RunDownload *download);
