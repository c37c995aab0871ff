// Simulation: carries passive tracers through the velocity field of two-dimensional vortex
// blobs (regularized Biot-Savart law), with forward Euler steps.
#include "case.h"
#include <vector>

struct Vec2 {
  float x = 0, y = 0;

  Vec2 operator-(Vec2 o) const { return {x - o.x, y - o.y}; }
  Vec2 operator*(float s) const { return {x * s, y * s}; }
  Vec2 &operator+=(Vec2 o) {
    x += o.x;
    y += o.y;
    return *this;
  }
  Vec2 perpendicular() const { return {-y, x}; }
  float lengthSquared() const { return x * x + y * y; }
};

struct Vortex {
  Vec2 position;
  float circulation, core;
};

struct Tracer {
  Vec2 position, velocity;
};

struct Flow {
  std::vector<Vortex> vortices;
  std::vector<Tracer> tracers;

  KERNEL void advect(float dt) {
    constexpr float twoPi = 6.2831853f;
    for (auto &tracer : tracers) {
      tracer.velocity = {};
      for (const auto &vortex : vortices) {
        const Vec2 r = tracer.position - vortex.position;
        const float r2 = r.lengthSquared() + vortex.core * vortex.core;
        tracer.velocity += r.perpendicular() * (vortex.circulation / (twoPi * r2));
      }
    }
    for (auto &tracer : tracers)
      tracer.position += tracer.velocity * dt;
  }
};

static float uniform() { return 2 * case_random() - 1; }

int main() {
  Flow flow;
  flow.vortices.resize(case_opaque(1500));
  flow.tracers.resize(case_opaque(20000));
  for (auto &vortex : flow.vortices)
    vortex = {{uniform(), uniform()}, 0.1f * uniform(), 0.05f + 0.02f * uniform()};
  for (auto &tracer : flow.tracers)
    tracer.position = {uniform(), uniform()};
  const int steps = case_opaque(5);
  CASE_TIME(for (int step = 0; step < steps; ++step) flow.advect(0.01f));
  case_hash(flow.tracers.data(), flow.tracers.size() * sizeof(Tracer));
  return case_finish();
}
