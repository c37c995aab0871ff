/* Tables that travel by value, static tables with initializers, a flexible array member, and sizes
 * that no allocation can have. */
#include "case.h"

#define LOCAL __attribute__((noinline)) static

static void hash_long(long value) { case_hash(&value, sizeof value); }

struct Account {
  const char *owner;
  long opened, limit;
  int balance;
  unsigned char flags;
};
struct Table {
  struct Account *rows;
  long count;
};

static struct Account fixed[2000] = {{"ann", 1, 2, 3, 4}, [1500] = {"bob", -5, 6, -7, 200}};
static struct Account spare[1500];

LOCAL struct Table open_table(size_t count) {
  struct Table table = {calloc(count, sizeof *table.rows), count};
  if (!table.rows)
    table.count = 0;
  return table;
}

LOCAL long pay(struct Table table, int amount) {
  long total = 0;
  // weft-expect: split the array of 'Account' into 3 arrays.* only 'balance' \(4 of 32 bytes\)
  for (long i = 0; i < table.count; i++)
    total += table.rows[i].balance += amount + (i & 3);
  return total;
}

LOCAL void audit(struct Table table) {
  for (struct Account *a = table.rows; a < table.rows + table.count; a++)
    hash_long((a->owner ? a->owner[1] : 0) + a->opened + 3 * a->limit + a->balance + a->flags +
              (a - table.rows));
}

struct Log {
  long count;
  struct Entry {
    long when, who;
    int what;
  } entries[];
};

LOCAL struct Log *open_log(long count) {
  struct Log *log = malloc(sizeof *log + count * sizeof log->entries[0]);
  log->count = count;
  for (long i = 0; i < count; i++)
    log->entries[i] = (struct Entry){i, -i, i % 11};
  return log;
}

LOCAL long matches(const struct Log *log, int what) {
  long found = 0;
  // weft-expect: split the array of 'Entry' .* only 'what'
  for (long i = 0; i < log->count; i++)
    found += log->entries[i].what == what;
  return found;
}

int main(void) {
  volatile size_t sizes[] = {3000, 5, -1, (size_t)1 << 59, ((size_t)1 << 59) - 1, (size_t)1 << 50};
  for (int s = 0; s < 8; s++) {
    struct Table table = s < 6    ? open_table(sizes[s])
                         : s == 6 ? (struct Table){fixed, 2000}
                                  : (struct Table){spare, 1500};
    hash_long(table.count);
    for (int round = 0; round < 30; round++)
      hash_long(pay(table, round));
    audit(table);
    if (s < 6)
      free(table.rows);
  }
  struct Log *log = open_log(case_opaque(5000));
  for (int what = 0; what < 30; what++)
    hash_long(matches(log, what) + log->entries[what].who);
  free(log);
  return case_finish();
}
