// The clock and the controls. Until this has run, the page shows its poster.

class Player {
  constructor(host, facts) {
    this.host = host;
    this.facts = facts;
    this.last = facts.durations.length - 1;
    this.at = this.last;
    this.playing = false;
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");

    // A shadow root hides the poster, and keeps a notebook's styles and other players' ids out.
    this.root = host.attachShadow({ mode: "open" });
    this.root.innerHTML = facts.markup;
    host.querySelectorAll("svg").forEach((poster) => poster.remove());
    this.ui = Object.fromEntries([...this.root.querySelectorAll("[id]")].map((e) => [e.id, e]));
    this.picture = new Picture(this.ui.picture, facts);
    this.wireControls();
    this.wireKeys();
    this.wireLinks();

    this.fit();
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(host);
    // A player that is scrolled out of sight keeps time, and paints nothing.
    new IntersectionObserver((seen) => {
      this.unseen = !seen.at(-1).isIntersecting;
      this.show(this.at);
    }).observe(host);
    if (!this.calm.matches && this.last > 0) this.play(0);
  }

  fit() {
    const width = this.host.clientWidth || Infinity;
    const layout = this.facts.layouts.find((each) => width >= each.from);
    if (layout === this.layout) return;
    this.layout = layout;
    this.show(this.at);
  }

  show(frame) {
    const { captions, iterations, stops } = this.facts;
    const { iteration, slider, stage } = this.ui;
    this.at = Math.max(0, Math.min(this.last, frame));
    if (this.unseen && this.playing) return;
    this.picture.show(this.layout, this.at);
    slider.value = this.at;
    slider.setAttribute("aria-valuetext", captions[this.at]);
    iteration.value = iterations[this.at] ?? "";
    stage.textContent = `${this.stage + 1} / ${stops.length}`;
    if (!this.playing) this.offerParts();
  }

  get stage() {
    return this.facts.stops.findIndex((stop) => stop >= this.at);
  }

  // Each frame is due by the clock, so slow painting drops frames and never stretches the clip.
  play(from, until = this.facts.loop ? null : this.last) {
    this.setPlaying(true);
    this.show(from);
    let [then, spent] = [performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      // A longer gap than this is a hidden tab, which goes on from where it was.
      spent += Math.min(now - then, 500) * Number(this.ui.speed.value);
      then = now;
      let frame = this.at;
      while (frame !== until && spent >= this.facts.durations[frame]) {
        spent -= this.facts.durations[frame];
        frame = frame === this.last ? 0 : frame + 1;
      }
      if (frame === until || !this.host.isConnected) return this.seek(frame);
      if (frame !== this.at) this.show(frame);
      this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  setPlaying(playing) {
    const { notice, toggle } = this.ui;
    cancelAnimationFrame(this.request);
    this.playing = playing;
    toggle.className = playing ? "playing" : "";
    toggle.title = this.facts.says[playing ? "pause" : "play"];
    toggle.setAttribute("aria-label", toggle.title);
    notice.textContent = "";
  }

  seek(frame) {
    this.setPlaying(false);
    this.show(frame);
  }

  toggle() {
    if (this.playing) this.seek(this.at);
    else this.play(this.at === this.last ? 0 : this.at);
  }

  // As in a talk: forwards a stage is played and then waits; backwards its end is shown.
  nextStage() {
    const { stops } = this.facts;
    const end = stops.find((stop) => stop > this.at) ?? this.last;
    if (this.calm.matches || this.playing || this.at === end) this.seek(end);
    else this.play(this.at + 1, end);
  }

  previousStage() {
    this.seek(this.facts.stops[this.stage - 1] ?? 0);
  }

  goToTyped() {
    const { iterations, says } = this.facts;
    const wanted = this.ui.iteration.valueAsNumber;
    if (!Number.isFinite(wanted)) return this.show(this.at);
    if (wanted === iterations[this.at]) return;
    const away = iterations.map((each) => (each === null ? Infinity : Math.abs(each - wanted)));
    const frame = away.indexOf(away.reduce((a, b) => Math.min(a, b)));
    this.seek(frame);
    if (away[frame]) this.ui.notice.textContent = says.nearest;
  }

  wireControls() {
    const { back, iteration, next, slider, toggle } = this.ui;
    toggle.onclick = () => this.toggle();
    next.onclick = () => this.nextStage();
    back.onclick = () => this.previousStage();
    slider.oninput = () => this.seek(Number(slider.value));
    iteration.onfocus = () => {
      this.seek(this.at);
      iteration.select();
    };
    iteration.onchange = () => this.goToTyped();
  }

  wireKeys() {
    const { host, ui } = this;
    const everywhere = {
      ArrowLeft: () => this.seek(this.at - 1),
      ArrowRight: () => this.seek(this.at + 1),
      Home: () => this.seek(0),
      End: () => this.seek(this.last),
      Escape: () => this.pin(0),
      " ": () => this.toggle(),
      ...(this.facts.stops.length > 1 && {
        PageDown: () => this.nextStage(),
        PageUp: () => this.previousStage(),
      }),
    };
    const inTheField = {
      ArrowUp: everywhere.ArrowRight,
      ArrowDown: everywhere.ArrowLeft,
      Enter: () => this.goToTyped(), // JupyterLab would keep Enter from ending the change
    };
    host.tabIndex = 0;
    // On a page of its own the keys work without a click first.
    ("alone" in host.dataset ? document : host).addEventListener("keydown", (event) => {
      const [target] = event.composedPath();
      if (event.altKey || event.ctrlKey || event.metaKey || target === ui.speed) return;
      if (target === ui.iteration) event.stopPropagation(); // a digit is a notebook's shortcut
      if (event.key === " " && target.localName === "button" && ui.bar.contains(target)) return;
      const act = (target === ui.iteration ? inTheField : everywhere)[event.key];
      if (!act) return;
      act();
      event.preventDefault();
      event.stopPropagation();
    });
  }

  // Pointing lights a link for the moment. A touch, a click or the focus keeps it lit.
  wireLinks() {
    const { parts, picture } = this.ui;
    let reach = 6;
    const near = (event) => this.picture.linkNear(event.clientX, event.clientY, reach);
    this.pinned = 0;
    picture.onpointerdown = (event) => (reach = event.pointerType === "touch" ? 14 : 6);
    picture.onpointermove = (event) => {
      if (event.pointerType !== "touch") this.picture.light(near(event) || this.pinned);
    };
    picture.onpointerleave = () => this.picture.light(this.pinned);
    picture.onclick = (event) => {
      const link = near(event);
      if (link || this.pinned) this.pin(link === this.pinned ? 0 : link);
      else this.toggle();
    };
    for (const link of this.facts.tabs) {
      const button = Object.assign(document.createElement("button"), { link });
      button.textContent = this.facts.links[link].name;
      button.onfocus = button.onclick = () => this.pin(link);
      button.onblur = () => this.pin(0);
      parts.append(button);
    }
    this.root.addEventListener("focusin", () => this.offerParts());
  }

  pin(link) {
    this.pinned = link;
    this.picture.light(link);
  }

  // Only what is in the picture now can be tabbed to.
  offerParts() {
    const { links } = this.picture;
    for (const button of this.ui.parts.children) {
      button.hidden = !links.has(button.link) && button !== this.root.activeElement;
    }
  }
}

async function start(host) {
  const packed = [host.dataset.facts, host.dataset.columns];
  delete host.dataset.facts;
  delete host.dataset.columns;
  const [text, numbers] = await Promise.all(packed.map(inflate));
  const facts = JSON.parse(new TextDecoder().decode(text));
  facts.columns = unpack(numbers, facts.lengths);
  for (const layout of facts.layouts) restore(layout.frames);
  new Player(host, facts);
}

// Every copy of this script in a notebook starts the players that are still waiting.
document.querySelectorAll(".animate-player[data-facts][data-columns]").forEach(start);
