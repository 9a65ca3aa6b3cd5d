/* The bytes of a local console's connection and of an RCON client's, carried out on a whole
 * server. Each part is one read from the socket. */
#include "tests/fuzz/desk.h"

enum { READS_MAX = 8, RCON_COMMAND = 2, RCON_LOGIN = 3, RCON_FRAMING_BYTES = 10 };

static bool serve(const Office *office, Session session, const Feed *feed, Buffer (*frame)(Bytes)) {
    Desk *desk = desk_open(office, (Bytes){0});
    Gate gate = {0};
    int done = 0;
    for (int i = 0; i < min_int(feed->count, READS_MAX); i++) {
        Buffer bytes = frame(feed->parts[i]);
        done += desk_serve(desk, &session, &gate, buffer_bytes(&bytes));
        buffer_free(&bytes);
    }
    process_publish(desk_process(desk));
    buffer_free(&session.input);
    desk_close(desk);
    return done > 0;
}

/* --- The local console --- */

static Buffer as_it_is(Bytes part) {
    Buffer bytes = {0};
    buffer_assign(&bytes, part);
    return bytes;
}

static bool run_console(void *shared, const Feed *feed) {
    return serve(shared, (Session){.actor.way = "console"}, feed, as_it_is);
}

/* A script that has gone stale would no longer reach its commands' code. */
static void check_script(const Office *office, const char *script) {
    Desk *desk = desk_open(office, (Bytes){0});
    char *text = text_of(bytes_of_text(script));
    for (char *rest = text; *rest;) {
        const char *line = strsep(&rest, "\n");
        assert_that(desk_command(desk, line), "this fails: %s", line);
    }
    free(text);
    desk_close(desk);
}

static void seed_console(void *shared, Seeds *seeds) {

    for (int i = 0; desk_script(i); i++) {
        check_script(shared, desk_script(i));
        seed_part(seeds, bytes_of_text(desk_script(i)));
        seed_end(seeds);
    }
    seed_part(seeds, bytes_of_text("--from=/ --json status\r\nfollow level=debug\n"));
    for (int i = 0; i < command_count(); i++) {
        Command command = command_at(i);
        buffer_printf(&seeds->input, "%s %s\n", command.name, command.usage);
        if (i % READS_MAX == READS_MAX - 1) {
            seed_end(seeds);
            seed_part(seeds, bytes_of_text("rooms\n"));
        }
    }
    seed_end(seeds);
}

/* --- RCON --- */

/* A part that opens with a zero is raw. In any other that byte is a type, and the rest a body. */
static Buffer as_rcon(Bytes part) {
    uint32_t type = take_byte(&part);
    if (type == 0) {
        return as_it_is(part);
    }
    Buffer packet = {0};
    Wire wire = wire_appender(&packet);
    wire_u32(&wire, &(uint32_t){(uint32_t)part.size + RCON_FRAMING_BYTES});
    wire_u32(&wire, &(uint32_t){7});
    wire_u32(&wire, &type);
    buffer_append(&packet, part.data, part.size);
    buffer_extend(&packet, 2);
    return packet;
}

static bool run_rcon(void *shared, const Feed *feed) {
    return serve(shared, (Session){.is_rcon = true, .actor.way = "rcon"}, feed, as_rcon);
}

static void seed_raw(Seeds *seeds, const char *typed) {
    Buffer packet = as_rcon(bytes_of_text(typed));
    seed_tagged(seeds, 0, buffer_bytes(&packet));
    buffer_free(&packet);
}

static void seed_rcon(void *shared, Seeds *seeds) {
    (void)shared;
    seed_raw(seeds, "\3" DESK_READ_PASSWORD);
    seed_raw(seeds, "\2help page=2");
    seed_raw(seeds, "\1");
    seed_raw(seeds, "\2--json get");
    seed_raw(seeds, "\2kick Ada\r\n");
    seed_raw(seeds, "\3wrong");
    seed_end(seeds);
    for (int i = 0; desk_script(i); i++) {
        seed_tagged(seeds, RCON_LOGIN, bytes_of_text(DESK_PASSWORD));
        for (const char *line = desk_script(i); *line; line = strchr(line, '\n') + 1) {
            seed_tagged(seeds, RCON_COMMAND, (Bytes){(const uint8_t *)line, strcspn(line, "\n")});
        }
        seed_end(seeds);
    }
}

FUZZ_TARGET(console, office_prepare, seed_console, run_console, .short_runs = 20);
FUZZ_TARGET(rcon, office_prepare, seed_rcon, run_rcon, .short_runs = 20);
