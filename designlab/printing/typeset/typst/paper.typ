// Pages of text, then sheets of cards as `imposition.py` has laid them out.
#import "parts.typ": sans
#import "prose.typ": prose
#let job = json(bytes(sys.inputs.document))
#let (width, height) = job.page.map(side => side * 1mm)
#set document(title: job.title)
#set page(width: width, height: height)

// Each side has been set once, as a page of another PDF, however many copies it has.
#let drawn = job.sides.map(((file, number)) => image(file, page: number))

// Ticks stand outside the cards, where a cut that misses them leaves no trace.
#let ticks(sheet) = {
  let (left, right) = (sheet.cuts_x.first() * 1mm, sheet.cuts_x.last() * 1mm)
  let (top, bottom) = (sheet.cuts_y.first() * 1mm, sheet.cuts_y.last() * 1mm)
  let cut = 0.4pt + black
  let fold = (thickness: 0.4pt, dash: "densely-dotted")
  for (xs, ys, stroke) in ((sheet.cuts_x, sheet.cuts_y, cut), (sheet.folds_x, sheet.folds_y, fold)) {
    for x in xs {
      for y in (top - 4mm, bottom + 0.7mm) {
        place(dx: x * 1mm, dy: y, line(angle: 90deg, length: 3.3mm, stroke: stroke))
      }
    }
    for y in ys {
      for x in (left - 4mm, right + 0.7mm) {
        place(dx: x, dy: y * 1mm, line(length: 3.3mm, stroke: stroke))
      }
    }
  }
}

#let caption(sheet, number) = {
  let (left, top) = (sheet.cuts_x.first() * 1mm, sheet.cuts_y.first() * 1mm)
  let advice = "Print at actual size (100%)" + (
    "none": "",
    duplex: ", on both sides, flipped on the long edge",
    fold: ", and fold each back behind its front",
  ).at(job.paper.backs)
  let words = text(6.5pt, font: sans, fill: luma(110), (job.title, "Sheet " + str(number), advice).join("  ·  "))
  if top >= 10mm { place(dx: left + 2mm, dy: top - 6.5mm, words) }
  else if left >= 9mm { place(dx: left - 6.5mm, dy: top + 2mm, rotate(-90deg, reflow: true, box(words))) }
}

#set page(foreground: context [#metadata(here().page())<report>])

#if job.text != none {
  prose(job.title, job.text)
  // A sheet's fronts and backs must land on one piece of paper.
  if job.paper.backs == "duplex" and job.sheets != () { pagebreak(to: "odd") }
}

#for (index, sheet) in job.sheets.enumerate() {
  page(margin: 0pt, {
    let has-fronts = sheet.cuts_x != ()
    for slot in sheet.slots {
      let edge = if job.paper.cut_marks and has-fronts { 0.5pt + luma(190) }
      let card = block(stroke: edge, drawn.at(slot.side))
      place(dx: slot.x * 1mm, dy: slot.y * 1mm, rotate(slot.turn * 1deg, reflow: true, card))
    }
    if has-fronts {
      if job.paper.cut_marks { ticks(sheet) }
      caption(sheet, 1 + if job.paper.backs == "duplex" { calc.quo(index, 2) } else { index })
    }
  })
}
