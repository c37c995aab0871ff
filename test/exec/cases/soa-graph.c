/* Nodes in a global that each own a block of edges. The nodes are split; the short arrays of edges
 * are split only under -weft-force. */
#include "case.h"

typedef struct {
  int to;
  float weight;
  double length, toll;
} Edge;
typedef struct {
  Edge *edges;
  int degree, colour;
  double rank, next, position[4];
} Node;

static struct {
  int size;
  Node *nodes;
} graph;

KERNEL void build(int size) {
  graph.size = size;
  graph.nodes = aligned_alloc(64, size * sizeof(Node));
  for (int i = 0; i < size; i++) {
    Node *node = &graph.nodes[i];
    *node = (Node){.degree = i % 5, .colour = i % 3, .rank = case_random()};
    node->edges = malloc(node->degree * sizeof(Edge));
    for (int e = 0; e < node->degree; e++)
      node->edges[e] = (Edge){case_random_bits() % size, case_random(), e, i};
    for (int d = 0; d < 4; d++)
      node->position[d] = case_random();
  }
}

KERNEL void spread(void) {
  // weft-expect: split the array of 'Node'
  for (int i = 0; i < graph.size; i++)
    graph.nodes[i].next = 0.15;
  for (int i = 0; i < graph.size; i++)
    for (int e = 0; e < graph.nodes[i].degree; e++) {
      const Edge *edge = graph.nodes[i].edges + e;
      graph.nodes[edge->to].next += edge->weight * graph.nodes[i].rank;
    }
  for (int i = 0; i < graph.size; i++)
    graph.nodes[i].rank = graph.nodes[i].next / 2;
}

KERNEL double total(int colour) {
  double sum = 0;
  for (int i = 0; i < graph.size; i++)
    sum += graph.nodes[i].colour == colour ? graph.nodes[i].rank : 0;
  return sum;
}

int main(void) {
  build(case_opaque(3000));
  for (int round = 0; round < 5; round++) {
    spread();
    for (int colour = 0; colour < 100; colour++) {
      double sum = total(colour);
      case_hash(&sum, sizeof sum);
    }
  }
  for (int i = 0; i < graph.size; i++) {
    double place = graph.nodes[i].position[i & 3];
    case_hash(&place, sizeof place);
    free(graph.nodes[i].edges);
  }
  free(graph.nodes);
  return case_finish();
}
