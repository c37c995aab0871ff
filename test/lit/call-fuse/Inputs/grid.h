typedef struct {
  long cells;
  float *level;
} Grid;

extern int audited;

int is_verbose(void);
double total(const Grid *g);
void note(const char *format, ...);
void evaporate(Grid *g, float share);
void rain(Grid *g, float amount);
void drain(Grid *g, float brim);
void weather(Grid *g, float share, float amount);
