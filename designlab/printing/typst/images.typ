// One page for each side. Whatever the page has beyond the cut size is bleed.
#import "layouts.typ": draw, report
#let job = json(bytes(sys.inputs.document))
#let (width, height) = job.page.map(side => side * 1mm)

#for (number, side) in job.sides.enumerate() {
  let (x, y) = ((width - side.width * 1mm) / 2, (height - side.height * 1mm) / 2)
  page(width: width, height: height, margin: 0pt, fill: white, {
    if number == 0 { place(report) }
    place(dx: x, dy: y, draw(side, number, job.low_ink, bleed: calc.max(x, y) + 0.2mm))
  })
}
