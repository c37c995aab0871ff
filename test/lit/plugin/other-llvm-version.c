// In another major version of LLVM the plugin says so and exits. Preloading
// this file makes the host report such a version.

// RUN: clang -shared -fPIC -DMAJOR=99 %s -o %t.newer.so
// RUN: not env LD_PRELOAD=%t.newer.so %weft_opt -passes=weft \
// RUN:   -disable-output /dev/null 2>&1 | FileCheck %s -DHOST=99
// RUN: clang -shared -fPIC -DMAJOR=0 %s -o %t.older.so
// RUN: not env LD_PRELOAD=%t.older.so %weft_opt -passes=weft \
// RUN:   -disable-output /dev/null 2>&1 | FileCheck %s -DHOST='15 or older'

// CHECK: error: this Weft plugin was built for LLVM {{[0-9]+}}, but was loaded into LLVM [[HOST]]

void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch) {
  *major = MAJOR;
  *minor = *patch = 0;
}
