/* Finding LAN games. The search broadcasts, so all of it happens inside two network namespaces
 * that this program makes and joins by a cable. Nothing reaches the machine's own network. */
#include "client/link/discovery.h"
#include "proto/host/clock.h"
#include "tests/support/real_server.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HASTE = 4, LINE_SIZE = 64 };

static bool write_proc(const char *path, const char *text) {
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool written = file >= 0 && write(file, text, strlen(text)) > 0;
    if (file >= 0) {
        close(file);
    }
    return written;
}

static bool become_root_of_new_namespace(void) {
    char users[LINE_SIZE];
    char groups[LINE_SIZE];
    text_format(users, sizeof users, "0 %d 1", (int)geteuid());
    text_format(groups, sizeof groups, "0 %d 1", (int)getegid());
    return unshare(CLONE_NEWUSER) == 0 && write_proc("/proc/self/setgroups", "deny") &&
           write_proc("/proc/self/uid_map", users) && write_proc("/proc/self/gid_map", groups);
}

/* Returns a descriptor with which to come back to it. */
static int enter_new_network(void) {
    struct stat before;
    struct stat after;
    assert_int_equal(stat("/proc/self/ns/net", &before), 0);
    if (unshare(CLONE_NEWNET) != 0 &&
        !(become_root_of_new_namespace() && unshare(CLONE_NEWNET) == 0)) {
        skip();
    }
    int network = open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC);
    assert_int_equal(fstat(network, &after), 0);
    assert_int_not_equal(before.st_ino, after.st_ino);
    return network;
}

static void configure(const char *commands) {
    program_free(program_run(ARGS("ip", "-batch", "-"), &(ProgramDef){.input = commands}, 0));
}

/* From this network to the one that `far` names. */
static void lay_cable(int far) {
    char path[LINE_SIZE];
    text_format(path, sizeof path, "/proc/%d/fd/%d", (int)getpid(), far);
    Program *ip = program_start(
        ARGS("ip", "link", "add", "near0", "type", "veth", "peer", "name", "far0", "netns", path),
        NULL);
    bool laid = program_wait(ip) == 0;
    bool kernel_refuses = strstr(program_errors(ip), "Unknown device type") ||
                          strstr(program_errors(ip), "Operation not");
    assert_that(laid || kernel_refuses, "%s", program_errors(ip));
    program_free(ip);
    if (!laid) {
        skip();
    }
}

static RealServer start_on(const char *port, const char *name, const char *setting) {
    return real_server_start(ARGS("--bind", "0.0.0.0", "--port", port, "--http", "off", "--set",
                                  name, "--set", setting));
}

typedef struct {
    Discovery *discovery;
    int expected;
} Search;

/* One whole search, on a clock that runs fast. On a slow machine it may take several. */
static bool finds_enough(void *context) {
    Search *search = context;
    discovery_destroy(search->discovery);
    search->discovery = discovery_start(clock_now().us * HASTE, &(Error){0});
    assert_non_null(search->discovery);
    while (discovery_update(search->discovery, clock_now().us * HASTE)) {
        usleep(10 * US_PER_MS);
    }
    return discovery_count(search->discovery) >= search->expected;
}

static const FoundServer *found_named(const Search *search, const char *name) {
    for (int i = 0; i < discovery_count(search->discovery); i++) {
        if (text_equal(discovery_server(search->discovery, i)->info.name, name)) {
            return discovery_server(search->discovery, i);
        }
    }
    test_fail("%s was not found", name);
}

TEST(a_search_finds_each_server_on_the_network_once) {
    int far = enter_new_network();
    int near = enter_new_network();
    lay_cable(far);
    configure("link set lo up\naddress add 192.0.2.1/24 dev near0\nlink set near0 up\n");
    RealServer own = start_on("7460", "name=Own", "max_clients=4");

    assert_int_equal(setns(far, CLONE_NEWNET), 0);
    configure("address add 192.0.2.2/24 dev far0\nlink set far0 up\n");
    RealServer others[] = {start_on("7460", "name=Hall", "max_clients=16"),
                           start_on("7467", "name=地下室", "password=sesame"),
                           start_on("7461", "name=Hidden", "a2s=off"),
                           start_on("7468", "name=Out of range", "a2s=all")};

    assert_int_equal(setns(near, CLONE_NEWNET), 0);
    Search search = {.expected = 3};
    program_wait_until(own.program, finds_enough, &search, "three servers");
    assert_int_equal(discovery_count(search.discovery), 3);
    assert_string_equal(address_text(found_named(&search, "Hall")->address).text, "192.0.2.2:7460");
    assert_int_equal(found_named(&search, "Hall")->info.players_max, 16);
    assert_false(found_named(&search, "Hall")->info.password);
    assert_int_equal(found_named(&search, "地下室")->address.port, 7467);
    assert_true(found_named(&search, "地下室")->info.password);
    assert_int_equal(found_named(&search, "Own")->info.players_max, 4);

    discovery_destroy(search.discovery);
    real_server_free(&own);
    for (int i = 0; i < COUNT_OF(others); i++) {
        real_server_free(&others[i]);
    }
    close(near);
    close(far);
}
