/* The tested value reaches memory only where the test passes, so the test of the second store
 * cannot read it from there. */
#include "case.h"

enum { N = 96 };

static float a[N][N], kept[N][N];
static int marks[N][N];

KERNEL void keep_positive(float (*out)[N]) {
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++) {
      float doubled = a[i][j] * 2;
      if (doubled > 0) {
        out[i][j] = doubled;
        marks[i][j] = 1;
      }
    }
}

int main(void) {
  keep_positive((void *)case_opaque(0));
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      a[i][j] = case_random() - 0.5;
      kept[i][j] = 5;
    }
  keep_positive(kept);
  case_hash(kept, sizeof kept);
  case_hash(marks, sizeof marks);
  return case_finish();
}
