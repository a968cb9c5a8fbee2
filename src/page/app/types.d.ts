// What the app's page and its server tell each other. Places are in video pixels.

import type { Box, Point } from "#page/common/grid.js";
import type { Data } from "#page/report/data.js";

export interface Mark {
  frame: number;
  foot: Point | null;
  scenery: Point | null;
  left_out: boolean;
  full: boolean;
}

// As in src/app/choices.h.
export interface Choices {
  sprite: Box | null;
  foot: Point | null;
  at: number;
  from: number;
  to: number; // -1 for the end
  tile: number; // in game pixels; 0 detects it
  marks_only: boolean;
  marks: Mark[];
}

export interface Place extends Point {
  scroll_x: number;
  scroll_y: number;
  box: Box | null;
}

export interface Span {
  first: number;
  last: number;
}

export interface Answer {
  data: Data;
  lack: string; // why there is no jump, or ""
  first_frame: number;
  to_the_end: boolean; // no trim ended the track
  places: (Place | null)[];
  doubtful: number[];
  flights: (Span & { apex: number })[]; // a fall has its apex in its first frame
}

export interface Status {
  name: string;
  folder: string;
  command: string;
  width: number;
  height: number;
  frames: number; // 0 when the file does not say
  busy: boolean;
  saving: boolean;
  saved: boolean;
  answer: number; // changes with the answer; 0 when there is none
  problem: string;
  stage: string;
  done: number;
  total: number;
  so_far: string;
}

export interface News {
  number: number;
  clip: number;
  compares: boolean;
  status: Status | null;
}
