//===- Report.cpp - The remarks of weft-soa -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "weft/Program/SoA.h"
#include "weft/Support/Remarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;
using namespace weft::layout;

/// \p Type without typedefs and qualifiers, if that is a struct or a class.
static const DICompositeType *getStruct(const DIType *Type) {
  while (const auto *Derived = dyn_cast_or_null<DIDerivedType>(Type)) {
    if (Derived->getTag() != dwarf::DW_TAG_typedef &&
        Derived->getTag() != dwarf::DW_TAG_const_type)
      return nullptr;
    Type = Derived->getBaseType();
  }
  return Type && (Type->getTag() == dwarf::DW_TAG_structure_type ||
                  Type->getTag() == dwarf::DW_TAG_class_type)
             ? dyn_cast<DICompositeType>(Type)
             : nullptr;
}

Report::Report(Module &M)
    : IsEnabled(
          M.getContext().getLLVMRemarkStreamer() ||
          M.getContext().getDiagHandlerPtr()->isAnyRemarkEnabled(SoAPassName)) {
  if (!IsEnabled)
    return;
  DebugInfoFinder Finder;
  Finder.processModule(M);
  // A struct without a name goes by that of its typedef.
  for (const DIType *Named : Finder.types())
    if (const DICompositeType *Type = getStruct(Named);
        Type && !Named->getName().empty() &&
        (Type == Named || Type->getName().empty()))
      Structs[Type->getSizeInBits() / 8].push_back(
          {Named->getName().split('<').first.str(), Type});
}

/// "Cell" for "mesh::Cell<float>", mangled or not.
static std::string getPlainName(StringRef TypeName) {
  std::string Full = demangle(TypeName);
  StringRef Name = StringRef(Full).split('<').first;
  Name = Name.substr(Name.find_last_of(": ") + 1);
  return Name == "anon" ? "" : Name.str();
}

Report::Struct Report::findStruct(const Sweep &S) const {
  std::string Name = getPlainName(S.TypeName);
  SmallVector<Struct, 1> Fitting = Structs.lookup(S.ElementSize);
  erase_if(Fitting, [&](const Struct &Candidate) {
    return Name.empty() ? isSystemFile(Candidate.Type->getFile())
                        : Candidate.Name != Name;
  });
  // Under LTO each file has its own copy of a type.
  if (Fitting.empty() || any_of(Fitting, [&](const Struct &Other) {
        return Other.Name != Fitting[0].Name ||
               Other.Type->getLine() != Fitting[0].Type->getLine();
      }))
    return {Name};
  return Fitting[0];
}

/// Adds the members of \p Type, which starts at byte \p Start, that are used.
static void addFields(const DICompositeType &Type, uint64_t Start,
                      const std::string &Prefix, ArrayRef<double> Usage,
                      SmallVectorImpl<std::string> &Names) {
  for (const DINode *Element : Type.getElements()) {
    const auto *Member = dyn_cast<DIDerivedType>(Element);
    if (!Member || Member->isStaticMember() ||
        (Member->getTag() != dwarf::DW_TAG_member &&
         Member->getTag() != dwarf::DW_TAG_inheritance))
      continue;
    uint64_t First = Start + Member->getOffsetInBits() / 8;
    ArrayRef<double> Own =
        Usage.drop_front(std::min<size_t>(First, Usage.size()))
            .take_front(divideCeil(Member->getSizeInBits(), 8));
    std::string Name = Prefix + Member->getName().str();
    const DICompositeType *Inner = getStruct(Member->getBaseType());
    if (Inner && Member->getName().empty())
      addFields(*Inner, First, Prefix, Usage, Names);
    else if (Inner && is_contained(Own, 0.0) && !isSystemFile(Inner->getFile()))
      addFields(*Inner, First, Name + ".", Usage, Names);
    else if (any_of(Own, [](double Share) { return Share > 0; }))
      Names.push_back("'" + Name + "'");
  }
}

/// "'x' and 'y' (16 of 40 bytes)", or without debug information their offsets.
static std::string describeFields(const Sweep &S, const DICompositeType *Type) {
  SmallVector<double> Usage = S.getUsage();
  SmallVector<std::string> Names;
  if (Type)
    addFields(*Type, 0, "", Usage, Names);
  std::string Text;
  if (Names.empty()) {
    std::set<int64_t> Offsets;
    for (const Sweep::Member &M : S.Members)
      Offsets.insert(M.Offset);
    for (int64_t Offset : Offsets)
      Names.push_back(itostr(Offset));
    Text =
        Names.size() == 1 ? "the field at offset " : "the fields at offsets ";
  }
  return Text + joinAnd(Names) + " (" +
         itostr(Usage.size() - count(Usage, 0.0)) + " of " +
         itostr(S.ElementSize) + " bytes)";
}

static std::string describeArray(StringRef TypeName) {
  return TypeName.empty() ? "array of structs"
                          : ("array of '" + TypeName + "'").str();
}

void Report::applied(const Sweep &S, const Columns &Layout) {
  if (!IsEnabled)
    return;
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  Struct Element = findStruct(S);
  OptimizationRemark Remark(SoAPassName, "split",
                            getUserLocation(S.L->getStartLoc()),
                            S.L->getHeader());
  Remark << "split the " << Argument("Array", describeArray(Element.Name))
         << " into " << Argument("Arrays", Layout.All.size())
         << " arrays, so that this loop walks over only "
         << Argument("Fields", describeFields(S, Element.Type));
  S.L->getHeader()->getContext().diagnose(Remark);
}

void Report::missed(const Sweep &S, const Refusal &Refused) {
  if (!IsEnabled)
    return;
  Struct Element = findStruct(S);
  DebugLoc At = getUserLocation(S.L->getStartLoc());
  std::string Opening = describeArray(Element.Name) +
                        " not split, though this loop uses only " +
                        describeFields(S, Element.Type);
  std::string Place = At ? getFullPath(At->getFile()) + utostr(At.getLine())
                         : S.L->getHeader()->getParent()->getName().str();
  if (Said.insert(Place + Opening).second)
    S.L->getHeader()->getContext().diagnose(
        makeMissedRemark(SoAPassName, At, S.L->getHeader(), Opening, Refused));
}
