// One page for each side. With a page size, whatever it has beyond the cut size is bleed.
#import "layouts.typ": draw
#let job = json(bytes(sys.inputs.document))

#for (number, side) in job.sides.enumerate() {
  let cut = (side.width, side.height)
  let (width, height) = job.at("page", default: cut).map(length => length * 1mm)
  let (x, y) = ((width - side.width * 1mm) / 2, (height - side.height * 1mm) / 2)
  page(width: width, height: height, margin: 0pt, fill: white, {
    place(dx: x, dy: y, draw(side, number, job.low_ink, bleed: calc.max(x, y) + 0.2mm))
  })
}
