#include "tests/support/tcp.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

enum { HUNG_S = 120 };

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
}

int tcp_connect(int port) {
    struct sockaddr_in address = loopback(port);
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = {HUNG_S, 0};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    assert_int_equal(connect(descriptor, (struct sockaddr *)&address, sizeof address), 0);
    return descriptor;
}

int tcp_reserve(int *port) {
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(descriptor, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(descriptor, (struct sockaddr *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return descriptor;
}

void tcp_send(int socket, Bytes bytes) {
    ssize_t sent = 1;
    for (size_t done = 0; done < bytes.size && sent > 0; done += (size_t)sent) {
        sent = send(socket, bytes.data + done, bytes.size - done, MSG_NOSIGNAL);
    }
}

size_t tcp_read_http(int socket, Buffer *message) {
    buffer_truncate(message, 0);
    for (;;) {
        const char *text = buffer_text(message);
        const char *gap = strstr(text, "\r\n\r\n");
        if (gap) {
            size_t head = (size_t)(gap - text) + strlen("\r\n\r\n");
            const char *length = strcasestr(text, "\nContent-Length:");
            size_t body = length && length < gap ? strtoul(strchr(length, ':') + 1, NULL, 10) : 0;
            if (message->size >= head + body) {
                return head;
            }
        }
        char piece[16 * KIB];
        ssize_t size = recv(socket, piece, sizeof piece, 0);
        if (size <= 0) {
            return 0;
        }
        buffer_append(message, piece, (size_t)size);
    }
}
