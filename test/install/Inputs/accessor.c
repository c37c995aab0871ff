/* A kernel whose nest Weft can see only once mix() is inlined from another file. */
double mix(double old, double new);

#ifdef MIX
double mix(double old, double new) { return old * 0.5 + new; }
#else
void blend(int n, double *to, const double *from) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      to[i * n + j] = mix(to[i * n + j], from[i * n + j]);
}
#endif
