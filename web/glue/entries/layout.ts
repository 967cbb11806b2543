// Lays out a graph, in a worker of its own because that can take seconds. `diagram/layout.rs` is the other end.

import dagre from "@dagrejs/dagre";

type Pair = [number, number];

interface Shapes {
  sideways: boolean;
  nodes: Pair[];
  /** The ends, and the size of the label. */
  edges: [number, number, Pair][];
}

const rounded = ({ x = 0, y = 0 }): Pair => [Math.round(x), Math.round(y)];

function layOut({ sideways, nodes, edges }: Shapes) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: sideways ? "LR" : "TB",
    nodesep: 24,
    ranksep: 30,
    edgesep: 14,
    marginx: 20,
    marginy: 24,
  });
  for (const [index, [width, height]] of nodes.entries()) graph.setNode(`${index}`, { width, height });
  for (const [index, [from, to, [width, height]]] of edges.entries()) {
    graph.setEdge(`${from}`, `${to}`, { width, height, labeloffset: 6 }, `${index}`);
  }
  dagre.layout(graph);
  const routes = edges.map(([from, to], index) => graph.edge(`${from}`, `${to}`, `${index}`));
  return {
    size: rounded({ x: graph.graph().width, y: graph.graph().height }),
    centres: nodes.map((_, index) => rounded(graph.node(`${index}`))),
    routes: routes.map((route) => route.points.map(rounded)),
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
