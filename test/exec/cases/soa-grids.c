/* Two grids that trade places, in a table of levels. Pointers choose between elements and between
 * grids, and one walks a static array, which LLVM turns into a count of bytes. */
#include "case.h"

#define LOCAL __attribute__((noinline)) static

typedef struct Site {
  float heat, wet, wind[2], height, spare;
} Site;
typedef struct {
  int width, height;
  Site *now, *next;
} Level;

static Level levels[3];
static Site probes[3000];

LOCAL void diffuse(Level *level) {
  int w = level->width;
  for (int y = 1; y < level->height - 1; y++)
    // weft-expect: split the array of 'Site' .* only 'heat'
    for (int x = 1; x < w - 1; x++) {
      const Site *at = &level->now[y * w + x];
      level->next[y * w + x].heat = (at[-1].heat + at[1].heat + at[-w].heat + at[w].heat) / 4;
    }
  Site *old = level->now;
  level->now = level->next;
  level->next = old;
}

LOCAL float hottest(const Level *level) {
  const Site *best = level->now;
  for (int i = 0; i < level->width * level->height; i++) {
    const Site *site = level->now[i].heat > level->next[i].heat ? level->now + i : level->next + i;
    if (site->heat > best->heat)
      best = site;
  }
  return best->height;
}

LOCAL void dry(int count) {
  // weft-expect: split the array of 'Site' .* only 'wet'
  for (Site *site = probes + 1; site < probes + count; site++)
    site->wet = site->wet / 2 + site[-1].wet;
}

int main(void) {
  for (int k = 0; k < 3; k++) {
    int size = case_opaque(100 >> k) * (70 + k);
    levels[k] = (Level){100 >> k, 70 + k, calloc(size, sizeof(Site)), calloc(size, sizeof(Site))};
    for (int i = 0; i < size; i++)
      levels[k].now[i] = (Site){case_random(), 1, {2, 3}, i};
  }
  for (int step = 0; step < 60; step++) {
    Level *level = &levels[step % 3];
    for (int round = 0; round < case_opaque(5); round++)
      diffuse(level);
    probes[step].wet = hottest(level);
    dry(case_opaque(100));
    float seen = probes[step + 7].wet;
    case_hash(&seen, sizeof seen);
  }
  for (int k = 0; k < 3; k++) {
    free(levels[k].now);
    free(levels[k].next);
  }
  return case_finish();
}
