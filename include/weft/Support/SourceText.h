//===- SourceText.h - A source file's code and comments -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_SOURCETEXT_H
#define WEFT_SUPPORT_SOURCETEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ErrorOr.h"
#include <string>
#include <vector>

namespace weft {

/// C, C++ or Fortran, by the file's name. Lines and columns count from 1, as
/// the compiler counts them; one that does not exist holds no text.
class SourceText {
public:
  struct Comment {
    unsigned Line;
    /// Without the characters that open and close it.
    std::string Text;
  };

  SourceText(std::string Bytes, llvm::StringRef Path);
  static llvm::ErrorOr<SourceText> read(llvm::StringRef Path);

  bool isFortran() const { return IsFortran; }
  std::string getHash() const;
  unsigned getLineCount() const { return LineStarts.size(); }
  llvm::ArrayRef<Comment> getComments() const { return Comments; }

  /// Without its ending or a byte-order mark.
  llvm::StringRef getLine(unsigned Line) const;
  /// The same, with comments turned into spaces.
  llvm::StringRef getCode(unsigned Line) const;

  /// What the loop or statement at the position does, on one short line without
  /// comments. A loop's header is left out, so that it is the same text in any
  /// order of the loops.
  std::string getBody(unsigned Line, unsigned Column, unsigned LastLine) const;
  /// Where the call at the position ends. Compilers note only its start.
  unsigned getLastLine(unsigned Line, unsigned Column) const;

private:
  llvm::StringRef slice(llvm::StringRef Text, unsigned Line) const;
  size_t skipLiteral(size_t At) const;
  void findComments(bool IsFixedForm);
  llvm::StringRef getFortranBody(size_t Begin, unsigned Line,
                                 unsigned LastLine) const;
  llvm::StringRef getCBody(size_t Begin) const;
  size_t findEnd(size_t At, bool IsBlock) const;

  std::string Bytes, Code;
  bool IsFortran;
  std::vector<size_t> LineStarts;
  std::vector<Comment> Comments;
};

/// \p Text without a leading UTF-8 byte-order mark.
llvm::StringRef dropByteOrderMark(llvm::StringRef Text);

/// The names, numbers and single other characters of \p Code.
std::vector<llvm::StringRef> splitIntoTokens(llvm::StringRef Code);

} // namespace weft

#endif // WEFT_SUPPORT_SOURCETEXT_H
