// Each layout fills the cut size. Grounds reach `card.bleed` beyond it.
#import "parts.typ": *

#let ground(card, fill, body: none) = place(dx: -card.bleed, dy: -card.bleed, block(
  width: card.width + 2 * card.bleed,
  height: card.height + 2 * card.bleed,
  fill: fill,
  body,
))

// Rows are (height, content), and `none` is left out.
#let rows(card, gap: 2, ..rows) = {
  let kept = rows.pos().filter(row => row != none)
  grid(columns: 100%, rows: kept.map(array.first), row-gutter: gap * card.unit, ..kept.map(array.last))
}

#let title-and-coin(card, width, coin-fill, coin-ink) = {
  let beside = if is-coin(card) { coin-width(card) + 1.5 * card.unit } else { 0pt }
  let before = if has-main(card) { main-width(card) + 1.5 * card.unit } else { 0pt }
  grid(
    columns: (before, 1fr, beside),
    align: (horizon, horizon, horizon + right),
    if has-main(card) { main-number(card) },
    title(card, width - before - beside, 10 * card.unit, 14.5, place: horizon),
    if is-coin(card) { coin(card, coin-fill, coin-ink) },
  )
}

#let text-box(card, size, ..options) = {
  fill-with(card, body(card), size * card.point, words: body-words(card), ..options)
}

#let text-length(card) = body-words(card).map(words => words.text.len()).sum()

// Long text takes room from the picture before it shrinks.
#let picture-share(card) = {
  let length = text-length(card)
  if length > 320 { 0.45fr } else if length > 140 { 0.8fr } else { 1.25fr }
}

// A few words on a bare card can be read from across the table.
#let text-size(card) = if card.art == none and text-length(card) < 120 { 13 } else { 11 }

#let large-title(card) = layout(space => {
  set align(center)
  set text(fill: card.deep)
  title(card, space.width, space.height, 26, place: horizon)
})

#let classic(card) = {
  let band = card.margin + 11.5 * card.unit
  place(block(
    width: 100%,
    height: band,
    outset: (x: card.bleed, top: card.bleed),
    fill: card.solid,
    stroke: (bottom: card.outline),
  ))
  pad(card.margin, rows(
    card,
    (12.5 * card.unit, text(fill: card.on-solid, title-and-coin(card, card.inner, white, card.deep))),
    if card.art != none {
      (picture-share(card), block(height: 100%, radius: card.unit, clip: true, fill: card.tint, picture(card)))
    },
    if has(card.kind) {
      (auto, block(
        inset: (top: 0.5 * card.unit, bottom: 1 * card.unit),
        stroke: (bottom: 0.5pt + card.colour),
        kind-line(card, card.inner, card.deep),
      ))
    },
    if has-body(card) { (1fr, pad(top: 0.6 * card.unit, text-box(card, text-size(card)))) }
    else if card.art == none { (1fr, large-title(card)) },
    (auto, align(right, stamp(card))),
  ))
}

#let full-picture(card) = {
  let inset = 2.4 * card.unit
  let width = card.inner - 2 * inset
  let panel(body) = block(
    width: 100%,
    fill: white.transparentize(6%),
    stroke: card.outline,
    radius: 2 * card.unit,
    inset: inset,
    body,
  )
  let is-icon = card.art != none and card.art.clear
  ground(card, card.solid, body: if card.art != none and not is-icon { picture(card) })
  let most = card.height * if card.art == none { 0.56 } else { 0.38 }
  pad(card.margin, rows(
    card,
    (auto, panel(pad(y: -1.2 * card.unit, title-and-coin(card, width, card.solid, card.on-solid)))),
    (1fr, if is-icon { picture(card) }),
    (auto, panel(rows(
      card,
      if has(card.kind) { (auto, kind-line(card, width, card.deep)) },
      if has-body(card) {
        (auto, fit(card, body(card), width, most, 10 * card.point, words: body-words(card), hug: true))
      },
      (auto, align(right, stamp(card))),
    ))),
  ))
}

#let corners(card) = {
  let short = has(card.kind) and card.kind.text.clusters().len() <= 2
  let index = {
    set text(fill: card.deep, weight: "bold")
    set par(leading: 0.3em, spacing: 0.3em)
    if is-coin(card) {
      let value = card.costs.first().last()
      text(if icons-in(value) > 1 { 12 } else { 24 } * card.point, said(value))
      h(1.5 * card.unit)
    }
    if has-main(card) and not is-coin(card) {
      box(main-number(card))
      h(1.5 * card.unit)
    }
    if short { text(20 * card.point, said(card.kind)) }
  }
  let corner = grid(
    columns: (auto, 1fr, auto),
    rows: 7 * card.unit,
    align: horizon,
    index,
    layout(space => align(left, if has(card.kind) and not short { kind-line(card, space.width, card.deep) }
    else if not is-coin(card) and not has-main(card) and not short {
      text(fill: card.deep, title(card, space.width, 7 * card.unit, 11, place: horizon))
    })),
    if has-main(card) and is-coin(card) { text(fill: card.deep, main-number(card)) },
  )
  let inset = 3 * card.unit
  let middle = block(
    width: 100%,
    height: 100%,
    radius: 2.5 * card.unit,
    inset: inset,
    fill: card.tint,
    stroke: 1.2 * card.point + card.colour,
    align(center, rows(
      card,
      gap: 3,
      if card.art != none {
        (picture-share(card), block(height: 100%, radius: card.unit, clip: true, picture(card)))
      },
      if card.art == none and not has-body(card) { (1fr, large-title(card)) } else {
        let (height, size) = if card.art == none { (18, 19) } else { (9, 14) }
        (auto, pad(top: if card.art == none { inset } else { 0pt }, text(
          fill: card.deep,
          title(card, card.inner - 2 * inset, height * card.unit, size, hug: true),
        )))
      },
      if has-body(card) { (1fr, text-box(card + (tint: white), text-size(card), place: horizon)) },
    )),
  )
  let foot = grid(columns: (auto, 1fr), align: bottom, stamp(card), rotate(180deg, corner))
  pad(card.margin, rows(card, gap: 1.5, (auto, corner), (1fr, middle), (auto, foot)))
}

#let story(card) = {
  set text(font: serif)
  let inset = 2.6 * card.unit
  let width = card.inner - 2 * inset
  let corner = if has-main(card) { main-width(card) } else { 0pt }
  let rule = line(length: if is-coin(card) and coin-width(card) > 12 * card.unit { 22% } else { 32% }, stroke: 0.5pt + card.colour)
  let diamond = rotate(45deg, square(size: 1.4 * card.unit, fill: card.colour))
  let ornament = stack(
    dir: ltr,
    spacing: 2 * card.unit,
    ..(rule, if is-coin(card) { scale(80%, reflow: true, coin(card, card.solid, card.on-solid)) } else { diamond }, rule)
      .map(part => align(horizon, part)),
  )
  ground(card, card.solid)
  pad(card.margin, block(
    width: 100%,
    height: 100%,
    fill: if card.outline == none { rgb("#fffcf5") },
    stroke: card.outline,
    radius: 1.5 * card.unit,
    inset: (rest: inset, top: 1.5 * inset, bottom: 0.7 * inset),
    if has-main(card) { place(dx: -card.unit, dy: -card.unit, text(fill: card.deep, main-number(card))) } + align(center, rows(
      card,
      if card.art == none and not has-body(card) { (1fr, large-title(card)) } else {
        (auto, text(fill: card.deep, title(card, width - 2 * corner, 12 * card.unit, 16, hug: true)))
      },
      (auto, ornament),
      if has(card.kind) { (auto, kind-line(card, width, card.deep)) },
      if card.art != none { (picture-share(card), picture(card)) },
      if has-body(card) { (1fr, text-box(card, text-size(card) + 1, place: horizon)) },
      (auto, stamp(card)),
    )),
  ))
}

// The white border hides a printer's drift, which would otherwise mark the cards.
#let back(card) = if card.art != none and not card.art.clear and card.outline == none {
  ground(card, white, body: picture(card))
} else {
  let inset = 2 * card.unit
  let width = card.inner - 5 * inset
  set text(fill: card.on-solid, font: serif)
  pad(card.margin, block(fill: card.solid, radius: 2.5 * card.unit, inset: inset, block(
    width: 100%,
    height: 100%,
    radius: 1.2 * card.unit,
    inset: 1.5 * inset,
    stroke: 0.7pt + card.on-solid,
    align(center + horizon, rows(
      card,
      gap: 4,
      if card.art != none { (card.height * 0.3, picture(card)) },
      (auto, title(card, width, card.height * 0.28, 22, hug: true)),
      (auto, rotate(45deg, square(size: 1.8 * card.unit, fill: card.on-solid))),
      if has(card.kind) { (auto, kind-line(card, width, card.on-solid)) },
    )),
  )))
}

#let layouts = (classic: classic, picture: full-picture, corners: corners, story: story, back: back)

#let draw(side, number, low-ink, bleed: 0mm) = {
  let (width, height) = (side.width * 1mm, side.height * 1mm)
  // Measures are given for a poker card, and scale with the card.
  let scale = calc.min(side.width / 63.5, side.height / 80)
  let margin = calc.max(3.2mm, 3.8mm * scale)
  let colour = rgb(side.colour)
  let deep = if side.pale { colour.darken(55%) } else { colour.darken(12%) }
  let card = side + (
    number: number,
    width: width,
    height: height,
    bleed: bleed,
    margin: margin,
    inner: width - 2 * margin,
    unit: scale * 1mm,
    point: calc.pow(scale, 0.8) * 1pt,
    colour: colour,
    deep: deep,
    solid: if low-ink { white } else { colour },
    on-solid: if low-ink { deep } else if side.pale { black } else { white },
    tint: if low-ink { white } else { colour.lighten(88%) },
    outline: if low-ink { 0.6pt + deep },
  )
  set text(font: sans, fill: ink, bottom-edge: -0.2em, top-edge: 0.75em)
  set par(leading: 0.25em)
  set block(spacing: 0pt)
  block(width: width, height: height, layouts.at(side.layout)(card))
}
