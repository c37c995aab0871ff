//===- Printer.cpp - Prints nests and schedules ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Model/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace weft;

namespace {

class Printer {
public:
  Printer(const Nest &N, raw_ostream &OS) : N(N), OS(OS) {}

  void printDeclarations();
  void printNodes(const Schedule &Nodes, unsigned Depth);

private:
  void print(const Polynomial &P);
  void print(const Access &Element);
  void printExpr(ExprId Id);
  void printConstraints(isl::set Set);
  void printStatement(const Statement &S);

  const Nest &N;
  raw_ostream &OS;
  ArrayRef<unsigned> Loops;
  /// Nodes of the current statement with several users, and their labels once
  /// printed. Without labels the text could be exponentially long.
  std::map<ExprId, unsigned> Users, Labels;
};

} // namespace

void Printer::print(const Polynomial &P) {
  if (P.isZero())
    OS << '0';
  for (auto [Position, T] : enumerate(P.terms())) {
    if (Position)
      OS << (T.Coefficient < 0 ? " - " : " + ");
    else if (T.Coefficient < 0)
      OS << '-';
    ListSeparator Times("*");
    uint64_t Magnitude = Polynomial(T.Coefficient).getContent();
    if (Magnitude != 1 || T.Factors.empty())
      OS << Times << Magnitude;
    for (Variable V : T.Factors)
      OS << Times
         << (V.Kind == Variable::Dim ? N.LoopNames[Loops[V.Index]]
                                     : N.Parameters[V.Index].Name);
  }
}

void Printer::print(const Access &Element) {
  const Array &A = N.Arrays[Element.Array];
  OS << A.Name;
  if (A.Kind != Array::Memory)
    return;
  for (const Polynomial &Subscript : Element.Subscripts) {
    OS << '[';
    print(Subscript);
    OS << ']';
  }
  if (Element.Bytes != A.Unit)
    OS << ':' << Element.Bytes;
}

void Printer::printExpr(ExprId Id) {
  const Expr &E = N[Id];
  switch (E.Kind) {
  case Expr::Invariant:
    OS << '$' << E.Origin;
    return;
  case Expr::Index:
    OS << "index(";
    print(E.Value);
    OS << ')';
    return;
  case Expr::Read:
    print(E.From);
    return;
  case Expr::Apply:
    break;
  }
  if (Users[Id] > 1) {
    auto [Label, IsNew] = Labels.try_emplace(Id, Labels.size());
    OS << '%' << Label->second;
    if (!IsNew)
      return;
    OS << '=';
  }
  OS << getInfo(E.Op).Text << '(';
  interleaveComma(E.Operands, OS, [&](ExprId Operand) { printExpr(Operand); });
  OS << ')';
}

void Printer::printConstraints(isl::set Set) {
  // As parameters, the indices print by name and never as part of a tuple.
  for (auto [Dim, Loop] : enumerate(Loops))
    Set = isl::manage(isl_set_set_dim_name(Set.release(), isl_dim_set, Dim,
                                           N.LoopNames[Loop].c_str()));
  isl_size Count = isl_set_dim(Set.get(), isl_dim_param);
  if (!Loops.empty())
    Set = isl::manage(isl_set_move_dims(Set.release(), isl_dim_param, Count,
                                        isl_dim_set, 0, Loops.size()));
  std::unique_ptr<char, decltype(&free)> Text(
      isl_set_to_str(Set.params().get()), &free);
  StringRef Constraints =
      StringRef(Text.get()).split(':').second.rsplit('}').first.trim();
  OS << (Constraints.empty() ? "true" : Constraints) << '\n';
}

void Printer::printStatement(const Statement &S) {
  Loops = S.Loops;
  Users.clear();
  Labels.clear();
  for (ExprId Id : N.getExprs(S))
    for (ExprId Operand : N[Id].Operands)
      ++Users[Operand];
  OS << "do ";
  print(S.Target);
  OS << " = ";
  printExpr(S.Value);
  for (const Condition &Test : S.Conditions) {
    OS << (Test.Expected ? " if " : " unless ");
    printExpr(Test.Value);
  }
  if (S.Errno)
    OS << " sets " << N.Arrays[*S.Errno].Name;
  OS << " where ";
  printConstraints(S.Domain);
}

void Printer::printDeclarations() {
  for (const Parameter &P : N.Parameters) {
    OS << "param " << P.Name << " estimate " << P.Estimate;
    if (P.Definition) {
      OS << " is ";
      print(*P.Definition);
      OS << " over " << P.Divisor;
    }
    OS << '\n';
  }
  for (const Array &A : N.Arrays) {
    static constexpr StringLiteral Keywords[] = {"array", "scalar", "result",
                                                 "errno"};
    OS << Keywords[A.Kind] << ' ' << A.Name << ' ' << A.Unit;
    if (A.Kind == Array::Scalar)
      OS << " rank " << A.Rank;
    if (A.Kind == Array::Memory)
      OS << " strides ";
    interleaveComma(A.Strides, OS, [&](const Polynomial &P) { print(P); });
    if (A.Rows)
      OS << " rows " << A.Rows->Stride;
    if (A.IsTemporary)
      OS << " temporary";
    OS << '\n';
  }
  for (auto [A, B] : N.KnownDisjoint)
    OS << "disjoint " << N.Arrays[A].Name << ' ' << N.Arrays[B].Name << '\n';
  OS << "context ";
  printConstraints(N.Context);
}

void Printer::printNodes(const Schedule &Nodes, unsigned Depth) {
  for (const ScheduleNode &Node : Nodes) {
    const Statement &S = N.Statements[Node.getStatement()];
    OS.indent(2 * Depth);
    if (Node.isLeaf()) {
      printStatement(S);
      continue;
    }
    OS << "for " << N.LoopNames[S.Loops[Depth]] << '\n';
    printNodes(Node.Body, Depth + 1);
    OS.indent(2 * Depth) << "end\n";
  }
}

std::string weft::print(const Nest &N) {
  std::string Text;
  raw_string_ostream OS(Text);
  Printer P(N, OS);
  P.printDeclarations();
  P.printNodes(getSourceSchedule(N), 0);
  return Text;
}

std::string weft::print(const Nest &N, const Schedule &Order) {
  SmallVector<std::string> Parts;
  for (const ScheduleNode &Node : Order) {
    if (Node.isLeaf()) {
      Parts.push_back("S" + utostr(Node.getStatement()));
      continue;
    }
    SmallSetVector<StringRef, 2> Names;
    for (auto [Id, Dim] : Node.Loop.Members)
      Names.insert(N.LoopNames[N.Statements[Id].Loops[Dim]]);
    Parts.push_back(join(Names, "+"));
    if (Node.Loop.isTile())
      Parts.back() += "/" + utostr(Node.Loop.TileSize);
    if (Node.Loop.Role == ScheduleLoop::Rows)
      Parts.back() += "*";
    else if (Node.Loop.Role != ScheduleLoop::Plain)
      Parts.back() += (Node.Loop.Role == ScheduleLoop::Vector ? "*" : "!") +
                      utostr(Node.Loop.Lanes);
    if (Node.Loop.StartsBlock)
      Parts.back().insert(0, "@");
    if (Node.Loop.isShared())
      Parts.back().insert(0, Node.Loop.Threads == ScheduleLoop::Split ? "||"
                                                                      : ">>");
    Parts.back() += " { " + print(N, Node.Body) + " }";
  }
  return join(Parts, " ");
}
