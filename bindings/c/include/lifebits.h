// lifebits: Conway's Game of Life and every other rule of the 3x3 neighbourhood, Generations too.
//
// Errors. A call that can fail returns a lifebits_status, or NULL in place of a new handle. Its last
// argument is a lifebits_error that receives the status and a message, or NULL if you want neither.
// A failed call changes no cells, unless its comment says so. Nothing unwinds into your code.
//
// Ownership. You own each handle that a call returns, and give it back to its own _free function,
// which accepts NULL. Nothing keeps a pointer to your memory after a call has returned. Strings end
// in NUL and are UTF-8. A length counts the items of its array, which may be NULL if that is 0.
// Passing NULL for a handle is an error; a call that cannot fail returns 0 or false for it.
//
// Threads. There is no global state, and a handle may move from thread to thread. Any number of
// threads may use a handle at once through pointers to const. A call that takes a plain pointer
// needs that handle to itself. So give each thread its own stepper and its own error.


#ifndef LIFEBITS_H
#define LIFEBITS_H

// `make header` writes this file from the Rust in src/.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went. Later releases may add more, so take any but LIFEBITS_STATUS_OK for a failure.
typedef enum {
  // It succeeded.
  LIFEBITS_STATUS_OK = 0,
  // A NULL, a wrong length, an unknown name, a rule that lifebits does not run, and the like.
  LIFEBITS_STATUS_BAD_ARGUMENT = 1,
  // A cell is neither 0 nor 1, nor another of its rule's states.
  LIFEBITS_STATUS_BAD_CELL = 2,
  // A pattern is malformed, or in no known format.
  LIFEBITS_STATUS_BAD_PATTERN = 3,
  // A file or a callback failed.
  LIFEBITS_STATUS_IO = 4,
  // The system refused memory or threads, or a limit on size was reached.
  LIFEBITS_STATUS_TOO_LARGE = 5,
  // A cell lies outside its board, or a coordinate or a generation would pass 64 bits.
  LIFEBITS_STATUS_OUT_OF_RANGE = 6,
  // A bug in lifebits. Free the handles of the call, and do not use them again.
  LIFEBITS_STATUS_INTERNAL = 7,
} lifebits_status;

// Any number of boards of one size, packed so that small ones step as fast as a large one does.
typedef struct lifebits_batch lifebits_batch;

// The status and the message of the latest call that it was passed to.
typedef struct lifebits_error lifebits_error;

// Choices for new worlds, which win over what a file says. Wherever a call takes them, NULL
// chooses nothing: it allows one thread and 8 GiB.
typedef struct lifebits_options lifebits_options;

// Two colours, and the fading trail of the frames that have been drawn in them.
typedef struct lifebits_painter lifebits_painter;

// A rule, a kind of edges, and the working memory to step boards of any size. Keep it between calls.
typedef struct lifebits_stepper lifebits_stepper;

// Cells on a board or on the unbounded plane, with their rule and their generation. A board's
// top-left cell is (0, 0), and y grows downward. Under Generations, a dying cell counts as alive
// wherever a call does not speak of states.
typedef struct lifebits_world lifebits_world;

// UTF-8 that ends in NUL.
typedef const char *lifebits_string;

// A rectangle of cells, and the top-left one of them.
typedef struct {
  int64_t x;
  int64_t y;
  uint64_t width;
  uint64_t height;
} lifebits_rect;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an error, which any number of calls can use in turn.
lifebits_error *lifebits_error_new(void);

// The status of the latest call.
lifebits_status lifebits_error_status(const lifebits_error *error);

// One line that names the cause, or "" after a success. It is never NULL, and is valid until the
// error is next used or freed.
const char *lifebits_error_message(const lifebits_error *error);

// Frees an error.
void lifebits_error_free(lifebits_error *error);

// Packs boards of 0 and 1 that are laid out as for lifebits_step_bytes.
lifebits_batch *lifebits_batch_from_bytes(const uint8_t *cells,
                                          size_t length,
                                          size_t width,
                                          size_t height,
                                          lifebits_error *error);

// Makes random boards. Board i is the soup of the seed `seed + i`.
lifebits_batch *lifebits_batch_soups(size_t count,
                                     size_t width,
                                     size_t height,
                                     uint64_t seed,
                                     double density,
                                     lifebits_error *error);

// The number of boards.
size_t lifebits_batch_count(const lifebits_batch *batch);

// Advances every board.
lifebits_status lifebits_step_batch(lifebits_stepper *stepper,
                                    lifebits_batch *batch,
                                    uint64_t generations,
                                    lifebits_error *error);

// Unpacks all boards, laid out as for lifebits_step_bytes.
lifebits_status lifebits_batch_to_bytes(const lifebits_batch *batch,
                                        uint8_t *cells,
                                        size_t length,
                                        lifebits_error *error);

// Fills `counts`, which has an item for each board, with the number of live cells.
lifebits_status lifebits_batch_populations(const lifebits_batch *batch,
                                           uint64_t *counts,
                                           size_t length,
                                           lifebits_error *error);

// Fills `counts`, which has an item for each board, with the number of cells that differ from
// `target`, which is one board of bytes.
lifebits_status lifebits_batch_count_differences(const lifebits_batch *batch,
                                                 const uint8_t *target,
                                                 size_t target_length,
                                                 uint64_t *counts,
                                                 size_t length,
                                                 lifebits_error *error);

// Frees a batch.
void lifebits_batch_free(lifebits_batch *batch);

// Makes options that choose nothing yet.
lifebits_options *lifebits_options_new(void);

// Chooses a rule, such as "B36/S23". A suffix such as ":T64,48" also chooses a size and edges.
lifebits_status lifebits_options_set_rule(lifebits_options *options,
                                          lifebits_string rule,
                                          lifebits_error *error);

// Chooses a board with the edges of this name, the plane with "unbounded", or a tube such as
// "tube-0x30".
lifebits_status lifebits_options_set_edges(lifebits_options *options,
                                           lifebits_string edges,
                                           lifebits_error *error);

// Chooses a board of this size, with the cells in its middle.
lifebits_status lifebits_options_set_size(lifebits_options *options,
                                          size_t width,
                                          size_t height,
                                          lifebits_error *error);

// Chooses "auto", "dense", "tiles", "hash" or "growing". Results never depend on it.
lifebits_status lifebits_options_set_engine(lifebits_options *options,
                                            lifebits_string engine,
                                            lifebits_error *error);

// Allows this many threads; 0 is one for each core.
lifebits_status lifebits_options_set_threads(lifebits_options *options,
                                             size_t threads,
                                             lifebits_error *error);

// Allows each world this many bytes.
lifebits_status lifebits_options_set_memory_limit(lifebits_options *options,
                                                  size_t bytes,
                                                  lifebits_error *error);

// Frees options. Worlds that were made with them live on.
void lifebits_options_free(lifebits_options *options);

// Makes a world of dead cells: the plane, unless the options choose a size.
lifebits_world *lifebits_world_new(const lifebits_options *options, lifebits_error *error);

// Reads the contents of a pattern file in any format, gzipped or not. They need not end in NUL.
lifebits_world *lifebits_world_parse(const char *text,
                                     size_t length,
                                     const lifebits_options *options,
                                     lifebits_error *error);

// Reads a pattern file in any format, gzipped or not.
lifebits_world *lifebits_world_load(lifebits_string path,
                                    const lifebits_options *options,
                                    lifebits_error *error);

// Makes a board of random cells. A seed gives the same cells on every machine.
lifebits_world *lifebits_world_soup(size_t width,
                                    size_t height,
                                    uint64_t seed,
                                    double density,
                                    const lifebits_options *options,
                                    lifebits_error *error);

// Makes a board from a copy of `width * height` bytes, row after row. Each is 0 or 1, or under
// Generations any of the rule's states.
lifebits_world *lifebits_world_from_bytes(const uint8_t *cells,
                                          size_t length,
                                          size_t width,
                                          size_t height,
                                          const lifebits_options *options,
                                          lifebits_error *error);

// Makes a painter. A colour is 0xRRGGBBAA, and its bytes are written in that order. A cell that has
// died fades away over `trail` frames; 0 leaves no trail.
lifebits_painter *lifebits_painter_new(uint32_t dead, uint32_t alive, uint8_t trail);

// Draws a frame of `width` x `height` pixels, with the cell (x, y) in its top-left corner. `scale`
// is the pixels for each cell: a whole number, or 0.5, 0.25 and so on, which shade by density.
// Each pixel is four bytes, and rows start `stride` bytes apart.
lifebits_status lifebits_world_draw(const lifebits_world *world,
                                    lifebits_painter *painter,
                                    int64_t x,
                                    int64_t y,
                                    double scale,
                                    uint8_t *pixels,
                                    size_t length,
                                    uint32_t width,
                                    uint32_t height,
                                    size_t stride,
                                    lifebits_error *error);

// Frees a painter.
void lifebits_painter_free(lifebits_painter *painter);

// Makes a stepper. `rule` is such as "B36/S23" or "B2-a/S12", and NULL is Conway's. `edges` is
// "dead", "torus", "klein", "cross-surface" or "sphere", and NULL is dead. It uses up to `threads`
// threads of its own; 0 is one for each core. A Generations rule, such as "345/2/4", serves only
// lifebits_step_bytes.
lifebits_stepper *lifebits_stepper_new(lifebits_string rule,
                                       lifebits_string edges,
                                       size_t threads,
                                       lifebits_error *error);

// Advances a board of packed cells in place. Cell (x, y) is bit x % 64 of
// words[y * stride + x / 64], where bit 0 is the lowest. Bits that are not cells are left alone.
// It is fastest when the words start at a multiple of 64 bytes. So should each row of 1536 cells or
// more, while shorter ones should have no words between them.
lifebits_status lifebits_step_words(lifebits_stepper *stepper,
                                    uint64_t *words,
                                    size_t length,
                                    size_t width,
                                    size_t height,
                                    size_t stride,
                                    uint64_t generations,
                                    lifebits_error *error);

// Advances one board or many in place. Each cell is a byte, board after board and row after row.
// It is 0 or 1, or under Generations any of the rule's states. The number of boards follows from
// the length.
lifebits_status lifebits_step_bytes(lifebits_stepper *stepper,
                                    uint8_t *cells,
                                    size_t length,
                                    size_t width,
                                    size_t height,
                                    uint64_t generations,
                                    lifebits_error *error);

// As lifebits_step_words, but a cell whose bit in `mask` is 0 keeps its state, and still counts as a
// neighbour. The mask has the same length and stride as the words, and lies apart from them.
lifebits_status lifebits_step_words_where(lifebits_stepper *stepper,
                                          uint64_t *words,
                                          const uint64_t *mask,
                                          size_t length,
                                          size_t width,
                                          size_t height,
                                          size_t stride,
                                          uint64_t generations,
                                          lifebits_error *error);

// As lifebits_step_bytes, but a cell whose byte in `mask` is 0 keeps its state, and still counts as a
// neighbour. The mask is one board for all, or one for each.
lifebits_status lifebits_step_bytes_where(lifebits_stepper *stepper,
                                          uint8_t *cells,
                                          size_t length,
                                          const uint8_t *mask,
                                          size_t mask_length,
                                          size_t width,
                                          size_t height,
                                          uint64_t generations,
                                          lifebits_error *error);

// Frees a stepper, and ends its threads.
void lifebits_stepper_free(lifebits_stepper *stepper);

// Makes an independent copy.
lifebits_world *lifebits_world_clone(const lifebits_world *world, lifebits_error *error);

// Advances by this many generations. If a limit stops it, the world holds the whole of the last
// generation that it reached.
lifebits_status lifebits_world_step(lifebits_world *world,
                                    uint64_t generations,
                                    lifebits_error *error);

// As lifebits_world_step, but it calls `go_on` on this thread every few milliseconds, and stops at
// a whole generation once that returns false. Stopping is no error. The callback must not use the
// world, throw or jump out.
lifebits_status lifebits_world_step_while(lifebits_world *world,
                                          uint64_t generations,
                                          bool (*go_on)(void *context, uint64_t generation),
                                          void *context,
                                          lifebits_error *error);

// The generation of the file that it was read from, or 0, plus those stepped since.
uint64_t lifebits_world_generation(const lifebits_world *world);

// The low 64 bits of the number of live cells. The others go to `high`, unless that is NULL.
uint64_t lifebits_world_population(const lifebits_world *world, uint64_t *high);

// The smallest rectangle around the live cells. It is all 0 if there are none.
lifebits_rect lifebits_world_bounds(const lifebits_world *world);

// The whole of a board. It is all 0 for the plane and for a tube.
lifebits_rect lifebits_world_size(const lifebits_world *world);

// The warning of this number, from 0, about the file that the world was read from. It is copied to
// `text` as snprintf would, and its whole length is returned. That is 0 past the last warning.
size_t lifebits_world_warning(const lifebits_world *world, size_t index, char *text, size_t length);

// As `lifebits_world_warning`, for the things that a file in `format` would leave out. The formats
// are those of `lifebits_world_write`, and the message for any other names them.
size_t lifebits_world_loss(const lifebits_world *world,
                           lifebits_string format,
                           size_t index,
                           char *text,
                           size_t length);

// Whether a cell is alive. No cell outside a board is.
bool lifebits_world_get(const lifebits_world *world, int64_t x, int64_t y);

// Makes a cell alive or dead.
lifebits_status lifebits_world_set(lifebits_world *world,
                                   int64_t x,
                                   int64_t y,
                                   bool alive,
                                   lifebits_error *error);

// Gives a cell a state: 0 is dead, 1 is alive, and those that Generations adds are dying.
lifebits_status lifebits_world_set_state(lifebits_world *world,
                                         int64_t x,
                                         int64_t y,
                                         uint8_t state,
                                         lifebits_error *error);

// Copies the states in the rectangle whose top-left cell is (x, y) to `width * height` bytes, row
// after row.
lifebits_status lifebits_world_window(const lifebits_world *world,
                                      int64_t x,
                                      int64_t y,
                                      size_t width,
                                      size_t height,
                                      uint8_t *cells,
                                      size_t length,
                                      lifebits_error *error);

// Writes a pattern file in pieces to `write`, which returns false to fail. `format` is "rle", "mc",
// "cells", "life106", "json", "csv" or "pbm". The callback must not change the world, throw or
// jump out.
lifebits_status lifebits_world_write(const lifebits_world *world,
                                     lifebits_string format,
                                     bool (*write)(void *context, const char *bytes, size_t length),
                                     void *context,
                                     lifebits_error *error);

// Saves it in the format that the extension names, and gzipped if the name ends in ".gz". A
// failure leaves any old file whole. The file that it was loaded from is not replaced if there is
// any `lifebits_world_loss`.
lifebits_status lifebits_world_save(const lifebits_world *world,
                                    lifebits_string path,
                                    lifebits_error *error);

// Frees a world.
void lifebits_world_free(lifebits_world *world);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIFEBITS_H */
