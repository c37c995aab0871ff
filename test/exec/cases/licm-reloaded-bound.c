/* Loops whose bound or base pointer is reloaded after each byte that they store. Each runs on
 * separate memory, next to its own descriptor, and across each byte of it. */
#include "case.h"

#include <string.h>

typedef struct {
  unsigned char *bytes;
  size_t length;
} Buffer;

typedef struct {
  unsigned char *begin, *end;
} Range;

typedef struct {
  Buffer *buffer;
} Owner;

// weft-expect: ^24:.*made a version of the loop
// weft-expect: ^29:.*made a version of the loop
// weft-expect: ^35:.*made a version of the loop
KERNEL void mask(Buffer *b, const unsigned char *masks) {
  for (size_t i = 0; i < b->length; i++)
    b->bytes[i] &= masks[i];
}

KERNEL void mask_range(Range *r, const unsigned char *masks) {
  for (size_t i = 0; i < (size_t)(r->end - r->begin); i++)
    r->begin[i] &= masks[i];
}

KERNEL void mask_owned(Owner *o, const unsigned char *masks) {
  /* The store may also change which buffer is meant. */
  for (size_t i = 0; i < o->buffer->length; i++)
    o->buffer->bytes[i] &= masks[i];
}

KERNEL void mask_down(unsigned char *bytes, int last, const int *first) {
  for (int i = last; i >= *first; i--)
    bytes[i] ^= 16;
}

KERNEL void mask_thirds(unsigned char *bytes, const unsigned *count) {
  for (unsigned i = 0; i < *count; i += 3)
    bytes[i] &= 0x1f;
}

KERNEL void clear_odd(unsigned char *bytes, const int *count) {
  for (int i = 0; i <= *count; i++)
    if (bytes[i] & 1)
      bytes[i] >>= 1;
}

enum { SIDE = 128 };

static struct {
  unsigned char before[SIDE];
  union {
    Buffer buffer;
    Range range;
    int number;
    unsigned count;
  };
  unsigned char after[SIDE];
} arena;

static unsigned char *fill(void) {
  memset(arena.before, 0xff, SIDE);
  memset(arena.after, 0xff, SIDE);
  return (unsigned char *)&arena;
}

static void hash_sides(long value) {
  case_hash(&value, sizeof value);
  case_hash(arena.before, SIDE);
  case_hash(arena.after, SIDE);
}

int main(void) {
  static const int lengths[] = {0, 1, 15, 16, 17, 18, 63, 101};
  for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++)
    for (int start = 0; start <= SIDE + 24; start++) {
      int n = (int)case_opaque(lengths[k]);
      /* Leaves the pointer intact, and shortens the length if it gets that far. */
      unsigned char masks[2 * SIDE];
      for (int i = 0; i < n; i++) {
        size_t in_buffer = (size_t)(start + i - SIDE);
        masks[i] = in_buffer < sizeof(void *) ? 0xff : 0x1b;
      }
      Owner owner = {&arena.buffer};
      arena.buffer = (Buffer){fill() + start, n};
      mask(&arena.buffer, masks);
      hash_sides(arena.buffer.length);
      arena.buffer = (Buffer){fill() + start, n};
      mask_owned(&owner, masks);
      hash_sides(arena.buffer.length);

      arena.number = 0;
      if (start + n <= SIDE + 1 || start >= SIDE + 4) {
        mask_down(fill() + start, n - 1, &arena.number);
        hash_sides(arena.number);
      }
      arena.count = n;
      mask_thirds(fill() + start, &arena.count);
      hash_sides(arena.count);
      arena.number = n;
      clear_odd(fill() + start, &arena.number);
      hash_sides(arena.number);

      /* Addresses differ from run to run, so these stores must not change them. */
      for (int i = 0; i < n; i++)
        masks[i] = (size_t)(start + i - SIDE) < sizeof(Range) ? 0xff : 0x1b;
      arena.range = (Range){fill() + start, fill() + start + n};
      mask_range(&arena.range, masks);
      hash_sides(arena.range.end - arena.range.begin);
    }
  return case_finish();
}
