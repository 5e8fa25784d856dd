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

#let said(words) = text(dir: if words.rtl { rtl } else { ltr }, literal(words.text))
#let paragraphs(words) = {
  set text(dir: if words.rtl { rtl } else { ltr })
  for line in words.text.split("\n") { if line.trim() != "" { par(literal(line)) } }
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

#let coin(card, fill, colour) = {
  let value = card.costs.first().last()
  let across = 9.5 * card.unit
  box(width: across, height: across, radius: 50%, fill: fill, stroke: card.outline, {
    set text(fill: colour, weight: "bold")
    set align(center + horizon)
    fit(card, said(value), across * 0.8, across * 0.8, 15 * card.point, words: (value,), place: horizon)
  })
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
