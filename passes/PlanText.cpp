//===- PlanText.cpp - A plan in the user's words --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PlanText.h"
#include "weft/Dependence/Block.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace weft;

using Words = SmallVector<std::string, 4>;

static void addOnce(Words &List, std::string Word) {
  if (!is_contained(List, Word))
    List.push_back(std::move(Word));
}

/// The line of the loop in the user's code, or zero.
static unsigned getLine(const Binding::LoopOrigin &Origin) {
  DebugLoc Where = getUserLocation(Origin.getLocation());
  return Where ? Where.getLine() : 0;
}

/// The name of the loop's variable, or else its line, or else its number.
static std::string nameLoop(const LiftedNest &Lifted, unsigned Id) {
  const Binding::LoopOrigin &Origin = Lifted.Origins.Loops[Id];
  if (std::string Name =
          isa<PHINode>(Origin.Index) ? getVariableName(Origin.Index) : "";
      !Name.empty())
    return Name;
  unsigned Line = getLine(Origin);
  return Line ? "line " + utostr(Line) : "#" + utostr(Id + 1);
}

static std::string describeLoop(const LiftedNest &Lifted, unsigned Id) {
  std::string Name = nameLoop(Lifted, Id);
  if (StringRef(Name).starts_with("line "))
    return "the loop at " + Name;
  return Name[0] == '#' ? "loop " + Name : "the loop over '" + Name + "'";
}

std::string weft::describeArray(const LiftedNest &Lifted, unsigned Array) {
  const Binding::ArrayOrigin &Origin = Lifted.Origins.Arrays[Array];
  bool IsMemory = Lifted.Model.Arrays[Array].Kind == Array::Memory;
  return describeVariable(Origin.Base, IsMemory ? "array" : "value",
                          Origin.Use);
}

namespace {

class StepWriter {
public:
  StepWriter(const LiftedNest &Lifted, const Plan &Chosen)
      : Lifted(Lifted), N(Chosen.Checked.getNest()), Chosen(Chosen),
        Paths(getPaths(Chosen.Checked.getOrder(), N.Statements.size())) {}

  std::string describeInterchange() const;
  std::string describeDistribution() const;
  std::string describeFusion() const;
  std::string describeTiles() const;
  std::string describeBlocks() const;
  std::string describeMoves(Step Which) const;
  std::string describeRemoved() const;
  std::string describeThreads() const;
  bool isInBlock(unsigned Id) const {
    return any_of(Paths[Id], std::mem_fn(&ScheduleLoop::StartsBlock));
  }

private:
  unsigned getSourceLoop(const ScheduleLoop::Member &M) const {
    return N.Statements[M.Statement].Loops[M.Dim];
  }

  const LiftedNest &Lifted;
  const Nest &N;
  const Plan &Chosen;
  std::vector<LoopPath> Paths;
};

} // namespace

/// Whether the index \p Dim moves \p Element along its last subscript only.
static bool walksRow(const Access &Element, unsigned Dim) {
  return Element.getDimMask() >> Dim & 1 &&
         none_of(drop_end(Element.Subscripts), [&](const Polynomial &P) {
           return P.getDimMask() >> Dim & 1;
         });
}

std::string StepWriter::describeInterchange() const {
  Words Orders, Arrays;
  for (auto [Id, S] : enumerate(N.Statements)) {
    Words Before, After;
    SmallVector<unsigned> Dims;
    for (const ScheduleLoop *Loop : Paths[Id])
      if (!Loop->isTile()) {
        Before.push_back(nameLoop(Lifted, S.Loops[Dims.size()]));
        Dims.push_back(Loop->getDim(Id));
        After.push_back(nameLoop(Lifted, S.Loops[Dims.back()]));
      }
    if (is_sorted(Dims) || isInBlock(Id))
      continue;
    addOnce(Orders,
            "(" + join(Before, ", ") + ") to (" + join(After, ", ") + ")");
    for (const auto &[Element, IsWrite] : N.getAccesses(S)) {
      unsigned Old = S.getDepth() - 1;
      if (N.isMemory(Element) && walksRow(Element, Dims.back()) &&
          Element.getDimMask() >> Old & 1 && !walksRow(Element, Old))
        addOnce(Arrays, describeArray(Lifted, Element.Array));
    }
  }
  std::string Text = "reordered loops " + joinAnd(Orders);
  if (Arrays.empty())
    return Text;
  return Text + ", so " + joinAnd(Arrays) +
         (Arrays.size() == 1 ? " is walked along its rows"
                             : " are walked along their rows");
}

std::string StepWriter::describeDistribution() const {
  std::map<unsigned, std::set<const ScheduleLoop *>> Copies;
  for (auto [Id, Path] : enumerate(Paths))
    for (const ScheduleLoop *Loop : Path)
      if (!Loop->isTile())
        Copies[N.Statements[Id].Loops[Loop->getDim(Id)]].insert(Loop);
  // Splitting a loop splits all that it holds; the outermost says it.
  auto Split = find_if(
      Copies, [](const auto &Entry) { return Entry.second.size() > 1; });
  if (Split == Copies.end())
    return "distributed the loops";
  std::string Text = "distributed " + describeLoop(Lifted, Split->first) +
                     " into " + utostr(Split->second.size()) + " loops";
  Words Buffered;
  for (unsigned Id = 0; Id < N.Arrays.size(); ++Id)
    if (!Chosen.Checked.getStorage(Id).isRegister())
      addOnce(Buffered, describeArray(Lifted, Id));
  return Buffered.empty()
             ? Text
             : Text + ", keeping " + joinAnd(Buffered) + " in a small buffer";
}

std::string StepWriter::describeFusion() const {
  std::set<unsigned> Fused;
  walk(Chosen.Checked.getOrder(), [&](const ScheduleNode &Node, LoopPathRef) {
    if (Node.isLeaf() || !Fused.empty())
      return;
    for (const ScheduleLoop::Member &M : Node.Loop.Members)
      Fused.insert(getSourceLoop(M));
    if (Fused.size() == 1)
      Fused.clear();
  });
  Words Lines;
  for (unsigned Id : Fused)
    if (unsigned Line = getLine(Lifted.Origins.Loops[Id]))
      addOnce(Lines, utostr(Line));
  std::string Text =
      "fused " + utostr(std::max<size_t>(Fused.size(), 2)) + " loops";
  if (!Lines.empty())
    Text += (Lines.size() == 1 ? " at line " : " at lines ") + joinAnd(Lines);
  return Text + ", so their data is used while it is near";
}

std::string StepWriter::describeTiles() const {
  Words Bands;
  for (auto [Id, Path] : enumerate(Paths)) {
    Words Names, Sizes;
    for (const ScheduleLoop *Loop : Path)
      if (Loop->isTile()) {
        Names.push_back(
            nameLoop(Lifted, N.Statements[Id].Loops[Loop->getDim(Id)]));
        Sizes.push_back(utostr(Loop->TileSize));
      }
    if (!Names.empty() && !isInBlock(Id))
      addOnce(Bands, "(" + join(Names, ", ") + ") by " + join(Sizes, " x "));
  }
  return "tiled loops " + joinAnd(Bands) + ", so each tile stays in cache";
}

std::string StepWriter::describeBlocks() const {
  Words Tiles, Packed;
  walk(Chosen.Checked.getOrder(),
       [&](const ScheduleNode &Node, LoopPathRef Path) {
         if (!Node.Loop.StartsBlock)
           return;
         BlockLoops Block(Node, Path);
         Words Sides;
         for (auto [Loop, Size] : {std::pair(Block.Rows, Block.Height),
                                   std::pair(Block.Lanes, Block.Width)})
           if (Loop)
             Sides.push_back(
                 utostr(Size) + " iterations of " +
                 describeLoop(Lifted, getSourceLoop(Loop->Members.front())));
         addOnce(Tiles, join(Sides, " by "));
       });
  return "jammed " + joinAnd(Tiles) +
         ", so that they run side by side in registers";
}

/// For the loops whose indices \p Which, a reversal, a skew or a shift,
/// changed.
std::string StepWriter::describeMoves(Step Which) const {
  Words Loops;
  for (const Statement &S : N.Statements)
    for (auto [Dim, Index] : enumerate(S.Moved ? ArrayRef(S.Moved->Indices)
                                               : ArrayRef<Polynomial>())) {
      bool IsReversed = Index.getDimCoefficient(Dim) == -1;
      if (Which == Step::Reverse ? IsReversed
          : Which == Step::Skew  ? !has_single_bit(Index.getDimMask())
                                 : Index.getConstant() != 0)
        addOnce(Loops, describeLoop(Lifted, S.Moved->Loops[Dim]));
    }
  return joinAnd(Loops);
}

std::string StepWriter::describeRemoved() const {
  Words Names;
  for (auto [Id, A] : enumerate(N.Arrays))
    if (A.IsRemoved)
      addOnce(Names, describeArray(Lifted, Id));
  return joinAnd(Names);
}

std::string StepWriter::describeThreads() const {
  Words Loops;
  walk(Chosen.Checked.getOrder(), [&](const ScheduleNode &Node, LoopPathRef) {
    if (Node.Loop.isShared())
      addOnce(Loops,
              describeLoop(Lifted, getSourceLoop(Node.Loop.Members.front())) +
                  (Node.Loop.Threads == ScheduleLoop::Pipeline
                       ? " as a pipeline of tiles"
                       : ""));
  });
  return "threaded " + joinAnd(Loops) + ", so large sizes run on all cores";
}

std::string weft::describeSteps(const LiftedNest &Lifted, const Plan &Chosen) {
  StepWriter Writer(Lifted, Chosen);
  Words Parts;
  std::string Removed = Writer.describeRemoved();
  if (!Removed.empty())
    Parts.push_back("forwarded what was stored in " + Removed +
                    " to where it is read, and dropped those stores");
  if (Chosen.Steps.contains(Step::Reverse))
    Parts.push_back("reversed " + Writer.describeMoves(Step::Reverse));
  if (std::string Skewed = Writer.describeMoves(Step::Skew);
      Chosen.Steps.contains(Step::Skew))
    Parts.push_back(
        Skewed.empty()
            ? "embedded the statements between the loops in the innermost one"
            : "skewed " + Skewed + " against the loop around it");
  else if (std::string Shifted = Writer.describeMoves(Step::Fuse);
           !Shifted.empty())
    Parts.push_back("shifted " + Shifted);
  bool IsSplit = Chosen.Checked.getNest().Statements.size() >
                 Lifted.Model.Statements.size();
  if (IsSplit)
    Parts.push_back(
        "split off the iterations at a border or at a special element");
  if (Chosen.Steps.contains(Step::Distribute) &&
      (!IsSplit || Chosen.Steps == StepSet{Step::Distribute}))
    Parts.push_back(Writer.describeDistribution());
  if (Chosen.Steps.contains(Step::Interchange))
    Parts.push_back(Writer.describeInterchange());
  if (Chosen.Steps.contains(Step::Fuse) &&
      getSteps(Chosen.Checked.getNest(), Chosen.Checked.getOrder())
          .contains(Step::Fuse))
    Parts.push_back(Writer.describeFusion());
  if (Chosen.Steps.contains(Step::Tile))
    Parts.push_back(Writer.describeTiles());
  if (Chosen.Steps.contains(Step::Jam))
    Parts.push_back(Writer.describeBlocks());
  if (Chosen.Steps.contains(Step::Stream))
    Parts.push_back(
        "streamed the stores to " +
        describeArray(Lifted, Lifted.Model.Statements[0].Target.Array) +
        " past the caches");
  if (Chosen.Steps.contains(Step::Thread))
    Parts.push_back(Writer.describeThreads());
  return Parts.empty() ? "rebuilt the loops in their own order"
                       : join(Parts, "; ");
}

std::string weft::describeGuard(const LiftedNest &Lifted, const Plan &Chosen,
                                const Guard &Test) {
  Words Parts, Arrays;
  std::set<unsigned> Tested;
  const Nest &N = Lifted.Model;
  for (auto [A, B] : Test.Separated)
    if (!N.Arrays[A].IsCell && !N.Arrays[B].IsCell)
      Tested.insert({A, B});
  for (unsigned Id : Tested)
    addOnce(Arrays, describeArray(Lifted, Id));
  bool AreNamed = Arrays.size() > 1 && all_of(Arrays, [](StringRef Name) {
                    return Name.starts_with("'");
                  });
  if (!Arrays.empty())
    Parts.push_back((Test.Scans.empty() ? "" : "the rows of ") +
                    (AreNamed ? joinAnd(Arrays) : "the arrays") +
                    " do not overlap");
  if (any_of(N.Arrays, std::mem_fn(&Array::IsCell)))
    Parts.push_back("no store changes a size or pointer that the loops read");
  if (any_of(N.Arrays, [](const Array &A) { return A.Rows && A.Rows->Length; }))
    Parts.push_back("all rows are equally long");
  for (auto [Id, Trips] : Chosen.LongLoops)
    addOnce(Parts, describeLoop(Lifted, Id) + " runs at least " +
                       itostr(Trips) + " times");
  if (any_of(Chosen.Worth.Extents, [](const isl::pw_aff &Extent) {
        return isl_pw_aff_is_cst(Extent.get()) != isl_bool_true;
      }))
    Parts.push_back("there are at least " + itostr(Chosen.Worth.Work) +
                    " iterations in all");
  return joinAnd(Parts);
}
