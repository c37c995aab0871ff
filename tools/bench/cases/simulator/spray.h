/* A spray of droplets that fall, drift with the wind and bounce on the ground. */
#ifndef SPRAY_H
#define SPRAY_H

#include <stdbool.h>
#include <stddef.h>

struct settings {
  float time_step;
  float gravity;
  float wind;
  float drag;
  float restitution;
  bool quadratic_drag;
  bool check_bounds;
  int verbosity;
};

extern struct settings settings;

struct droplet {
  unsigned id;
  short nozzle;
  bool is_tracer;
  float x, y;
  float vx, vy;
  float radius;
  float temperature;
  double mass;
  double release_time;
  float salt, dye;
};

struct spray {
  struct droplet *droplets;
  size_t count;
};

/* spray.c */
struct spray *spray_create(size_t count);
void spray_destroy(struct spray *spray);
double spray_kinetic_energy(const struct spray *spray);
void spray_check(const struct spray *spray, const char *stage);

/* physics.c */
void apply_gravity(struct spray *spray);
void apply_drag(struct spray *spray);
void move_droplets(struct spray *spray);
void bounce_on_ground(struct spray *spray);
void evaporate(struct spray *spray, float seconds);

#endif
