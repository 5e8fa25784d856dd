// What the layouts are made of. `card` is a side from `sides.describe`, with its inks and measures.
#let sans = "Source Sans Pro"
#let serif = "Libertinus Serif"
#let ink = rgb("#1f1e1c")
#let smallest = 5pt

#let has(words) = words.text != ""
// Left to the fallback, an emoji made of several characters loses some of them.
#let emoji-font = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji")
#let joined-emoji = regex("\\p{Emoji}+\\x{FE0F}?(\\x{200D}\\p{Emoji}+\\x{FE0F}?)+")
#let literal(string) = if "\u{200d}" in string {
  show joined-emoji: set text(font: emoji-font)
  string
} else { string }

// It takes no more height than a letter, so that lines with icons are spaced like the rest.
#let icon(file, alt: none) = box(width: 1.2em, height: 0.7em, place(
  center + horizon,
  image(file, width: 1.2em, height: 1.2em, fit: "contain", alt: alt),
))

#let styles = (b: text.with(weight: "bold"), i: emph, s: strike, u: underline)
#let run-of(run) = if "icon" in run { icon(run.icon) } else {
  run.styles.clusters().fold(literal(run.text), (body, style) => styles.at(style)(body))
}
#let line-of(runs) = [#runs.map(run-of).join()]
#let icons-in(words) = words.lines.flatten().filter(run => "icon" in run).len()

#let said(words) = text(dir: if words.rtl { rtl } else { ltr }, words.lines.map(line-of).join(linebreak()))
#let paragraphs(words) = {
  set text(dir: if words.rtl { rtl } else { ltr })
  for line in words.lines { if line.any(run => run.text != "") { par(line-of(line)) } }
}

// Sets `body` at the largest size, down from `size`, at which it fits the box with no word
// running over. What never fits is clipped, and reported. With `hug`, the box shrinks to it.
#let fit(card, body, width, height, size, words: (), hug: false, place: top) = context {
  let longest = words.map(w => w.longest).flatten()
  let widest = if longest == () { 0pt } else {
    measure(text(size, longest.join("\n"))).width
  }
  let largest = if widest > width { size * (width / widest) * 0.98 } else { size }
  let least = calc.min(smallest, size)
  let tall(size) = measure(block(width: width, text(size, body))).height
  let chosen = calc.max(largest, least)
  let needed = tall(chosen)
  while needed > height and chosen > least {
    // Text's area goes with the square of its size, so this lands near the answer.
    chosen = calc.max(least, chosen * calc.min(0.95, calc.sqrt(calc.max(height / needed, 0)) * 1.02))
    needed = tall(chosen)
  }
  let over = needed > height or largest < least
  if over [#metadata(card.number)<report>]
  block(
    width: width,
    height: if hug { calc.min(needed, height) } else { height },
    clip: over,
    align(if over { top } else { place }, text(chosen, body)),
  )
}

#let fill-with(card, body, size, ..options) = layout(space => {
  fit(card, body, space.width, space.height, size, ..options)
})

// A picture with a see-through ground is an icon, and is shown whole.
#let picture(card) = if card.art.clear {
  pad(1.5 * card.unit, image(card.art.file, width: 100%, height: 100%, fit: "contain"))
} else {
  image(card.art.file, width: 100%, height: 100%, fit: "cover")
}

#let is-coin(card) = card.costs.len() == 1 and not has(card.costs.first().first())

// A cost that is paid in icons stretches its coin.
#let coin-width(card) = {
  let value = card.costs.first().last()
  let icons = icons-in(value)
  let letters = value.text.replace(" ", "").clusters().len()
  card.unit * if icons == 0 { 9.5 } else { calc.clamp(3.4 + 6 * icons + 2.9 * letters, 9.5, 25) }
}

#let coin(card, fill, colour) = {
  let value = card.costs.first().last()
  let (width, across) = (coin-width(card), 9.5 * card.unit)
  // Icons have colours of their own, which a coloured coin would drown.
  let is-plain = icons-in(value) > 0 and fill != white
  let (fill, colour, edge) = if is-plain { (white, card.deep, 0.6pt + card.colour) } else { (fill, colour, card.outline) }
  box(width: width, height: across, radius: across / 2, fill: fill, stroke: edge, {
    set text(fill: colour, weight: "bold")
    set align(center + horizon)
    if icons-in(value) == 0 {
      fit(card, said(value), across * 0.8, across * 0.8, 15 * card.point, words: (value,), place: horizon)
    } else {
      context {
        let natural = measure(text(14 * card.point, said(value))).width
        text(14 * card.point * calc.min(1, (width - 2.6 * card.unit) / natural), said(value))
      }
    }
  })
}

#let has-main(card) = has(card.main.last())
#let main-width(card) = card.unit * calc.max(
  3 + 4 * card.main.last().text.clusters().len(),
  calc.min(14, 2 + 1.1 * card.main.first().text.clusters().len()),
)

// The main number, large, with its label under it.
#let main-number(card) = {
  let (label, value) = card.main
  let size = if has(label) { 21 } else { 26 }
  let small = calc.max(6 * card.point, 4.5pt)
  set text(font: sans, weight: "bold", top-edge: "cap-height", bottom-edge: "baseline")
  set align(center)
  block(width: main-width(card), stack(
    spacing: 1.1 * card.unit,
    text(size * card.point, said(value)),
    ..if has(label) {
      (text(weight: "semibold", fit(card, said(label), main-width(card), 3 * small, small, words: (label,), hug: true)),)
    },
  ))
}

// Costs that no coin can hold, and the other columns, each with its heading.
#let labelled(card) = if is-coin(card) { card.facts } else { card.costs + card.facts }
#let is-short(pair) = pair.last().text.len() <= 14 and pair.first().text.len() <= 16

#let chips(card) = {
  let costs = if is-coin(card) { () } else { card.costs }
  set par(leading: 0.25em)
  labelled(card)
    .filter(is-short)
    .map(pair => box(
      fill: if pair in costs { card.solid } else { card.tint },
      stroke: card.outline,
      radius: 0.3em,
      inset: (x: 0.45em, y: 0.2em),
      {
        set text(font: sans, fill: if pair in costs { card.on-solid } else { ink })
        text(0.78em, said(pair.first()))
        h(0.3em)
        text(weight: "bold", said(pair.last()))
      },
    ))
    .join([#h(0.25em, weak: true)#sym.zws])
}

#let body-words(card) = (card.text, card.flavour, ..labelled(card).flatten())
#let has-body(card) = has(card.text) or has(card.flavour) or labelled(card) != ()

#let body(card) = {
  set par(spacing: 0.6em)
  if labelled(card).any(is-short) { block(below: 0.7em, chips(card)) }
  paragraphs(card.text)
  for (label, value) in labelled(card).filter(pair => not is-short(pair)) {
    par[#text(0.85em, weight: "bold", fill: card.deep, said(label)) #said(value)]
  }
  if has(card.flavour) {
    set text(0.9em, font: serif, style: "italic", fill: luma(80))
    block(above: 1em, width: 100%, paragraphs(card.flavour))
  }
}

#let title(card, width, height, size, ..options) = {
  set text(weight: "bold")
  set par(leading: 0.1em, spacing: 0.1em)
  fit(card, paragraphs(card.title), width, height, size * card.point, words: (card.title,), ..options)
}

#let kind-line(card, width, colour) = {
  set text(font: sans, weight: "semibold", fill: colour)
  set par(leading: 0.1em, spacing: 0.1em)
  let size = calc.max(9 * card.point, 5.5pt)
  fit(card, paragraphs(card.kind), width, 2.2 * size, size, words: (card.kind,), hug: true)
}

#let stamp(card) = {
  let size = calc.max(6 * card.point, 4.5pt)
  // A bare number could be taken for one of the card's values.
  let mark = if card.stamp.starts-with(regex("\\d")) { "v" } + card.stamp
  text(calc.min(size, card.inner / (0.6 * mark.len() + 1)), font: sans, fill: luma(95), mark)
}
