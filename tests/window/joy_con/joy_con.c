#include "tests/window/joy_con/joy_con.h"

#include "proto/host/clock.h"
#include "shared/core/maths.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "tests/support/test.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <umockdev.h>
#include <unistd.h>

enum {
    REPORT_BYTES = 64,
    REQUEST_BYTES = 49,
    REPORT_US = 15000,
    SAMPLES = 3,
    /* The node is a byte stream, which would cut a report in two if it filled up. */
    UNREAD_BYTES_MAX = 16 * REPORT_BYTES,
};
enum { ASK_COMMAND = 0x01, ASK_RUMBLE = 0x10, ASK_USB = 0x80, SAY_REPLY = 0x21, SAY_STATE = 0x30 };
enum { GET_INFO = 0x02, SET_MODE = 0x03, READ_FLASH = 0x10, SET_MOTION = 0x40 };

#define SAMPLE_S 0.005f
#define TURN_RADPS PI
#define COUNTS_PER_G 4096.0f
#define COUNTS_PER_RADPS (1429.0f / 1.75f)
#define PRELOADED "SLIPWAKE_UMOCKDEV_PRELOADED"

struct JoyCon {
    JoyCons *all;
    JoyConSide side;
    char parent[NAME_SIZE];
    char path[2 * NAME_SIZE];
    int fd;
    int far_end; /* only to see how much is unread */
    pthread_t thread;
    atomic_bool plugged;
    atomic_int rumbles;
    _Atomic float right_degrees;
    _Atomic float up_degrees;

    Vec3 up; /* in SDL's frame */
    bool streams;
    bool senses;
    uint8_t counter;
};

struct JoyCons {
    UMockdevTestbed *testbed;
    JoyCon items[2];
    int nodes;
};

/* umockdev works only if preloaded, so the program starts itself again. AddressSanitizer insists
 * on coming first. */
__attribute__((constructor)) static void preload(int argc, char **argv) {
    (void)argc;
    if (getenv(PRELOADED)) {
        return;
    }
    Dl_info sanitizer = {.dli_fname = ""};
    Dl_info found;
    void *symbol = dlsym(RTLD_DEFAULT, "__asan_init");
    if (symbol && dladdr(symbol, &found) && strstr(found.dli_fname, ".so")) {
        sanitizer = found;
    }
    char libraries[PATH_SIZE];
    text_format(libraries, sizeof libraries, "%s libumockdev-preload.so.0", sanitizer.dli_fname);
    setenv("LD_PRELOAD", libraries, true);
    setenv(PRELOADED, "1", true);
    execv("/proc/self/exe", argv);
    perror("cannot start again under umockdev");
    exit(EXIT_FAILED);
}

static void begin_report(JoyCon *joy_con, uint8_t report[REPORT_BYTES], uint8_t kind) {
    static const uint8_t centred_sticks[] = {0x00, 0x08, 0x80, 0x00, 0x08, 0x80};
    memset(report, 0, REPORT_BYTES);
    report[0] = kind;
    report[1] = joy_con->counter++;
    report[2] = 0x80; /* a full battery */
    memcpy(report + 6, centred_sticks, sizeof centred_sticks);
}

static void send_report(const JoyCon *joy_con, const uint8_t report[REPORT_BYTES]) {
    if (write(joy_con->fd, report, REPORT_BYTES) != REPORT_BYTES) {
        perror("a fake Joy-Con lost a report");
    }
}

static void answer(JoyCon *joy_con, const uint8_t *request) {
    uint8_t reply[REPORT_BYTES];
    uint8_t command = request[10];
    begin_report(joy_con, reply, SAY_REPLY);
    reply[13] = 0x80;
    reply[14] = command;
    if (command == GET_INFO) {
        reply[17] = (uint8_t)joy_con->side;
        reply[24] = (uint8_t)joy_con->side; /* the end of its address */
    } else if (command == READ_FLASH) {
        memcpy(reply + 15, request + 11, 5);
        memset(reply + 20, request[11] == 0x20 ? 0x00 : 0xff, REPORT_BYTES - 20);
    } else if (command == SET_MODE) {
        joy_con->streams = request[11] == SAY_STATE;
    } else if (command == SET_MOTION) {
        joy_con->senses = request[11] != 0;
    }
    send_report(joy_con, reply);
}

/* Takes the first request off the front, if it has all come. */
static bool take_request(JoyCon *joy_con, Buffer *heard) {
    static const uint8_t idle_motor[] = {0x00, 0x01, 0x40, 0x40};
    size_t size = heard->size > 0 && heard->data[0] == ASK_USB ? REPORT_BYTES : REQUEST_BYTES;
    if (heard->size < size) {
        return false;
    }
    const uint8_t *motor = heard->data + (joy_con->side == JOY_CON_LEFT ? 2 : 6);
    if (heard->data[0] == ASK_COMMAND) {
        answer(joy_con, heard->data);
    } else if (heard->data[0] == ASK_RUMBLE && memcmp(motor, idle_motor, sizeof idle_motor) != 0) {
        joy_con->rumbles++;
    }
    buffer_drop_front(heard, size);
    return true;
}

static void put_reading(const JoyCon *joy_con, uint8_t *out, Vec3 counts) {
    float sign = joy_con->side == JOY_CON_LEFT ? 1.0f : -1.0f;
    const float raw[] = {-sign * counts.x, counts.z, sign * counts.y};
    for (size_t axis = 0; axis < 3; axis++) {
        uint16_t value = (uint16_t)lroundf(raw[axis]);
        out[2 * axis] = (uint8_t)value;
        out[2 * axis + 1] = (uint8_t)(value >> 8);
    }
}

static void put_sample(JoyCon *joy_con, uint8_t *out) {
    float x = -sinf(joy_con->right_degrees * RADIANS_PER_DEGREE);
    float z = -sinf(joy_con->up_degrees * RADIANS_PER_DEGREE);
    Vec3 wanted = {x, sqrtf(1.0f - x * x - z * z), z};
    Vec3 turn = vec3_limit(vec3_cross(joy_con->up, wanted), TURN_RADPS * SAMPLE_S);
    joy_con->up = vec3_unit(vec3_add(joy_con->up, vec3_cross(turn, joy_con->up)), VEC3_UP);
    put_reading(joy_con, out, vec3_scale(joy_con->up, COUNTS_PER_G));
    put_reading(joy_con, out + 6, vec3_scale(turn, -COUNTS_PER_RADPS / SAMPLE_S));
}

static void stream(JoyCon *joy_con) {
    int unread = 0;
    ioctl(joy_con->far_end, FIONREAD, &unread);
    if (!joy_con->streams || unread > UNREAD_BYTES_MAX) {
        return;
    }
    uint8_t report[REPORT_BYTES];
    begin_report(joy_con, report, SAY_STATE);
    for (size_t sample = 0; joy_con->senses && sample < SAMPLES; sample++) {
        put_sample(joy_con, report + 13 + 12 * sample);
    }
    send_report(joy_con, report);
}

static void *serve(void *context) {
    JoyCon *joy_con = context;
    Buffer heard = {0};
    int64_t due_us = clock_now().us;
    while (joy_con->plugged) {
        uint8_t bytes[REPORT_BYTES];
        int wait_ms = (int)((due_us - clock_now().us) / US_PER_MS);
        if (poll(&(struct pollfd){joy_con->fd, POLLIN, 0}, 1, max_int(wait_ms, 1)) > 0) {
            ssize_t size = read(joy_con->fd, bytes, sizeof bytes);
            buffer_append(&heard, bytes, size > 0 ? (size_t)size : 0);
        }
        while (take_request(joy_con, &heard)) {
        }
        if (clock_now().us >= due_us) {
            due_us = clock_now().us + REPORT_US;
            stream(joy_con);
        }
    }
    buffer_free(&heard);
    return NULL;
}

JoyCons *joy_cons_open(void) {
    JoyCons *all = NEW(JoyCons);
    all->testbed = umockdev_testbed_new();
    /* The servers that a test starts are to see the real machine. */
    unsetenv("LD_PRELOAD");
    for (int i = 0; i < COUNT_OF(all->items); i++) {
        all->items[i].all = all;
        all->items[i].side = (JoyConSide)(JOY_CON_LEFT + i);
        all->items[i].up = VEC3_UP;
    }
    return all;
}

void joy_cons_close(JoyCons *all) {
    for (int i = 0; i < COUNT_OF(all->items); i++) {
        joy_con_unplug(&all->items[i]);
    }
    g_object_unref(all->testbed);
    free(all);
}

JoyCon *joy_con_of(JoyCons *all, JoyConSide side) {
    return &all->items[side - JOY_CON_LEFT];
}

static void add_devices(JoyCon *joy_con, int node) {
    int product = 0x2005 + (int)joy_con->side;
    Buffer text = {0};
    text_format(joy_con->parent, sizeof joy_con->parent, "/sys/devices/0005:057E:%04X.%04X",
                product, node);
    text_format(joy_con->path, sizeof joy_con->path, "%s/hidraw/hidraw%d", joy_con->parent, node);
    buffer_printf(&text,
                  "P: %s\nE: SUBSYSTEM=hid\nE: HID_ID=0005:0000057E:%08X\nE: HID_NAME=Joy-Con\n"
                  "E: HID_UNIQ=00:00:00:00:00:%02x\n\n",
                  joy_con->parent + strlen("/sys"), product, joy_con->side);
    buffer_printf(&text,
                  "P: %s\nN: hidraw%d\nE: SUBSYSTEM=hidraw\nE: DEVNAME=/dev/hidraw%d\n"
                  "A: dev=240:%d\n",
                  joy_con->path + strlen("/sys"), node, node, node);
    GError *error = NULL;
    assert_that(umockdev_testbed_add_from_string(joy_con->all->testbed, buffer_text(&text), &error),
                "%s", error->message);
    buffer_free(&text);
}

void joy_con_plug(JoyCon *joy_con) {
    char name[NAME_SIZE];
    int node = joy_con->all->nodes++;
    add_devices(joy_con, node);
    text_format(name, sizeof name, "/dev/hidraw%d", node);
    joy_con->fd = umockdev_testbed_get_dev_fd(joy_con->all->testbed, name);
    joy_con->far_end = open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    assert_true(joy_con->fd >= 0 && joy_con->far_end >= 0);
    joy_con->streams = false;
    joy_con->senses = false;
    joy_con->plugged = true;
    assert_int_equal(pthread_create(&joy_con->thread, NULL, serve, joy_con), 0);
    umockdev_testbed_uevent(joy_con->all->testbed, joy_con->path, "add");
}

void joy_con_unplug(JoyCon *joy_con) {
    if (!joy_con->plugged) {
        return;
    }
    joy_con->plugged = false;
    pthread_join(joy_con->thread, NULL);
    close(joy_con->far_end);
    umockdev_testbed_uevent(joy_con->all->testbed, joy_con->path, "remove");
    umockdev_testbed_remove_device(joy_con->all->testbed, joy_con->path);
}

void joy_con_lean(JoyCon *joy_con, float right_degrees, float up_degrees) {
    joy_con->right_degrees = right_degrees;
    joy_con->up_degrees = up_degrees;
}

int joy_con_rumbles(JoyCon *joy_con) {
    return joy_con->rumbles;
}
