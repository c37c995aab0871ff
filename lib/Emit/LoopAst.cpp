//===- LoopAst.cpp - The loops of a fast version --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Emit/LoopAst.h"
#include "weft/Support/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace weft;

/// An innermost loop is cut into pieces without tests if its statements have at
/// most this many different domains. The pieces grow exponentially.
constexpr unsigned MaxSeparatedDomains = 4;

namespace {

class ScheduleBuilder {
public:
  explicit ScheduleBuilder(const CheckedSchedule &Checked)
      : N(Checked.getNest()),
        Paths(getPaths(Checked.getOrder(), N.Statements.size())) {}

  isl::schedule build(const Schedule &Nodes) const;

private:
  isl::set getDomain(unsigned Id) const;
  isl::schedule buildLoop(const ScheduleNode &Node) const;

  const Nest &N;
  std::vector<LoopPath> Paths;
};

class AstReader {
public:
  explicit AstReader(const Nest &N) : N(N) {}

  void read(const isl::ast_node &Node, std::vector<LoopAst> &Into);

  bool HasFailed = false;
  unsigned Runs = 0;

private:
  Formula check(std::optional<Formula> F);
  Formula read(isl_ast_expr *E) {
    return check(Formula::from(N, isl::manage(E), Iterators));
  }
  LoopAst readFor(isl_ast_node *Node);
  LoopAst readRun(isl_ast_node *Node);

  const Nest &N;
  SmallVector<double> Iterators;
  /// The depth that the nearest mark names. Each band has one above it.
  unsigned BandDepth = 0;
};

} // namespace

/// { S<Id>[indices, for each index its tile or zero] }
isl::set ScheduleBuilder::getDomain(unsigned Id) const {
  unsigned Depth = N.Statements[Id].getDepth();
  isl::set Domain = N.Statements[Id].Domain.add_dims(isl::dim::set, Depth);
  for (unsigned Dim = 0; Dim < Depth; ++Dim) {
    const auto *Tiles = find_if(Paths[Id], [&](const ScheduleLoop *Loop) {
      return Loop->isTile() && Loop->getDim(Id) == Dim;
    });
    if (Tiles == Paths[Id].end()) {
      Domain = Domain.fix_si(isl::dim::set, Depth + Dim, 0);
      continue;
    }
    int64_t Size = (*Tiles)->TileSize;
    Polynomial Within =
        Polynomial::dim(Dim) - Polynomial::dim(Depth + Dim) * Size;
    for (const Polynomial &Gap : {Within, Size - 1 - Within})
      Domain = Domain.intersect(getNonNegativeSet(N.toAff(Gap, 2 * Depth)));
  }
  return isl::manage(isl_set_set_tuple_name(
      Domain.release(), ("S" + std::to_string(Id)).c_str()));
}

isl::schedule ScheduleBuilder::buildLoop(const ScheduleNode &Node) const {
  isl_union_pw_aff *Index =
      isl_union_pw_aff_empty(N.getSpace(0).params().release());
  SmallVector<isl::set> Domains;
  for (auto [Id, Dim] : Node.Loop.Members) {
    const Statement &S = N.Statements[Id];
    isl::aff Own =
        N.toAff(Polynomial::dim(Node.Loop.isTile() ? S.getDepth() + Dim : Dim),
                2 * S.getDepth());
    isl_id *Name = isl_id_alloc(N.getIsl().get(),
                                ("S" + std::to_string(Id)).c_str(), nullptr);
    Index = isl_union_pw_aff_add_pw_aff(
        Index, isl_pw_aff_from_aff(
                   isl_aff_set_tuple_id(Own.release(), isl_dim_in, Name)));
    if (none_of(Domains, [&](const isl::set &Old) {
          return isl_set_plain_is_equal(Old.get(), S.Domain.get()) ==
                 isl_bool_true;
        }))
      Domains.push_back(S.Domain);
  }
  isl::schedule Loop = isl::manage(isl_schedule_insert_partial_schedule(
      build(Node.Body).release(),
      isl_multi_union_pw_aff_from_union_pw_aff(Index)));
  bool ShouldSeparate =
      Node.isInnermost() && Domains.size() <= MaxSeparatedDomains;
  isl::schedule_node Band =
      isl::manage(isl_schedule_node_band_member_set_ast_loop_type(
          isl_schedule_node_child(isl_schedule_get_root(Loop.get()), 0), 0,
          ShouldSeparate ? isl_ast_loop_separate : isl_ast_loop_atomic));
  std::string Depth =
      std::to_string(find(Paths[Node.getStatement()], &Node.Loop) -
                     Paths[Node.getStatement()].begin());
  Band = isl::manage(isl_schedule_node_insert_mark(
      Band.release(), isl_id_alloc(N.getIsl().get(), Depth.c_str(), nullptr)));
  return isl::manage(isl_schedule_node_get_schedule(Band.get()));
}

isl::schedule ScheduleBuilder::build(const Schedule &Nodes) const {
  isl::schedule Sequence;
  for (auto [Position, Node] : enumerate(Nodes)) {
    isl::schedule Next =
        Node.isLeaf()
            ? isl::manage(isl_schedule_from_domain(isl_union_set_from_set(
                  getDomain(Node.getStatement()).release())))
            : buildLoop(Node);
    Sequence = Position ? isl::manage(isl_schedule_sequence(Sequence.release(),
                                                            Next.release()))
                        : Next;
  }
  return Sequence;
}

Formula AstReader::check(std::optional<Formula> F) {
  HasFailed |= !F || F->mayOverflowAnywhere();
  return F.value_or(0);
}

static StringRef getName(isl_ast_expr *E) {
  isl::id Id = isl::manage(isl_ast_expr_get_id(isl::manage(E).get()));
  // The node that the expression came from keeps the name alive.
  return isl_id_get_name(Id.get());
}

LoopAst AstReader::readFor(isl_ast_node *Node) {
  LoopAst Loop{LoopAst::For};
  std::optional<unsigned> Number =
      getIteratorDepth(getName(isl_ast_node_for_get_iterator(Node)));
  // With atomic upper bounds, the default, this is "iterator < or <= bound".
  isl::ast_expr Test = isl::manage(isl_ast_node_for_get_cond(Node));
  isl_ast_expr_op_type Relation = isl_ast_expr_op_get_type(Test.get());
  if (!Number ||
      (Relation != isl_ast_expr_op_lt && Relation != isl_ast_expr_op_le)) {
    HasFailed = true;
    return Loop;
  }
  Formula First = read(isl_ast_node_for_get_init(Node));
  Formula Last = read(isl_ast_expr_op_get_arg(Test.get(), 1)) -
                 (Relation == isl_ast_expr_op_lt);
  Formula Step = read(isl_ast_node_for_get_inc(Node));
  check(Last + Step);
  Iterators.resize(*Number + 1);
  Iterators[*Number] = std::max(First.Magnitude, Last.Magnitude);
  Loop.Id = *Number;
  Loop.Depth = BandDepth;
  Loop.Values = {First, Last, Step};
  read(isl::manage(isl_ast_node_for_get_body(Node)), Loop.Body);
  return Loop;
}

LoopAst AstReader::readRun(isl_ast_node *Node) {
  LoopAst Run{LoopAst::Run};
  ++Runs;
  isl::ast_expr Call = isl::manage(isl_ast_node_user_get_expr(Node));
  HasFailed |= getName(isl_ast_expr_op_get_arg(Call.get(), 0))
                   .substr(1)
                   .getAsInteger(10, Run.Id);
  for (int At = 1; At < isl_ast_expr_op_get_n_arg(Call.get()); ++At)
    Run.Values.push_back(read(isl_ast_expr_op_get_arg(Call.get(), At)));
  return Run;
}

void AstReader::read(const isl::ast_node &Node, std::vector<LoopAst> &Into) {
  switch (isl_ast_node_get_type(Node.get())) {
  case isl_ast_node_for:
    Into.push_back(readFor(Node.get()));
    return;
  case isl_ast_node_user:
    Into.push_back(readRun(Node.get()));
    return;
  case isl_ast_node_if: {
    LoopAst If{LoopAst::If, 0, {read(isl_ast_node_if_get_cond(Node.get()))}};
    read(isl::manage(isl_ast_node_if_get_then_node(Node.get())), If.Body);
    if (isl_ast_node_if_has_else_node(Node.get()) == isl_bool_true)
      read(isl::manage(isl_ast_node_if_get_else_node(Node.get())), If.Else);
    Into.push_back(std::move(If));
    return;
  }
  case isl_ast_node_mark: {
    SaveAndRestore Outer(BandDepth);
    isl::id Mark = isl::manage(isl_ast_node_mark_get_id(Node.get()));
    HasFailed |=
        StringRef(isl_id_get_name(Mark.get())).getAsInteger(10, BandDepth);
    read(isl::manage(isl_ast_node_mark_get_node(Node.get())), Into);
    return;
  }
  case isl_ast_node_block: {
    isl::ast_node_list List =
        isl::manage(isl_ast_node_block_get_children(Node.get()));
    for (int At = 0; At < isl_ast_node_list_size(List.get()); ++At)
      read(isl::manage(isl_ast_node_list_get_at(List.get(), At)), Into);
    return;
  }
  default:
    HasFailed = true;
  }
}

std::optional<std::vector<LoopAst>>
weft::makeLoopAst(const CheckedSchedule &Checked, const isl::set &Context) {
  const Nest &N = Checked.getNest();
  isl::ast_build Build =
      isl::manage(isl_ast_build_from_context(Context.copy()));
  isl::ast_node Root = isl::manage(isl_ast_build_node_from_schedule(
      Build.get(),
      ScheduleBuilder(Checked).build(Checked.getOrder()).release()));
  AstReader Reader(N);
  std::vector<LoopAst> Ast;
  Reader.read(Root, Ast);
  if (Reader.HasFailed || N.getIsl().hasFailed() ||
      Reader.Runs > limits::CodeGrowth * N.Statements.size())
    return std::nullopt;
  return Ast;
}
