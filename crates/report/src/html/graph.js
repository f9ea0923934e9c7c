// Lights up a node and its neighbours, under the pointer or the arrow keys.

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

for (const graph of document.querySelectorAll(".graph svg")) {
  const nodes = [...graph.querySelectorAll(".node")];
  const edges = [...graph.querySelectorAll(".edge")];

  const light = (target) => {
    const chosen = nodes.indexOf(target?.closest(".node"));
    const near = new Set([chosen]);
    for (const edge of edges) {
      const ends = [Number(edge.dataset.from), Number(edge.dataset.to)];
      if (edge.classList.toggle("lit", ends.includes(chosen))) ends.forEach((end) => near.add(end));
    }
    nodes.forEach((node, index) => node.classList.toggle("lit", near.has(index)));
    graph.classList.toggle("dimmed", chosen >= 0);
  };

  // Listening on the drawing itself would make it a tab stop of its own.
  const frame = graph.parentNode;
  frame.addEventListener("pointerover", ({ target }) => light(target));
  frame.addEventListener("focusin", ({ target }) => light(target));
  frame.addEventListener("focusout", () => light(null));
  frame.addEventListener("mouseleave", () => light(null));
  frame.addEventListener("keydown", (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    nodes.at((nodes.indexOf(event.target) + STEPS[event.key]) % nodes.length).focus();
  });
  // A narrow screen starts on a fault, or else in the middle.
  const { left, width } = (graph.querySelector(".node.bad") ?? graph).getBoundingClientRect();
  frame.scrollLeft += left + width / 2 - frame.getBoundingClientRect().left - frame.clientWidth / 2;
}
