//===- RandomNest.h - Small nests, run point by point ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TEST_UNIT_RANDOMNEST_H
#define WEFT_TEST_UNIT_RANDOMNEST_H

#include "TextNest.h"
#include "weft/Transform/Steps.h"
#include <random>

namespace weft::test {

/// A statement and its indices.
using Point = std::pair<unsigned, std::vector<int64_t>>;

/// Makes a nest and schedules for it, and lists their instances without isl.
class RandomNest {
public:
  /// The context keeps n at most this, so that every size can be tried.
  static constexpr int64_t MaxSize = 4;

  explicit RandomNest(unsigned Seed) : Random(Seed) {
    Text = "context n <= " + llvm::itostr(MaxSize) + ";";
    addBody(0);
  }

  /// Well formed, but not always legal.
  Schedule makeSchedule() {
    Schedule Chains;
    for (unsigned Id = 0; Id < Domains.size(); ++Id) {
      llvm::SmallVector<ScheduleLoop> Loops;
      for (unsigned Dim = 0; Dim < Domains[Id].size(); ++Dim)
        Loops.insert(pick(3) ? Loops.end() : Loops.begin() + pick(Dim + 1),
                     {{{Id, Dim}}});
      for (unsigned At = 0; At < Loops.size(); ++At)
        if (pick(6) == 0) {
          ScheduleLoop Tiles{Loops[At].Members, 2 + pick(2)};
          Loops.insert(Loops.begin() + pick(++At), Tiles);
        }
      Schedule Chain = wrap(LoopPath(llvm::make_pointer_range(Loops)),
                            {ScheduleNode::leaf(Id)});
      Chains.insert(pick(5) ? Chains.end() : Chains.begin(), Chain.front());
    }
    return fuseSome(Chains);
  }

  /// The instances for n = \p Size, in the order in which \p Order runs them.
  std::vector<Point> run(const Schedule &Order, int64_t Size) const {
    std::map<std::vector<int64_t>, Point> ByTime;
    for (unsigned Id = 0; Id < Domains.size(); ++Id) {
      std::vector<std::vector<int64_t>> Points(1);
      for (const Range &R : Domains[Id])
        Points = addIndex(Points, R, Size);
      for (const std::vector<int64_t> &Indices : Points)
        ByTime[getTime(Order, {Id, Indices})] = {Id, Indices};
    }
    auto Points = llvm::make_second_range(ByTime);
    return {Points.begin(), Points.end()};
  }

  /// In the short form of TextNest.
  std::string Text;

private:
  enum class Range : uint8_t { Full, FromOne, Even, Odd, UpToOutermost };

  unsigned pick(unsigned Count) { return Random() % Count; }
  static std::string getIndex(unsigned Dim) { return {"ijk"[Dim]}; }

  std::string makeSubscript(unsigned Depth) {
    std::string Sum = llvm::itostr(int64_t(pick(3)) - 1);
    if (Depth && pick(6))
      Sum += (pick(5) ? " + " : " - ") + getIndex(pick(Depth));
    if (Depth && pick(6) == 0)
      Sum += " + " + getIndex(pick(Depth));
    return "[" + Sum + "]";
  }

  std::string makeAccess(unsigned Depth) {
    char Name = "abcx"[pick(4)];
    std::string Element = Name + makeSubscript(Depth);
    if (Name != 'x')
      Element += makeSubscript(Depth);
    return pick(8) ? Element : Element + ":16";
  }

  void addStatement(unsigned Depth) {
    Text += "do " + makeAccess(Depth);
    Text += " = op(" + makeAccess(Depth) + ") where true";
    Domains.emplace_back();
    for (unsigned Dim = 0; Dim < Depth; ++Dim) {
      static constexpr const char *Tests[] = {" >= 0", " >= 1", " mod 2 = 0",
                                              " mod 2 = 1", " <= i"};
      unsigned Kind = pick(2) ? 0 : pick(std::size(Tests));
      Domains.back().push_back(static_cast<Range>(Kind));
      Text += " and " + getIndex(Dim) + Tests[Kind];
    }
    Text += ";";
  }

  void addBody(unsigned Depth) {
    do {
      if (pick(4) < Depth || Depth == 3) {
        addStatement(Depth);
        continue;
      }
      Text += "for " + getIndex(Depth) + ";";
      addBody(Depth + 1);
      Text += "end;";
    } while (Domains.size() < 3 && pick(2));
  }

  Schedule fuseSome(const Schedule &Nodes) {
    Schedule Fused;
    for (const ScheduleNode &Node : Nodes)
      if (!Fused.empty() && !Fused.back().isLeaf() && !Node.isLeaf() &&
          Fused.back().Loop.TileSize == Node.Loop.TileSize && pick(4))
        Fused.back() = fuse(Fused.back(), Node);
      else
        Fused.push_back(Node);
    for (ScheduleNode &Node : Fused)
      Node.Body = fuseSome(Node.Body);
    return Fused;
  }

  static std::vector<std::vector<int64_t>>
  addIndex(const std::vector<std::vector<int64_t>> &Outer, Range R,
           int64_t Size) {
    std::vector<std::vector<int64_t>> Points;
    for (const std::vector<int64_t> &Prefix : Outer)
      for (int64_t Index = R == Range::FromOne || R == Range::Odd; Index < Size;
           Index += R == Range::Even || R == Range::Odd ? 2 : 1) {
        if (R == Range::UpToOutermost && !Prefix.empty() && Index > Prefix[0])
          break;
        Points.push_back(Prefix);
        Points.back().push_back(Index);
      }
    return Points;
  }

  /// Places in bodies and values of loops by turns, outermost first.
  static std::vector<int64_t> getTime(const Schedule &Order, const Point &P) {
    std::vector<int64_t> Time;
    for (const Schedule *Body = &Order; !Body->empty();) {
      auto Node = llvm::find_if(
          *Body, [&](const ScheduleNode &N) { return N.contains(P.first); });
      Time.push_back(Node - Body->begin());
      if (!Node->isLeaf())
        Time.push_back(P.second[Node->Loop.getDim(P.first)] /
                       std::max(1U, Node->Loop.TileSize));
      Body = &Node->Body;
    }
    return Time;
  }

  std::mt19937 Random;
  /// For each statement, the range of each index.
  std::vector<std::vector<Range>> Domains;
};

} // namespace weft::test

#endif // WEFT_TEST_UNIT_RANDOMNEST_H
