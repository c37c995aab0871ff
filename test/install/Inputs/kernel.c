/* Valid as C and as C++. Weft turns the walk along columns into one along rows. */
void blend(int n, double *to, const double *from) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      to[i * n + j] = to[i * n + j] * 0.5 + from[i * n + j];
}
