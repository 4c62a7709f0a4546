// What is the same on every platform. MinGW-w64 brings POSIX's threads and clocks to Windows.
#include "system/system.h"

#include <time.h>

// The default is 8 MiB with glibc, but an eighth of one with musl.
enum { STACK_BYTES = 2 << 20 };

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_sleep(int milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

bool thread_start(Thread *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void thread_join(Thread thread)
{
    pthread_join(thread, NULL);
}

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void condition_wait(Condition *condition, Mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void condition_signal(Condition *condition)
{
    pthread_cond_signal(condition);
}

void condition_broadcast(Condition *condition)
{
    pthread_cond_broadcast(condition);
}

void once_run(Once *once, void (*run)(void))
{
    pthread_once(once, run);
}
