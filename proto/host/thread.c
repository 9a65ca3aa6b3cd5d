#include "proto/host/thread.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

/* On Linux a thread has a priority of its own. */
void thread_give_way(ThreadRank rank) {
    if (gettid() != getpid()) {
        int main_niceness = getpriority(PRIO_PROCESS, (id_t)getpid());
        setpriority(PRIO_PROCESS, (id_t)gettid(), main_niceness + (int)rank);
    }
}
