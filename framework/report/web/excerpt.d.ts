// The start of a trace, as the library writes it. An id is an index into its list.

interface Moment {
  lifeline: number;
  name: string;
  timeText: string;
}

export interface EventStep extends Moment {
  kind: "event";
}

/** A message at a port or a statechart, or on its way to an address. */
export interface Hop extends Moment {
  kind: "send" | "receive" | "post" | "drop";
  text: string;
  /** The step that handed this message on. */
  from: number | null;
  delayed: boolean;
  /** The step whose handler sent this message. */
  cause: number | null;
  /** The first step of all that follow from one message. */
  route: number;
  outcome: "forwarded" | "delivered" | "dropped" | "unfinished";
  drop: string | null;
  underWay: number;
}

export type Step = EventStep | Hop;

export interface Excerpt {
  cut: boolean;
  totalSteps: number;
  lifelines: string[];
  steps: Step[];
}
