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

/// To isl, a statement or a block is a set of values of the loops around it.
class ScheduleBuilder {
public:
  /// The first \p Fixed loops of each path become parameters.
  ScheduleBuilder(const Nest &N, unsigned Fixed) : N(N), Fixed(Fixed) {}

  isl::schedule build(const Schedule &Nodes, LoopPathRef Path) const;

private:
  isl::set getDomain(const ScheduleNode &Unit, LoopPathRef Path) const;
  isl::schedule buildLoop(const ScheduleNode &Node, LoopPathRef Path) const;

  const Nest &N;
  unsigned Fixed;
};

class AstReader {
public:
  AstReader(const Nest &N, unsigned Fixed, ArrayRef<double> Magnitudes)
      : N(N), Fixed(Fixed), Iterators(Magnitudes) {
    Iterators.resize(std::max<size_t>(Iterators.size(), FirstBlockIterator));
  }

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
  unsigned Fixed;
  SmallVector<double> Iterators;
  /// The depth that the nearest mark names. Each band has one above it.
  unsigned BandDepth = 0;
};

} // namespace

/// { S<Id>[loops] } for a statement, and { B<Id>[loops] } for a block, which
/// may have points at which it does nothing.
isl::set ScheduleBuilder::getDomain(const ScheduleNode &Unit,
                                    LoopPathRef Path) const {
  isl::set Domain = isl::set::empty(N.getSpace(Path.size()));
  for (const ScheduleLoop::Member &M : Unit.Loop.Members)
    Domain = Domain.unite(getSchedulePoints(N, M.Statement, Path));
  if (!Unit.isLeaf())
    Domain = isl::manage(isl_set_remove_divs(Domain.release())).coalesce();
  isl_set *Named = Domain.release();
  for (unsigned Position = 0; Position < Fixed; ++Position)
    Named = isl_set_set_dim_name(
        Named, isl_dim_set, Position,
        ("c" + std::to_string(FirstBlockIterator + Position)).c_str());
  Named = isl_set_move_dims(Named, isl_dim_param, N.Parameters.size(),
                            isl_dim_set, 0, Fixed);
  return isl::manage(isl_set_set_tuple_name(
      Named, ((Unit.isLeaf() ? "S" : "B") + std::to_string(Unit.getStatement()))
                 .c_str()));
}

isl::schedule ScheduleBuilder::buildLoop(const ScheduleNode &Node,
                                         LoopPathRef Path) const {
  isl::schedule Body = build(Node.Body, extend(Path, Node.Loop));
  isl::set_list Units =
      isl::manage(isl_schedule_get_domain(Body.get())).get_set_list();
  isl_union_pw_aff *Index =
      isl_union_pw_aff_empty(N.getSpace(0).params().release());
  for (int At = 0; At < isl_set_list_size(Units.get()); ++At) {
    isl::set Unit = isl::manage(isl_set_list_get_at(Units.get(), At));
    Index = isl_union_pw_aff_add_pw_aff(
        Index, isl_pw_aff_var_on_domain(
                   isl_local_space_from_space(Unit.space().release()),
                   isl_dim_set, Path.size() - Fixed));
  }
  if (isl_set_list_size(Units.get()) == 0) {
    isl_union_pw_aff_free(Index);
    return Body;
  }

  SmallVector<isl::set> Domains;
  for (const ScheduleLoop::Member &M : Node.Loop.Members)
    if (const isl::set &Own = N.Statements[M.Statement].Domain;
        none_of(Domains,
                [&](const isl::set &Old) { return isPlainlyEqual(Old, Own); }))
      Domains.push_back(Own);
  bool ShouldSeparate =
      Node.isInnermost() && Domains.size() <= MaxSeparatedDomains;
  isl::schedule Loop = isl::manage(isl_schedule_insert_partial_schedule(
      Body.release(), isl_multi_union_pw_aff_from_union_pw_aff(Index)));
  isl::schedule_node Band =
      isl::manage(isl_schedule_node_band_member_set_ast_loop_type(
          isl_schedule_node_child(isl_schedule_get_root(Loop.get()), 0), 0,
          ShouldSeparate ? isl_ast_loop_separate : isl_ast_loop_atomic));
  Band = isl::manage(isl_schedule_node_insert_mark(
      Band.release(),
      isl_id_alloc(N.getIsl().get(), std::to_string(Path.size()).c_str(),
                   nullptr)));
  return isl::manage(isl_schedule_node_get_schedule(Band.get()));
}

isl::schedule ScheduleBuilder::build(const Schedule &Nodes,
                                     LoopPathRef Path) const {
  isl::schedule Sequence;
  for (auto [Position, Node] : enumerate(Nodes)) {
    isl::schedule Next =
        Node.isLeaf() || Node.Loop.StartsBlock
            ? isl::manage(isl_schedule_from_domain(
                  isl_union_set_from_set(getDomain(Node, Path).release())))
            : buildLoop(Node, Path);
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
  if (!Number || *Number >= FirstBlockIterator ||
      (Relation != isl_ast_expr_op_lt && Relation != isl_ast_expr_op_le)) {
    HasFailed = true;
    return Loop;
  }
  Formula First = read(isl_ast_node_for_get_init(Node));
  Formula Last = read(isl_ast_expr_op_get_arg(Test.get(), 1)) -
                 (Relation == isl_ast_expr_op_lt);
  Formula Step = read(isl_ast_node_for_get_inc(Node));
  check(Last + Step);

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
  StringRef Name = getName(isl_ast_expr_op_get_arg(Call.get(), 0));
  HasFailed |= Name.substr(1).getAsInteger(10, Run.Id);
  if (Name.starts_with("B"))
    Run.Kind = LoopAst::Block;
  for (unsigned Position = 0; Position < Fixed; ++Position)
    Run.Values.emplace_back(Formula::Iterator, FirstBlockIterator + Position,
                            0);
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
  return makeLoopAst(Checked, Context, Checked.getOrder(), {}, {});
}

std::optional<std::vector<LoopAst>>
weft::makeLoopAst(const CheckedSchedule &Checked, const isl::set &Context,
                  const Schedule &Nodes, LoopPathRef Outer,
                  ArrayRef<double> Magnitudes) {
  const Nest &N = Checked.getNest();
  isl::ast_build Build =
      isl::manage(isl_ast_build_from_context(Context.copy()));
  isl::ast_node Root = isl::manage(isl_ast_build_node_from_schedule(
      Build.get(),
      ScheduleBuilder(N, Outer.size()).build(Nodes, Outer).release()));

  AstReader Reader(N, Outer.size(), Magnitudes);
  std::vector<LoopAst> Ast;
  Reader.read(Root, Ast);
  if (Reader.HasFailed || N.getIsl().hasFailed() ||
      Reader.Runs > limits::CodeGrowth * N.Statements.size())
    return std::nullopt;
  return Ast;
}
