// Lays out a graph, in a worker of its own because that can take seconds. `diagram/layout.rs` is the other end.

import dagre from "@dagrejs/dagre";

type Pair = [number, number];

interface Shapes {
  sideways: boolean;
  /** Whether each edge runs through its label, and not past it. */
  inline: boolean;
  nodes: Pair[];
  /** The ends, and the size of the label. */
  edges: [number, number, Pair][];
}

const rounded = ({ x = 0, y = 0 }): Pair => [Math.round(x), Math.round(y)];

/** Makes a route enter and leave its label straight, so that it keeps clear of the labels beside it. */
function through(route: Pair[], [x, y]: Pair, [width, height]: Pair, sideways: boolean): Pair[] {
  const at = route.findIndex((point) => point[0] === x && point[1] === y);
  const [before, axis] = [route[at - 1], sideways ? 0 : 1];
  if (!before || at === route.length - 1) return route;
  const [half, direction] = [
    Math.round((sideways ? width : height) / 2),
    Math.sign((sideways ? x : y) - (before[axis] ?? 0)),
  ];
  const point = (distance: number): Pair =>
    sideways ? [x + direction * distance, y] : [x, y + direction * distance];
  const lead = sideways ? 20 : 8;
  return [
    ...route.slice(0, at),
    ...[-half - lead, -half, half, half + lead].map(point),
    ...route.slice(at + 1),
  ];
}

function layOut({ sideways, inline, nodes, edges }: Shapes) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: sideways ? "LR" : "TB",
    nodesep: 24,
    ranksep: inline ? (sideways ? 170 : 60) : 30,
    edgesep: 14,
    marginx: 20,
    marginy: 24,
  });
  for (const [index, [width, height]] of nodes.entries()) graph.setNode(`${index}`, { width, height });
  for (const [index, [from, to, [width, height]]] of edges.entries()) {
    graph.setEdge(
      `${from}`,
      `${to}`,
      { width, height, labeloffset: 6, labelpos: inline ? "c" : "r" },
      `${index}`,
    );
  }
  dagre.layout(graph);
  const routes = edges.map(([from, to], index) => graph.edge(`${from}`, `${to}`, `${index}`));
  return {
    size: rounded({ x: graph.graph().width, y: graph.graph().height }),
    centres: nodes.map((_, index) => rounded(graph.node(`${index}`))),
    routes: routes.map(({ points, x, y, width, height }) =>
      inline
        ? through(points.map(rounded), rounded({ x, y }), [width, height], sideways)
        : points.map(rounded),
    ),
    labels: routes.map(({ x, y }) => rounded({ x, y })),
  };
}

addEventListener("message", (event) => {
  const shapes: Shapes = event.data;
  const layout = layOut(shapes);
  // States are wide and low, so a graph that fans out is more compact on its side.
  const [width, height] = layout.size;
  const fansOut = !shapes.sideways && width > 2 * Math.max(height, 600);
  postMessage(fansOut ? layOut({ ...shapes, sideways: true }) : layout);
});
