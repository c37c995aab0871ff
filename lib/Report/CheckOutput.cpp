//===- CheckOutput.cpp - Findings for people and for CI -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Wording.h"
#include "weft/Report/Check.h"
#include "weft/Report/Explain.h"
#include "weft/Report/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace weft;

static std::string getFullText(const Finding &Found) {
  std::string Text = Found.Message;
  for (const auto &[Label, Line] : Found.Details)
    Text += "\n  " + Label.str() + ": " + Line;
  return Text;
}

static void printSummary(const CheckResult &Result, raw_ostream &OS) {
  unsigned Regressions = Result.count(Finding::Regression);
  OS << "weft: "
     << (Regressions ? countOf(Regressions, "regression")
         : Result.count(Finding::CannotTell) ? "cannot tell"
                                             : "all holds")
     << " (" << countOf(Result.Compared, "loop")
     << " compared with a baseline, " << countOf(Result.Pinned, "pin") << ")\n";
}

void weft::printCheckAsText(const CheckResult &Result, raw_ostream &OS) {
  constexpr StringLiteral Kinds[] = {"regression", "cannot tell", "note"};
  for (const Finding &Found : Result.Findings) {
    OS << (Found.At.Path.empty() ? "weft" : describePlace(Found.At)) << ": "
       << Kinds[Found.Kind] << ": " << getFullText(Found) << '\n';
  }
  printSummary(Result, OS);
}

static std::string percentEncode(StringRef Text,
                                 function_ref<bool(char)> IsKept) {
  std::string Encoded;
  for (char C : Text)
    Encoded += IsKept(C) ? std::string(1, C) : "%" + toHex(StringRef(&C, 1));
  return Encoded;
}

void weft::printCheckForGitHub(const CheckResult &Result, raw_ostream &OS) {
  auto Escape = [](StringRef Text, StringRef Special) {
    return percentEncode(Text, [&](char C) { return !Special.contains(C); });
  };
  constexpr StringLiteral InMessage = "%\r\n", InProperty = "%\r\n:,";
  for (const Finding &Found : Result.Findings) {
    OS << (Found.Kind == Finding::Notice ? "::notice " : "::error ");
    if (!Found.At.Path.empty())
      OS << "file=" << Escape(getShownPath(Found.At.Path), InProperty) << ',';
    if (Found.At.Line)
      OS << "line=" << Found.At.Line << ',';
    OS << "title=" << Escape("weft " + Found.Code.str(), InProperty)
       << "::" << Escape(getFullText(Found), InMessage) << '\n';
  }
  printSummary(Result, OS);
}

/// In SARIF, "[a](b)" is a link and "{0}" a placeholder.
static json::Object makeMessage(StringRef Text) {
  std::string Escaped;
  for (char C : Text) {
    if (C == '[' || C == ']' || C == '\\')
      Escaped += '\\';
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  }
  return json::Object{{"text", Escaped}};
}

static json::Object makeLocation(const Place &At) {
  std::string Uri = percentEncode(getShownPath(At.Path), [](char C) {
    return isAlnum(C) || StringRef("/-._~").contains(C);
  });
  json::Object Physical{
      {"artifactLocation",
       json::Object{{"uri", Uri[0] == '/' ? "file://" + Uri : Uri}}}};
  if (At.Line)
    Physical["region"] = json::Object{{"startLine", At.Line}};
  return json::Object{{"physicalLocation", std::move(Physical)}};
}

static json::Object makeRule(StringRef Code) {
  json::Object Rule{{"id", Code}};
  if (std::optional<Explanation> Known =
          expectedToOptional(findExplanation(Code))) {
    Rule["shortDescription"] =
        makeMessage(join(split(Known->Cause, "%0"), "X"));
    Rule["help"] = makeMessage(Known->Fix);
  }
  return Rule;
}

void weft::printCheckAsSarif(const CheckResult &Result, raw_ostream &OS) {
  std::set<StringRef> Codes;
  json::Array Rules, Results, Notifications;
  for (const Finding &Found : Result.Findings) {
    json::Object Entry{
        {"level", Found.Kind == Finding::Notice ? "note" : "error"},
        {"message", makeMessage(getFullText(Found))}};
    // Code scanning accepts no result without a place.
    if (Found.At.Path.empty()) {
      Entry["descriptor"] = json::Object{{"id", Found.Code}};
      Notifications.push_back(std::move(Entry));
      continue;
    }
    if (Codes.insert(Found.Code).second)
      Rules.push_back(makeRule(Found.Code));
    Entry["ruleId"] = Found.Code;
    Entry["locations"] = json::Array{makeLocation(Found.At)};
    Results.push_back(std::move(Entry));
  }
  json::Object Driver{{"name", "weft"}, {"rules", std::move(Rules)}};
  json::Object Invocation{
      {"executionSuccessful", Result.count(Finding::CannotTell) == 0},
      {"toolExecutionNotifications", std::move(Notifications)}};
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"invocations", json::Array{std::move(Invocation)}},
                   {"results", std::move(Results)}};
  json::OStream(OS, 2).value(
      json::Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                   {"version", "2.1.0"},
                   {"runs", json::Array{std::move(Run)}}});
  OS << '\n';
}
