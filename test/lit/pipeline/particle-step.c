// Abstraction costs nothing: one particle step, written five ways, gives the
// same work in the hot loop.
//
// RUN: clang -O2 -ffp-contract=off -Xclang -disable-llvm-passes -emit-llvm \
// RUN:   -fno-discard-value-names -S %s -o %t.ll
// RUN: %weft_opt -passes=weft -S %t.ll -o %t.weft.ll
// RUN: awk -f %S/Inputs/count-hot-loop.awk %t.weft.ll | FileCheck %s \
// RUN:   --match-full-lines
//
// CHECK:      flat: 7 load, 1 fdiv, 4 fmul, 4 fadd, 4 store, 0 other
// CHECK-NEXT: structs: 7 load, 1 fdiv, 4 fmul, 4 fadd, 4 store, 0 other
// CHECK-NEXT: functions: 7 load, 1 fdiv, 4 fmul, 4 fadd, 4 store, 0 other
// CHECK-NEXT: pointer: 7 load, 1 fdiv, 4 fmul, 4 fadd, 4 store, 0 other
// CHECK-NEXT: globals: 7 load, 1 fdiv, 4 fmul, 4 fadd, 4 store, 0 other
// CHECK-NOT:  {{.}}

typedef struct {
  double x, y;
} Vector;

typedef struct {
  Vector position, velocity, force;
  double mass;
} Body;

typedef struct {
  int count;
  Body *bodies;
  double dt;
} System;

void flat(int count, double *data, double dt) {
  for (int i = 0; i < count; i++) {
    double vx = data[7 * i + 4] * (dt / data[7 * i + 6]);
    double vy = data[7 * i + 5] * (dt / data[7 * i + 6]);
    data[7 * i] += (data[7 * i + 2] + vx) * (dt / 2);
    data[7 * i + 1] += (data[7 * i + 3] + vy) * (dt / 2);
    data[7 * i + 2] = vx;
    data[7 * i + 3] = vy;
  }
}

void structs(int count, Body *bodies, double dt) {
  for (int i = 0; i < count; i++) {
    Vector v;
    v.x = bodies[i].force.x * (dt / bodies[i].mass);
    v.y = bodies[i].force.y * (dt / bodies[i].mass);
    bodies[i].position.x += (bodies[i].velocity.x + v.x) * (dt / 2);
    bodies[i].position.y += (bodies[i].velocity.y + v.y) * (dt / 2);
    bodies[i].velocity = v;
  }
}

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y}; }
static Vector scale(Vector a, double k) { return (Vector){a.x * k, a.y * k}; }

void functions(int count, Body *bodies, double dt) {
  for (int i = 0; i < count; i++) {
    Vector v = scale(bodies[i].force, dt / bodies[i].mass);
    bodies[i].position =
        add(bodies[i].position, scale(add(bodies[i].velocity, v), dt / 2));
    bodies[i].velocity = v;
  }
}

void pointer(System *s) {
  for (int i = 0; i < s->count; i++) {
    Vector v = scale(s->bodies[i].force, s->dt / s->bodies[i].mass);
    s->bodies[i].position = add(
        s->bodies[i].position, scale(add(s->bodies[i].velocity, v), s->dt / 2));
    s->bodies[i].velocity = v;
  }
}

int body_count;
Body *all_bodies;
double time_step;

void globals(void) {
  for (int i = 0; i < body_count; i++) {
    Vector v = scale(all_bodies[i].force, time_step / all_bodies[i].mass);
    all_bodies[i].position =
        add(all_bodies[i].position,
            scale(add(all_bodies[i].velocity, v), time_step / 2));
    all_bodies[i].velocity = v;
  }
}
