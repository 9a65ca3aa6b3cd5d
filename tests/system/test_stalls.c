/* Whatever stalls around the server, it keeps ticking, and does not spin. */
#include "shared/core/text.h"
#include "shared/modes/mode.h"
#include "tests/support/operator_rig.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define SERVER_LINE                                                                                \
    "exec \"${SLIPWAKE_BUILD:-build}/slipwake-server\" --json --bind 127.0.0.1 --port 0 "          \
    "--data \"$0\" --set rcon_password=touch "

/* A spinning thread takes all the CPU that it can get, which is 16.7 ms a tick. This is CPU time,
 * so the machine's load does not add to it. */
enum { IDLE_CPU_US_PER_TICK_MAX = 4000, FLOOD_COMMANDS = 1000 };

/* `line` is a shell's, in which $0 is the data folder. */
static void start_by_shell(RealServer *server, const char *line) {
    server->program = program_start(ARGS("sh", "-c", line, server->data.text), NULL);
    server->rcon_port = (int)json_number(program_wait_for_json(server->program), "rcon_port");
}

/* A tick that waited on what is stalled would never come, so their coming is the proof. */
static void assert_ticks_and_idles(RealServer *server, const char *stall) {
    int window = test_length(TICK_HZ / 2, 30 * TICK_HZ);
    cJSON *before = cJSON_Duplicate(real_server_ask(server, ARGS("status")), true);
    usleep(window * (US_PER_S / TICK_HZ));
    wait_for_tick_count(server, number_at(before, "tick.count") + window);
    const cJSON *after = real_server_ask(server, ARGS("status"));
    double ticks = number_at(after, "tick.count") - number_at(before, "tick.count");
    double skipped = number_at(after, "tick.skipped") - number_at(before, "tick.skipped");
    double cpu_ms = number_at(after, "process.cpu_ms") - number_at(before, "process.cpu_ms");
    double cpu_us_per_tick = cpu_ms * US_PER_MS / (ticks + skipped);
    assert_between(cpu_us_per_tick, 0, IDLE_CPU_US_PER_TICK_MAX);
    test_figure("%s: %.0f of %.0f ticks late, p99 %.0f us, %.1f%% of a core", stall,
                number_at(after, "tick.late") - number_at(before, "tick.late"), ticks,
                number_at(after, "tick.p99_us"), cpu_us_per_tick * TICK_HZ / US_PER_S * 100);
    cJSON_Delete(before);
}

typedef struct {
    RealServer *server;
    int socket;
    int unread;
} Backlog;

static bool has_stopped_growing(void *context) {
    Backlog *backlog = context;
    int before = backlog->unread;
    wait_for_ticks(backlog->server, 15);
    assert_int_equal(ioctl(backlog->socket, FIONREAD, &backlog->unread), 0);
    return before > 0 && backlog->unread == before;
}

TEST(a_console_that_stops_reading) {
    RealServer server = real_server_start(NULL);
    Backlog backlog = {&server, socket_to_console(&server)};
    Buffer text = {0};
    for (int i = 0; i < FLOOD_COMMANDS; i++) {
        buffer_printf(&text, "--json get\n");
    }
    socket_send(backlog.socket, buffer_bytes(&text));
    shutdown(backlog.socket, SHUT_WR);
    program_wait_until(server.program, has_stopped_growing, &backlog, "a full socket");
    assert_true(status_number(&server, "process.consoles") >= 2);
    assert_ticks_and_idles(&server, "a console that stops reading");

    close(backlog.socket);
    real_server_wait_for(&server, ARGS("status"), "consoles: 1\n");
    buffer_free(&text);
    real_server_free(&server);
}

TEST(a_half_typed_command) {
    RealServer server = {.data = test_folder()};
    start_by_shell(&server, SERVER_LINE);
    int console = socket_to_console(&server);
    int rcon = socket_to_port(server.rcon_port);
    socket_send(console, bytes_of_text("roo"));
    socket_send(rcon, (Bytes){(const uint8_t *)"\x20\0\0\0\x01", 5});
    assert_ticks_and_idles(&server, "a half-typed command");

    Buffer answer = {0};
    socket_send(console, bytes_of_text("ms\n"));
    shutdown(console, SHUT_WR);
    socket_read_all(console, &answer);
    assert_contains(buffer_text(&answer), "no rooms");
    buffer_free(&answer);
    close(rcon);
    real_server_free(&server);
}

TEST(a_blocked_log_pipe) {
    RealServer server = {.data = test_folder()};
    Path pipe = path_in(&server.data, "log");
    assert_int_equal(mkfifo(pipe.text, S_IRUSR | S_IWUSR), 0);
    int reader = open(pipe.text, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    const char filling[KIB] = "";
    while (write(reader, filling, sizeof filling) > 0) {
    }
    start_by_shell(&server, SERVER_LINE "2>\"$0/log\"");
    real_server_tell(&server, ARGS("say", "is anyone reading?"));
    assert_ticks_and_idles(&server, "a blocked log pipe");
    real_server_wait_for(&server, ARGS("log"), "is anyone reading?");
    real_server_free(&server);
    close(reader);
}

TEST(a_closed_standard_input) {
    RealServer server = {.data = test_folder()};
    start_by_shell(&server, SERVER_LINE "<&- 2>&-");
    assert_ticks_and_idles(&server, "a closed standard input");
    real_server_free(&server);

    /* Had the lock taken the closed descriptor's number, the log would be in it. */
    struct stat lock;
    assert_int_equal(stat(path_in(&server.data, "server.lock").text, &lock), 0);
    assert_int_equal(lock.st_size, 0);
}
