// Build it with: kilim gallery handout.typ && typst compile handout.typ
// kilim flags --preset paper --font-size 9pt --origin 0
#set page(paper: "a4", margin: (x: 20mm, y: 14mm))
#set text(font: "DejaVu Sans", size: 9pt)
#show heading: set block(below: 1em)

// A figure keeps the width that its command gave it, so its text is as large as the page's.
#let board(name) = image("figures/" + name + ".svg")
#let beside(name, body) = block(above: 5mm, grid(columns: (1fr, auto), gutter: 8mm, body, board(name)))

= Queens by backtracking

Put $n$ queens on an $n times n$ board so that no two share a row, a column or a diagonal. We count rows $r$
and columns $c$ from 0, and write a square as `r:c`.

// kilim queens 6 --place 1:2 --labels r-c --shade falling:1:2 --show axes --width 48mm -o figures/diagonals.svg
#beside("diagonals")[
  == 1. Name the diagonals
  Each square shows $r - c$. The shaded squares have the queen's number, so she attacks them.

  + Which expression is constant on the diagonals that rise to the right?
  + How many diagonals of each kind does an $n times n$ board have?
  + What must you add to $r - c$ to use it as an array's index?
]

== 2. Take queens back
Fill the rows from the top, trying the columns from the left. When a row has no free square, the last queen
moves on. Draw the three steps that come next.

// kilim queens 4 --steps 1..5 --columns 5 --width 170mm -o figures/steps.svg
#board("steps")

// kilim queens 5 --place 0:2,1:0 --masks --show axes --width 48mm -o figures/masks.svg
#beside("masks")[
  == 3. Keep three masks
  In the first three lines under the board, a 1 says that a square of row 2 is attacked in that direction.

  + Put a queen on the free square, and write down the masks of row 3.
  + Which mask shifts to the left between two rows?
]

// kilim queens 5 --random --seed 2 --place none --show axes --width 48mm -o figures/exercise.svg
#beside("exercise")[
  == 4. Add weights
  This board has ten placements, and each scores the sum under its queens.

  + Find the best. Does it use the largest weight?
  + Give a quick upper bound for the rows that are still empty. When may the search drop a branch?
]

#pagebreak()
== The best placement of exercise 4
// kilim queens 5 --random --seed 2 --show axes,sum --width 48mm -o figures/answer.svg
#board("answer")
