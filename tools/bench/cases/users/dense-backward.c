/* Machine learning: the backward pass of a fully connected layer with ReLU: gradients of the
 * weights, the biases and the input for one mini-batch. */
#include "case.h"

typedef struct {
  int n_in, n_out;
  float *W, *dW; /* n_out x n_in */
  float *db;
  float *x, *z; /* input and pre-activation, saved by the forward pass */
} Layer;

KERNEL void dense_backward(Layer *l, const float *dy, float *dx, int batch) {
  float *dz = malloc(sizeof(float) * batch * l->n_out);
  for (int i = 0; i < batch * l->n_out; i++)
    dz[i] = l->z[i] > 0 ? dy[i] : 0;

  for (int o = 0; o < l->n_out; o++) {
    for (int i = 0; i < l->n_in; i++) {
      float grad = 0;
      for (int b = 0; b < batch; b++)
        grad += dz[b * l->n_out + o] * l->x[b * l->n_in + i];
      l->dW[o * l->n_in + i] = grad / batch;
    }
    l->db[o] = 0;
    for (int b = 0; b < batch; b++)
      l->db[o] += dz[b * l->n_out + o];
    l->db[o] /= batch;
  }

  for (int b = 0; b < batch; b++)
    for (int i = 0; i < l->n_in; i++) {
      dx[b * l->n_in + i] = 0;
      for (int o = 0; o < l->n_out; o++)
        dx[b * l->n_in + i] += dz[b * l->n_out + o] * l->W[o * l->n_in + i];
    }
  free(dz);
}

static float *tensor(int n) {
  float *t = malloc(sizeof(float) * n);
  for (int i = 0; i < n; i++)
    t[i] = case_random() - 0.5;
  return t;
}

int main(void) {
  int n_in = case_opaque(784), n_out = case_opaque(500), batch = case_opaque(320);
  Layer l = {.n_in = n_in, .n_out = n_out};
  l.W = tensor(n_out * n_in);
  l.dW = tensor(n_out * n_in);
  l.db = tensor(n_out);
  l.x = tensor(batch * n_in);
  l.z = tensor(batch * n_out);
  float *dy = tensor(batch * n_out), *dx = tensor(batch * n_in);
  CASE_TIME(dense_backward(&l, dy, dx, batch));
  case_hash(l.dW, sizeof(float) * n_out * n_in);
  case_hash(l.db, sizeof(float) * n_out);
  case_hash(dx, sizeof(float) * batch * n_in);
  float *all[] = {l.W, l.dW, l.db, l.x, l.z, dy, dx};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++)
    free(all[i]);
  return case_finish();
}
