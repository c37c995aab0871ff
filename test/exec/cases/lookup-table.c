/* The guard covers every entry that a byte can pick, although the table may be shorter. */
// weft-expect: reordered loops \(x, y\)
#include "fence.h"

enum { W = 150, H = 70 };

KERNEL void remap(int w, int h, unsigned char *out, const unsigned char *in,
                  const unsigned char *table) {
  for (int x = 0; x < w; x++)
    for (int y = 0; y < h; y++)
      out[y * w + x] = table[in[y * w + x]];
}

int main(void) {
  static unsigned char in[W * H], memory[255 + W * H];
  unsigned char *out = memory + 255, *table = fenced(256);
  for (int i = 0; i < 256; i++)
    table[i] = (unsigned char)case_random_bits();
  /* Apart, only the last entry shared, and within the output. */
  const unsigned char *tables[] = {table, memory, out + W + 20};
  for (int k = 0; k < 3; k++) {
    for (int i = 0; i < W * H; i++)
      in[i] = (unsigned char)case_random_bits();
    remap((int)case_opaque(W), (int)case_opaque(H), out, in, tables[k]);
    case_hash(memory, sizeof memory);
  }
  for (int i = 0; i < W * H; i++)
    in[i] %= 16;
  remap((int)case_opaque(W), (int)case_opaque(H), out, in, table + 240);
  case_hash(memory, sizeof memory);
  return case_finish();
}
