/* Once the first columns are a loop of their own, what the nest leaves in 'mark' is a constant. */
// weft-expect: reordered|distributed|split
#include "case.h"

enum { ROWS = 1027, COLUMNS = 1025 };
float grid[ROWS][COLUMNS], other[ROWS][COLUMNS];

KERNEL float mark_edge(int mark, float level) {
  for (int i = 0; i < COLUMNS; i++)
    for (int j = 0; j < ROWS; j++)
      if (i < 3)
        grid[j][i] = j, mark = 7;
      else
        grid[j][i] += 1;
  for (int i = 1; i < COLUMNS; i += 2)
    for (int j = 0; j < ROWS; j++)
      if (i < 3)
        grid[j][i] = other[j][i] * other[j][i] - level, mark = 7;
      else
        grid[j][i] += 1;
  return mark * 0.1f - level;
}

int main(void) {
  float left = mark_edge((int)case_opaque(1), 0.7f * (float)case_opaque(1));
  case_hash(&left, sizeof left);
  case_hash(grid, sizeof grid);
  return case_finish();
}
