// Under clang, the version without the reloads is one that vectorizes, and the
// remarks speak of the source.
//
// RUN: %weft_clang -O3 -g -c %s -o %t.o -fno-caret-diagnostics \
// RUN:   -Rpass='weft-licm|loop-vectorize' -Rpass-missed=weft-licm 2>&1 \
// RUN:   | FileCheck %s

typedef struct {
  unsigned char *bytes;
  unsigned long length;
} Buffer;

// CHECK: :[[@LINE+3]]:3: remark: made a version of the loop that keeps a value behind 'b' in registers; used when a check finds no overlap and at least 16 iterations
// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void flip(Buffer *b) {
  for (unsigned long i = 0; i < b->length; i++)
    b->bytes[i] ^= 1;
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: remark: a value behind 'b' is read inside the loop: the store through 'rows' at line [[@LINE+3]] may change it; copy it to a local variable before the loop, {{.*}} (store-may-alias)
void mark(Buffer *b, char **rows) {
  for (unsigned long i = 0; i < b->length; i++)
    rows[i][0] = 1;
}
