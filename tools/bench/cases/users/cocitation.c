/* Graphs: the Jaccard similarity of the in-neighbours of every pair of vertices of a directed
 * graph, from its adjacency matrix. */
#include "case.h"
#include <stdbool.h>

struct graph {
  unsigned n;
  bool **adj; /* adj[from][to] */
};

static bool has_edge(const struct graph *g, unsigned from, unsigned to) { return g->adj[from][to]; }

KERNEL void cocitation(const struct graph *g, float *similarity, size_t ld) {
  for (unsigned u = 0; u < g->n; u++) {
    similarity[u * ld + u] = 1;
    for (unsigned v = 0; v < u; v++) {
      unsigned both = 0, either = 0;
      for (unsigned w = 0; w < g->n; w++) {
        if (has_edge(g, w, u) && has_edge(g, w, v))
          both++;
        if (has_edge(g, w, u) || has_edge(g, w, v))
          either++;
      }
      similarity[u * ld + v] = similarity[v * ld + u] = either ? (float)both / either : 0;
    }
  }
}

int main(void) {
  struct graph g = {case_opaque(650), NULL};
  size_t ld = case_opaque(656);
  g.adj = malloc(g.n * sizeof *g.adj);
  for (unsigned u = 0; u < g.n; u++) {
    g.adj[u] = malloc(g.n * sizeof(bool));
    for (unsigned v = 0; v < g.n; v++)
      g.adj[u][v] = u != v && case_random() < 0.1;
  }
  float *similarity = calloc(g.n * ld, sizeof(float));
  CASE_TIME(cocitation(&g, similarity, ld));
  case_hash(similarity, g.n * ld * sizeof(float));
  for (unsigned u = 0; u < g.n; u++)
    free(g.adj[u]);
  free(g.adj);
  free(similarity);
  return case_finish();
}
