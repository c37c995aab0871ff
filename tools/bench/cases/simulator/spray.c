/* The store of droplets. */
#include "spray.h"

#include "case.h"

enum { NOZZLES = 12, TRACER_INTERVAL = 1000 };
static const float world_size = 1e4f;

static float between(float low, float high) { return low + (high - low) * (float)case_random(); }

struct spray *spray_create(size_t count) {
  struct spray *spray = malloc(sizeof *spray);
  if (!spray)
    return NULL;
  spray->count = count;
  spray->droplets = calloc(count, sizeof *spray->droplets);
  if (!spray->droplets) {
    free(spray);
    return NULL;
  }
  for (size_t i = 0; i < count; i++) {
    struct droplet *d = &spray->droplets[i];
    d->id = (unsigned)i;
    d->nozzle = (short)(i % NOZZLES);
    d->is_tracer = i % TRACER_INTERVAL == 0;
    d->x = 0.5f * d->nozzle;
    d->y = between(0.1f, 2);
    d->vx = between(-3, 3);
    d->vy = between(-1, 6);
    d->radius = between(2e-4f, 2e-3f);
    d->temperature = between(285, 300);
    d->mass = 4188.79 * d->radius * d->radius * d->radius;
    d->release_time = -1e-6 * (double)i;
    d->salt = between(0, 0.035f);
    if (d->is_tracer)
      d->dye = 1;
  }
  return spray;
}

void spray_destroy(struct spray *spray) {
  free(spray->droplets);
  free(spray);
}

double spray_kinetic_energy(const struct spray *spray) {
  double energy = 0;
  for (size_t i = 0; i < spray->count; i++) {
    const struct droplet *d = &spray->droplets[i];
    energy += 0.5 * d->mass * (d->vx * d->vx + d->vy * d->vy);
  }
  return energy;
}

void spray_check(const struct spray *spray, const char *stage) {
  for (size_t i = 0; i < spray->count; i++) {
    const struct droplet *d = &spray->droplets[i];
    if (!(d->x > -world_size && d->x < world_size && d->y < world_size)) {
      fprintf(stderr, "droplet %u left the world after %s\n", d->id, stage);
      exit(EXIT_FAILURE);
    }
  }
}
