/* The stages of a time step. Each is one pass over the droplets. */
#include "spray.h"

#include <math.h>
#include <stdio.h>

static void finish_stage(const struct spray *spray, const char *stage) {
  if (settings.verbosity > 1)
    printf("  %-8s energy %.9g\n", stage, spray_kinetic_energy(spray));
  if (settings.check_bounds)
    spray_check(spray, stage);
}

void apply_gravity(struct spray *spray) {
  float change = settings.gravity * settings.time_step;
  for (size_t i = 0; i < spray->count; i++)
    spray->droplets[i].vy -= change;
  finish_stage(spray, "gravity");
}

static void apply_quadratic_drag(struct spray *spray) {
  for (size_t i = 0; i < spray->count; i++) {
    struct droplet *d = &spray->droplets[i];
    float slip = d->vx - settings.wind;
    float speed = sqrtf(slip * slip + d->vy * d->vy);
    float loss = fminf(1, 1e-3f * settings.drag * settings.time_step * speed / d->radius);
    d->vx -= loss * slip;
    d->vy -= loss * d->vy;
  }
}

void apply_drag(struct spray *spray) {
  if (settings.quadratic_drag) {
    apply_quadratic_drag(spray);
  } else {
    float loss = settings.drag * settings.time_step;
    for (size_t i = 0; i < spray->count; i++) {
      struct droplet *d = &spray->droplets[i];
      d->vx -= loss * (d->vx - settings.wind);
      d->vy -= loss * d->vy;
    }
  }
  finish_stage(spray, "drag");
}

void move_droplets(struct spray *spray) {
  for (size_t i = 0; i < spray->count; i++) {
    struct droplet *d = &spray->droplets[i];
    d->x += d->vx * settings.time_step;
    d->y += d->vy * settings.time_step;
  }
  finish_stage(spray, "move");
}

void bounce_on_ground(struct spray *spray) {
  for (size_t i = 0; i < spray->count; i++) {
    struct droplet *d = &spray->droplets[i];
    if (d->y < 0) {
      d->y = -d->y;
      d->vy *= -settings.restitution;
    }
  }
  finish_stage(spray, "bounce");
}

void evaporate(struct spray *spray, float seconds) {
  for (size_t i = 0; i < spray->count; i++) {
    struct droplet *d = &spray->droplets[i];
    float kept = 1 - 1e-3f * seconds * (d->temperature - 273);
    d->mass *= kept;
    d->salt /= kept;
    d->temperature -= 0.1f * seconds;
  }
  finish_stage(spray, "dry");
}
