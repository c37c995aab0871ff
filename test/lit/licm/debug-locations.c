// Moved code gives up its line, the guard takes the loop's, and neither debug
// information nor remarks change the code.
//
// RUN: clang -O2 -g -Xclang -disable-llvm-passes -fno-discard-value-names \
// RUN:   -emit-llvm -S %s -o %t.ll
// RUN: %weft_opt -passes='sroa,loop(loop-rotate),weft-licm' -S %t.ll \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft -o %t.debug.ll 2>%t.log
// RUN: FileCheck %s < %t.debug.ll
// RUN: opt -strip-debug -S < %t.debug.ll | grep '^ ' | sed 's/, !.*//' > %t.with
// RUN: %weft_opt -strip-debug -passes='sroa,loop(loop-rotate),weft-licm' -S \
// RUN:   %t.ll | opt -S | grep '^ ' | sed 's/, !.*//' > %t.without
// RUN: diff %t.with %t.without

// CHECK: %mul = mul nsw i32 %k, %k{{$}}
// CHECK: %apart = icmp {{.*}}, !dbg ![[GUARD:[0-9]+]]
// CHECK: store i32 %add.fast, ptr %sum, {{.*}}!dbg ![[STORE:[0-9]+]]
// CHECK-DAG: ![[GUARD]] = !DILocation(line: [[@LINE+3]],
// CHECK-DAG: ![[STORE]] = !DILocation(line: [[@LINE+3]],
void total(int n, int k, int *sum, const int *a) {
  for (int i = 0; i < n; i++)
    *sum += a[i] ^ (k * k);
}
