// Sets pandoc's MathML. pandoc can write typst itself, but that would have to be run as code, names symbols
// that typst has since dropped, and loses the brace of a system of equations.
#let sign(it) = if it.clusters().len() == 1 { [#symbol(it)] } else { math.upright(text(it)) }
#let elements(node) = node.children.filter(child => type(child) == dictionary)
#let letters(node) = node.children.map(child => if type(child) == str { child } else { letters(child) }).join() + ""
#let BARS = ("‾", "¯", "_", "\u{304}", "\u{305}", "\u{332}")

#let formula(node) = {
  let (tag, attrs) = node
  let inner = elements(node)
  if tag in ("mi", "mo", "mn", "mtext") {
    let it = letters(node).trim(" ")  // pandoc writes the spaces at its ends again, as mspace.
    return if it in ("", "\u{2061}", "\u{2062}") { [] } else if tag == "mo" {
      if it.clusters().len() == 1 { sign(it) } else { math.op(it) }
    } else if tag != "mi" { math.upright(text(it)) } else if attrs.at("mathvariant", default: "") == "normal" {
      math.upright(sign(it))
    } else if it.match(regex("^[a-zA-Z]{2,}$")) != none { math.op(it) } else { sign(it) }
  }
  if tag == "mtable" {
    let rows = inner.map(row => elements(row).map(cell => math.display(formula(cell)))).filter(row => row != ())
    if rows == () { return [] }
    let sides = elements(inner.find(row => elements(row) != ())).map(cell => cell.attrs.at("columnalign", default: ""))
    // Right then left is TeX's way to line up equals signs.
    return if sides == ("right", "left") {
      math.vec(delim: none, gap: 0.5em, ..rows.map(row => row.join($&$.body)))
    } else {
      math.mat(delim: none, row-gap: 0.4em, column-gap: 0.9em, align: (left: left, right: right).at(sides.first(), default: center), ..rows)
    }
  }
  let parts = inner.filter(child => child.tag != "annotation").map(formula)
  let all = parts.join() + []
  let (base, second, third) = (parts + ([],) * 3).slice(0, 3)
  let mark = if inner.len() > 1 { letters(inner.at(1)) }
  if mark == "\u{2061}" and inner.len() == 2 {  // A function's name.
    math.op(base)
  } else if tag == "mfrac" {
    if attrs.at("linethickness", default: "") == "0" { math.vec(delim: none, base, second) } else { math.frac(base, second) }
  } else if tag == "msqrt" { math.sqrt(all)
  } else if tag == "mroot" { math.root(second, base)
  } else if tag == "msub" { math.attach(base, br: second)
  } else if tag == "msup" { math.attach(base, tr: second)
  } else if tag == "msubsup" { math.attach(base, br: second, tr: third)
  } else if tag == "munderover" { math.attach(math.limits(base), b: second, t: third)
  } else if tag == "munder" {
    if mark in BARS { math.underline(base) } else if mark == "⏟" { math.underbrace(base) } else {
      math.attach(math.limits(base), b: second)
    }
  } else if tag == "mover" {
    if mark in BARS { math.overline(base) } else if mark.match(regex("^[\u{300}-\u{36f}\u{20d0}-\u{20e1}^~˙¨ˆ˜→←↔]$")) != none {
      math.accent(base, mark)
    } else if mark == "⏞" { math.overbrace(base) } else { math.attach(math.limits(base), t: second) }
  } else if tag == "menclose" {
    if attrs.at("notation", default: "") == "box" { rect(inset: 3pt, stroke: 0.5pt, math.equation(all)) } else { math.cancel(all) }
  } else if tag == "mphantom" { hide(all)
  } else if tag == "mspace" {
    let width = attrs.at("width", default: "").match(regex("^(-?\d{1,2}(\.\d+)?)em$"))
    if width == none { [] } else { h(float(width.captures.first()) * 1em) }
  } else if inner.len() > 1 and (inner.first(), inner.last()).any(it => it.attrs.at("stretchy", default: "") == "true") {
    math.lr(all)
  } else { all }
}
