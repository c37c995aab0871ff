// The ways by which a link may come to know a variable, and the value to reach a multiply-add.
// Before the link and at its start, the loops that could get in the way are left as they are.
// DEFINE: %{passes} =
// DEFINE: %{nest} = %weft_opt -passes='function(sroa,simplifycfg),%{passes},function(weft-nest)' \
// DEFINE:   -weft-before-link -pass-remarks-missed=weft -disable-output %t.bc 2>&1 \
// DEFINE:   | FileCheck %s --implicit-check-not="depends on"
// RUN: clang --target=x86_64-linux-gnu -O2 -gline-tables-only -Xclang -disable-llvm-passes \
// RUN:   -emit-llvm -c -o - %s | llvm-link - %S/Inputs/before-link.ll -o %t.bc
// REDEFINE: %{passes} = weft-defer
// RUN: %{nest}
// REDEFINE: %{passes} = weft-defer<link>
// RUN: %{nest}

#define FOR(i) for (long i = 0; i < n; i++)
#define USE(v) ((v) * 0.1 - 1)
// A guard for this loop would compare the address of the variable.
#define SWEEP(name) void sweep_##name(char *out, long n) { FOR(i) out[i] += *(long *)&name; }
#define VARIABLE(name) long name = 10; SWEEP(name)
#define ARRAY(name) long name[4] = {10, 10}; SWEEP(name)
#define APART __attribute__((noinline))
#define X4(x) x x x x
#define X16(x) X4(X4(x))

typedef struct { long first, second; } Pair;
long data(void);
void hand_over(void *);

// Near misses, of which nothing is said.
VARIABLE(unused)
VARIABLE(overwritten) double use_overwritten(void) { overwritten = data(); return USE(overwritten); }
VARIABLE(one_factor) double use_one_factor(void) { return (double)one_factor * data() - 1; }
ARRAY(long_loop) void use_long_loop(double *r, long n) { FOR(i) r[i] = USE(long_loop[i]); }

// The value goes through other operations.
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'selected'
VARIABLE(selected)
double use_selected(void) { long known = selected, other = data(); return USE(data() ? known : other); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'rounded'
double rounded = 10; SWEEP(rounded)
double use_rounded(void) { return USE(__builtin_floor(rounded)); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'deep'
VARIABLE(deep)
double use_deep(void) { return USE(deep X16(X4(/ 3 + 7))); }
// CHECK: :[[@LINE+1]]:{{.*}} arithmetic that depends on 'deeper'
VARIABLE(deeper)
double use_deeper(void) { long v = deeper; X16(X16(v = v X4(/ 3 + 7);)) return USE(v); }

// It meets the index of a short loop.
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'short_loop'
ARRAY(short_loop)
void use_short_loop(double *r) { for (long k = 0; k < 4; k++) r[k] = USE(short_loop[k]); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_index'
VARIABLE(by_index)
// CHECK: :[[@LINE+1]]:{{.*}} depends on the count of a loop
void use_by_index(double *r) { for (long k = 0; k < 4; k++) r[k] = (double)by_index * k - 0.1; }

// It decides a count or a branch.
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'count'
VARIABLE(count)
// CHECK: :[[@LINE+1]]:{{.*}} depends on the count of a loop
void use_count(double *r) { for (long k = 0; k < count; k++) r[k] = USE(k); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'mode'
VARIABLE(mode)
double use_mode(void) {
  long v = 10;
  switch (mode) { case 1: v = data(); break; case 5: v = -data(); }
  return USE(v);
}
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'stop'
VARIABLE(stop)
double use_stop(void) {
  long v;
  do { v = 10; if (stop) break; v = data(); } while (v < 0);
  return USE(v);
}

// It is copied.
Pair first_copy, second_copy, on_the_way;
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'copied'
Pair copied = {10, 10}; SWEEP(copied)
double use_copied(void) { first_copy = copied; return USE(first_copy.second); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'relayed'
VARIABLE(relayed)
void relay(void) { on_the_way.second = relayed; second_copy = on_the_way; }
double use_relayed(void) { return USE(second_copy.second); }

// It is stored where a function such as this one may find it.
double use_any(long *cell) { return USE(*cell); }
long lent_cell, published_cell, listed_cell, *list = &listed_cell;
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'to_pointer'
VARIABLE(to_pointer) void put_to_pointer(long *cell) { *cell = to_pointer; }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'to_lent'
VARIABLE(to_lent) void put_to_lent(void) { lent_cell = to_lent; hand_over(&lent_cell); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'to_published'
VARIABLE(to_published) void put_to_published(long **p) { published_cell = to_published; *p = &published_cell; }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'to_listed'
VARIABLE(to_listed) void put_to_listed(void) { listed_cell = to_listed; hand_over(&list); }

// The address takes a detour.
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_branch'
VARIABLE(by_branch) double use_by_branch(void) { return USE(*(data() ? &by_branch : (long *)data())); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_select'
VARIABLE(by_select) double use_by_select(long *p) { return USE(*(data() ? &by_select : p)); }
// Its use is in before-link.ll.
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_freeze'
VARIABLE(by_freeze)
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_thread'
_Thread_local VARIABLE(by_thread) double use_by_thread(void) { return USE(by_thread); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_result'
VARIABLE(by_result) long *find(void) { return &by_result; }
double use_by_result(void) { return USE(*find()); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_struct'
VARIABLE(by_struct) struct { long size, *at; } handle = {1, &by_struct};
double use_by_struct(void) { return USE(*handle.at); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_global'
VARIABLE(by_global) long *current;
void choose(void) { current = &by_global; }
double use_by_global(void) { return USE(*current); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'by_local'
VARIABLE(by_local) double use_by_local(long k) { long *own[2]; own[k] = &by_local; return USE(*own[0]); }

// Data is written, but perhaps not to the element that is read.
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'lower'
ARRAY(lower) double at_lower(long *p) { return USE(*p); }
double use_lower(void) { lower[1] = data(); return at_lower(lower) + at_lower(lower + 1); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'upper'
ARRAY(upper) double at_upper(long *p) { return USE(*p); }
double use_upper(void) { upper[0] = data(); return at_upper(upper) + at_upper(upper + 1); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'inside'
ARRAY(inside) long *middle = inside + 1;
double use_inside(void) { inside[0] = data(); return USE(*middle); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'aimed_at'
VARIABLE(aimed_at) long *aim = &aimed_at;
double use_aimed_at(void) { *aim = data(); return USE(aimed_at); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'cleared'
ARRAY(cleared) double use_cleared(long k) { __builtin_memset(cleared + 2 + k, 0, 8); return USE(cleared[1]); }

// Other reasons for a guard.
#define USED(name) long name[4] = {10, 10}; double use_##name(void) { return USE(name[0]); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'written'
USED(written) void write_it(char *in, long n) { FOR(i) written[1] = in[i]; }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'filled_with'
USED(filled_with) void fill(char *out, long n) { FOR(i) __builtin_memset(out + 8 * i, *filled_with, 8); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'kept'
USED(kept) long *keeper = kept; APART void spread(long n) { FOR(i) keeper[i] = *kept; }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'next_loop'
USED(next_loop) void two(char *out, long n) { long sum = 0; FOR(i) sum += next_loop[i]; FOR(i) out[i] = sum; }
// CHECK: :[[@LINE-1]]:{{.*}} depends on 'next_loop'
// The one store is among too many loads to look at each pair.
#define CROWD X16(X16(v ^= *crowded;))
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'crowded'
USED(crowded) APART void crowd(char *in, long n) { FOR(i) { long v = in[i]; CROWD crowded[1] = v; CROWD } }

// A function that is passed the address, or compares it.
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'passed'
USED(passed) long total(long *p, long n) { long sum = 0; FOR(i) sum += p[i]; return sum; }
long pass(long n) { return total(passed, n); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on 'compared'
USED(compared) long search(long **p, long n) { long sum = 0; FOR(i) sum += p[i] == compared; return sum; }

// A local, of which the link learns by inlining.
// CHECK: :[[@LINE+1]]:{{.*}} depends on a variable of 'use_local'
void set_up(Pair *own, char *out, long n) { own->second = 10; FOR(i) out[i] = 1; }
double use_local(char *out, long n) { Pair own; set_up(&own, out, n); return USE(own.second); }
// CHECK: :[[@LINE+1]]:{{.*}} depends on a variable of 'across_local'
void number(long *own, long n) { FOR(i) own[i] = i; }
double across_local(long *cell, long n) { long own[64]; number(own, n); *cell = 10; own[n] = 1; return USE(*cell); }
