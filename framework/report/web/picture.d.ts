// The picture of a model as the library writes it, and the tree that the page makes of it.

export type Drops = Record<string, number>;

export interface PictureAgent {
  parent: number | null;
  name: string;
  path: string;
  type: string;
  island: boolean;
  folded: boolean;
  count: number;
  hidden: number;
  parts: { name: string; events: number; drops: Drops }[];
}

export interface PicturePort {
  agent: number;
  name: string;
  receives: string | null;
  sends: string | null;
  received: number;
  sent: number;
  drops: Drops;
}

export interface Picture {
  agents: PictureAgent[];
  ports: PicturePort[];
  connections: {
    from: number;
    to: number;
    bothWays: boolean;
    messages: number;
    messagesBack: number;
    count: number;
    delay: string | null;
  }[];
  addressed: { from: number; to: number; messages: number; delay: string }[];
  omitted: Record<string, number>;
}

export type Side = "left" | "right";

export interface AgentNode extends Omit<PictureAgent, "parent"> {
  parent: AgentNode | null;
  children: AgentNode[];
  pins: Pin[];
  /** Those that are drawn inside it. */
  wires: Wire[];
}

/** Where wires meet the edge of an agent: a port, or the way of messages to an address. */
export interface Pin {
  agent: AgentNode;
  port?: PicturePort;
  side?: Side;
  /** Whether a wire reaches it from outside its agent. */
  wired?: boolean;
}

export interface Wire {
  from: Pin;
  to: Pin;
  messages: number;
  /** Only if it goes both ways. */
  messagesBack?: number;
  delay: string | null;
  addressed: boolean;
  description: string;
}

export interface Point {
  x: number;
  y: number;
}

/** An agent with its size. All places in it are measured from its top left corner. */
export interface Box extends Point {
  agent: AgentNode;
  open: boolean;
  width: number;
  height: number;
  /** How far down each pin is. */
  pins: Map<Pin, number>;
  children: Box[];
  routes: Route[];
}

/** A level stretch of a wire. */
export interface Run {
  from: number;
  to: number;
  y: number;
  /** 1 for rightwards, -1 for leftwards. */
  heading: number;
}

export interface Route {
  wire: Wire;
  runs: Run[];
  label?: Point;
}
