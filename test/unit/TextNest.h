//===- TextNest.h - Nests and schedules from text -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TEST_UNIT_TEXTNEST_H
#define WEFT_TEST_UNIT_TEXTNEST_H

#include "weft/Dependence/Checker.h"
#include "weft/Model/Text.h"
#include "weft/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace weft::test {

/// More isl operations than any test needs.
constexpr uint64_t AmpleBudget = 10'000'000;

/// Statements are in the range of every loop from zero to n, besides any
/// constraints of their own, and ';' ends a line.
inline std::string expand(llvm::StringRef Short) {
  std::string Text;
  llvm::SmallVector<llvm::StringRef> Loops;
  for (llvm::StringRef Line : llvm::split(Short, ';')) {
    Line = Line.trim();
    Text += Line;
    if (Line.starts_with("for "))
      Loops.push_back(Line.drop_front(4));
    if (Line == "end")
      Loops.pop_back();
    if (Line.starts_with("do ")) {
      Text += Line.contains(" where ") ? "" : " where true";
      for (llvm::StringRef Loop : Loops)
        Text += (" and 0 <= " + Loop + " < n").str();
    }
    Text += '\n';
  }
  return Text;
}

/// A nest in the short form of expand(). It may use the parameter n, the
/// matrices a, b and c and the vectors x, y and z without declaring them.
class TextNest {
public:
  explicit TextNest(llvm::StringRef Short)
      : Isl(AmpleBudget), N(parse(Isl, Short)) {}

  static std::string getText(llvm::StringRef Short) {
    return expand("param n; array a 8 strides 8*n, 8;"
                  "array b 8 strides 8*n, 8; array c 8 strides 8*n, 8;"
                  "array x 8 strides 8; array y 8 strides 8;"
                  "array z 8 strides 8;" +
                  Short.str());
  }

  const Dependences &getDependences() {
    if (!Deps)
      Deps.emplace(N);
    return *Deps;
  }

  unsigned getArray(llvm::StringRef Name) const {
    return llvm::find_if(N.Arrays,
                         [&](const Array &A) { return A.Name == Name; }) -
           N.Arrays.begin();
  }

  /// Reads what print() writes, with blanks around the braces. Of names joined
  /// by '+', a statement takes the first that it has.
  Schedule getSchedule(llvm::StringRef Text) const { return readNodes(Text); }

  std::variant<CheckedSchedule, Violation> check(llvm::StringRef Order) {
    return CheckedSchedule::check(getDependences(), getSchedule(Order));
  }

  /// For a schedule that is legal.
  CheckedSchedule getChecked(llvm::StringRef Order) {
    return std::get<CheckedSchedule>(check(Order));
  }

  IslContext Isl;
  Nest N;

private:
  static Nest parse(IslContext &Isl, llvm::StringRef Short) {
    llvm::Expected<Nest> Parsed = parseNest(Isl, getText(Short));
    if (!Parsed)
      llvm::report_fatal_error(Parsed.takeError(), /*gen_crash_diag=*/false);
    return std::move(*Parsed);
  }

  unsigned findDim(unsigned Id, llvm::StringRef Names) const {
    for (llvm::StringRef Name : llvm::split(Names, '+'))
      for (auto [Dim, Loop] : llvm::enumerate(N.Statements[Id].Loops))
        if (N.LoopNames[Loop] == Name)
          return Dim;
    return N.Statements[Id].getDepth();
  }

  Schedule readNodes(llvm::StringRef &Rest) const {
    Schedule Nodes;
    while (true) {
      llvm::StringRef Word;
      std::tie(Word, Rest) = llvm::getToken(Rest, " {");
      if (Word.empty() || Word == "}")
        return Nodes;
      if (Word.consume_front("S")) {
        Nodes.push_back(ScheduleNode::leaf(std::stoi(Word.str())));
        continue;
      }
      ScheduleNode Node{{}, readNodes(Rest)};
      if (Word.consume_front("||"))
        Node.Loop.Threads = ScheduleLoop::Split;
      if (Word.consume_front(">>"))
        Node.Loop.Threads = ScheduleLoop::Pipeline;
      Node.Loop.StartsBlock = Word.consume_front("@");
      auto [Head, Lanes] = Word.split('*');
      if (Head != Word)
        Node.Loop.Role =
            Lanes.empty() ? ScheduleLoop::Rows : ScheduleLoop::Vector;
      Node.Loop.Lanes = Lanes.empty() ? 1 : std::stoi(Lanes.str());
      auto [Names, Size] = Head.split('/');
      Node.Loop.TileSize = Size.empty() ? 0 : std::stoi(Size.str());
      for (unsigned Id = 0; Id < N.Statements.size(); ++Id)
        for (const ScheduleNode &Child : Node.Body)
          if (Child.contains(Id))
            Node.Loop.Members.push_back({Id, findDim(Id, Names)});
      Nodes.push_back(std::move(Node));
    }
  }

  std::optional<Dependences> Deps;
};

} // namespace weft::test

#endif // WEFT_TEST_UNIT_TEXTNEST_H
