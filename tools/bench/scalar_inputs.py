"""The source files on which the scalar passes are compared with LLVM's."""

from pathlib import Path

from kernels import CASES, Kernel

# Each library's header, and the macro that makes it define its functions.
STB_LIBRARIES = {
    "stb_ds": "STB_DS_IMPLEMENTATION",
    "stb_dxt": "STB_DXT_IMPLEMENTATION",
    "stb_image": "STB_IMAGE_IMPLEMENTATION",
    "stb_image_resize": "STB_IMAGE_RESIZE_IMPLEMENTATION",
    "stb_image_write": "STB_IMAGE_WRITE_IMPLEMENTATION",
    "stb_perlin": "STB_PERLIN_IMPLEMENTATION",
    "stb_rect_pack": "STB_RECT_PACK_IMPLEMENTATION",
    "stb_sprintf": "STB_SPRINTF_IMPLEMENTATION",
    "stb_truetype": "STB_TRUETYPE_IMPLEMENTATION",
    "stb_vorbis": "STB_VORBIS_IMPLEMENTATION",
}

# Sections in a function of the usual size, which has about a thousand instructions.
USUAL_SECTIONS = 16
GROWTH_FACTOR = 10

_SECTION = """
  if (s->limit > {k}) total += s->scale * (x + {k}) + (x + {k}) * s->scale;
  out[{k}] = total;
  for (int i = 0; i < n; i++) {{
    out[i + {k}] += in[i] * s->scale + in[i] * (x * {k} + s->limit);
    if (in[i] > x + {k}) total += s->limit;
  }}
"""


def real_code(directory: Path) -> list[Kernel]:
    """The stb libraries, through files written to `directory`, and the bundled C++."""
    inputs = []
    for name, macro in STB_LIBRARIES.items():
        source = directory / f"{name}.c"
        source.write_text(f"#include <string.h>\n#define {macro}\n#include <stb/{name}.h>\n")
        inputs.append(Kernel(name, source))
    return [*inputs, Kernel("containers", CASES / "scalar" / "containers.cpp")]


def _generate(source: Path, functions: int, sections: int) -> Kernel:
    body = "".join(_SECTION.format(k=k) for k in range(1, sections + 1))
    source.write_text("struct state { int limit; float scale; };\n" + "".join(
        f"float f{number}(struct state *s, float *restrict out, float *in, int n, int x) {{\n"
        f"  float total = 0;{body}  return total;\n}}\n"
        for number in range(functions)
    ))
    return Kernel(source.stem, source)


def generated(directory: Path) -> tuple[Kernel, Kernel]:
    """The same amount of code as several usual functions, and as one large function."""
    return (
        _generate(directory / "generated-usual.c", GROWTH_FACTOR, USUAL_SECTIONS),
        _generate(directory / "generated-large.c", 1, GROWTH_FACTOR * USUAL_SECTIONS),
    )
