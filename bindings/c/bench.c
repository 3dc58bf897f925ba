// Times lifebits_step_words as `lifebits bench --size WIDTHxHEIGHT -g GENERATIONS` times Rust, and
// prints the best sample in billions of cell updates a second. It takes those three numbers.
#define _POSIX_C_SOURCE 200112L

#include <lifebits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Calls between two readings of the clock, which may take longer than one of them.
enum { CALLS = 16 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int count, char **arguments) {
    size_t width = count > 1 ? strtoul(arguments[1], NULL, 10) : 1024;
    size_t height = count > 2 ? strtoul(arguments[2], NULL, 10) : width;
    uint64_t generations = count > 3 ? strtoul(arguments[3], NULL, 10) : 64;
    size_t stride = (width + 63) / 64, length = stride * height;
    void *memory;
    if (posix_memalign(&memory, 64, length * sizeof(uint64_t)) != 0) return 1;
    uint64_t *words = memory;
    for (size_t i = 0; i < length; i++) words[i] = (i + 1) * 0x9e3779b97f4a7c15u;

    lifebits_stepper *stepper = lifebits_stepper_new(NULL, NULL, 1, NULL);
    double best = 0;
    for (double first = now(); now() < first + 1;) {
        double start = now(), done = 0;
        for (; now() < start + 0.005; done += CALLS * (double)generations) {
            for (int call = 0; call < CALLS; call++) {
                if (lifebits_step_words(stepper, words, length, width, height, stride, generations,
                                        NULL))
                    return 1;
            }
        }
        double speed = done * (double)width * (double)height / (now() - start) / 1e9;
        if (speed > best) best = speed;
    }
    printf("%.1f\n", best);
    lifebits_stepper_free(stepper);
    free(words);
    return 0;
}
