// The messages between a panel's page and its View in Python. A host may leave out a key whose value is null.

export type Values = Record<string, any>; // a number for a slider, a text for a choice, null for the last step
export type Points = { X: number[][]; y?: number[]; ringed: number | null }; // no y if they have no classes
export type Plane = { box: number[]; limits: number[] }; // an axes: in fractions of the picture, and in data

export type Slider = { low: number; high: number; step: number; decimals: number; whole: boolean };
export type Control = { name: string; label: string } & (
  | ({ kind: "slider" } & Slider)
  | { kind: "list"; positions: number[]; twin: [string, number] | null }
  | { kind: "choice"; options: string[] }
  | { kind: "steps"; start: number }
);

/** The first message to the page. */
export type Opening = {
  title: string;
  alt: string;
  controls: Control[];
  defaults: Values;
  dataSets: { name: string; points: Points; classes: string[] }[]; // two classes, or none
  maxPoints: number;
  frame: Frame;
  parts?: number[][]; // to show below each other: left, top, width and height, in fractions of the picture
};

/** All that the reader has set, so a lost or repeated request does no harm. `pixels` is the picture's width. */
export type Request = { id: number; values: Values; points: Points | null; pixels: number; hurry: boolean };

/** The answer to a request. If it is `hurried`, the panel's slow part is still missing. */
export type Frame = {
  request: Request;
  picture: string;
  readout: [string, string][];
  error: string;
  lastSteps: Record<string, number>;
  planes: Plane[];
  hurried: boolean;
};

/** What the Jupyter adapters use of a widget's model. */
export type WidgetModel = {
  comm_live: boolean;
  widget_manager: { get_model(id: string): Promise<WidgetModel> };
  get(name: string): any;
  send(content: object, callbacks?: object, buffers?: ArrayBuffer[]): void;
  on(events: string, listener: () => void): void;
  off(events: string, listener: () => void): void;
};
