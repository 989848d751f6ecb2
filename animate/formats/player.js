// The controls are made here, so that a page without scripts shows nothing but the poster.
for (const root of document.querySelectorAll(".animate-player[data-frames]")) {
  const facts = JSON.parse(root.dataset.facts);
  const image = root.querySelector("img");
  const frames = (root.dataset.frames + image.src).split(" ");
  const last = frames.length - 1;
  delete root.dataset.frames;

  const add = (parent, tag, style, properties) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.style.cssText = style;
    return parent.appendChild(element);
  };
  root.style.background = facts.background;
  root.tabIndex = 0;
  const bar = add(root, "div", `display:flex;flex-wrap:wrap;align-items:center;gap:2px 14px;
    padding:4px 3% 8px;font:15px system-ui,sans-serif;color:${facts.ink}`);
  const button = add(bar, "button", `min-width:6.5em;height:2.4em;border:0;border-radius:1.2em;
    font:inherit;cursor:pointer;background:${facts.fit};color:${facts.background}`);
  const scrubber = add(bar, "input", `flex:1 1 9em;min-width:0;height:2.4em;margin:0;
    accent-color:${facts.fit}`, { type: "range", min: 0, max: last, ariaLabel: facts.frame });
  const caption = add(bar, "span", "white-space:pre;font-variant-numeric:tabular-nums");
  caption.textContent = facts.captions.reduce((a, b) => (b.length >= a.length ? b : a));
  caption.style.minWidth = `${caption.offsetWidth + 8}px`;

  let at = last;
  let timer = null;
  const show = (frame) => {
    at = scrubber.value = Math.max(0, Math.min(last, frame));
    image.src = frames[at];
    caption.textContent = scrubber.ariaValueText = facts.captions[at];
  };
  const pause = () => {
    clearTimeout(timer);
    timer = null;
    button.textContent = facts.play;
  };
  // Each frame is due by the clock, so that slow painting does not stretch the clip.
  const play = (frame, start = performance.now()) => {
    show(frame);
    if (!root.isConnected || (at === last && !facts.loop)) return pause();
    const due = Math.max(start + facts.durations[at], performance.now());
    timer = setTimeout(() => play(at === last ? 0 : at + 1, due), due - performance.now());
    button.textContent = facts.pause;
  };
  const toggle = () => (timer === null ? play(at === last ? 0 : at) : pause());
  const seek = (frame) => {
    pause();
    show(frame);
  };

  button.onclick = image.onclick = toggle;
  scrubber.oninput = () => seek(Number(scrubber.value));
  // On a page of its own the keys work without a click first.
  (root.parentNode === document.body ? document : root).addEventListener("keydown", (event) => {
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target !== undefined) seek(target);
    else if (event.key === " " && event.target !== button) toggle();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(last);
  else play(0);
}
