//===- Parser.cpp - Reads the text form of a nest -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Model/Text.h"
#include "weft/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include "isl/stream.h"

using namespace llvm;
using namespace weft;

namespace {

/// After the first error every method consumes nothing and returns some value.
class Parser {
public:
  explicit Parser(Nest &N) : N(N) {}

  /// The error in \p Line, or nothing.
  std::string parseLine(StringRef Line);
  bool isInsideLoop() const { return !Loops.empty(); }

private:
  void fail(const Twine &Message) {
    if (Error.empty())
      Error = Message.str();
    Rest = {};
  }
  bool accept(StringRef Token);
  void expect(StringRef Token) {
    if (!accept(Token))
      fail("expected '" + Token + "'");
  }
  StringRef parseName();
  std::string parseNewVariable();
  int64_t parseNumber();
  unsigned parseCount(unsigned Least, unsigned Most);
  Polynomial parseFactor();
  Polynomial parsePolynomial();
  std::optional<unsigned> findArray(StringRef Name);
  Access parseAccess(StringRef Name);
  ExprId parseExpr(unsigned Nesting = 0);
  isl::set parseConstraints();
  void parseParameter();
  void parseArray(Array::KindType Kind);
  void parseStatement();

  Nest &N;
  StringRef Rest;
  std::string Error;
  SmallVector<unsigned, 4> Loops;
  std::map<int64_t, ExprId> Labels;
};

} // namespace

static bool isNamePart(char C) { return isAlnum(C) || C == '_'; }

bool Parser::accept(StringRef Token) {
  StringRef After = Rest.ltrim();
  if (!After.consume_front(Token) ||
      (isNamePart(Token.back()) && !After.empty() && isNamePart(After[0])))
    return false;
  Rest = After;
  return true;
}

StringRef Parser::parseName() {
  StringRef Name = Rest.ltrim().take_while(isNamePart);
  Rest = Rest.ltrim().drop_front(Name.size());
  if (Name.empty() || isDigit(Name.front()))
    fail("expected a name");
  return Name;
}

/// Whether \p Name is no keyword to isl. Its parser would leak on one.
static bool isIdentifier(IslContext &Isl, const std::string &Name) {
  isl_stream *Stream = isl_stream_new_str(Isl.get(), Name.c_str());
  isl_token *Token = Stream ? isl_stream_next_token(Stream) : nullptr;
  bool IsPlain = Token && isl_token_get_type(Token) == ISL_TOKEN_IDENT;
  isl_token_free(Token);
  isl_stream_free(Stream);
  return IsPlain;
}

/// The name of an index or parameter, which goes into isl's constraints too.
std::string Parser::parseNewVariable() {
  std::string Name = parseName().str();
  if (any_of(Loops, [&](unsigned L) { return N.LoopNames[L] == Name; }) ||
      is_contained(map_range(N.Parameters, std::mem_fn(&Parameter::Name)),
                   Name))
    fail("'" + Name + "' is declared twice");
  if (Error.empty() && !isIdentifier(N.getIsl(), Name))
    fail("isl does not take '" + Name + "' as a name");
  return Name;
}

int64_t Parser::parseNumber() {
  int64_t Number = 0;
  Rest = Rest.ltrim();
  if (Rest.consumeInteger(10, Number))
    fail("expected a number");
  return Number;
}

unsigned Parser::parseCount(unsigned Least, unsigned Most) {
  int64_t Number = parseNumber();
  if (Number >= Least && Number <= Most)
    return Number;
  fail("expected a number from " + Twine(Least) + " to " + Twine(Most));
  return Least;
}

Polynomial Parser::parseFactor() {
  if (!Rest.ltrim().take_while(isDigit).empty())
    return parseNumber();
  StringRef Name = parseName();
  for (auto [Dim, Loop] : enumerate(Loops))
    if (N.LoopNames[Loop] == Name)
      return Polynomial::dim(Dim);
  for (auto [Position, P] : enumerate(N.Parameters))
    if (P.Name == Name)
      return Polynomial::parameter(Position);
  fail("unknown index or parameter '" + Name + "'");
  return 0;
}

Polynomial Parser::parsePolynomial() {
  Polynomial Sum;
  for (bool IsNegative = accept("-");;) {
    Polynomial Product = IsNegative ? -1 : 1;
    do
      Product = Product * parseFactor();
    while (accept("*"));
    Sum += Product;
    if (is_contained(
            map_range(Sum.terms(), std::mem_fn(&Polynomial::Term::Coefficient)),
            INT64_MIN))
      fail("a coefficient is too large");
    IsNegative = accept("-");
    if (!IsNegative && !accept("+"))
      return Sum;
  }
}

std::optional<unsigned> Parser::findArray(StringRef Name) {
  for (auto [Id, A] : enumerate(N.Arrays))
    if (A.Name == Name)
      return Id;
  fail("unknown array '" + Name + "'");
  return std::nullopt;
}

Access Parser::parseAccess(StringRef Name) {
  std::optional<unsigned> Id = findArray(Name);
  if (!Id)
    return {};
  // The text has no types, so accesses of one size count as of one type.
  const Array &A = N.Arrays[*Id];
  if (A.Kind != Array::Memory) {
    if (A.Rank > Loops.size())
      fail("'" + Name + "' is used outside its loops");
    return N.getScalarAccess(*Id, A.Unit);
  }
  Access Element{*Id, {}, A.Unit};
  for (unsigned Position = 0; Position < A.Rank; ++Position) {
    expect("[");
    Element.Subscripts.push_back(parsePolynomial());
    if (!Element.Subscripts.back().isAffine())
      fail("a subscript must be affine");
    expect("]");
  }
  if (accept(":"))
    Element.Bytes = parseCount(A.Unit, UINT16_MAX);
  if (Element.Bytes % A.Unit)
    fail("a width must be a multiple of the array's unit");
  Element.Type = Element.Bytes;
  return Element;
}

ExprId Parser::parseExpr(unsigned Nesting) {
  Expr E;
  if (Nesting > limits::Instructions) {
    fail("the expression is nested too deeply");
  } else if (accept("%")) {
    int64_t Label = parseNumber();
    if (accept("="))
      return Labels[Label] = parseExpr(Nesting + 1);
    if (Labels.count(Label))
      return Labels[Label];
    fail("unknown label");
  } else if (accept("$")) {
    E.Origin = parseCount(0, UINT16_MAX);
  } else if (StringRef Name = parseName(); !accept("(")) {
    return N.addRead(parseAccess(Name));
  } else if (Name == "index") {
    E.Kind = Expr::Index;
    E.Value = parsePolynomial();
    expect(")");
  } else {
    E.Kind = Expr::Apply;
    E.Op = StringSwitch<Operation>(Name)
#define WEFT_OPERATION(Name, Text, ...) .Case(Text, Operation::Name)
#include "weft/Model/Operations.def"
               .Default(Operation::None);
    if (E.Op == Operation::None)
      fail("unknown operation '" + Name + "'");
    while (Error.empty() && !accept(")")) {
      if (!E.Operands.empty())
        expect(",");
      E.Operands.push_back(parseExpr(Nesting + 1));
    }
  }
  return N.add(std::move(E));
}

isl::set Parser::parseConstraints() {
  auto Parameters = map_range(N.Parameters, std::mem_fn(&Parameter::Name));
  auto Indices =
      map_range(Loops, [&](unsigned L) -> StringRef { return N.LoopNames[L]; });
  std::string Text = "[" + join(Parameters, ",") + "] -> { [" +
                     join(Indices, ",") + "] : " + Rest.str() + " }";
  Rest = {};
  isl::set Set =
      isl::manage(isl_set_read_from_str(N.getIsl().get(), Text.c_str()));
  if (Set.is_null())
    fail("isl cannot read the constraints");
  return Set;
}

void Parser::parseParameter() {
  constexpr int64_t DefaultEstimate = 1000;
  Parameter P{parseNewVariable(), INT32_MAX, DefaultEstimate};
  if (accept("estimate"))
    P.Estimate = parseNumber();
  if (accept("is")) {
    P.Definition = parsePolynomial();
    expect("over");
    P.Divisor = parseCount(1, UINT32_MAX);
  }
  N.Parameters.push_back(std::move(P));
}

void Parser::parseArray(Array::KindType Kind) {
  Array A{parseName().str(), Kind};
  A.Unit = parseCount(1, UINT16_MAX);
  if (Kind == Array::Scalar) {
    expect("rank");
    A.Rank = parseCount(0, limits::Depth);
  }
  if (Kind == Array::Memory) {
    expect("strides");
    do
      A.Strides.push_back(parsePolynomial());
    while (accept(","));
    A.Rank = A.Strides.size();
    if (A.Rank > 1 && accept("rows"))
      A.Rows = RowTable{parseCount(1, UINT16_MAX)};
    A.IsTemporary = accept("temporary");
  }
  N.Arrays.push_back(std::move(A));
}

void Parser::parseStatement() {
  Statement S;
  Labels.clear();
  S.Loops = Loops;
  S.Target = parseAccess(parseName());
  expect("=");
  S.Value = parseExpr();
  for (bool IsIf = accept("if"); IsIf || accept("unless"); IsIf = accept("if"))
    S.Conditions.push_back({parseExpr(), IsIf});
  if (accept("sets"))
    S.Errno = findArray(parseName());
  expect("where");
  S.Domain = parseConstraints();
  N.Statements.push_back(std::move(S));
}

std::string Parser::parseLine(StringRef Line) {
  Rest = Line;
  if (accept("do")) {
    parseStatement();
  } else if (accept("for")) {
    N.LoopNames.push_back(parseNewVariable());
    Loops.push_back(N.LoopNames.size() - 1);
    if (Loops.size() > limits::Depth)
      fail("the loops are nested too deeply");
  } else if (isInsideLoop()) {
    expect("end");
    Loops.pop_back();
  } else if (accept("param")) {
    parseParameter();
  } else if (accept("array")) {
    parseArray(Array::Memory);
  } else if (accept("scalar")) {
    parseArray(Array::Scalar);
  } else if (accept("result")) {
    parseArray(Array::Result);
  } else if (accept("errno")) {
    parseArray(Array::Errno);
  } else if (accept("disjoint")) {
    unsigned A = findArray(parseName()).value_or(0);
    unsigned B = findArray(parseName()).value_or(0);
    N.KnownDisjoint.insert(std::minmax(A, B));
  } else if (accept("context")) {
    N.Context = N.Context.intersect(parseConstraints().params());
  }
  if (!Rest.trim().empty())
    fail("unexpected '" + Rest.trim() + "'");
  return Error;
}

Expected<Nest> weft::parseNest(IslContext &Isl, StringRef Text) {
  Nest N(Isl);
  Parser P(N);
  unsigned Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    if (Line.trim().empty())
      continue;
    if (std::string Error = P.parseLine(Line); !Error.empty())
      return createStringError("line " + Twine(Number) + ": " + Error);
  }
  if (P.isInsideLoop())
    return createStringError("line " + Twine(Number) + ": expected 'end'");
  return N;
}
