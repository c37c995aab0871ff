//===- Dependences.cpp - What must stay in order --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/Dependences.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace weft;

bool InstancePairs::mayRunBackward(unsigned SourceDim, unsigned SinkDim) const {
  std::optional<bool> &Answer = Known[{SourceDim, SinkDim}].Backward;
  if (!Answer)
    Answer = !isEmpty(
        Pairs.order_lt(isl::dim::out, SinkDim, isl::dim::in, SourceDim));
  return *Answer;
}

bool InstancePairs::mayRunForward(unsigned SourceDim, unsigned SinkDim) const {
  std::optional<bool> &Answer = Known[{SourceDim, SinkDim}].Forward;
  if (!Answer)
    Answer = !isEmpty(
        Pairs.order_lt(isl::dim::in, SourceDim, isl::dim::out, SinkDim));
  return *Answer;
}

bool InstancePairs::runsFarForward(unsigned SourceDim, unsigned SinkDim) const {
  std::optional<bool> &Answer = Known[{SourceDim, SinkDim}].Far;
  if (!Answer) {
    isl::set Both = isl::manage(isl_set_flatten(Pairs.wrap().release()));
    auto GetIndex = [&](unsigned Position) {
      return isl::aff::var_on_domain(isl::local_space(Both.space()),
                                     isl::dim::set, Position);
    };
    unsigned SourceDepth = std::max(0, isl_map_dim(Pairs.get(), isl_dim_in));
    Answer =
        getMinimum(Both,
                   GetIndex(SourceDepth + SinkDim).sub(GetIndex(SourceDim))) >=
        FarDistance;
  }
  return *Answer;
}

const InstancePairs *InstancePairs::getTied(unsigned SourceDim,
                                            unsigned SinkDim) const {
  auto &Answer = Known[{SourceDim, SinkDim}].Tied;
  if (!Answer) {
    isl::map Tied =
        Pairs.equate(isl::dim::in, SourceDim, isl::dim::out, SinkDim);
    Answer = isEmpty(Tied) ? nullptr : std::make_unique<InstancePairs>(Tied);
  }
  return Answer->get();
}

const InstancePairs *Dependence::getTied(LoopPathRef Path) const {
  const InstancePairs *Tied = &Pairs;
  for (const ScheduleLoop *Loop : Path)
    if (Tied && !Loop->isTile())
      Tied = Tied->getTied(Loop->getDim(Source), Loop->getDim(Sink));
  return Tied;
}

bool Dependence::isReversedBy(LoopPathRef Path,
                              const ScheduleLoop &Loop) const {
  const InstancePairs *Tied = getTied(Path);
  return Tied && Tied->mayRunBackward(Loop.getDim(Source), Loop.getDim(Sink));
}

bool Dependence::isCarriedBy(LoopPathRef Path, const ScheduleLoop &Loop) const {
  const InstancePairs *Tied = getTied(Path);
  return Tied && Tied->mayRunForward(Loop.getDim(Source), Loop.getDim(Sink));
}

/// A bit for each loop of a statement that is in none of its subscripts.
static unsigned getSweepLoops(const Nest &N, unsigned Id,
                              ArrayRef<AccessUse> Uses) {
  unsigned Used = 0;
  for (const AccessUse &Use : Uses)
    if (N.isMemory(Use.Element))
      Used |= Use.Element.getDimMask();
  return ~Used & ((1U << N.Statements[Id].getDepth()) - 1);
}

Dependences::Dependences(const Nest &N, bool OnlySweeps)
    : N(N), Users(N.Arrays.size()), BySource(N.Statements.size()) {
  for (auto [Id, S] : enumerate(N.Statements)) {
    Accesses.push_back(N.getAccesses(S));
    for (const AccessUse &Use : Accesses.back())
      if (!is_contained(Users[Use.Element.Array], Id))
        Users[Use.Element.Array].push_back(Id);
  }
  classifyStatements();
  for (auto [Id, Statements] : enumerate(Users))
    for (unsigned Source : Statements) {
      unsigned Levels =
          OnlySweeps ? getSweepLoops(N, Source, Accesses[Source]) : ~0U;
      for (unsigned Sink : Statements)
        for (bool IsFlow : {true, false})
          addBetween(Source, Sink, Id, IsFlow, Levels);
    }
}

void Dependences::classifyStatements() {
  std::multimap<uint32_t, unsigned> ByHash;
  for (const Statement &S : N.Statements) {
    uint32_t Hash = isl_set_get_hash(S.Domain.get());
    auto [Begin, End] = ByHash.equal_range(Hash);
    auto Equal = std::find_if(Begin, End, [&](const auto &Entry) {
      const Statement &Other = N.Statements[Entry.second];
      return Other.getSource().Indices == S.getSource().Indices &&
             isPlainlyEqual(Other.Domain, S.Domain);
    });
    if (Equal == End)
      Equal = ByHash.emplace(Hash, Classes.size());
    Classes.push_back(Equal->second);
  }
}

isl::map Dependences::getOrdered(unsigned Source, const Access &A,
                                 unsigned Sink, const Access &B,
                                 unsigned Levels) const {
  const Statement &From = N.Statements[Source], &To = N.Statements[Sink];
  Statement::Position Before = From.getSource(), After = To.getSource();
  unsigned Depth = getCommonDepth(Before.Loops, After.Loops);
  isl::map Pairs = N.getConflicts(A, From.Domain, B, To.Domain);
  isl::map Ordered = isl::map::empty(Pairs.space());
  for (unsigned Dim = 0; Dim < Depth + (Source < Sink); ++Dim) {
    if (isl_map_plain_is_empty(Pairs.get()) == isl_bool_true)
      break;
    isl::map Piece = Pairs;
    if (Dim < Depth && !From.Moved && !To.Moved) {
      Piece = Pairs.order_lt(isl::dim::in, Dim, isl::dim::out, Dim);
      Pairs = Pairs.equate(isl::dim::in, Dim, isl::dim::out, Dim);
    } else if (Dim < Depth) {
      isl::map Early = N.toMap(Before.Indices[Dim], From.getDepth());
      isl::map Late = N.toMap(After.Indices[Dim], To.getDepth());
      Piece = Pairs.intersect(
          isl::manage(isl_map_lex_lt_map(Early.copy(), Late.copy())));
      Pairs = Pairs.intersect(Early.apply_range(Late.reverse()));
    }
    if (Levels >> Dim & 1 && !isEmpty(Piece))
      Ordered = isl::manage(
          isl_map_union_disjoint(Ordered.release(), Piece.release()));
  }
  return Ordered;
}

unsigned Dependences::findPairs(unsigned Source, const Access &A, unsigned Sink,
                                const Access &B, unsigned Levels) {
  const Statement &From = N.Statements[Source], &To = N.Statements[Sink];
  unsigned Unit = N.Arrays[A.Array].Unit;
  auto [Known, IsNew] = ByForm.try_emplace(
      {Classes[Source], Classes[Sink],
       getCommonDepth(From.getSource().Loops, To.getSource().Loops), Levels,
       A.Bytes / Unit, B.Bytes / Unit, getGaps(A, From.getDepth(), B)},
      None);
  if (!IsNew)
    return Known->second;
  isl::map Ordered = getOrdered(Source, A, Sink, B, Levels);
  if (isl_map_plain_is_empty(Ordered.get()) != isl_bool_true) {
    Known->second = Relations.size();
    Relations.push_back(std::make_unique<InstancePairs>(Ordered));
  }
  return Known->second;
}

void Dependences::addBetween(unsigned Source, unsigned Sink, unsigned Array,
                             bool IsFlow, unsigned Levels) {
  const Statement &From = N.Statements[Source], &To = N.Statements[Sink];
  unsigned Depth = getCommonDepth(From.getSource().Loops, To.getSource().Loops);
  Levels &= (1U << (Depth + (Source < Sink))) - 1;
  if (!Levels || N.getIsl().hasFailed())
    return;

  std::set<unsigned> Parts;
  for (const AccessUse &A : Accesses[Source])
    for (const AccessUse &B : Accesses[Sink])
      if (A.Element.Array == Array && B.Element.Array == Array &&
          (IsFlow ? A.IsWrite && !B.IsWrite : B.IsWrite))
        Parts.insert(findPairs(Source, A.Element, Sink, B.Element, Levels));
  Parts.erase(None);
  if (Parts.empty())
    return;

  auto [Whole, IsNew] = ByParts.try_emplace(Parts, *Parts.begin());
  if (IsNew && Parts.size() > 1) {
    isl::map Ordered = Relations[*Parts.begin()]->get();
    for (unsigned Part : drop_begin(Parts))
      Ordered = Ordered.unite(Relations[Part]->get());
    Whole->second = Relations.size();
    Relations.push_back(std::make_unique<InstancePairs>(Ordered));
  }
  // Lanes of different widths or offsets would mix, so the reduction's accesses
  // must meet exactly or not at all.
  bool IsReorderable = Source == Sink && Array == From.Target.Array &&
                       From.Target.Bytes == N.Arrays[Array].Unit &&
                       !N.getReductionPath(From).empty();
  BySource[Source].push_back(
      {Source, Sink, Array, IsFlow, IsReorderable, *Relations[Whole->second]});
}

const Dependence *
Dependences::find(const ScheduleLoop &Sources, const ScheduleLoop &Sinks,
                  function_ref<bool(const Dependence &)> Test) const {
  for (const ScheduleLoop::Member &M : Sources.Members)
    for (const Dependence &D : BySource[M.Statement])
      if (Sinks.findDim(D.Sink) && Test(D))
        return &D;
  return nullptr;
}

const Dependence *Dependences::findReversed(LoopPathRef Path,
                                            const ScheduleLoop &Loop) const {
  return find(Loop, Loop, [&](const Dependence &D) {
    return !D.IsReorderable && D.isReversedBy(Path, Loop);
  });
}

const Dependence *Dependences::findOrdering(LoopPathRef Path,
                                            const ScheduleNode &First,
                                            const ScheduleNode &Second) const {
  return find(First.Loop, Second.Loop,
              [&](const Dependence &D) { return D.getTied(Path) != nullptr; });
}
