// Turns the rows that layout.py packed into SVG elements. All places and colours come from there.

const ROW = 5;

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// The other half of packing.py.
function unpack(bytes, lengths) {
  let [at, step, value] = [0, 0, 0];
  return lengths.map((length) => {
    const column = new Array(length);
    for (let index = 0; index < length; index++) {
      let [positive, shift] = [0, 0];
      do {
        positive |= (bytes[at] & 127) << shift;
        shift += 7;
      } while (bytes[at++] > 127);
      step += positive & 1 ? -(positive + 1) / 2 : positive / 2;
      column[index] = value += step;
    }
    return column;
  });
}

// Each frame was stored as its difference from the one before.
function restore(frames) {
  for (let frame = 1; frame < frames.length; frame++) {
    const [before, now] = [frames[frame - 1], frames[frame]];
    for (let at = Math.min(before.length, now.length) - 1; at >= 0; at--) now[at] += before[at];
  }
}

const make = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);

// A list of elements under one parent. Only those whose row has changed are touched.
class Layer {
  constructor(parent, facts) {
    this.parent = parent;
    this.facts = facts;
    this.elements = [];
    this.rows = [];
  }

  paint(rows) {
    const { elements, parent } = this;
    for (const spare of elements.splice(rows.length / ROW)) spare.remove();
    for (let at = 0; at < rows.length; at += ROW) {
      const [style, link, a, b, c] = rows.slice(at, at + ROW);
      const same = (offset) => rows[at + offset] === this.rows[at + offset];
      let element = elements[at / ROW];
      const kept = same(0) && same(1);
      if (!kept) {
        const fresh = this.styled(style, link);
        if (element) element.replaceWith(fresh);
        else parent.append(fresh);
        elements[at / ROW] = element = fresh;
      }
      if (!(kept && same(2) && same(3) && same(4))) this.place(element, style, a, b, c);
    }
    this.rows = rows;
  }

  styled(style, link) {
    const [name, attributes, , emphasis] = this.facts.styles[style];
    const element = Object.assign(make(name), { link, emphasis });
    for (const [key, value] of attributes) element.setAttribute(key, value);
    if (link) element.dataset.link = link;
    return element;
  }

  place(element, style, a, b, c) {
    const { columns, layers, steps, styles, words } = this.facts;
    const [name, , stamp] = styles[style];
    if (name === "text") {
      element.innerHTML = words[a]; // escaped by painters/svg.py
      element.setAttribute("x", b / steps);
      element.setAttribute("y", c / steps);
      return;
    }
    const points = columns[a].map((x, at) => `${x / steps} ${columns[b][at] / steps}`);
    if (name === "path") {
      let [data, start] = ["", 0];
      for (const count of columns[c]) {
        const line = points.slice(start, (start += Math.abs(count)));
        data += `M${line.join(" ")}${count < 0 ? "z" : ""}`;
      }
      element.setAttribute("d", data);
      return;
    }
    const dealt = new Array(Math.min(layers, points.length)).fill("");
    points.forEach((point, at) => (dealt[at % layers] += `M${point}${stamp}`));
    while (element.children.length > dealt.length) element.lastChild.remove();
    while (element.children.length < dealt.length) element.append(make("path"));
    dealt.forEach((data, at) => element.children[at].setAttribute("d", data));
  }
}

// Two SVG elements, one over the other: the still marks, and those that move.
class Picture {
  constructor(box, facts) {
    this.box = box;
    this.facts = facts;
    this.layers = [...box.children].map((svg) => new Layer(svg, facts));
    this.lit = 0;
  }

  get elements() {
    return this.layers.flatMap((layer) => layer.elements);
  }

  // The links that the frame now shown has.
  get links() {
    return new Set(this.elements.map((element) => element.link));
  }

  show(layout, frame) {
    if (layout !== this.layout) {
      this.layout = layout;
      for (const svg of this.box.children) svg.setAttribute("viewBox", layout.viewBox);
      this.box.classList.toggle("crowded", layout.crowded);
      this.box.classList.toggle("narrow", layout.narrow);
      this.layers[0].paint(layout.still);
    }
    this.layers[1].paint(layout.frames[frame]);
    if (this.lit) this.light(this.lit);
  }

  // A unit or a weight dims the network's other parts, and a run dims the other runs.
  light(link) {
    this.lit = link;
    const { links } = this.facts;
    const lights = new Set(link && this.links.has(link) ? links[link].lights : []);
    const spares = new Set(links[link].spares);
    for (const element of this.elements) {
      if (!element.link) continue;
      const alike = links[element.link].part || !links[link].part;
      const rival = lights.size > 0 && alike && !spares.has(element.link);
      const state = lights.has(element.link) ? "lit" : rival ? "dim" : "";
      const css = state === "lit" && links[link].part ? element.emphasis : "";
      if (state !== (element.getAttribute("class") ?? "")) element.setAttribute("class", state);
      if (css !== (element.css ?? "")) element.style.cssText = element.css = css;
    }
  }

  // The link nearest to a point on the screen. A curve is thinner than a hand is steady.
  linkNear(x, y, reach) {
    const root = this.box.getRootNode();
    for (let radius = 0; radius <= reach; radius += 2) {
      for (let turn = 0; turn < (radius ? 1 : 0.1); turn += 1 / 8) {
        const angle = 2 * Math.PI * turn;
        const hit = root.elementFromPoint(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
        const linked = hit?.closest("[data-link]");
        if (linked && this.box.contains(linked)) return linked.link;
      }
    }
    return 0;
  }
}
