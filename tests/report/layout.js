// Random models, whose diagrams must be drawn without a collision.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, runModel, useReport, withData } from "./browser.js";

/** @import { Picture } from "../../framework/report/web/picture" */

/**
 * @param {number} seed
 * @param {{agents: number, connections: number, parents: number}} size
 * @returns {Picture}
 */
function randomPicture(seed, size) {
  let state = seed;
  /** @param {number} count */
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const agents = Array.from({ length: size.agents }, (_, id) => ({
    parent: id === 0 ? null : below(Math.min(id, size.parents)),
    name: `a${id}${"x".repeat(below(12))}`,
    path: `a${id}`,
    type: "Agent",
    island: false,
    folded: false,
    count: 1,
    hidden: 0,
    parts: [],
  }));
  const ports = agents.flatMap((_, agent) =>
    ["in", "out", "both"].map((name) => ({
      agent,
      name,
      receives: name === "out" ? null : "int",
      sends: name === "in" ? null : "int",
      received: 0,
      sent: 0,
      drops: {},
    })),
  );
  const connections = [];
  while (connections.length < size.connections) {
    const [from, to] = [below(ports.length), below(ports.length)];
    const [a, b] = [ports[from].agent, ports[to].agent];
    if (agents[a].parent !== agents[b].parent && agents[a].parent !== b && agents[b].parent !== a)
      continue;
    connections.push({
      from,
      to,
      bothWays: below(4) === 0,
      messages: below(1e6),
      messagesBack: 1,
      count: 1,
      delay: below(3) ? null : "2h",
    });
  }
  const addressed = [1, 2].map((messages) => ({
    from: below(agents.length),
    to: below(ports.length),
    messages,
    delay: "1s",
  }));
  return { agents, ports, connections, addressed, omitted: {} };
}

/** Runs in the page. */
function findCollisions() {
  /** @type {(outer: DOMRect, x: number, y: number, margin: number) => boolean} */
  const holds = ({ left, right, top, bottom }, x, y, margin) =>
    x > left + margin && x < right - margin && y > top + margin && y < bottom - margin;
  /** @type {(agent: Element, selector: string) => SVGGeometryElement[]} */
  const find = (agent, selector) =>
    /** @type {SVGGeometryElement[]} */ ([...agent.querySelectorAll(`:scope > ${selector}`)]);
  const faults = new Set();
  for (const agent of document.querySelectorAll(".agent.open")) {
    const [face] = find(agent, ".face");
    const outer = face.getBoundingClientRect();
    const matrix = face.getScreenCTM() ?? new DOMMatrix();
    const boxes = find(agent, ".agent > .face").map((child) => child.getBoundingClientRect());
    const pins = [...find(agent, ".pin > circle"), ...find(agent, ".agent > .pin > circle")].map(
      (pin) => pin.getBoundingClientRect(),
    );
    for (const a of boxes) {
      if (!holds(outer, a.left, a.top, 0) || !holds(outer, a.right, a.bottom, 0))
        faults.add("a box sticks out");
      /** @param {DOMRect} b */
      const overlaps = (b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (boxes.some(overlaps)) faults.add("boxes overlap");
    }
    for (const line of find(agent, ".wire:not(.addressed) > .line")) {
      const length = line.getTotalLength();
      for (let part = 0; part <= 40; ++part) {
        const { x, y } = line.getPointAtLength((length * part) / 40).matrixTransform(matrix);
        if (!holds(outer, x, y, -matrix.a)) faults.add("a wire sticks out");
        if (boxes.some((box) => holds(box, x, y, 2 * matrix.a))) faults.add("a wire crosses a box");
        if (part % 40 === 0 && !pins.some((pin) => holds(pin, x, y, 0)))
          faults.add("a wire misses its port");
      }
    }
  }
  return [...faults];
}

const { report } = runModel("samples/cafe", ["--until", "1h"]);

test("wires join their ports and avoid all boxes, which do not overlap", async () => {
  for (let seed = 1; seed <= Number(process.env.SKERRY_LAYOUTS ?? 4); ++seed) {
    const picture = randomPicture(seed, { agents: 14, connections: 18, parents: 4 });
    await useReport(withData(report, "picture", picture), async (page) => {
      assert.deepEqual(await page.evaluate(findCollisions), [], `seed ${seed}, as it opens`);
      await press(page, "Open all");
      assert.equal(await page.locator(".agent").count(), 14);
      assert.equal(await page.locator(".wire:not(.addressed)").count(), 18);
      assert.deepEqual(await page.evaluate(findCollisions), [], `seed ${seed}`);
    });
  }
});

test("the largest and most tangled picture is drawn whole", async () => {
  const picture = randomPicture(1, { agents: 400, connections: 1500, parents: 1 });
  await useReport(withData(report, "picture", picture), async (page) => {
    assert.equal(await page.locator(".agent").count(), 400);
    assert.equal(await page.locator(".wire:not(.addressed)").count(), 1500);
  });
});
