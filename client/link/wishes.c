/* The part of link.h through which the player asks things of the server. */
#include "client/link/state.h"

enum {
    BETWEEN_TELLINGS_US = US_PER_S / 4,
    /* A change of rooms takes a dozen messages. The first few go at once. */
    BETWEEN_JOINS_US = 2 * US_PER_S / 3,
    JOIN_BURST_US = 6 * BETWEEN_JOINS_US,
};

void link_send(Link *link, const Message *message) {
    if (link_line(link)) {
        line_send(link_line(link), CHANNEL_CONTROL, message);
    }
}

static void tell_device(Link *link) {
    Message message = {.type = MESSAGE_DEVICE};
    memcpy(message.device, link->wishes.device, sizeof message.device);
    link_send(link, &message);
}

static void tell_choice(Link *link, int local) {
    Choice choice = {local, link->wishes.variants[local]};
    link_send(link, &(Message){.type = MESSAGE_CHOOSE, .choice = choice});
}

static void tell_alias(Link *link, int local) {
    link_send(link, &(Message){.type = MESSAGE_ALIAS, .alias = link->wishes.aliases[local]});
}

static void tell_ready(Link *link) {
    link_send(link, &(Message){.type = MESSAGE_READY, .ready = link->wishes.ready});
}

static void tell_loaded(Link *link) {
    link_send(link, &(Message){.type = MESSAGE_LOADED, .loaded = link->wishes.loaded});
}

static void tell_followed(Link *link) {
    link_send(link, &(Message){.type = MESSAGE_FOLLOW, .seat = link->wishes.followed});
}

void link_tell_wishes(Link *link) {
    Message join = {.type = MESSAGE_JOIN, .join = link->wishes.join};
    link->wishes.join_unsent = false;
    tell_device(link);
    if (link->wishes.has_left) {
        link_send(link, &(Message){.type = MESSAGE_LEAVE});
    }
    for (int local = 0; local < LOCAL_SEATS_MAX; local++) {
        if (link->wishes.aliases[local].name[0]) {
            tell_alias(link, local);
        }
    }
    if (!link->wishes.in_room) {
        return;
    }
    /* Back to the very room, even if it was found for the player or has changed its course. */
    if (link->status.in_room) {
        memcpy(join.join.room, link->status.room.name, sizeof join.join.room);
    }
    if (link->wishes.station[0]) {
        station_tell_wishes(link);
    } else {
        link_send(link, &join);
    }
    for (int local = 0; local < link->wishes.join.seats; local++) {
        tell_choice(link, local);
    }
    tell_followed(link);
    tell_loaded(link);
    tell_ready(link);
}

static void tell_join_when_due(Link *link) {
    Wishes *wishes = &link->wishes;
    if (wishes->join_unsent && link->now_us >= wishes->next_join_us) {
        int64_t rested_us = link->now_us - JOIN_BURST_US;
        wishes->next_join_us = wishes->next_join_us > rested_us ? wishes->next_join_us : rested_us;
        wishes->next_join_us += BETWEEN_JOINS_US;
        link_tell_wishes(link);
    }
}

void link_tell_unsent(Link *link) {
    Wishes *wishes = &link->wishes;
    tell_join_when_due(link);
    if (link->now_us < wishes->next_telling_us ||
        !(wishes->device_unsent || wishes->followed_unsent)) {
        return;
    }
    if (wishes->device_unsent) {
        tell_device(link);
    }
    if (wishes->followed_unsent) {
        tell_followed(link);
    }
    wishes->device_unsent = false;
    wishes->followed_unsent = false;
    wishes->next_telling_us = link->now_us + BETWEEN_TELLINGS_US;
}

void link_join(Link *link, const Join *join) {
    if (link->wishes.in_room) {
        link_leave(link);
    }
    link->wishes.in_room = true;
    link->wishes.join = *join;
    link->wishes.join_unsent = true;
    tell_join_when_due(link);
}

void link_leave(Link *link) {
    if (link->wishes.in_room && !link->wishes.join_unsent) {
        link_send(link, &(Message){.type = MESSAGE_LEAVE});
    }
    link->wishes.has_left |= link->status.in_room;
    link->wishes.in_room = false;
    link->wishes.join_unsent = false;
    link->wishes.ready = false;
    link->wishes.loaded = (Digest){0};
    link_drop_room(link);
}

void link_set_ready(Link *link, bool ready) {
    bool playing = phase_in_game(link->status.room.phase) && link->status.room.own;
    if (link->wishes.ready != ready && !playing) {
        link->wishes.ready = ready;
        tell_ready(link);
    }
}

void link_choose(Link *link, int local, int variant) {
    if (link->wishes.variants[local] != variant) {
        link->wishes.variants[local] = variant;
        tell_choice(link, local);
    }
}

void link_set_alias(Link *link, int local, const char *name) {
    Alias *alias = &link->wishes.aliases[local];
    if (!text_equal(alias->name, name)) {
        alias->local = local;
        text_copy(alias->name, sizeof alias->name, name);
        tell_alias(link, local);
    }
}

void link_set_loaded(Link *link, const World *world) {
    const Digest *course = &link->status.room.course;
    if (world && world == link->status.world && link->supply.complete &&
        !digest_equal(course, &link->wishes.loaded)) {
        link->wishes.loaded = *course;
        tell_loaded(link);
    }
}

void link_set_device(Link *link, const char *device) {
    char name[DEVICE_NAME_SIZE];
    text_copy_printable(name, sizeof name, device);
    if (!text_equal(name, link->wishes.device)) {
        text_copy(link->wishes.device, sizeof link->wishes.device, name);
        link->wishes.device_unsent = true;
    }
}

void link_follow(Link *link, int seat) {
    if (seat >= 0 && seat != link->wishes.followed) {
        link->wishes.followed = seat;
        link->wishes.followed_unsent = true;
    }
}

void link_arrange(Link *link, const Arrangement *arrangement) {
    link_send(link, &(Message){.type = MESSAGE_ARRANGE, .arrangement = *arrangement});
}

void link_remove(Link *link, int seat) {
    link_send(link, &(Message){.type = MESSAGE_REMOVE, .seat = seat});
}

uint32_t link_fetch(Link *link, const char *path) {
    bool possible = link_line(link) && fetcher_count(&link->fetcher) < FETCHES_MAX;
    return possible ? fetcher_begin(&link->fetcher, link_line(link), path) : 0;
}

Fetched link_fetched(Link *link, uint32_t id) {
    return fetcher_take(&link->fetcher, id);
}
