export const STYLE = `
:root { --ink: #1c2026; --faint: #59616b; --rule: #d8dce1; --shade: #f5f6f8; --tone: #59616b; }
.held { --tone: #17733a; }
.refuted { --tone: #bd2020; }
.vacuous, .undecided { --tone: #8f5c00; }
.measured { --tone: #1f64ad; }
.unchecked { --tone: #59616b; }

* { box-sizing: border-box; min-width: 0; }
html { -webkit-text-size-adjust: 100%; print-color-adjust: exact; }
body {
  max-width: 58rem; margin: 0 auto; padding: 2.2rem 1rem; color: var(--ink); background: white;
  font: 1rem/1.45 Charter, "Bitstream Charter", Cambria, Georgia, "Liberation Serif", serif; overflow-wrap: break-word;
}
h1 { font-size: 1.75rem; line-height: 1.2; margin: 0 0 1.2rem; }
h2 { font-size: 1.4rem; line-height: 1.25; margin: 0; }
h3 { font-size: 1.12rem; margin: 2rem 0 0.5rem; }
h4 { font-size: 1rem; margin: 0; }
h3, .heading { break-after: avoid; }
p { margin: 0.5rem 0; }
a { color: inherit; text-decoration-color: #9aa1aa; text-underline-offset: 2px; }
sup { line-height: 0; }
section { margin-top: 3rem; }
section > .heading { border-bottom: 2px solid var(--ink); padding-bottom: 0.3rem; margin-bottom: 1rem; }
.heading { display: flex; justify-content: space-between; align-items: baseline; gap: 1rem; }
.note, figcaption, dl, table, .badge, .notation, .key { font: 0.8rem/1.45 system-ui, "Liberation Sans", sans-serif; }
.note, figcaption, dt, th, .notation { color: var(--faint); font-weight: normal; }
.numeral, h4 .note { white-space: nowrap; }

code, pre { font: 0.78rem/1.45 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; }
pre { margin: 0.4rem 0; padding: 0.5rem 0.7rem; background: var(--shade); white-space: pre-wrap; overflow-wrap: anywhere; }
.command { padding: 0.2rem 0.5rem; user-select: all; }

math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre", math; }
mover > mo { position: relative; top: -0.16em; }
.display { overflow: auto hidden; padding: 0.25rem 0; }
.display math { math-style: normal; margin: 0.15rem 0; }

.badge {
  display: inline-block; flex: none; padding: 0 0.55rem; border: 1px solid var(--tone); border-radius: 1rem;
  color: var(--tone); background: white; font-weight: 600; text-align: center; text-decoration: none;
}
.badge.refuted { color: white; background: var(--tone); }
.callout, .link {
  padding: 0.6rem 0.9rem; border-left: 4px solid var(--tone); break-inside: avoid;
  background: color-mix(in srgb, var(--tone) 7%, white);
}
.callout { margin: 0.8rem 0; }
.outcome { margin: 0.2rem 0 0.6rem; color: var(--tone); font-size: 1.35rem; font-weight: bold; }
.verdict ul, .chain, .notation { margin: 0; padding: 0; list-style: none; }
.verdict li { display: grid; grid-template-columns: 6rem 1fr; gap: 0.7rem; align-items: baseline; margin: 0.45rem 0; }
.verdict a { font-weight: bold; }

.chain { max-width: 44rem; margin: 0 auto; }
.by { position: relative; margin-left: 1.6rem; padding: 0.45rem 0 0.55rem 0.9rem; border-left: 2px solid var(--faint); }
.by::after {
  content: ""; position: absolute; left: -7px; bottom: -1px;
  border: 6px solid transparent; border-top: 9px solid var(--faint); border-bottom: 0;
}
.by .badge { margin: 1px 0; font-weight: normal; }
.link { border: 1px solid var(--tone); border-radius: 6px; padding: 0.4rem 0.9rem; }

.entry {
  display: grid; grid-template-columns: 1fr 19.5rem; gap: 0.1rem 1.5rem; align-content: start;
  padding: 0.55rem 0; border-top: 1px solid var(--rule); break-inside: avoid;
}
.entry .heading { grid-column: 1 / -1; }
.entry p { margin: 0.1rem 0; }
dl { display: grid; grid-template-columns: 4.7rem 1fr; align-content: start; margin: 0.2rem 0 0; }
dd { margin: 0; }
.meter { display: inline-flex; width: 6rem; height: 0.55rem; margin-right: 0.5rem; background: var(--rule); }
.meter span { background: var(--tone); }
.notation { columns: 22rem; padding: 0.5rem 0.8rem; background: var(--shade); }
.notation li, .key li { break-inside: avoid; margin-bottom: 0.15rem; }
.notation math { color: var(--ink); }

.abreast { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 20rem), 1fr)); gap: 0.5rem 2.2rem; }
.histograms { display: grid; grid-template-columns: repeat(auto-fill, minmax(13.5rem, 1fr)); gap: 0.8rem 1.5rem; }
figure { margin: 0.6rem 0; break-inside: avoid; }
figure svg { width: 100%; }
figcaption { margin-top: 0.3rem; }

.scroll { overflow-x: auto; }
table { margin: 0.6rem 0; border-collapse: collapse; border-bottom: 1px solid var(--ink); }
th, td { padding: 0.25rem 1.1rem 0.25rem 0; text-align: left; vertical-align: baseline; white-space: nowrap; }
th { border-bottom: 1px solid var(--ink); }
td { border-top: 1px solid var(--rule); }
tr, pre, .chain { break-inside: avoid; }
.prose { white-space: pre-wrap; }

@media screen and (max-width: 42rem) {
  body { padding-top: 1.2rem; }
  h1 { font-size: 1.4rem; }
  h2, .outcome { font-size: 1.15rem; }
  td:first-child { white-space: normal; }
  th, td { padding-right: 0.6rem; }
  h4 .note { display: block; white-space: normal; }
  .entry, .verdict li { grid-template-columns: 1fr; gap: 0.15rem; }
  .verdict .badge { justify-self: start; }
  .display { font-size: 0.92rem; }
}

@page { margin: 16mm; @bottom-center { content: counter(page); font: 8pt sans-serif; } }
@media print {
  html { font-size: 12.5px; }
  body { max-width: none; padding: 0; }
  th, td { white-space: normal; }
  figure svg { max-height: 220mm; }
}
`;
