// typst/build examples/typst-package/kilim && typst compile examples/typst-package/notes.typ
#import "kilim/lib.typ": kilim

#set page(paper: "a5", margin: 15mm)
#set text(size: 10pt)

= Two puzzles

Without a size, a figure takes the size of this text and fits the line.

#figure(kilim("carpet 9 --hide title,subtitle"), caption: [Snakes of lengths 1 to 9 cover a rectangle.])

A board can come from the document, and the document can draw on it.

#let weights = "
  3 9 1 4
  2 6 5 8
  7 1 2 2
  4 3 9 6
"
#figure(
  kilim(
    "queens - --heat --show axes,sum",
    input: weights,
    draw: cell => {
      let (x, y) = cell("a2")
      place(dx: x - 11pt, dy: y - 11pt, circle(radius: 11pt, stroke: 1.5pt + purple))
    },
  ),
  caption: [The circled queen adds 7.],
)
