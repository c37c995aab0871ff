// The steps of an optimizer as methods that may throw, called where a destructor must run.
// weft-expect: fused 3 loops of .*weft-call-fuse
#include "case.h"
#include <stdexcept>
#include <string>
#include <vector>

class Optimizer {
public:
  enum Rule { Plain, Nesterov, Frozen };

  explicit Optimizer(size_t n) : weights(n), gradient(n), velocity(n) {}

  void decay(double by);
  void accelerate(double momentum);
  void descend(double rate);
  double reset();
  bool isChecking() const { return checking; }

  std::vector<double> weights, gradient, velocity;
  std::vector<std::string> history;
  Rule rule = Plain;
  bool checking = false;
  long steps = 0;

private:
  void check(const char *step) {
    if (!isChecking())
      return;
    history.push_back(std::string(step) + " " + std::to_string(steps));
    if (history.size() > 5)
      throw std::runtime_error(step);
  }
};

void Optimizer::decay(double by) {
  check("decay");
  if (checking)
    history.push_back("by " + std::to_string(by));
  for (size_t i = 0; i < weights.size(); ++i)
    gradient[i] += by * weights[i];
}

void Optimizer::accelerate(double momentum) {
  check("accelerate");
  switch (rule) {
  case Plain:
    for (size_t i = 0; i < weights.size(); ++i)
      velocity[i] = momentum * velocity[i] + gradient[i];
    break;
  case Nesterov:
    for (size_t i = 0; i < weights.size(); ++i)
      velocity[i] = momentum * (momentum * velocity[i] + gradient[i]) + gradient[i];
    break;
  case Frozen:
    history.push_back("frozen at " + std::to_string(steps));
  }
}

void Optimizer::descend(double rate) {
  check("descend");
  if (rate <= 0)
    throw std::invalid_argument("rate " + std::to_string(rate));
  ++steps;
  for (size_t i = 0; i < weights.size(); ++i)
    weights[i] -= rate * velocity[i];
}

double Optimizer::reset() {
  check("reset");
  double largest = 0;
  for (double &g : gradient) {
    largest = g > largest ? g : largest;
    g *= 0.5;
  }
  if (checking)
    history.push_back("largest " + std::to_string(largest));
  return largest;
}

struct Scope {
  ~Scope() { puts("step ends"); }
};

KERNEL double step(Optimizer &o, double rate) {
  Scope scope;
  o.decay(0.01);
  o.accelerate(0.9);
  o.descend(rate);
  return o.reset();
}

int main() {
  for (size_t n : {0, 1, 9, 1000, 200003})
    for (int mode = 0; mode < 5; mode++) {
      Optimizer o(n);
      for (auto *v : {&o.weights, &o.gradient, &o.velocity})
        for (double &x : *v)
          x = case_random();
      o.rule = mode == 1 ? Optimizer::Nesterov : mode == 2 ? Optimizer::Frozen : Optimizer::Plain;
      o.checking = mode == 3;
      try {
        for (int round = 0; round < 3; round++)
          printf("%a\n", step(o, mode == 4 ? 0.1 - 0.1 * round : 0.1));
      } catch (const std::exception &error) {
        puts(error.what());
      }
      printf("%ld %zu\n", o.steps, o.history.size());
      for (auto *v : {&o.weights, &o.gradient, &o.velocity})
        case_hash(v->data(), n * sizeof(double));
    }
  return case_finish();
}
