//===- HtmlAssets.h - The style and script of the report ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_HTMLASSETS_H
#define WEFT_REPORT_HTMLASSETS_H

namespace weft {

constexpr const char *HtmlStyle = R"css(
:root { color-scheme: light dark; --text: #1c2128; --dim: #59636e; --page: #f4f5f7;
  --card: #fff; --line: #d5dae0; --good: #116329; --bad: #b3261e; --done: #0550ae;
  --mark: #fff6d6; }
@media (prefers-color-scheme: dark) { :root { --text: #e6edf3; --dim: #9ba6b2;
  --page: #0d1117; --card: #161b22; --line: #30363d; --good: #56d364; --bad: #ff8b83;
  --done: #79c0ff; --mark: #33290a; } }
body { margin: 0; font: 14px/1.45 system-ui, sans-serif; color: var(--text);
  background: var(--page); }
code, .source { font: 12.5px/1.5 ui-monospace, "DejaVu Sans Mono", monospace; }
header, form, main { padding: 10px 20px; }
header, form { background: var(--card); }
h1 { margin: 6px 0 2px; font-size: 20px; }
p { margin: 2px 0; overflow-wrap: anywhere; }
form { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: 8px 18px;
  align-items: center; border-bottom: 1px solid var(--line); }
input, select { font: inherit; }
input[type=search] { width: 18em; }
output { margin-left: auto; }
section { margin: 12px 0; background: var(--card); border: 1px solid var(--line);
  border-radius: 6px; }
h2 { margin: 0; padding: 8px 12px; font-size: 15px; overflow-wrap: anywhere;
  border-bottom: 1px solid var(--line); }
h2 span { margin-left: 10px; font-weight: normal; font-size: 13px; }
.sides { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); }
@media (max-width: 900px) { .sides { grid-template-columns: minmax(0, 1fr); } }
.source { padding: 8px 0; tab-size: 4; border-right: 1px solid var(--line); }
.source div { white-space: pre-wrap; overflow-wrap: anywhere; padding: 0 12px 0 4.5em; }
.source div::before { content: attr(data-line); display: inline-block; width: 3.5em;
  margin: 0 1em 0 -4.5em; text-align: right; color: var(--dim); }
.source p { padding: 0 12px; }
.source .loop { background: var(--mark); }
.verdicts > div { padding: 8px 12px; }
.verdicts > div + div { border-top: 1px solid var(--line); }
.dim, output { color: var(--dim); }
.good { color: var(--good); } .bad { color: var(--bad); } .done { color: var(--done); }
.badge { margin-left: 6px; padding: 0 8px; border: 1px solid; border-radius: 10px;
  white-space: nowrap; }
)css";

constexpr const char *HtmlScript = R"js(
const form = document.forms[0];
const nests = [...document.querySelectorAll("section")].map(node => ({
  node, text: node.textContent.toLowerCase(), tags: node.dataset.tags.split(" ")}));
function filter() {
  const words = form.elements.words.value.toLowerCase().split(/\s+/);
  const tags = new FormData(form).getAll("tag").filter(Boolean);
  let shown = 0;
  for (const nest of nests) {
    nest.node.hidden = !(words.every(word => nest.text.includes(word)) &&
                         tags.every(tag => nest.tags.includes(tag)));
    shown += !nest.node.hidden;
  }
  form.elements.count.value = shown + " of " + nests.length + " shown";
}
form.addEventListener("input", filter);
form.addEventListener("submit", event => event.preventDefault());
filter();
)js";

} // namespace weft

#endif // WEFT_REPORT_HTMLASSETS_H
