#include "tests/fuzz/tape.h"

Cue cue_of(Bytes part) {
    CueKind kind = take_byte(&part) % CUE_KIND_COUNT;
    int ticks = take_byte(&part);
    return (Cue){kind, ticks, part};
}

/* --- Playing --- */

static void forget_line(Puppet *puppet) {
    line_close(&puppet->line);
    puppet->connected = false;
}

static void hear(Puppet *puppet, const TransportEvent *event, int64_t now_us) {
    Heard heard;
    bool sealed = puppet->line.sealed;
    HeardKind kind = line_hear(&puppet->line, event->channel, event->packet, now_us, &heard);
    assert_that(!sealed || (kind != HEARD_MALFORMED && kind != HEARD_BROKEN),
                "the real end sent what cannot be read");
    puppet->game_packets += kind == HEARD_STATE && heard.state_kind == STATE_GAME;
}

void puppet_listen(Puppet *puppet, int64_t now_us) {
    Transport *transport = puppet->def.transport;
    TransportEvent event;
    while (transport->receive(transport, now_us, &event)) {
        bool ours = puppet->connected && event.peer == puppet->def.peer;
        if (event.news == TRANSPORT_CONNECTED) {
            puppet_hang_up(puppet);
            puppet->def.peer = event.peer;
            puppet->connected = true;
            if (!puppet->mute) {
                line_open(&puppet->line, &puppet->def, now_us);
            }
        } else if (ours && event.news == TRANSPORT_DISCONNECTED) {
            forget_line(puppet);
        } else if (ours && !puppet->mute) {
            hear(puppet, &event, now_us);
        }
    }
}

void puppet_hang_up(Puppet *puppet) {
    if (puppet->connected) {
        puppet->def.transport->disconnect(puppet->def.transport, puppet->def.peer);
        forget_line(puppet);
    }
}

void puppet_perform(Puppet *puppet, Cue cue) {
    Transport *transport = puppet->def.transport;
    if (cue.kind == CUE_HANG_UP) {
        puppet_hang_up(puppet);
    } else if (cue.kind == CUE_RAW && puppet->connected) {
        Channel channel = take_byte(&cue.bytes) % CHANNEL_COUNT;
        transport->send(transport, puppet->def.peer, channel, cue.bytes);
    } else if (cue.kind <= CUE_BULK && puppet->line.sealed && cue.bytes.size <= PLAIN_BYTES_MAX) {
        Packet sealed;
        seal_close(&puppet->line.seal, (Channel)cue.kind, cue.bytes, &sealed);
        transport->send(transport, puppet->def.peer, (Channel)cue.kind, packet_bytes(&sealed));
    }
}

/* --- Recording --- */

void tap_note(Tap *tap, CueKind kind, Bytes bytes) {
    if (tap->seeds) {
        seed_part(tap->seeds,
                  BYTES(kind, min_int((int)(*tap->ticks - tap->noted_tick), UINT8_MAX)));
        buffer_append(&tap->seeds->input, bytes.data, bytes.size);
        tap->noted_tick = *tap->ticks;
    }
}

static void overhear(Tap *tap, LineEnd speaker, Channel channel, Bytes packet) {
    const Line *line = &(*tap->link)->dialler.line;
    Seal opener = line->seal;
    Packet plain;
    if (speaker == LINE_CLIENT) {
        opener = (Seal){.receiving = line->seal.sending};
    }
    if (speaker == tap->speaker && line->sealed && seal_open(&opener, channel, packet, &plain) &&
        (channel != CHANNEL_STATE || tap->state_packets++ % tap->state_stride == 0)) {
        tap_note(tap, (CueKind)channel, packet_bytes(&plain));
    }
}

static Transport *inner_of(Transport *transport) {
    return ((Tap *)transport)->inner;
}

static bool receive(Transport *transport, int64_t now_us, TransportEvent *event) {
    bool any = inner_of(transport)->receive(inner_of(transport), now_us, event);
    if (any && event->news == TRANSPORT_RECEIVED) {
        overhear((Tap *)transport, LINE_SERVER, event->channel, event->packet);
    }
    return any;
}

static void send_packet(Transport *transport, int peer, Channel channel, Bytes packet) {
    overhear((Tap *)transport, LINE_CLIENT, channel, packet);
    inner_of(transport)->send(inner_of(transport), peer, channel, packet);
}

static int connect_to(Transport *transport, Address address) {
    return inner_of(transport)->connect(inner_of(transport), address);
}

static void disconnect(Transport *transport, int peer) {
    inner_of(transport)->disconnect(inner_of(transport), peer);
}

static void flush(Transport *transport) {
    inner_of(transport)->flush(inner_of(transport));
}

void tap_insert(Tap *tap, LinkDef *def) {
    tap->inner = def->transport;
    tap->transport = (Transport){.peers_max = 1,
                                 .receive = receive,
                                 .connect = connect_to,
                                 .send = send_packet,
                                 .disconnect = disconnect,
                                 .flush = flush};
    def->transport = &tap->transport;
}
