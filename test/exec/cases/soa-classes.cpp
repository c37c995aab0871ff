// Arrays that classes own: through unique_ptr, through a vector that never grows, and with a
// destructor, for which new[] keeps a count before the elements.
#include "case.h"

#include <memory>
#include <new>
#include <utility>
#include <vector>

#define LOCAL __attribute__((noinline))

namespace {

void hashDouble(double value) { case_hash(&value, sizeof value); }

struct Cell {
  double heat = 1, pressure = 2, flow[2] = {3, 4};
  int material = 5;
};

class Mesh {
public:
  LOCAL explicit Mesh(long size) : size(size), cells(new Cell[size]) {}
  LOCAL void cool(double by) {
    // weft-expect: split the array of 'Cell' .* only 'heat'
    for (long i = 0; i < size; i++)
      cells[i].heat = cells[i].heat * by + (i & 7);
  }
  LOCAL void exchange(long a, long b) { std::swap(cells[a], cells[b]); }
  LOCAL double probe(long i) const { return cells[i].heat + cells[i].flow[1] - cells[i].material; }

private:
  long size;
  std::unique_ptr<Cell[]> cells;
};

struct Order {
  long id, customer, placed;
  float price;
  int amount;
};

class Book {
public:
  LOCAL explicit Book(size_t size) : orders(size) {
    for (size_t i = 0; i < orders.size(); i++)
      orders[i] = {long(i), 2, 3, float(case_random()), int(i % 9)};
  }
  LOCAL long above(float price) const {
    long amount = 0;
    // weft-expect: split the array of 'Order' .* only 'price' and 'amount'
    for (const Order &order : orders)
      amount += order.price > price ? order.amount : 0;
    return amount;
  }

private:
  std::vector<Order> orders;
};

long released;
struct Ticket {
  ~Ticket() { released = released * 3 % 1000003 + serial; }
  long serial = 0, issued = 1, price = 2;
  int uses = 0;
};

LOCAL void punch(Ticket *tickets, int count, int step) {
  // weft-expect: split the array of 'Ticket' .* only 'uses'
  for (int i = 0; i < count; i++)
    tickets[i].uses += step ^ i;
}

} // namespace

int main() {
  for (long size : {3000L, 7L, -1L, 1L << 56}) {
    try {
      auto mesh = std::make_unique<Mesh>(case_opaque(size));
      Mesh moved = std::move(*mesh);
      for (int step = 0; step < 50; step++) {
        moved.cool(0.5);
        moved.exchange(step % size, step * 31 % size);
        hashDouble(moved.probe(step * 17 % size));
      }
    } catch (const std::bad_alloc &) {
      hashDouble(size);
    }
  }
  Book book(case_opaque(2500));
  for (int step = 0; step < 50; step++)
    hashDouble(book.above(step / 50.0f));

  int count = case_opaque(1200);
  Ticket *tickets = new Ticket[count];
  for (int step = 0; step < 50; step++)
    punch(tickets, count, step);
  for (int i = 0; i < count; i++)
    tickets[i].serial = tickets[i].uses + tickets[i].price;
  delete[] tickets;
  hashDouble(released);
  return case_finish();
}
