/* Particles behind two heap structs, at lengths on both sides of the padding of the columns. Whole
 * elements are swapped, cleared, copied in bulk and passed by value. */
#include "case.h"

#include <string.h>

typedef struct {
  float x, y, z;
} Vector;
typedef struct {
  Vector at, speed;
  double charge;
  short kind;
  char alive;
  float history[5];
} Particle;
typedef struct {
  int counts[7];
  size_t size;
  Particle *now, *saved;
} Cloud;
typedef struct {
  double time;
  Cloud *cloud;
} World;

#define LOCAL __attribute__((noinline)) static

LOCAL void *checked_malloc(size_t size) {
  void *block = malloc(size);
  if (!block)
    abort();
  return block;
}

LOCAL World *create(size_t size) {
  World *world = checked_malloc(sizeof *world);
  Cloud *cloud = world->cloud = checked_malloc(sizeof *cloud);
  *cloud = (Cloud){.size = size};
  cloud->now = checked_malloc(size * sizeof(Particle) + 1);
  cloud->saved = calloc(size, sizeof(Particle));
  world->time = 0;
  for (size_t i = 0; i < size; i++) {
    Particle made = {.charge = case_random(), .kind = i % 7, .alive = i % 3};
    made.at.x = case_random();
    made.speed = (Vector){case_random(), case_random(), case_random()};
    cloud->now[i] = made;
  }
  return world;
}

LOCAL void drift(World *world, float dt) {
  // weft-expect: split the array of 'Particle' into . arrays
  for (size_t i = 0; i < world->cloud->size; i++)
    world->cloud->now[i].at.x += dt * world->cloud->now[i].speed.x;
  world->time += dt;
}

LOCAL void census(Cloud *cloud) {
  for (const Particle *p = cloud->now + cloud->size; p != cloud->now;)
    if ((--p)->alive)
      cloud->counts[p->kind]++;
}

LOCAL double energy(Particle p) { return p.charge * p.speed.y + p.at.x + p.history[3]; }

LOCAL void shuffle(Cloud *cloud, size_t a, size_t b, unsigned slot) {
  Particle kept = cloud->now[a];
  cloud->now[a] = cloud->now[b];
  cloud->now[b] = kept;
  cloud->now[a].history[slot % 5] = energy(cloud->now[b]);
}

int main(void) {
  static const int sizes[] = {0, 1, 2, 17, 1023, 1024, 1025, 1040, 4096};
  for (int s = 0; s < 9; s++) {
    size_t size = case_opaque(sizes[s]);
    World *world = create(size);
    Cloud *cloud = world->cloud;
    for (int step = 0; step < 40; step++) {
      drift(world, 0.25f);
      census(cloud);
      if (size)
        shuffle(cloud, case_random_bits() % size, case_random_bits() % size, step);
    }
    if (size > 1) {
      memcpy(cloud->saved, cloud->now, size / 2 * sizeof(Particle));
      memmove(cloud->now + 1, cloud->now, (size - 1) * sizeof(Particle));
      memset(&cloud->now[size / 3].speed, 0, size / 4 * sizeof(Particle) + 5);
    }
    for (size_t i = 0; i < size; i++) {
      double sum = energy(cloud->now[i]) + 2 * energy(cloud->saved[i]) + cloud->now[i].kind;
      case_hash(&sum, sizeof sum);
    }
    int counts[7];
    memcpy(counts, cloud->counts, sizeof counts);
    case_hash(counts, sizeof counts);
    free(cloud->now);
    free(cloud->saved);
    free(cloud);
    free(world);
  }
  return case_finish();
}
