// Preloaded into a server, to give it a bad disk or a wrong clock. Files in its folder turn the disk's faults on.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int fdatasync(int file) {
    // A named pipe: this waits until the test has opened it and closed it again.
    int hang = open("sync-hangs", O_RDONLY);
    if (hang >= 0) {
        char byte;
        while (read(hang, &byte, 1) > 0) {}
        close(hang);
    }
    int outcome = (int)syscall(SYS_fdatasync, file);
    if (access("sync-fails", F_OK) == 0) {
        errno = EIO;
        return -1;
    }
    return outcome;
}

int fsync(int file) {
    return fdatasync(file);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    int outcome = (int)syscall(SYS_clock_gettime, clock, time);
    const char *days = getenv("CLOCK_DAYS_AHEAD");
    if (clock == CLOCK_REALTIME && days) {
        time->tv_sec += atol(days) * 24 * 60 * 60;
    }
    return outcome;
}
