// Sets the pieces in page.json. Their text arrives as strings, so none of it can be taken for markup.
#import "maths.typ": formula
#let (title, paper, indent, stretch, note, pieces) = json("page.json")
#let (indent, size) = (indent * 1pt, paper.size * 1pt)
#let (faint, tint) = (luma(110), luma(243))
#let full = (paper.width - paper.left - paper.right) * 1pt

#set document(title: title, date: none)
#set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"), size: size, ligatures: false)
#set par(leading: 0.55em)
#set block(spacing: 0.75em)
#set page(
  width: paper.width * 1pt,
  height: paper.height * 1pt,
  margin: (top: paper.top * 1pt, bottom: paper.bottom * 1pt, left: paper.left * 1pt, right: paper.right * 1pt),
  // In the margin, so that it is on every page and does not change their number.
  header: if note != "" { align(center, box(inset: 4pt, stroke: (dash: "dashed", thickness: 0.6pt), text(10pt, note))) },
  header-ascent: 6pt,
  footer: context if counter(page).final().first() > 1 {
    align(center, text(size: 9pt, fill: faint, counter(page).display("1 / 1", both: true)))
  },
)
#show heading: set block(above: 1.2em, below: 0.8em)
#show math.equation.where(block: false): set text(top-edge: "bounds", bottom-edge: "bounds")

#let top-level = calc.min(6, ..pieces.filter(it => it.kind == "heading").map(it => it.level))

#let styles = (
  strong: strong, em: emph, s: strike, u: underline, sup: super, sub: sub,
  code: text.with(font: "DejaVu Sans Mono", size: 0.85em),
)

#let span(it) = if "maths" in it {
  let body = formula(xml(bytes(it.maths)).first())
  // Fractions in a line of text are otherwise too small for children to read.
  math.equation(block: it.display, if it.tall { math.display(body) } else { body })
} else if "file" in it {
  box(image(it.file, width: it.width * 1pt, height: it.height * 1pt, alt: it.alt))
} else {
  it.styles.fold(text(it.text), (body, name) => styles.at(name, default: it => it)(body))
}
#let spans(list) = list.map(span).join() + []

// A short piece is never split between pages. A long one must be, or it would run off the page.
#let whole(piece, body) = context {
  let inset = indent * piece.depth
  let long = measure(body, width: full - inset).height > 0.62 * (paper.height - paper.top - paper.bottom) * 1pt
  let above = if piece.depth == piece.labels.len() and piece.kind not in ("table", "credit") { 1.1em } else { 0.75em }
  block(width: 100%, above: above, inset: (left: inset), sticky: piece.keep, breakable: long, body)
}

#let labelled(piece) = {
  let labels = piece.labels.map(label => box(width: indent, box(width: 2 * indent, label)))
  set text(dir: if piece.rtl { rtl } else { ltr })
  let hang = indent * labels.len()
  pad(left: -hang, par(hanging-indent: hang, labels.join() + spans(piece.spans)))
}

#let grid-of(piece) = context {
  let cells = piece.rows.flatten()
  let cell(it) = spans(it.spans)
  let columns = piece.rows.first().len()
  let widths = range(columns).map(column => calc.max(..piece.rows.map(row => measure(strong(cell(row.at(column)))).width)))
  let widths = widths.map(width => calc.min(calc.max(width + 20pt, 64pt), full / 2))
  let fits = widths.sum() <= full - indent * piece.depth
  table(
    columns: if fits { widths } else { widths.map(width => width / 1pt * 1fr) },
    stroke: 0.6pt,
    inset: (x: if columns > 8 { 2pt } else { 7pt }, y: 7pt),
    align: (column, _) => horizon + if widths.at(column) < full / 2 { center } else { start },
    fill: (_, row) => if row < piece.level { tint },
    ..if piece.level > 0 { (table.header(..cells.slice(0, columns).map(it => strong(cell(it)))),) },
    ..cells.slice(piece.level * columns).map(it => if it.spans == () { box(height: 0.9em) } else { cell(it) }),
  )
}

#let set-piece(piece) = if piece.kind == "heading" {
  heading(level: calc.max(piece.level - top-level, 0) + 1, spans(piece.spans))
} else if piece.kind == "room" {
  // typst passes over an empty block, and would keep this problem with the next.
  block(height: piece.height * stretch * 1pt, spacing: 0pt, breakable: false, sym.space.nobreak)
} else if piece.kind == "rule" {
  line(length: 100%, stroke: 0.5pt + luma(180))
} else {
  whole(piece, if piece.kind == "table" {
    grid-of(piece)
  } else if piece.kind == "ruled" {
    block(width: 100%, height: 1.3em, stroke: (bottom: 0.5pt))
  } else if piece.kind == "note" {
    set text(size: 0.95em)
    block(width: 100%, inset: (x: 9pt, y: 7pt), fill: tint, stroke: (left: 2pt + faint), piece.pieces.map(set-piece).join())
  } else if piece.kind == "centred" {
    align(center, spans(piece.spans))
  } else if piece.kind == "credit" {
    align(right, text(9pt, spans(piece.spans)))
  } else if piece.kind == "form" {
    pad(top: 0.6em, bottom: 0.2em, spans(piece.spans))
  } else {
    labelled(piece)
  })
}

#pieces.map(set-piece).join()
