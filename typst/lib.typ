#let _plugin = plugin("kilim.wasm")

// Sends a header and the contents that it refers to, and gets the same back. `src/command/wire.rs`
// describes the messages.
#let _ask(header, contents) = {
  let header = bytes(json.encode(header + (lengths: contents.map(it => it.len()))))
  let reply = _plugin.draw((header.len().to-bytes(size: 8), header, ..contents).join())
  let start = 8 + int.from-bytes(reply.slice(0, 8))
  let header = json(reply.slice(8, start))
  let contents = ()
  for length in header.lengths {
    contents.push(reply.slice(start, count: length))
    start += length
  }
  (header, contents)
}

/// Draws the figure of a kilim command, such as `"carpet 9 --track"`.
///
/// - command (str, content): The command, as a string or as raw text.
/// - input (none, str, bytes): What the command reads as `-`.
/// - files (dictionary): What it reads under other names.
/// - draw (none, function): Gets a function from a cell's name to its centre, `(x: …, y: …)`. What
///   it returns is laid over the figure.
/// - allow-warnings (bool): Whether a figure with a warning is drawn, or stops the document.
/// -> content
#let kilim(command, input: none, files: (:), draw: none, allow-warnings: false) = layout(room => {
  let inputs = files + if input != none { ("-": input) }
  let (reply, contents) = _ask(
    (
      command: if type(command) == str { command } else { command.text },
      inputs: inputs.keys().enumerate().map(((index, name)) => (name, index)).to-dict(),
      text_size: text.size.pt(),
      line_width: if not float.is-infinite(room.width.pt()) { room.width.pt() },
    ),
    inputs.values().map(bytes),
  )
  if "error" in reply {
    assert(false, message: "kilim: " + reply.error)
  }
  for remark in reply.remarks {
    if "warning" in remark and not allow-warnings {
      let way-out = " (to draw it all the same, add allow-warnings: true)"
      assert(false, message: "kilim: " + remark.warning + way-out)
    }
    [#metadata(remark) <kilim>]
  }

  let length(pixels) = pixels * reply.scale * 1pt
  let (width, height) = reply.size.map(length)
  let cell(name) = {
    let (x, y) = json(_plugin.cell(contents.at(reply.places), bytes(name))).map(length)
    (x: x, y: y)
  }
  block(width: width, height: height, breakable: false, {
    set align(top + left)
    place(image(contents.at(reply.content), format: "svg", width: width, height: height, alt: reply.description))
    if draw != none {
      draw(cell)
    }
  })
})
