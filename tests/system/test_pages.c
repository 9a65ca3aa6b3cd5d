/* The hub's pages in Chromium. With SLIPWAKE_PICTURES=DIR, it also saves a picture of each. */
#include "tests/support/browser.h"
#include "tests/support/real_server.h"
#include "tests/support/scorer.h"

#include <stdlib.h>

#define MARKUP "<img src=x onerror=f()>"
#define QUOTES "\"O'Neil\" &amp; co"
#define ARABIC "ليلى السريعة"
#define EMOJI "Zoë 🚀🏁"
#define WIDEST "WWWWWWWWWWWWWWWWWWWWWWWW"
#define HUB_NAME "</title><b>Arcade"

enum { HUB = 100, PHONE_WIDTH = 360, PHONE_HEIGHT = 1100, TV_WIDTH = 1920, TV_HEIGHT = 1080 };

static const char *const hard_names[] = {MARKUP, QUOTES, ARABIC, EMOJI, WIDEST};

typedef struct {
    Browser *browser;
    int width;
    RealServer hub;
    Receipt markup_run;
} Visit;

static Scorer *fill_boards(Receipt *markup_run) {
    Scorer *scorer = scorer_create(HUB);
    scorer->name = HUB_NAME;
    scorer->now.unix_ms = clock_now().unix_ms;
    scorer_open(scorer);
    scorer_host(scorer, &(GamePlan){.players = {{1, MARKUP}}});
    GamePlan race = {
        .course = "easy-1",
        .laps = test_length(2, 3),
        .players = {{1, MARKUP, .skill = 70},
                    {2, QUOTES, .skill = 40},
                    {3, ARABIC, .variant = 1},
                    {4, EMOJI, .variant = 2, .autopilot = true},
                    {5, WIDEST, .skill = 20},
                    {HUB, "Guest", true, .skill = 55}},
    };
    *markup_run = *scorer_host(scorer, &race);
    assert_true(scorer_close(scorer));
    return scorer;
}

static void resize(Visit *visit, int width, int height) {
    visit->width = width;
    browser_resize(visit->browser, width, height);
}

static void expect_true(Visit *visit, const char *expression) {
    const char *value = browser_evaluate(visit->browser, "%s", expression);
    assert_that(text_equal(value, "true"), "%s is %s", expression, value);
}

static const char *texts_of(Visit *visit, const char *selector) {
    return browser_evaluate(
        visit->browser, "[...document.querySelectorAll('%s')].map(e => e.textContent).join('|')",
        selector);
}

static void open_page(Visit *visit, const char *picture, const char *route, const char *id) {
    Browser *browser = visit->browser;
    char text[PATH_SIZE];
    text_format(text, sizeof text, "%s%s%s", visit->hub.url, route, id);
    browser_visit(browser, text);
    const char *folder = getenv("SLIPWAKE_PICTURES");
    if (folder) {
        text_format(text, sizeof text, "%s/%s.png", folder, picture);
        browser_save_picture(browser, text);
    }
    assert_contains(browser_evaluate(browser, "document.title"), " · " HUB_NAME);
    assert_string_equal(texts_of(visit, ".brand"), HUB_NAME);
    expect_true(visit, "!document.querySelector('bdi *, main img, [onerror]')");
    expect_true(visit, "getComputedStyle(document.body).display == 'flex'");
    expect_true(visit,
                "performance.getEntriesByType('resource').every(r => r.name.startsWith(origin))");
    expect_true(visit, "[...document.querySelectorAll('.value')].every(e => "
                       "e.getBoundingClientRect().right <= innerWidth)");
    assert_string_equal(
        browser_evaluate(browser, "document.documentElement.scrollWidth <= %d", visit->width),
        "true");
}

static void follow(Visit *visit, const char *selector) {
    browser_evaluate(visit->browser,
                     "(window.isOldPage = true, document.querySelector('%s').click())", selector);
    browser_wait_until(visit->browser, "!window.isOldPage && document.readyState == 'complete'");
}

static void look_on_a_phone(Visit *visit) {
    resize(visit, PHONE_WIDTH, PHONE_HEIGHT);
    open_page(visit, "phone-home", "/", "");
    assert_string_equal(texts_of(visit, ".cover h2"), "easy-1|" SMALL_COURSE);

    open_page(visit, "phone-board", "/boards/", visit->markup_run.board);
    for (int i = 0; i < COUNT_OF(hard_names); i++) {
        assert_contains(texts_of(visit, ".name"), hard_names[i]);
    }
    assert_string_equal(texts_of(visit, ".rank"), "1|2|3|4|5|6");
    assert_string_equal(texts_of(visit, ".venue"), "at " HUB_NAME);
    follow(visit, ".tabs a:nth-child(2)");
    assert_contains(texts_of(visit, ".filters p"), "resets in ");

    Identity player = numbered_identity(1);
    open_page(visit, "phone-player", "/players/", key_text(&player.key).text);
    assert_string_equal(texts_of(visit, "h1"), MARKUP);
    follow(visit, ".line");
    assert_string_equal(texts_of(visit, ".own .name"), MARKUP);

    open_page(visit, "phone-run", "/runs/", visit->markup_run.run);
    assert_string_equal(texts_of(visit, "h1"), MARKUP);
    assert_contains(texts_of(visit, "svg.splits .lap"), "Lap 1|Lap 2");
    assert_contains(texts_of(visit, "svg.map .split"), "1|2");
    expect_true(visit, "document.querySelector('.path').getBBox().width > 200");
}

static void watch_the_lobby(Visit *visit, const Library *library) {
    Browser *browser = visit->browser;
    resize(visit, TV_WIDTH, TV_HEIGHT);
    open_page(visit, "tv-lobby", "/lobby?board=", visit->markup_run.board);
    assert_contains(texts_of(visit, ".latest .name"), WIDEST);
    expect_true(visit,
                "document.querySelector('.latest').getBoundingClientRect().bottom <= innerHeight");

    browser_evaluate(browser, "window.wasNotReloaded = true");
    Buffer file = scorer_play(library, &(GamePlan){.players = {{9, "<i>Newcomer", .quirk = 9}}});
    Identity newcomer = numbered_identity(9);
    Hub hub = {.client = hub_client_curl(), .url = visit->hub.url};
    Verdicts verdicts;
    Error error;
    assert_true(hub_submit(&hub, &newcomer, "", buffer_bytes(&file), 0, &verdicts, &error));
    assert_int_equal(verdicts.seats[0].kind, VERDICT_ACCEPTED);
    browser_wait_until(browser, "window.wasNotReloaded && document.querySelector('.latest "
                                ".name').textContent == '<i>Newcomer'");
    buffer_free(&file);
}

TEST(names_stay_text_and_the_pages_fit_a_phone_and_a_tv) {
    Visit visit = {0};
    Scorer *scorer = fill_boards(&visit.markup_run);
    visit.hub.data = scorer->data;
    char naming[NOTICE_SIZE];
    text_format(naming, sizeof naming, "name=%s", HUB_NAME);
    real_server_start_again(&visit.hub, ARGS("--content", scorer->content.text, "--set", naming),
                            NULL);
    visit.browser = browser_start();
    look_on_a_phone(&visit);
    watch_the_lobby(&visit, scorer->library);
    if (test_full_length()) {
        resize(&visit, 1200, 800);
        open_page(&visit, "desk-home", "/", "");
        open_page(&visit, "desk-board", "/boards/", visit.markup_run.board);
        open_page(&visit, "desk-run", "/runs/", visit.markup_run.run);
        open_page(&visit, "desk-lobby", "/lobby", "");
        real_server_stop(&visit.hub);
        browser_wait_until(visit.browser, "document.body.classList.contains('offline')");
        assert_contains(texts_of(&visit, ".latest .name"), "Newcomer");
    }
    browser_stop(visit.browser);
    real_server_free(&visit.hub);
    scorer_free(scorer);
}
