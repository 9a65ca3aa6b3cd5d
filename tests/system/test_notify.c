/* The server under a stand-in for systemd: a datagram socket, and the environment that names it. */
#include "shared/core/text.h"
#include "tests/support/operator_rig.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define QUICK_WATCHDOG "WATCHDOG_USEC=100000"

enum { MESSAGE_SIZE = 1024, QUIET_US = 200 * US_PER_MS };

typedef struct {
    int socket;
    struct sockaddr_un address;
    socklen_t address_size;
    char variable[PATH_SIZE];
    char message[MESSAGE_SIZE]; /* the last one taken */
    const char *awaited;
    RealServer server;
} Manager;

/* The kernel picks a name in the abstract namespace. */
static Manager manager_open(void) {
    Manager manager = {.socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0),
                       .address.sun_family = AF_UNIX,
                       .address_size = sizeof manager.address,
                       .server.data = test_folder()};
    struct sockaddr *address = (struct sockaddr *)&manager.address;
    assert_int_equal(bind(manager.socket, address, sizeof(sa_family_t)), 0);
    assert_int_equal(getsockname(manager.socket, address, &manager.address_size), 0);
    text_format(manager.variable, PATH_SIZE, "NOTIFY_SOCKET=@%s", manager.address.sun_path + 1);
    return manager;
}

static void manager_start(Manager *manager, const char *const *flags, const char *watchdog_pid) {
    ProgramDef def = {.environment = ARGS(manager->variable, QUICK_WATCHDOG, watchdog_pid)};
    real_server_start_again(&manager->server, flags, &def);
}

static void manager_close(Manager *manager) {
    real_server_free(&manager->server);
    close(manager->socket);
}

static void manager_expect_end(Manager *manager) {
    program_expect_status(manager->server.program, EXIT_DONE);
    real_server_kill(&manager->server);
    manager_close(manager);
}

static bool take_message(Manager *manager) {
    ssize_t size = recv(manager->socket, manager->message, MESSAGE_SIZE - 1, 0);
    manager->message[size > 0 ? size : 0] = '\0';
    return size > 0;
}

static bool take_awaited(void *context) {
    Manager *manager = context;
    while (take_message(manager)) {
        if (strstr(manager->message, manager->awaited)) {
            return true;
        }
    }
    return false;
}

static const char *wait_for_message(Manager *manager, const char *part) {
    manager->awaited = part;
    program_wait_until(manager->server.program, take_awaited, manager, part);
    return manager->message;
}

TEST(ready_comes_with_open_ports_and_stopping_asks_for_time) {
    Manager manager = manager_open();
    /* Quick beats could fill the queue, and the last message waits only so long for room. */
    ProgramDef def = {.environment =
                          ARGS(manager.variable, "WATCHDOG_USEC=30000000", "WATCHDOG_PID")};
    real_server_start_again(&manager.server, NULL, &def);
    assert_string_equal(wait_for_message(&manager, "="),
                        "READY=1\nWATCHDOG=1\nSTATUS=Serving 0 players in 0 rooms\n");
    close(socket_to_port(manager.server.http_port));

    program_signal(manager.server.program, SIGTERM);
    assert_contains(wait_for_message(&manager, "STOPPING=1"), "EXTEND_TIMEOUT_USEC=60000000\n");
    manager_expect_end(&manager);
}

TEST(the_watchdog_starves_while_ticks_stand_still) {
    Manager manager = manager_open();
    manager_start(&manager, NULL, "WATCHDOG_PID");
    wait_for_message(&manager, "READY=1");
    if (!tick_thread_hold(&manager.server)) {
        manager_close(&manager);
        skip();
    }
    while (take_message(&manager)) {
    }
    usleep(QUIET_US);
    assert_false(take_message(&manager));
    tick_thread_release(&manager.server);
    wait_for_message(&manager, "WATCHDOG=1");
    manager_close(&manager);
}

TEST(a_reload_ends_in_ready_whether_it_works_or_not) {
    Manager manager = manager_open();
    Path config = test_write(&manager.server.data, "server.json", "{}");
    manager_start(&manager, ARGS("--config", config.text, "--set", "reload_on_save=false"),
                  "WATCHDOG_PID");
    const char *const saves[] = {"{\"max_rooms\": 3}", "{\"max_rooms\": "};
    for (int i = 0; i < COUNT_OF(saves); i++) {
        test_write(&manager.server.data, "server.json", saves[i]);
        program_signal(manager.server.program, SIGHUP);
        assert_contains(wait_for_message(&manager, "RELOADING=1"), "MONOTONIC_USEC=");
        wait_for_message(&manager, "READY=1");
        assert_contains(real_server_tell(&manager.server, ARGS("get", "max_rooms")), "3");
    }
    program_wait_for_text(manager.server.program, "the old values stay");
    manager_close(&manager);
}

TEST(a_drain_keeps_the_watchdog_fed_until_its_limit) {
    Manager manager = manager_open();
    RealServer *server = &manager.server;
    manager_start(&manager, NULL, "WATCHDOG_PID");
    Program *player = player_join(server, "Ada", "long", NULL);
    wait_for_message(&manager, "STATUS=Serving 1 player in 1 room\n");
    real_server_wait_for(server, ARGS("room", "long"), "lobby");
    real_server_tell(server, ARGS("start", "long"));
    program_wait_for_text(server->program, "game_started");

    program_signal(server->program, SIGUSR1);
    assert_contains(wait_for_message(&manager, "STOPPING=1"), "STATUS=Draining: 1 player");
    for (int i = 0; i < 3; i++) {
        assert_string_equal(wait_for_message(&manager, "="),
                            "WATCHDOG=1\nEXTEND_TIMEOUT_USEC=10000000\n");
    }
    real_server_tell(server, ARGS("set", "drain_limit_s", "0"));
    real_server_tell(server, ARGS("drain", "1s"));
    kill(program_pid(server->program), SIGUSR1); /* which must not lift the limit */
    program_wait_for_text(server->program, "the drain has reached its limit");
    program_free(player);
    manager_expect_end(&manager);
}

TEST(a_full_queue_delays_ready_and_not_the_tick) {
    Manager manager = manager_open();
    int filler = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    while (sendto(filler, "x", 1, 0, (struct sockaddr *)&manager.address, manager.address_size) >
           0) {
    }
    manager_start(&manager, NULL, "WATCHDOG_PID");
    wait_for_ticks(&manager.server, 30);
    wait_for_message(&manager, "READY=1");
    close(filler);
    manager_close(&manager);
}

TEST(a_watchdog_meant_for_another_process_is_not_fed) {
    Manager manager = manager_open();
    char other[PATH_SIZE];
    text_format(other, sizeof other, "WATCHDOG_PID=%d", getpid());
    manager_start(&manager, NULL, other);
    assert_null(strstr(wait_for_message(&manager, "READY=1"), "WATCHDOG"));
    manager_close(&manager);
}

TEST(a_private_server_leaves_the_socket_to_its_client) {
    Manager manager = manager_open();
    manager_start(&manager, ARGS("--private"), "WATCHDOG_PID");
    wait_for_ticks(&manager.server, 1);
    real_server_stop(&manager.server);
    assert_false(take_message(&manager));
    manager_close(&manager);
}

TEST(a_failed_start_leaves_its_cause_as_the_status) {
    Manager manager = manager_open();
    Path config = test_write(&manager.server.data, "server.json", "{\"max_roms\": 3}");
    program_free(program_run(ARGS("slipwake-server", "--config", config.text),
                             &(ProgramDef){.environment = ARGS(manager.variable)}, EXIT_FAILED));
    assert_true(take_message(&manager));
    assert_true(text_starts_with(manager.message, "STATUS="));
    assert_contains(manager.message, "max_roms");
    manager_close(&manager);
}
