// Sets the nodes of `prose.py`.
#import "parts.typ": icon, ink, literal, sans, serif
#let accent = rgb("#2f4a8a")
#let faint = 0.5pt + luma(200)

#let picture(value) = layout(space => {
  // As large as on a screen, but within the page.
  let width = calc.min(value.width * 0.75pt, space.width, 150mm * value.width / value.height)
  image(value.file, width: width, alt: value.alt)
})

#let table-of(node, draw) = {
  let cells(row) = row.children.map(cell => table.cell(
    align: (right: right, center: center).at(str(cell.value), default: start),
    draw(cell),
  ))
  let columns = calc.max(..node.children.map(row => row.children.len()))
  let filled(row) = cells(row) + ([],) * (columns - row.children.len())
  let (head, ..rows) = node.children
  set text(calc.max(5.5pt, calc.min(10pt, 80pt / columns)), font: sans)
  table(
    columns: columns,
    inset: (x: 0.6em, y: 0.55em),
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt + ink } else { faint }),
    table.header(..filled(head)),
    ..rows.map(filled).flatten(),
  )
}

#let kinds = (
  title: (node, body) => block(below: 0.9em, text(28pt, font: sans, weight: "bold", body)),
  subtitle: (node, body) => block(below: 2em, text(11pt, font: sans, fill: luma(90), body)),
  contents: (node, body) => block(below: 2em, text(10pt, font: sans, outline(title: none, depth: node.value))),
  heading: (node, body) => heading(level: node.value, body),
  paragraph: (node, body) => block(width: 100%, spacing: 1.2em, body),
  indented: (node, body) => pad(left: node.value * 1.2em, body),
  blockquote: (node, body) => block(inset: (left: 1em, y: 0.3em), stroke: (left: 2pt + luma(200)), body),
  pre: (node, body) => block(width: 100%, fill: luma(245), inset: 0.8em, radius: 2pt, raw(node.children.join(), block: true)),
  hr: (node, body) => line(length: 100%, stroke: faint),
  page: (node, body) => pagebreak(weak: true),
  image: (node, body) => box(picture(node.value)),
  icon: (node, body) => icon(node.value.file, alt: node.value.alt),
  link: (node, body) => if node.value == "" { body } else { link(node.value, text(fill: accent, body)) },
  code: (node, body) => text(0.85em, font: "DejaVu Sans Mono", body),
  strong: (node, body) => strong(body),
  th: (node, body) => strong(body),
  em: (node, body) => emph(body),
  s: (node, body) => strike(body),
  u: (node, body) => underline(body),
  sub: (node, body) => sub(body),
  sup: (node, body) => super(body),
  small: (node, body) => text(0.85em, body),
  added: (node, body) => text(fill: rgb("#14532d"), highlight(fill: rgb("#dff3e4"), underline(offset: 2pt, body))),
  removed: (node, body) => text(fill: rgb("#a3231b"), strike(body)),
  qr: (node, body) => block(above: 3em, width: 100%, breakable: false, stroke: faint, radius: 4pt, inset: 0.6em, grid(
    columns: (34mm, 1fr), column-gutter: 0.8em, align: horizon,
    image(bytes(node.value), width: 100%, alt: "QR code"), text(10pt, font: sans, body),
  )),
  tick: (node, body) => box(width: 0.8em, height: 0.8em, baseline: 0.08em, stroke: 0.6pt + ink, radius: 1pt),
)

#let draw(node) = {
  if type(node) == str { return literal(node) }
  if node.kind == "table" { return table-of(node, draw) }
  let parts = node.children.map(draw)
  let drawn = if node.kind == "bullet_list" { list(..parts) }
  else if node.kind == "ordered_list" { enum(start: node.value, ..parts) }
  else { kinds.at(node.kind, default: (node, body) => body)(node, [#parts.join()]) }
  if node.kind in ("paragraph", "heading", "title", "bullet_list", "ordered_list") {
    text(dir: if node.rtl { rtl } else { ltr }, drawn)
  } else { drawn }
}

#let prose(title, root) = {
  set page(margin: (x: 27mm, top: 24mm, bottom: 26mm), footer: context {
    set text(8pt, font: sans, fill: luma(100))
    grid(columns: (1fr, auto), column-gutter: 1em, title, counter(page).display())
  })
  set text(11.5pt, font: serif, fill: ink)
  set par(leading: 0.62em)
  set list(indent: 0.5em, spacing: 0.75em)
  set enum(indent: 0.5em, spacing: 0.75em)
  show heading: set text(11.5pt, font: sans, weight: "semibold")
  show heading: set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 1): set text(18pt, fill: accent)
  show heading.where(level: 2): set text(14pt, fill: accent)
  draw(root)
}
