/* What libmicrohttpd hands over: targets, and bodies. Each part is a request, and opens with its
 * manner. If the first is a GET, all go to one hub that has runs already; otherwise to a new one.
 */
#include "server/http/listener.h"
#include "server/http/pages.h"
#include "shared/core/memory.h"
#include "tests/fuzz/forgery.h"
#include "tests/support/scorer.h"

/* A body is signed again by one of these keys, unless it is to stay as it is. */
enum { GET, POST_AS_IT_IS, POST_TRUSTED, POST_STRANGER, POST_MENDED, MANNER_COUNT };
enum { REQUESTS_MAX = 4, TRUSTED_KEY = 7, STRANGER_KEY = 1 };
#define MARKUP "<x-y>"

typedef struct {
    Stock *stock;
    Scorer *hub;
    Receipt receipt;
} Site;

static Scorer *open_hub(const Stock *stock) {
    Scorer *hub = scorer_create(9);
    Identity trusted = numbered_identity(TRUSTED_KEY);
    library_release(hub->library);
    hub->library = library_hold(stock->library);
    text_copy(hub->settings.trusted_keys, TRUSTED_KEYS_SIZE, key_text(&trusted.key).text);
    scorer_open(hub);
    return hub;
}

static void *prepare(void) {
    Site *site = NEW(Site);
    site->stock = stock_prepare();
    site->hub = open_hub(site->stock);
    GamePlan race = {.players = {{1, "Ada"}, {2, MARKUP}, {1, "=Cy", .guest = true}}};
    site->receipt = *scorer_host(site->hub, &race);
    scorer_host(site->hub, &(GamePlan){"raft", "short", .players = {{1, "Ada"}}});
    return site;
}

static bool get(Scorer *hub, Bytes bytes) {
    char *text = text_of(bytes);
    Target target;
    Reply reply = {0};
    host_from_text(text, &(Host){0});
    if (target_parse(text, &target, &(Error){0})) {
        bool is_api = text_starts_with(target.path, "/api/");
        reply = is_api ? scores_read(hub->reader, text, hub->now)
                       : pages_get(hub->reader, &target, hub->now);
        reply_print(&reply);
        assert_that(is_api || !strstr(buffer_text(&reply.body), MARKUP), "text became markup");
        assert_that(reply.status < STATUS_SERVER_ERROR, "%s", buffer_text(&reply.body));
    }
    bool found = reply.status == STATUS_OK;
    reply_free(&reply);
    free(text);
    return found;
}

/* Whatever a hub takes, it must be able to show. */
static void show_runs(Scorer *hub) {
    const cJSON *row = NULL;
    cJSON_ArrayForEach(row, item_in(hub->reply.json, "runs")) {
        char path[TARGET_SIZE];
        text_format(path, sizeof path, "/runs/%s", text_in(row, "run"));
        get(hub, bytes_of_text(path));
        text_format(path, sizeof path, "/boards/%s", text_in(row, "board"));
        get(hub, bytes_of_text(path));
    }
}

static bool post(const Stock *stock, Scorer *hub, int manner, Bytes bytes) {
    Signed message = {.kind = SIGNED_RUN};
    Buffer body = {0};
    if (manner == POST_AS_IT_IS || signed_open(bytes, &message, &(Error){0}) == SIGNED_MALFORMED) {
        buffer_assign(&body, bytes);
    } else {
        Identity signer = numbered_identity(manner == POST_TRUSTED ? TRUSTED_KEY : STRANGER_KEY);
        Buffer payload = forgery_complete(stock, message.payload, manner == POST_MENDED);
        message.payload = buffer_bytes(&payload);
        body = signed_seal(&message, &signer);
        buffer_free(&payload);
    }
    scorer_post(hub, message.kind, body);
    assert_that(hub->reply.status < STATUS_SERVER_ERROR, "%s", reply_message(&hub->reply));
    show_runs(hub);
    return hub->reply.status < STATUS_FIRST_REDIRECT;
}

static bool run(void *shared, const Feed *feed) {
    const Site *site = shared;
    Bytes first = feed_part(feed, 0);
    bool reading = take_byte(&first) % MANNER_COUNT == GET;
    Scorer *hub = reading ? site->hub : open_hub(site->stock);
    bool served = false;
    for (int i = 0; i < min_int(feed->count, REQUESTS_MAX); i++) {
        Bytes part = feed->parts[i];
        int manner = take_byte(&part) % MANNER_COUNT;
        bool done =
            reading || manner == GET ? get(hub, part) : post(site->stock, hub, manner, part);
        served |= done && i == 0;
    }
    if (!reading) {
        scorer_free(hub);
    }
    return served;
}

static void seed_gets(const Site *site, Seeds *seeds) {
    const char *board = site->receipt.board;
    const char *run_id = site->receipt.run;
    const cJSON *entries = item_in(scorer_get(site->hub, "/api/v1/boards/%s", board), "entries");
    const char *player = text_in(cJSON_GetArrayItem(entries, 0), "player");
    const char *const targets[][2] = {
        {"/?mode=hover", ""},
        {"/lobby?turn=1&live=1&board=%s", board},
        {"/web/style.css", ""},
        {"/boards/%s?window=week&live=1", board},
        {"/players/%s", player},
        {"/runs/%s", run_id},
        {"/api/v1/boards?mode=hover&course=ov%%61l&limit=1", ""},
        {"/api/v1/boards/%s?window=day&limit=1&after=1_1", board},
        {"/api/v1/boards/%s?format=csv", board},
        {"/api/v1/players/%s?limit=2", player},
        {"/api/v1/runs?limit=1", ""},
        {"/api/v1/runs/%s", run_id},
        {"/api/v1/runs/%s/replay", run_id},
        {"/api/v1/hub", ""},
    };
    for (int i = 0; i < COUNT_OF(targets); i++) {
        seed_part(seeds, BYTES(GET));
        buffer_printf(&seeds->input, targets[i][0], targets[i][1]);
        seed_end(seeds);
    }
    seed_part(seeds, BYTES(GET));
    buffer_printf(&seeds->input, "/api/v1/players/%s/best?mode=hover&course=oval&laps=1", player);
    seed_end(seeds);
}

static void seed_post(Seeds *seeds, int manner, SignedKind kind, Bytes payload) {
    Identity signer = numbered_identity(STRANGER_KEY);
    Buffer body = signed_seal(&(Signed){kind, 1, .name = "Ada", .payload = payload}, &signer);
    seed_tagged(seeds, manner, buffer_bytes(&body));
    buffer_free(&body);
}

static void seed_run(const Site *site, Seeds *seeds, int manner, const GamePlan *plan) {
    Buffer file = scorer_play(site->stock->library, plan);
    Buffer stripped = forgery_strip(buffer_bytes(&file));
    Replay replay = scorer_parse(&file);
    IdText game = game_id(&replay);
    seed_post(seeds, manner, SIGNED_RUN, buffer_bytes(&stripped));
    if (manner == POST_TRUSTED) {
        seed_post(seeds, manner, SIGNED_ERASURE, bytes_of_text(run_id(&game, 0).text));
    }
    buffer_free(&stripped);
    buffer_free(&file);
}

static void seed(void *shared, Seeds *seeds) {
    seed_gets(shared, seeds);
    seed_run(shared, seeds, POST_TRUSTED, &(GamePlan){.players = {{7, "Bob", .guest = true}}});
    seed_end(seeds);
    seed_run(shared, seeds, POST_MENDED, &(GamePlan){.players = {{1, "Ada"}}});
    seed_end(seeds);
    seed_run(shared, seeds, POST_STRANGER, &(GamePlan){.players = {{1, MARKUP}}});
    seed_run(shared, seeds, POST_STRANGER, &(GamePlan){.seed = 1, .players = {{1, "Eve"}}});
    seed_end(seeds);
    seed_run(shared, seeds, POST_MENDED, &(GamePlan){"carpet", "tiny", .players = {{1, "Ada"}}});
    seed_end(seeds);
}

FUZZ_TARGET(http, prepare, seed, run, .short_runs = 200);
