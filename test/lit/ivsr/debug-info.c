// Remarks name the source, new code keeps the line of the division, and neither
// debug information nor remarks change the code.
//
// DEFINE: %{ir} = clang --target=x86_64-linux-gnu -O1 -S -emit-llvm %s -o -
// DEFINE: %{ivsr} = %weft_opt -passes='weft-ivsr<pipeline>' -S
// RUN: %{ir} -g | %{ivsr} -pass-remarks=weft -pass-remarks-missed=weft \
// RUN:   -o %t.debug 2> %t.remarks
// RUN: FileCheck %s < %t.debug
// RUN: FileCheck --check-prefix=REMARK %s < %t.remarks
// RUN: %{ir} | %{ivsr} | llc -O0 | grep -E '^\s+[a-z]' > %t.without
// RUN: opt -strip-debug %t.debug | llc -O0 | grep -E '^\s+[a-z]' > %t.with
// RUN: diff %t.without %t.with

void pages(unsigned *a, int n, unsigned size) {
  for (int i = 0; i < n; i++) {
    // CHECK: %quotient = {{.*}} !dbg [[AT:![0-9]+]]
    // CHECK-NEXT: #dbg_value(i32 %quotient,
    // CHECK: [[AT]] = !DILocation(line: [[@LINE+2]], column: 26
    // REMARK: :[[@LINE+1]]:26: replaced the division by 'size' with a mult
    unsigned page = a[i] / size;
    a[i] = page;
  }
}

void stripes(int *a, int n, int width) {
  for (int i = 0; i < n; i++)
    // REMARK: :[[@LINE+1]]:14: split the loop into rows {{.*}} by 'width'
    a[i] = i % width;
}

void shared(int *a, int n, int *size) {
  for (int i = 0; i < n; i++)
    // REMARK: :[[@LINE+1]]:10: division not replaced: {{.*}} (divisor-reloaded)
    a[i] /= *size;
}
