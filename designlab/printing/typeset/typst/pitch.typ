// A pitch, as `pitch/one_page.py` describes it. It is scaled to fill one page and placed on that,
// outside the flow, so there can be no second.
#import "parts.typ": ink, literal, sans, serif
#let job = json(bytes(sys.inputs.document))
#let (width, height) = job.page.map(side => side * 1mm)
#let (dark, mid, bright, light) = ("dark", "mid", "bright", "light").map(name => rgb(job.inks.at(name)))
#let muted = luma(88)
#let margin = 12mm
#set document(title: job.title.text)
#set page(width: width, height: height, margin: margin)
#set text(font: sans, fill: ink)
#set par(leading: 0.55em, spacing: 0.85em)

// The size around it is the least that can be read once the page is scaled.
#let sized(size, ..rest) = context text(calc.max(size, text.size), ..rest)
#let has(words) = words.text != ""
#let said(words, gap: 0.85em) = {
  set text(dir: if words.rtl { rtl } else { ltr })
  for line in words.text.split("\n") { block(width: 100%, spacing: gap, literal(line)) }
}
#let caption(words) = sized(8.5pt, weight: "bold", tracking: 0.08em, fill: dark, upper(words))
#let section(title, body) = stack(
  spacing: 2.6mm,
  heading(outlined: false, caption(title)), line(length: 100%, stroke: 0.8pt + bright), body,
)

#let cover = image(bytes(job.cover), width: 100%, alt: "The game's cover")
#let names = {
  set text(fill: white)
  let size = calc.max(13pt, calc.min(28pt, 125pt / calc.sqrt(job.title.text.clusters().len())))
  stack(spacing: 3.6mm, ..(
    text(size, weight: "bold", { set par(leading: 0.35em); said(job.title) }),
    if has(job.tagline) { sized(11.5pt, said(job.tagline)) },
    if has(job.credit) { sized(8.5pt, fill: light, said(job.credit)) },
  ).filter(part => part != none))
}
#let facts = if job.facts != () {
  block(width: 100%, fill: light, inset: (x: 6mm, y: 3.4mm), grid(
    columns: (1fr,) * job.facts.len(), align: center,
    ..job.facts.map(fact => [#caption(fact.label)#h(0.6em)#text(14pt, weight: "bold", fill: dark, fact.value)]),
  ))
}
#let opening(is-sparse, zoom) = block(width: 100%, radius: 3mm, clip: true, fill: dark, stack(
  if is-sparse { stack(cover, pad(7mm, names)) } else {
    pad(5mm, grid(
      columns: (1fr, calc.min(1, zoom * zoom) * 1fr), column-gutter: 5mm, align: horizon,
      pad(left: 1mm, names), block(radius: 2mm, clip: true, stroke: 1.2pt + light, cover),
    ))
  },
  facts,
))

#let about = if has(job.description) { section("The game", sized(10.5pt, said(job.description))) }
#let components = if job.components != () {
  section("Components", sized(10pt, grid(
    columns: (auto, 1fr), column-gutter: 0.6em, row-gutter: 0.62em,
    ..job.components.map(((copies, name)) => (align(right, if copies != "" { strong(copies + "×") }), said(name))).flatten(),
  )))
}
#let middle = if about != none and components != none {
  grid(columns: (2.1fr, 1fr), column-gutter: 8mm, about, components)
} else if about != none { about } else { components }

#let made-up = if job.is_example {
  block(width: 100%, fill: rgb("#fff4d5"), inset: 2.4mm, radius: 1.5mm, sized(10pt, fill: rgb("#8a4b00"))[
    *Example data.* These plays, testers and quotes are made up.
  ])
}
#let record = if job.figures != () {
  section("Testing record", stack(spacing: 3.4mm, ..(
    made-up,
    grid(columns: (1fr,) * calc.max(3, job.figures.len()), column-gutter: 4mm, ..job.figures.map(figure => stack(
      spacing: 1.9mm,
      text(21pt, weight: "bold", fill: dark, figure.value),
      sized(10pt, weight: "semibold", figure.label),
      sized(8.5pt, fill: muted, figure.base),
    ))),
    if job.notes != "" { sized(8.5pt, fill: muted, job.notes) },
  ).filter(part => part != none)))
} else { made-up }

#let quotes = if job.quotes != () {
  section("Testers’ words, picked by the designer", pad(top: 0.6mm, grid(
    columns: (1fr,) * calc.min(2, job.quotes.len()), column-gutter: 7mm, row-gutter: 3.6mm,
    ..job.quotes.map(((words, source)) => block(stroke: (left: 1.6pt + mid), inset: (left: 3mm, y: 0.6mm), stack(
      spacing: 2mm,
      sized(11pt, font: serif, style: "italic", said(words + (text: "“" + words.text + "”"))),
      sized(8.5pt, fill: muted, literal(source)),
    ))),
  )))
}

#let reach = if job.address != "" or job.files != "" {
  let edition = if job.version != "" { sized(10pt, "Version " + job.version) }
  let title = caption(if job.files != "" { job.files } else { "This page online" })
  if job.address == "" { stack(spacing: 2.4mm, title, sized(10pt)[#edition, on request.]) } else {
    grid(
      columns: (1fr, 18mm), column-gutter: 3mm,
      stack(spacing: 2.4mm, title, edition, link(job.address, sized(8.5pt, underline(job.address)))),
      link(job.address, image(bytes(job.qr), width: 100%, alt: "QR code")),
    )
  }
}
#let contact = if has(job.contact) { stack(spacing: 2.4mm, caption("Contact"), sized(10pt, said(job.contact, gap: 0.55em))) }
#let ends = (contact, reach).filter(part => part != none)
#let closing = if ends != () {
  block(width: 100%, fill: light, radius: 3mm, inset: 5mm, grid(
    columns: if ends.len() == 2 { (1fr, 1.35fr) } else { (1fr,) }, column-gutter: 8mm, ..ends,
  ))
}

// On a crowded page the picture and the gaps give way before the small print does.
#let whole(is-sparse, zoom) = {
  set text(calc.min(7.5pt / zoom, 12pt))
  let gap = 6.5mm * calc.min(1, zoom)
  stack(
    spacing: gap,
    ..(opening(is-sparse, zoom), middle, record, quotes).filter(part => part != none),
    if closing != none { gap }, 1fr, closing,
  )
}

#context {
  let (across, down) = (width - 2 * margin, height - 2 * margin)
  let fits(is-sparse, zoom) = measure(block(width: across / zoom, whole(is-sparse, zoom))).height * zoom <= down
  // With little to say, the cover takes the whole width.
  let is-sparse = fits(true, 1)
  let zoom = 1.2
  while zoom > 0.1 and not fits(is-sparse, zoom) { zoom *= 0.97 }
  let body = whole(is-sparse, zoom)
  place(top + left, scale(zoom * 100%, origin: top + left, reflow: true, block(width: across / zoom, height: down / zoom, body)))
}
