// Every function of the header, against a cell-by-cell solution.
#include <lifebits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 70, HEIGHT = 9, AREA = WIDTH * HEIGHT, BOARDS = 40, STRIDE = 3 };

static const char GLIDER[] = "x = 3, y = 3\nbo$2bo$3o!";
static lifebits_error *error;

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == LIFEBITS_STATUS_OK)
#define SAYS(status, cause)                                     \
    CHECK(lifebits_error_status(error) == LIFEBITS_STATUS_##status && \
          strstr(lifebits_error_message(error), cause))
#define FAILS(call, status, cause) (CHECK((call) == LIFEBITS_STATUS_##status), SAYS(status, cause))
#define REFUSES(call, status, cause) (CHECK((call) == NULL), SAYS(status, cause))

static void check(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s; \"%s\"\n", line, condition, lifebits_error_message(error));
    exit(1);
}

// Conway's rule on a torus.
static void advance(uint8_t *cells, int generations) {
    while (generations-- > 0) {
        uint8_t next[AREA];
        for (int cell = 0; cell < AREA; cell++) {
            int x = cell % WIDTH + WIDTH - 1, y = cell / WIDTH + HEIGHT - 1, sum = 0;
            for (int i = 0; i < 9; i++) sum += cells[(y + i / 3) % HEIGHT * WIDTH + (x + i % 3) % WIDTH];
            next[cell] = sum == 3 || (sum == 4 && cells[cell]);
        }
        memcpy(cells, next, AREA);
    }
}

static void test_words_and_bytes(lifebits_stepper *stepper, const uint8_t *soups, const uint8_t *later) {
    uint64_t words[STRIDE * HEIGHT];
    memset(words, 0xff, sizeof words);
    for (int cell = 0; cell < AREA; cell++) {
        int x = cell % WIDTH;
        words[cell / WIDTH * STRIDE + x / 64] ^= (uint64_t)!soups[cell] << x % 64;
    }
    OK(lifebits_step_words(stepper, words, STRIDE * HEIGHT, WIDTH, HEIGHT, STRIDE, 7, error));
    for (int bit = 0; bit < 64 * STRIDE * HEIGHT; bit++) {
        int x = bit % (64 * STRIDE), y = bit / (64 * STRIDE);
        CHECK((words[bit / 64] >> bit % 64 & 1) == (x < WIDTH ? later[y * WIDTH + x] : 1));
    }
    FAILS(lifebits_step_words(stepper, words, 5, WIDTH, HEIGHT, STRIDE, 1, error), BAD_ARGUMENT, "5 words");
    FAILS(lifebits_step_words(stepper, words, SIZE_MAX, 1, 1, 1, 1, error), BAD_ARGUMENT, "too long");
    FAILS(lifebits_step_words(stepper, NULL, 1, 1, 1, 1, 1, error), BAD_ARGUMENT, "words is NULL");
    FAILS(lifebits_step_words(NULL, words, 1, 1, 1, 1, 1, error), BAD_ARGUMENT, "stepper is NULL");
    OK(lifebits_step_words(stepper, NULL, 0, 0, 0, 0, 1, error));
    CHECK(*lifebits_error_message(error) == '\0');

    static uint8_t cells[BOARDS * AREA];
    memcpy(cells, soups, sizeof cells);
    OK(lifebits_step_bytes(stepper, cells, sizeof cells, WIDTH, HEIGHT, 7, NULL));
    CHECK(memcmp(cells, later, sizeof cells) == 0);
    cells[sizeof cells - 1] = 2;
    FAILS(lifebits_step_bytes(stepper, cells, sizeof cells, WIDTH, HEIGHT, 1, error), BAD_CELL, "board 39");
    FAILS(lifebits_step_bytes(stepper, cells, AREA + 1, WIDTH, HEIGHT, 1, error), BAD_ARGUMENT, "whole");
    CHECK(memcmp(cells, later, sizeof cells - 1) == 0);
}

static void test_masks(lifebits_stepper *stepper, const uint8_t *soups) {
    const uint8_t *mask = soups + AREA;
    uint8_t expected[AREA], next[AREA];
    memcpy(expected, soups, AREA);
    for (int generation = 0; generation < 3; generation++) {
        advance(memcpy(next, expected, AREA), 1);
        for (int cell = 0; cell < AREA; cell++) expected[cell] = (mask[cell] ? next : expected)[cell];
    }

    static uint8_t cells[BOARDS * AREA];
    for (int board = 0; board < BOARDS; board++) memcpy(cells + board * AREA, soups, AREA);
    OK(lifebits_step_bytes_where(stepper, cells, sizeof cells, mask, AREA, WIDTH, HEIGHT, 3, error));
    FAILS(lifebits_step_bytes_where(stepper, cells, AREA, mask, 5, WIDTH, HEIGHT, 1, error), BAD_ARGUMENT, "mask");
    FAILS(lifebits_step_bytes_where(stepper, cells, AREA, mask, 2 * AREA, WIDTH, HEIGHT, 1, error), BAD_ARGUMENT, "boards is 2");
    for (int board = 0; board < BOARDS; board++) CHECK(memcmp(cells + board * AREA, expected, AREA) == 0);

    enum { LENGTH = STRIDE * HEIGHT };
    uint64_t words[3][LENGTH] = {{0}};
    for (int cell = 0; cell < AREA; cell++) {
        int x = cell % WIDTH, at = cell / WIDTH * STRIDE + x / 64;
        words[0][at] |= (uint64_t)soups[cell] << x % 64;
        words[1][at] |= (uint64_t)mask[cell] << x % 64;
        words[2][at] |= (uint64_t)expected[cell] << x % 64;
    }
    OK(lifebits_step_words_where(stepper, words[0], words[1], LENGTH, WIDTH, HEIGHT, STRIDE, 3, error));
    FAILS(lifebits_step_words_where(stepper, words[0], words[0] + 1, 2, 1, 1, 1, 1, error), BAD_ARGUMENT, "overlaps");
    FAILS(lifebits_step_words_where(stepper, words[0], NULL, 1, 1, 1, 1, 1, error), BAD_ARGUMENT, "mask is NULL");
    CHECK(memcmp(words[0], words[2], sizeof words[0]) == 0);
}

static void test_batch(lifebits_stepper *stepper, const uint8_t *soups, const uint8_t *later) {
    lifebits_batch *batch = lifebits_batch_from_bytes(soups, BOARDS * AREA, WIDTH, HEIGHT, error);
    CHECK(lifebits_batch_count(batch) == BOARDS);
    OK(lifebits_step_batch(stepper, batch, 7, error));
    uint64_t populations[BOARDS], differences[BOARDS];
    OK(lifebits_batch_populations(batch, populations, BOARDS, error));
    OK(lifebits_batch_count_differences(batch, soups, AREA, differences, BOARDS, error));
    for (int cell = 0; cell < BOARDS * AREA; cell++) {
        populations[cell / AREA] -= later[cell];
        differences[cell / AREA] -= later[cell] != soups[cell % AREA];
    }
    for (int board = 0; board < BOARDS; board++) CHECK(!populations[board] && !differences[board]);
    FAILS(lifebits_batch_populations(batch, populations, 3, error), BAD_ARGUMENT, "40 boards");
    REFUSES(lifebits_batch_soups(SIZE_MAX, 99, 99, 0, 0.5, error), TOO_LARGE, "too many");
    lifebits_batch_free(batch);
}

static void test_board(const uint8_t *soups, const uint8_t *later) {
    lifebits_options *options = lifebits_options_new();
    OK(lifebits_options_set_edges(options, "torus", error));
    OK(lifebits_options_set_rule(options, "23/3", error));
    OK(lifebits_options_set_size(options, WIDTH, HEIGHT, error));
    OK(lifebits_options_set_engine(options, "dense", error));
    OK(lifebits_options_set_threads(options, 2, error));
    FAILS(lifebits_options_set_engine(options, "quick", error), BAD_ARGUMENT, "quick");
    FAILS(lifebits_options_set_rule(options, "\xff", error), BAD_ARGUMENT, "UTF-8");
    lifebits_world *worlds[] = {lifebits_world_soup(WIDTH, HEIGHT, 5, 0.4, options, error),
                                lifebits_world_from_bytes(soups, AREA, WIDTH, HEIGHT, options, error)};
    for (int i = 0; i < 2; i++) {
        uint8_t cells[AREA];
        OK(lifebits_world_step(worlds[i], 7, error));
        OK(lifebits_world_window(worlds[i], 0, 0, WIDTH, HEIGHT, cells, AREA, error));
        CHECK(memcmp(cells, later, AREA) == 0 && lifebits_world_size(worlds[i]).width == WIDTH);
        FAILS(lifebits_world_set(worlds[i], -1, 0, true, error), OUT_OF_RANGE, "(-1, 0)");
        lifebits_world_free(worlds[i]);
    }
    OK(lifebits_options_set_memory_limit(options, 10, error));
    REFUSES(lifebits_world_new(options, error), TOO_LARGE, "limit of 10 bytes");
    lifebits_options_free(options);
}

static bool append(void *text, const char *bytes, size_t length) {
    return strlen(text) + length < 200 && strncat(text, bytes, length);
}

static bool stop(void *reached, uint64_t generation) {
    *(uint64_t *)reached = generation;
    return false;
}

static void test_plane(void) {
    lifebits_world *world = lifebits_world_parse(GLIDER, strlen(GLIDER), NULL, error);
    uint64_t reached = 0, high = 1, far = (uint64_t)1 << 40;
    OK(lifebits_world_step_while(world, 4 * far, stop, &reached, error));
    CHECK(reached > 0 && reached == lifebits_world_generation(world));
    OK(lifebits_world_step(world, 4 * far - reached, error));
    lifebits_rect bounds = lifebits_world_bounds(world);
    CHECK(bounds.x == (int64_t)far && bounds.height == 3 && lifebits_world_size(world).width == 0);
    CHECK(lifebits_world_population(world, &high) == 5 && high == 0);
    FAILS(lifebits_world_step(world, UINT64_MAX, error), OUT_OF_RANGE, "64 bits");

    uint8_t pixels[2][12] = {{0}};
    lifebits_painter *painter = lifebits_painter_new(0x010203ff, 0xa0b0c0ff, 0);
    OK(lifebits_world_draw(world, painter, bounds.x, bounds.y, 1, *pixels, 24, 2, 2, 12, error));
    CHECK(memcmp(pixels[0], "\x01\x02\x03\xff\xa0\xb0\xc0\xff\0\0\0", 12) == 0 && pixels[1][4] == 1);
    FAILS(lifebits_world_draw(world, painter, 0, 0, 0.3, *pixels, 24, 2, 2, 12, error), BAD_ARGUMENT, "scale");
    FAILS(lifebits_world_draw(world, painter, 0, 0, 1, *pixels, 24, 2, 3, 12, error), BAD_ARGUMENT, "24 bytes");
    lifebits_painter_free(painter);

    lifebits_world *copy = lifebits_world_clone(world, error);
    OK(lifebits_world_set(copy, 0, 0, true, error));
    CHECK(lifebits_world_get(copy, 0, 0) && !lifebits_world_get(world, 0, 0));
    OK(lifebits_world_save(copy, "copy.mc.gz", error));
    lifebits_world_free(copy);
    copy = lifebits_world_load("copy.mc.gz", NULL, error);
    CHECK(lifebits_world_population(copy, NULL) == 6 && lifebits_world_generation(copy) == 4 * far);
    lifebits_world_free(copy);

    char text[200] = "";
    OK(lifebits_world_write(world, "csv", append, text, error));
    CHECK(strcmp(text, "0,1,0\n0,0,1\n1,1,1\n") == 0);
    memset(text, 'x', 199);
    FAILS(lifebits_world_write(world, "rle", append, text, error), IO, "callback");
    FAILS(lifebits_world_write(world, "bmp", append, text, error), BAD_ARGUMENT, "bmp");
    FAILS(lifebits_world_save(world, "missing/a.rle", error), IO, "No such file");
    lifebits_world_free(world);
}

static void test_odd_input(void) {
    REFUSES(lifebits_stepper_new("B9", NULL, 1, error), BAD_ARGUMENT, "B9");
    REFUSES(lifebits_world_parse("x = 1, y = 1\no?!", 16, NULL, error), BAD_PATTERN, "line 2");
    REFUSES(lifebits_world_load("missing.rle", NULL, error), IO, "No such file");
    REFUSES(lifebits_world_soup(SIZE_MAX, 2, 0, 0.5, NULL, error), TOO_LARGE, "limit");

    lifebits_world *world = lifebits_world_parse(GLIDER, strlen(GLIDER) - 1, NULL, error);
    char text[7];
    CHECK(lifebits_world_warning(world, 0, text, sizeof text) > 7 && strcmp(text, "line 2") == 0);
    CHECK(lifebits_world_warning(world, 1, NULL, 0) == 0);
    CHECK(lifebits_world_loss(world, "rle", 0, NULL, 0) == 0);
    CHECK(lifebits_world_loss(world, "csv", 0, text, sizeof text) > 7 && !strcmp(text, "the fi"));
    lifebits_world_free(world);

    CHECK(!lifebits_world_population(NULL, NULL) && !*lifebits_error_message(NULL));
    lifebits_batch_free(NULL);
    lifebits_error_free(NULL);
    lifebits_options_free(NULL);
    lifebits_painter_free(NULL);
    lifebits_stepper_free(NULL);
    lifebits_world_free(NULL);
}

// Star Wars, which is 345/2/4, on a torus.
static void advance_states(uint8_t *cells, int generations) {
    while (generations-- > 0) {
        uint8_t next[AREA];
        for (int cell = 0; cell < AREA; cell++) {
            int x = cell % WIDTH + WIDTH - 1, y = cell / WIDTH + HEIGHT - 1, state = cells[cell];
            int sum = -(state == 1);
            for (int i = 0; i < 9; i++) sum += cells[(y + i / 3) % HEIGHT * WIDTH + (x + i % 3) % WIDTH] == 1;
            bool survives = state == 1 && sum >= 3 && sum <= 5;
            next[cell] = state == 0 ? sum == 2 : survives ? 1 : (state + 1) % 4;
        }
        memcpy(cells, next, AREA);
    }
}

static void test_states(const uint8_t *soups) {
    uint8_t start[3 * AREA], later[3 * AREA], cells[3 * AREA];
    for (int cell = 0; cell < 3 * AREA; cell++) start[cell] = soups[cell] + 2 * soups[cell + 3 * AREA];
    memcpy(later, start, sizeof start);
    for (int board = 0; board < 3; board++) advance_states(later + board * AREA, 7);
    CHECK(memchr(later, 3, AREA) != NULL);

    lifebits_stepper *stepper = lifebits_stepper_new("Star Wars", "torus", 1, error);
    memcpy(cells, start, sizeof start);
    cells[2 * AREA] = 4;
    FAILS(lifebits_step_bytes(stepper, cells, sizeof cells, WIDTH, HEIGHT, 7, error), BAD_CELL, "only 4 states");
    cells[2 * AREA] = start[2 * AREA];
    OK(lifebits_step_bytes(stepper, cells, sizeof cells, WIDTH, HEIGHT, 7, error));
    CHECK(!memcmp(cells, later, sizeof cells));

    uint64_t word = 7, mask = 7;
    lifebits_batch *batch = lifebits_batch_soups(1, 3, 1, 0, 0.5, error);
    FAILS(lifebits_step_words(stepper, &word, 1, 3, 1, 1, 1, error), BAD_ARGUMENT, "Generations");
    FAILS(lifebits_step_words_where(stepper, &word, &mask, 1, 3, 1, 1, 1, error), BAD_ARGUMENT, "Generations");
    FAILS(lifebits_step_bytes_where(stepper, cells, 3, soups, 3, 3, 1, 1, error), BAD_ARGUMENT, "Generations");
    FAILS(lifebits_step_batch(stepper, batch, 1, error), BAD_ARGUMENT, "Generations rule 345/2/4");
    CHECK(word == 7);
    lifebits_batch_free(batch);
    lifebits_stepper_free(stepper);

    lifebits_options *options = lifebits_options_new();
    OK(lifebits_options_set_rule(options, "/2/3", error));
    REFUSES(lifebits_world_from_bytes(start, AREA, WIDTH, HEIGHT, options, error), BAD_CELL, "only 3 states");
    OK(lifebits_options_set_rule(options, "345/2/4:T70,9", error));
    lifebits_world *world = lifebits_world_from_bytes(start, AREA, WIDTH, HEIGHT, options, error);
    OK(lifebits_world_step(world, 7, error));
    FAILS(lifebits_world_set_state(world, 1, 0, 4, error), BAD_CELL, "only 4 states");
    later[1] = (later[1] + 1) % 4;
    OK(lifebits_world_set_state(world, 1, 0, later[1], error));
    OK(lifebits_world_window(world, 0, 0, WIDTH, HEIGHT, cells, AREA, error));
    CHECK(!memcmp(cells, later, AREA));
    lifebits_world_free(world);
    lifebits_options_free(options);
}

int main(void) {
    error = lifebits_error_new();
    static uint8_t soups[BOARDS * AREA], later[BOARDS * AREA];
    lifebits_batch *batch = lifebits_batch_soups(BOARDS, WIDTH, HEIGHT, 5, 0.4, error);
    OK(lifebits_batch_to_bytes(batch, soups, sizeof soups, error));
    lifebits_batch_free(batch);
    memcpy(later, soups, sizeof soups);
    for (int board = 0; board < BOARDS; board++) advance(later + board * AREA, 7);
    CHECK(memcmp(soups, later, AREA) != 0);

    lifebits_stepper *stepper = lifebits_stepper_new(NULL, "torus", 1, error);
    test_words_and_bytes(stepper, soups, later);
    test_masks(stepper, soups);
    test_batch(stepper, soups, later);
    lifebits_stepper_free(stepper);
    test_board(soups, later);
    test_states(soups);
    test_plane();
    test_odd_input();
    lifebits_error_free(error);
    puts("the C program passed");
    return 0;
}
