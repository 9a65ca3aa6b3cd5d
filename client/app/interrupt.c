#include "client/app/interrupt.h"

#include <signal.h>

enum { NS_PER_US = 1000 };

static sigset_t interrupts(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    return signals;
}

void interrupt_defer(void) {
    sigset_t signals = interrupts();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

bool interrupt_wait(int64_t wait_us) {
    sigset_t signals = interrupts();
    struct timespec wait = {wait_us / US_PER_S, wait_us % US_PER_S * NS_PER_US};
    return sigtimedwait(&signals, NULL, &wait) > 0;
}
