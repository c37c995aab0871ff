//===- Block.cpp - What a tile in registers may assume --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A kernel with lanes needs:
///  1. a convex domain in which only the first sweep bounds rows and lanes;
///  2. no dependence between lanes, nor between the sums of different rows;
///  3. a vector form of each operation that differs from lane to lane;
///  4. under a test on data, only operations that are safe without it, reads
///     that are also made without it, and stores to sums and locals.
/// One with only rows runs its statements as they are, and needs 1 and 2.
///
//===----------------------------------------------------------------------===//

#include "weft/Dependence/Block.h"
#include "weft/Dependence/InnerLoop.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace weft;

/// Each kernel is a large piece of code.
constexpr size_t MaxKernels = 3;

BlockLoops::BlockLoops(const ScheduleNode &Node, LoopPathRef Path)
    : All(Path), Start(Path.size()), Sweep(Start + Node.Loop.isTile()) {
  const ScheduleNode *At = &Node;
  for (;; At = &At->Body.front()) {
    All.push_back(&At->Loop);
    if (At->Loop.Role == ScheduleLoop::Rows)
      Rows = &At->Loop;
    else if (At->Loop.Role == ScheduleLoop::Vector)
      Lanes = &At->Loop;
    else
      Sweeps += !At->Loop.isTile();
    if (At->isInnermost())
      break;
  }
  for (const ScheduleNode &Leaf : At->Body)
    Statements.push_back(Leaf.getStatement());
  for (const ScheduleLoop *Loop : All) {
    auto IsTileOf = [&](const ScheduleLoop *Points) {
      return Points && Loop->isTile() && all_of(Statements, [&](unsigned Id) {
               return Loop->getDim(Id) == Points->getDim(Id);
             });
    };
    if (IsTileOf(Rows))
      Height = Loop->TileSize;
    if (IsTileOf(Lanes))
      Width = Loop->TileSize;
    if (Sweeps == 1 && IsTileOf(All[Sweep]))
      Length = Loop->TileSize;
  }
}

unsigned BlockLoops::getSweepMask(unsigned Statement) const {
  unsigned Mask = 0;
  for (const ScheduleLoop *Loop : ArrayRef(All).slice(Sweep, Sweeps))
    Mask |= 1U << Loop->getDim(Statement);
  return Mask;
}

unsigned BlockLoops::getRowMask(unsigned Statement) const {
  return Rows ? 1U << Rows->getDim(Statement) : 0;
}

unsigned BlockLoops::getLaneMask(unsigned Statement) const {
  return Lanes ? 1U << Lanes->getDim(Statement) : 0;
}

unsigned weft::getBytes(const Expr &E) {
  return E.Kind == Expr::Read ? E.From.Bytes : E.Bytes;
}

uint64_t weft::getPanelBytes(const Nest &N, const Kernel &K,
                             const BlockLoops &Block) {
  uint64_t Bytes = 0;
  for (auto [Id, Value] : K.Packed)
    Bytes +=
        alignTo(uint64_t(getBytes(N[Value])) * Block.Width * Block.Length, 64);
  return Bytes;
}

namespace {

class KernelFinder {
public:
  KernelFinder(const Dependences &Deps, const BlockLoops &Block, Kernel &K)
      : Deps(Deps), N(Deps.getNest()), Block(Block), K(K) {}

  bool classifyTargets();
  bool isIndependent();
  bool canVectorize();
  void findPacked();
  void findRelays();

private:
  Access getKey(const Access &Element, unsigned Id) const {
    return inScheduleTerms(Element, Id, Block.All);
  }
  std::set<Access> getSureAccesses() const;
  bool isRereadable(unsigned Id, const Access &Element);

  const Dependences &Deps;
  const Nest &N;
  const BlockLoops &Block;
  Kernel &K;
};

} // namespace

std::set<Access> KernelFinder::getSureAccesses() const {
  std::set<Access> Sure;
  for (unsigned Id : K.Statements) {
    const Statement &S = N.Statements[Id];
    if (S.Conditions.empty())
      Sure.insert(getKey(S.Target, Id));
    for (ExprId Node : N.getSureExprs(S))
      if (N[Node].Kind == Expr::Read)
        Sure.insert(getKey(N[Node].From, Id));
  }
  return Sure;
}

bool KernelFinder::classifyTargets() {
  std::map<Access, unsigned> Numbers;
  std::set<Access> Sure = getSureAccesses();
  for (unsigned Id : K.Statements) {
    const Access &Target = N.Statements[Id].Target;
    bool IsMemory = N.isMemory(Target);
    unsigned Tile = Block.getRowMask(Id) | Block.getLaneMask(Id);
    unsigned Mask = Target.getDimMask();
    if ((Mask & Tile) != Tile || N.Statements[Id].Errno)
      return false;
    if (!(Mask & Block.getSweepMask(Id))) {
      if (IsMemory && !Sure.count(getKey(Target, Id)))
        return false;
      Numbers.try_emplace(getKey(Target, Id), Numbers.size());
    } else if (IsMemory) {
      K.Swept.insert(Target.Array);
    } else if (Mask + 1 == 1U << N.Statements[Id].getDepth() &&
               all_of(Deps.getUsers(Target.Array), [&](unsigned User) {
                 return is_contained(K.Statements, User);
               })) {
      K.Locals.insert(Target.Array);
    } else {
      return false;
    }
  }
  K.SumCount = Numbers.size();
  for (unsigned Id : K.Statements)
    for (const AccessUse &Use : Deps.getAccesses(Id))
      if (auto Sum = Numbers.find(getKey(Use.Element, Id));
          Sum != Numbers.end())
        K.Sums[{Id, Use.Element}] = Sum->second;
  return true;
}

bool KernelFinder::isIndependent() {
  LoopPathRef Swept =
      LoopPathRef(Block.All).take_front(Block.Sweep + Block.Sweeps);
  for (unsigned Id : K.Statements)
    for (const Dependence &D : Deps.from(Id)) {
      if (!is_contained(K.Statements, D.Sink))
        continue;
      auto Crosses = [&](LoopPathRef Path, const ScheduleLoop *Loop) {
        return Loop && D.crosses(Path, *Loop);
      };
      if (Crosses(LoopPathRef(Block.All).drop_back(), Block.Lanes) ||
          (!K.Swept.count(D.Array) && Crosses(Swept, Block.Rows)))
        return false;
      K.HasChainedRows |= D.IsFlow && Crosses(Swept, Block.Rows);
    }
  return true;
}

bool KernelFinder::canVectorize() {
  std::set<Access> SureAccesses = getSureAccesses();

  for (unsigned Id : K.Statements) {
    const Statement &S = N.Statements[Id];
    bool IsLocal = K.Locals.count(S.Target.Array);
    if (!S.Target.IsNumber ||
        (!S.Conditions.empty() && K.storesAtOnce(Id, S.Target)))
      return false;
    if (!IsLocal)
      K.LaneBytes = std::max(K.LaneBytes, S.Target.Bytes);
    std::vector<ExprId> Sure = N.getSureExprs(S);
    for (ExprId Node : N.getUsualExprs(S)) {
      const Expr &E = N[Node];
      bool IsSure = binary_search(Sure, Node);
      bool Varies = E.DimMask & Block.getLaneMask(Id);
      if (E.Kind == Expr::Read &&
          ((Varies && !E.From.IsNumber) ||
           (N.isMemory(E.From) && !SureAccesses.count(getKey(E.From, Id)))))
        return false;
      if (Varies && E.Kind == Expr::Index &&
          E.Value.getDimCoefficient(Block.Lanes->getDim(Id)).getDimMask() &
              Block.getLaneMask(Id))
        return false;
      if (Varies ? !E.CanWiden : !IsSure && !E.CanSpeculate)
        return false;
      // Scalar code computes both a choice that is the same in all lanes and
      // its rare side.
      if (!Varies && !IsSure && E.isChoice() && E.Op != Operation::Choose)
        return false;
      K.MayGiveUp |= Varies && (E.Op == Operation::Sqrt ||
                                (E.isChoice() && E.Op != Operation::Choose));
      if (Varies)
        K.LaneBytes = std::max(K.LaneBytes, getBytes(E));
    }
  }
  // Stores that have been made cannot be taken back.
  return !K.MayGiveUp || K.Swept.empty();
}

/// Whether \p Element, once \p Id has read it, keeps its value in the block.
bool KernelFinder::isRereadable(unsigned Id, const Access &Element) {
  if (!N.isMemory(Element) || K.Swept.count(Element.Array))
    return false;
  for (unsigned Writer : Block.Statements) {
    const Access &Target = N.Statements[Writer].Target;
    if (Target.Array != Element.Array)
      continue;
    K.IsPanelConstant = false;
    LoopPathRef Outer = LoopPathRef(Block.All).take_front(Block.Start);
    if (!isEmpty(equateLoops(Deps.getOrdered(Id, Element, Writer, Target),
                             Outer, Id, Writer)))
      return false;
  }
  return true;
}

/// Picks the largest parts that depend on the sweep and the lane alone.
void KernelFinder::findPacked() {
  for (unsigned Id : K.Statements) {
    const Statement &S = N.Statements[Id];
    std::vector<ExprId> Usual = N.getUsualExprs(S), Sure = N.getSureExprs(S);
    unsigned Both = Block.getSweepMask(Id) | Block.getLaneMask(Id);
    std::set<ExprId> Fit, Needed = {S.Value};
    for (ExprId Node : Sure) {
      const Expr &E = N[Node];
      if (!(E.DimMask & Block.getRowMask(Id)) && !E.isChoice() &&
          (E.Kind != Expr::Apply || E.CanSpeculate) &&
          all_of(E.Operands, [&](ExprId Op) { return Fit.count(Op); }) &&
          (E.Kind != Expr::Read || isRereadable(Id, E.From)))
        Fit.insert(Node);
    }
    for (const Condition &Test : S.Conditions)
      Needed.insert(Test.Value);
    for (ExprId Node : reverse(Usual)) {
      const Expr &E = N[Node];
      if (!Needed.count(Node))
        continue;
      bool IsStorable =
          E.Kind == Expr::Read || (E.Kind == Expr::Apply && E.IsNumber);
      if (Fit.count(Node) && IsStorable && (E.DimMask & Both) == Both) {
        if (!K.findPacked(Block, Id, Node))
          K.Packed.emplace_back(Id, Node);
      } else {
        Needed.insert(E.Operands.begin(), E.Operands.end());
      }
    }
  }
}

void KernelFinder::findRelays() {
  constexpr unsigned MaxRowsUp = 2;
  for (unsigned Writer : K.Statements) {
    const Statement &W = N.Statements[Writer];
    Access Target = getKey(W.Target, Writer);
    unsigned Row = W.getDepth() - 1, Step = Row - 1;
    auto TellApart = [&](const Polynomial &A, const Polynomial &B) {
      return A.getDimCoefficient(Row) * B.getDimCoefficient(Step) !=
             A.getDimCoefficient(Step) * B.getDimCoefficient(Row);
    };
    if (!K.Swept.count(Target.Array) || !W.Conditions.empty() ||
        Target.Bytes != N.Arrays[Target.Array].Unit ||
        count_if(K.Statements,
                 [&](unsigned Id) {
                   return N.Statements[Id].Target.Array == Target.Array;
                 }) > 1 ||
        !TellApart(Target.Subscripts.front(), Target.Subscripts.back()))
      continue;
    for (unsigned Up = 0; Up <= MaxRowsUp; ++Up) {
      Access Earlier = Target.substituteDim(Step, Polynomial::dim(Step) - 1)
                           .substituteDim(Row, Polynomial::dim(Row) - Up);
      for (unsigned Reader : K.Statements)
        for (ExprId Node : N.getSureExprs(N.Statements[Reader]))
          if (N[Node].Kind == Expr::Read &&
              getKey(N[Node].From, Reader) == Earlier)
            K.Relays.push_back({Reader, N[Node].From, Writer, Up});
    }
  }
}

/// The domain of \p Id, with its indices in the order of the loops of \p Block.
static isl::set getDomain(const Nest &N, const BlockLoops &Block, unsigned Id) {
  SmallVector<Polynomial, 8> Indices;
  for (const ScheduleLoop *Loop : Block.All)
    if (!Loop->isTile())
      Indices.push_back(Polynomial::dim(Loop->getDim(Id)));
  const Statement &S = N.Statements[Id];
  return S.Domain.apply(N.toMap(Indices, S.getDepth()));
}

/// Whether, the outer indices given, the last \p Own of \p Domain are tied.
static bool liesOnEdge(const isl::set &Domain, unsigned Depth, unsigned Own) {
  return isl_basic_set_involves_dims(
             isl::manage(
                 isl_set_affine_hull(isl_set_remove_divs(Domain.copy())))
                 .get(),
             isl_dim_set, Depth - Own, Own) == isl_bool_true;
}

/// Whether the sweeps but the first bound neither rows nor lanes.
static bool hasPlainSweeps(const isl::set &Domain, unsigned Depth,
                           const BlockLoops &Block) {
  unsigned Tile = (Block.Rows != nullptr) + (Block.Lanes != nullptr);
  unsigned Inner = Block.Sweeps - 1;
  return Inner == 0 ||
         isSubset(Domain.eliminate(isl::dim::set, Depth - Tile, Tile)
                      .intersect(Domain.eliminate(isl::dim::set,
                                                  Depth - Tile - Inner, Inner)),
                  Domain);
}

/// How many ends of the first sweep move with the index at \p Position, in the
/// middle of \p Domain.
static unsigned countSlopes(const Nest &N, const isl::set &Domain,
                            unsigned Depth, unsigned Sweep, unsigned Position) {
  auto Fix = [&](const isl::set &Set, unsigned Dim, int64_t Offset) {
    int64_t Middle = (toInteger(Set.dim_min_val(Dim)).value_or(0) +
                      toInteger(Set.dim_max_val(Dim)).value_or(0)) /
                     2;
    return fix(Set, isl_dim_set, Dim, Middle + Offset);
  };
  isl::set Plane =
      N.fixParameters(Domain, N.getEstimates()).project_out_all_params();
  for (unsigned Dim = 0; Dim < Depth; ++Dim)
    if (Dim != Sweep && Dim != Position)
      Plane = Fix(Plane, Dim, 0);
  isl::set Here = Fix(Plane, Position, 0), Next = Fix(Plane, Position, 1);
  return (toInteger(Here.dim_min_val(Sweep)) !=
          toInteger(Next.dim_min_val(Sweep))) +
         (toInteger(Here.dim_max_val(Sweep)) !=
          toInteger(Next.dim_max_val(Sweep)));
}

/// Whether each loop over tiles cuts one and the same loop for all statements.
/// Otherwise equal domains would not run at the same points of the block.
static bool hasCommonTiles(const BlockLoops &Block) {
  unsigned First = Block.Statements.front();
  for (const ScheduleLoop *Tiles : Block.All)
    for (const ScheduleLoop *Other : Block.All)
      for (unsigned Id : Block.Statements)
        if ((Tiles->getDim(Id) == Other->getDim(Id)) !=
            (Tiles->getDim(First) == Other->getDim(First)))
          return false;
  return true;
}

std::optional<std::vector<Kernel>> weft::findKernels(const Dependences &Deps,
                                                     const BlockLoops &Block) {
  if (!hasCommonTiles(Block))
    return std::nullopt;
  const Nest &N = Deps.getNest();
  unsigned Depth = N.Statements[Block.Statements.front()].getDepth();
  std::vector<Kernel> Kernels;
  std::vector<isl::set> Domains;
  for (unsigned Id : Block.Statements) {
    isl::set Domain = getDomain(N, Block, Id);
    auto Same = find_if(Domains, [&](const isl::set &Other) {
      return isl_set_is_equal(Domain.get(), Other.get()) == isl_bool_true;
    });
    if (Same != Domains.end()) {
      Kernels[Same - Domains.begin()].Statements.push_back(Id);
      continue;
    }
    if (liesOnEdge(Domain.intersect_params(N.Context), Depth,
                   Block.All.size() - Block.Sweep))
      continue;
    // Two kernels are of use only where they do not both run.
    if (Kernels.size() == MaxKernels || !getConvex(Domain) ||
        !hasPlainSweeps(Domain, Depth, Block) ||
        any_of(Domains, [&](const isl::set &Other) {
          return !isEmpty(Other.intersect(Domain).intersect_params(N.Context));
        }))
      return std::nullopt;
    Domains.push_back(Domain);
    Kernel &K = Kernels.emplace_back();
    K.Statements = {Id};
    unsigned Sweep = Depth - (Block.All.size() - Block.Sweep);
    if (Block.Rows)
      K.RowSlopes = countSlopes(N, Domain, Depth, Sweep, Sweep + Block.Sweeps);
    if (Block.Lanes)
      K.LaneSlopes = countSlopes(N, Domain, Depth, Sweep, Depth - 1);
  }

  for (Kernel &K : Kernels) {
    KernelFinder Finder(Deps, Block, K);
    if (!Finder.classifyTargets() || !Finder.isIndependent() ||
        (Block.Lanes && !Finder.canVectorize()))
      return std::nullopt;
    if (Block.Lanes && Block.Rows && Block.Sweeps == 1)
      Finder.findPacked();
    if (!Block.Lanes && Block.Sweeps == 1)
      Finder.findRelays();
  }
  if (Kernels.empty() || N.getIsl().hasFailed())
    return std::nullopt;
  return Kernels;
}

std::optional<unsigned> Kernel::findPacked(const BlockLoops &Block,
                                           unsigned Statement,
                                           ExprId Node) const {
  for (auto [Position, Entry] : enumerate(Packed))
    if (Entry.second == Node &&
        all_of(Block.All, [&, Owner = Entry.first](const ScheduleLoop *Loop) {
          return Loop->getDim(Statement) == Loop->getDim(Owner);
        }))
      return Position;
  return std::nullopt;
}
