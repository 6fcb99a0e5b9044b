/* The run time of a switched C program. It includes nothing and needs no change to the build.
 * MUTAGRAM_PATH and MUTAGRAM_SIZE describe the control file; control.rs gives its layout. */
#ifndef MUTAGRAM_SWITCHES_H
#define MUTAGRAM_SWITCHES_H

/* Under names of their own, so that they cannot clash with the program's declarations. */
extern int mutagram_open(const char *path, int flags, ...) __asm__("open");
extern int mutagram_close(int file) __asm__("close");
extern void *mutagram_mmap(void *at, unsigned long size, int access, int flags, int file, long offset) __asm__("mmap");
extern int mutagram_raise(int signal) __asm__("raise");

enum { MUTAGRAM_EXHAUSTED = 8, MUTAGRAM_HEADER = 16 };
enum { MUTAGRAM_OFF, MUTAGRAM_ON, MUTAGRAM_PROBE, MUTAGRAM_HIT };

/* Weak, so that all files of a program or library share one. */
__attribute__((weak, visibility("hidden"))) unsigned char *mutagram_control;

/* The program's threads share these counters without locks, which a sanitizer must not report. */
#define MUTAGRAM_HELPER static __attribute__((unused, no_sanitize_thread, no_instrument_function))

/* Runs before the program's own constructors. */
MUTAGRAM_HELPER __attribute__((constructor(101))) void mutagram_attach(void) {
    enum { read_write = 2, readable_writable = 3, shared = 1 };
    if (!mutagram_control) {
        int file = mutagram_open(MUTAGRAM_PATH, read_write);
        void *mapped = mutagram_mmap(0, MUTAGRAM_SIZE, readable_writable, shared, file, 0);
        /* Running on with no mutant would look like a survivor. */
        if (mapped == (void *)-1) {
            __builtin_trap();
        }
        mutagram_close(file);
        mutagram_control = (unsigned char *)mapped;
        /* One step shows that the program is the switched one. */
        --*(long long *)mapped;
    }
}

MUTAGRAM_HELPER __inline__ int mutagram_on(int number) {
    unsigned char *state = mutagram_control + MUTAGRAM_HEADER + number;
    if (__builtin_expect(*state == MUTAGRAM_OFF, 1)) {
        return 0;
    }
    *state = *state & MUTAGRAM_ON ? MUTAGRAM_HIT : MUTAGRAM_OFF;
    return *state == MUTAGRAM_HIT;
}

MUTAGRAM_HELPER __inline__ void mutagram_step(void) {
    enum { kill_signal = 9 };
    if (__builtin_expect(--*(long long *)(void *)mutagram_control < 0, 0)) {
        *(volatile unsigned char *)(mutagram_control + MUTAGRAM_EXHAUSTED) = 1;
        mutagram_raise(kill_signal);
    }
}

#endif
