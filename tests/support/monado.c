#include "tests/support/monado.h"

#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

enum { ARGUMENTS_MAX = 48, SETTING_SIZE = PATH_SIZE + 32 };
/* In a packet of Monado's remote driver, and then in a hand's part of it. */
enum { AT_HEAD = 104, AT_LEFT = 136, AT_RIGHT = 256, AT_POSITION = 16 };
enum { AT_TRIGGER = 72, AT_SQUEEZE = 76, AT_ACTIVE = 105, AT_A = 108, AT_B = 110 };

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

/* The driver cannot be told to choose a port and say which. */
static int free_port(void) {
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    return ntohs(address.sin_port);
}

Monado *monado_start(Placement origin, bool composites) {
    assert_that(getenv("XR_HOME"), "XR_HOME is not set: run `make headsets`");
    Monado *monado = NEW(Monado);
    int port = free_port();
    char port_setting[SETTING_SIZE];
    text_format(port_setting, sizeof port_setting, "XR_REMOTE_PORT=%d", port);
    ProgramDef def = {.environment = ARGS(port_setting, composites ? "XR_COMPOSITOR=window"
                                                                   : "XR_COMPOSITOR=null")};
    monado->origin = origin;
    monado->profile = test_folder();
    monado->script = program_start(ARGS("tests/support/xr-runtime.sh", "--hold"), &def);
    monado->facts = program_wait_for_json(monado->script);

    struct sockaddr_in address = loopback(port);
    monado->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(monado->socket, (struct sockaddr *)&address, sizeof address), 0);
    for (int greeting = 0; greeting < 2; greeting++) {
        assert_int_equal(recv(monado->socket, monado->packet, MONADO_PACKET_SIZE, MSG_WAITALL),
                         MONADO_PACKET_SIZE);
    }
    monado_stand(monado, VEC3_ZERO, 0.0f);
    return monado;
}

void monado_free(Monado *monado) {
    close(monado->socket);
    program_stop(monado->script);
    free(monado);
}

void monado_kill(Monado *monado) {
    assert_int_equal(kill((pid_t)json_number(monado->facts, "pid"), SIGKILL), 0);
}

Program *monado_play(const Monado *monado, const char *const *flags) {
    char program[PATH_SIZE];
    char folder[SETTING_SIZE];
    char manifest[SETTING_SIZE];
    text_format(program, sizeof program, "%s/slipwake", getenv("SLIPWAKE_BUILD"));
    text_format(folder, sizeof folder, "XDG_RUNTIME_DIR=%s", json_text(monado->facts, "folder"));
    text_format(manifest, sizeof manifest, "XR_RUNTIME_JSON=%s",
                json_text(monado->facts, "manifest"));
    const char *arguments[ARGUMENTS_MAX] = {json_text(monado->facts, "run"),
                                            program,
                                            "--xr",
                                            "--size",
                                            "160x160",
                                            "--profile",
                                            monado->profile.text};
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    for (; *flags; flags++) {
        assert_true(count < ARGUMENTS_MAX - 1);
        arguments[count++] = *flags;
    }
    ProgramDef def = {
        .environment = ARGS(folder, manifest, "XR_CORE_VALIDATION_EXPORT_TYPE=text",
                            "XR_ENABLE_API_LAYERS=XR_APILAYER_LUNARG_core_validation"),
        .display = json_text(monado->facts, "display"),
    };
    return program_start(arguments, &def);
}

void monado_expect_valid(Program *client) {
    static const char *const complaints[] = {"VALID_ERROR", "VALID_WARNING", "VUID-", "XR_ERROR"};
    assert_contains(program_errors(client), "Core Validation output type");
    for (int i = 0; i < COUNT_OF(complaints); i++) {
        if (strstr(program_output(client), complaints[i]) ||
            strstr(program_errors(client), complaints[i])) {
            program_fail(client, "OpenXR was misused: %s", program_output(client));
        }
    }
}

static void put_pose(Monado *monado, int at, Placement physical) {
    Placement place = placement_join(placement_inverse(monado->origin), physical);
    memcpy(monado->packet + at, &place.rotation, sizeof place.rotation);
    memcpy(monado->packet + at + AT_POSITION, &place.position, sizeof place.position);
}

void monado_move(Monado *monado) {
    put_pose(monado, AT_HEAD, monado->head);
    for (int side = 0; side < MONADO_HANDS; side++) {
        const MonadoHand *hand = &monado->hands[side];
        int at = side == MONADO_LEFT ? AT_LEFT : AT_RIGHT;
        put_pose(monado, at, hand->place);
        memcpy(monado->packet + at + AT_TRIGGER, &hand->trigger, sizeof hand->trigger);
        memcpy(monado->packet + at + AT_SQUEEZE, &hand->squeeze, sizeof hand->squeeze);
        monado->packet[at + AT_ACTIVE] = true;
        monado->packet[at + AT_A] = hand->a;
        monado->packet[at + AT_B] = hand->b;
    }
    assert_int_equal(send(monado->socket, monado->packet, MONADO_PACKET_SIZE, MSG_NOSIGNAL),
                     MONADO_PACKET_SIZE);
}

void monado_stand(Monado *monado, Vec3 feet, float heading_degrees) {
    Placement body = {feet, quat_about(VEC3_UP, heading_degrees * RADIANS_PER_DEGREE)};
    monado->head = placement_join(body, (Placement){{0.0f, 1.65f, 0.0f}, QUAT_IDENTITY});
    for (int side = 0; side < MONADO_HANDS; side++) {
        Placement hand = {{side == MONADO_LEFT ? -0.2f : 0.2f, 1.35f, -0.45f}, QUAT_IDENTITY};
        monado->hands[side] = (MonadoHand){.place = placement_join(body, hand)};
    }
    monado_move(monado);
}

void monado_keep_picture(const Monado *monado, const char *name) {
    const char *folder = getenv("SLIPWAKE_PICTURES");
    if (folder) {
        char path[PATH_SIZE];
        text_format(path, sizeof path, "%s/%s.png", folder, name);
        /* Nothing tells when a slow compositor has caught up, and no test hangs on this. */
        sleep(3);
        ProgramDef def = {.display = json_text(monado->facts, "display")};
        program_free(program_run(
            ARGS("import", "-window", "root", "-crop", "960x540+0+0", "+repage", path), &def, 0));
    }
}
