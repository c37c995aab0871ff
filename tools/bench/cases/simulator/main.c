/* A simulator of three files, to be built with full LTO. Each stage of a time step is a function
 * that consults the settings and passes over all droplets, of which it needs few fields.
 * Wins: split the droplets into one array per field, and fuse the stages into a single pass.
 *
 * usage: simulator [-n DROPLETS] [-f FRAMES] [-q] [-c] [-v]... */
#include "case.h"
#include "spray.h"

#include <unistd.h>

// weft-expect: Rpass=weft-soa
// weft-expect: Rpass=weft-call-fuse
// weft-run: -n 300000 -f 1
// weft-run: -n 5003 -f 2 -q
// weft-run: -n 5003 -f 2 -c -v -v
// weft-run: -n 1

enum { STEPS_PER_FRAME = 20 };

struct settings settings = {
    .time_step = 0.005f, .gravity = 9.81f, .wind = 1.5f, .drag = 0.4f, .restitution = 0.3f};

static void time_step(struct spray *spray) {
  apply_gravity(spray);
  apply_drag(spray);
  move_droplets(spray);
  bounce_on_ground(spray);
}

static void simulate(struct spray *spray, int frames) {
  for (int frame = 0; frame < frames; frame++) {
    for (int step = 0; step < STEPS_PER_FRAME; step++)
      time_step(spray);
    evaporate(spray, STEPS_PER_FRAME * settings.time_step);
    if (settings.verbosity > 0)
      printf("frame %d: energy %.9g\n", frame, spray_kinetic_energy(spray));
  }
}

static void hash_droplets(const struct spray *spray) {
  for (size_t i = 0; i < spray->count; i++) {
    const struct droplet *d = &spray->droplets[i];
    double values[] = {d->id,     d->nozzle,      d->x,    d->y,    d->vx,  d->vy,
                       d->radius, d->temperature, d->mass, d->salt, d->dye, d->release_time};
    case_hash(values, sizeof values);
  }
}

int main(int argc, char **argv) {
  size_t count = 1000000;
  int frames = 1;
  for (int option; (option = getopt(argc, argv, "n:f:qcv")) != -1;) {
    switch (option) {
    case 'n': count = strtoul(optarg, NULL, 10); break;
    case 'f': frames = atoi(optarg); break;
    case 'q': settings.quadratic_drag = true; break;
    case 'c': settings.check_bounds = true; break;
    case 'v': settings.verbosity++; break;
    default: return EXIT_FAILURE;
    }
  }
  struct spray *spray = spray_create(count);
  if (!spray) {
    fprintf(stderr, "no memory for %zu droplets\n", count);
    return EXIT_FAILURE;
  }
  CASE_TIME(simulate(spray, frames));
  hash_droplets(spray);
  spray_destroy(spray);
  return case_finish();
}
