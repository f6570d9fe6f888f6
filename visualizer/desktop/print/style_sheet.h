// The CSS of printed lessons and sheets. It suits both A4 and Letter.
#pragma once

#include <string_view>

namespace loopscope {

inline constexpr std::string_view print_style_sheet = R"(
@page { margin: 14mm 15mm 16mm; @bottom-center { content: counter(page); font: 8pt sans-serif; } }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { font: 10pt/1.4 Inter, "Helvetica Neue", Arial, "PingFang SC", "Microsoft YaHei", sans-serif;
  color: #1b2230; background: #fff; max-width: 180mm; margin: 0 auto; overflow-wrap: break-word; }
h1 { font-size: 19pt; line-height: 1.2; margin: 0 0 2mm; }
h2 { font-size: 12.5pt; margin: 0 0 1.5mm; padding-top: 2mm; border-top: 0.3mm solid #9aa4b5; }
h2 .note { float: right; margin-top: 1mm; font-weight: 400; }
h3 { font-size: 10pt; margin: 2mm 0 1mm; }
h1, h2, h3 { break-after: avoid; }
p { margin: 0 0 1.8mm; }
a { color: #2456d6; }
section { display: flow-root; margin-top: 4mm; }
section.whole { break-inside: avoid; }
.note, .file, figcaption { color: #566074; font-size: 8.5pt; }
code, pre { font-family: "JetBrains Mono", Menlo, Consolas, monospace; font-variant-ligatures: none; }
code { font-size: 0.9em; background: #eceff4; border-radius: 1mm; padding: 0 0.7mm; }
code.event { color: #fff; font-weight: 600; }
.item { position: relative; margin-bottom: 1mm; }
.marker { position: absolute; left: -11mm; width: 9.5mm; text-align: right; color: #566074; }
.aside { border-left: 0.8mm solid #d5dbe5; padding-left: 2.5mm; }
table { border-collapse: collapse; margin: 0 0 2mm; font-size: 9pt; }
th, td { border: 0.2mm solid #b9c1cf; padding: 1mm 2.5mm; text-align: left; vertical-align: top; }
th { background: #f3f5f9; }
td:empty { height: 8mm; min-width: 20mm; }
tr, figure, .box, .option { break-inside: avoid; }
.box, .code, .flow div { border: 0.2mm solid #c5ccd8; border-radius: 1.5mm; background: #f7f8fb; }
.box { clear: both; margin: 2mm 0; padding: 2mm 3mm 0.5mm; }
.box > h3:first-child { margin-top: 0; color: #2456d6; }
.code { display: flow-root; margin: 0 0 2mm; padding: 1mm 0; }
.code .file { padding: 0 2mm; }
pre { margin: 0; font-size: 8pt; line-height: 1.35; white-space: pre-wrap; }
pre > div { min-height: 1.35em; padding: 0 2mm 0 8mm; text-indent: -6mm; }
pre > div:empty { min-height: 0.6em; }
pre .number { display: inline-block; width: 11mm; padding-right: 2mm; text-indent: 0; text-align: right;
  color: #7c8799; user-select: none; }
pre .lit { background: #ffefd2; }
pre .lit .number { color: #1b2230; font-weight: 700; }
pre .added { background: #dcf4e7; }
pre .removed { background: #fde4e6; }
.flow { margin-bottom: 2mm; font-size: 9pt; }
.flow div { padding: 0.5mm 2mm; }
.flow p { margin: 0; text-align: center; line-height: 1.1; color: #566074; }
figure { margin: 0 0 2mm; }
figure.beside { float: right; margin-left: 4mm; }
img { display: block; max-width: 100%; max-height: 165mm; object-fit: contain; object-position: left; }
figure.image img { max-height: 90mm; }
.together { break-inside: avoid; }
.step { clear: both; break-inside: avoid; }
.sentence { margin: 0 0 2mm; padding: 1mm 2.5mm; font-size: 9pt; background: #fff7e8;
  border-left: 0.8mm solid #bd5f00; }
.question { border-color: #2456d6; background: #fff; }
.option { position: relative; padding-left: 11mm; }
.option > .letter { position: absolute; left: 0; font-weight: 600; }
.option .why { color: #3d4658; font-size: 9pt; }
.option.right > .letter, .option.right > .label { color: #0a7a4d; font-weight: 700; }
.option p { margin-bottom: 1mm; }
.blank { height: 9mm; margin-bottom: 1.5mm; padding-top: 4mm; border-bottom: 0.2mm solid #7c8799; }
.turn { margin: 2mm 0 0; text-align: right; break-before: avoid; }
.new-sheet { break-before: page; }
@media screen {
  body { padding: 10mm 0; }
  .turn { margin-bottom: 60vh; }
}
)";

}  // namespace loopscope
