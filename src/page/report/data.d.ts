// What page.c puts in report.html. Lengths are game pixels unless a name says otherwise.

import type { Box, Grid } from "#page/common/grid.js";

export interface Interval {
  value: number;
  low: number | null;
  high: number | null;
}

export interface Estimate extends Interval {
  px_s?: Interval;
  px_s2?: Interval;
  tiles_s?: Interval;
  tiles_s2?: Interval;
  candidate: { numerator: number; denominator: number } | null;
}

export type ValuedCut = "cap" | "scale_once" | "scale_each_tick" | "to_apex" | "to_landing";

export interface Model {
  kind: "standing" | "running" | "double";
  jump_count: number;
  launch: Estimate;
  gravity_rise: Estimate;
  gravity_fall: Estimate | null;
  terminal: Estimate | null;
  apex_speed: Estimate | null;
  gravity_apex: Estimate | null;
  hold_ticks: number | null;
  thrust: Estimate | null;
  thrust_ticks: number | null;
  thrust_fades: boolean | null;
  drag: Estimate | null;
  shape: "formula" | "steady" | "table";
  table_px: number[] | null;
  takeoff_speed: Estimate;
  cut: ({ variant: ValuedCut } & Estimate) | { variant: "hold" } | null;
  height_px: number;
  height_tiles: number;
  frames_to_apex: number;
  seconds_to_apex: number;
  longest_hold_seconds: number | null;
  replay_max_error_px: number | null;
}

// A row of the table in src/motion/parameters.c.
export interface Part {
  key: keyof Model;
  label: string;
  remark: string | null;
}

export interface Jump {
  kind: "full" | "short" | "bump" | "double" | "wall" | "bounce" | "other" | "fall";
  takeoff_frame: number;
  takeoff_delay_ticks: number;
  apex_frame: number | null;
  landing_frame: number | null;
  frames_to_apex: number | null;
  seconds_to_apex: number | null;
  air_seconds: number | null;
  apex_ticks: number | null;
  crouch_ticks: number | null;
  height_px: number | null;
  drop_px: number | null;
  distance_px: number | null;
  takeoff_height_px: number | null;
  model: number | null;
  replay_max_error_px: number | null;
}

export interface Article {
  jump: number;
  frames_to_apex: number;
  seconds_to_apex: number;
  air_seconds: number | null;
  height_px: number;
  height_tiles: number;
  gravity_tiles_s2: number;
  velocity_tiles_s: number;
  min_height_tiles: number | null;
  termination_velocity_tiles_s: number | null;
  termination_time_s: number | null;
}

export interface Game extends Grid {
  scale_source: "native" | "detected" | "given" | "unknown";
  tick_rate: number;
  tile_px: number;
  tile_source: "given" | "detected" | "assumed";
}

export interface Candidate {
  frame: number;
  box: Box; // in video pixels
}

export interface Note {
  code: string;
  message: string;
}

// The part of report.json that the page reads. docs/formats.md describes it.
export interface Report {
  jumpscope: string;
  name: string;
  video: {
    name: string;
    codec: string;
    width: number;
    height: number;
    frames: number;
    first_frame: number | null;
    fps: number | null;
  };
  game: Game;
  player:
    (Candidate & { method: string; height_px: number | null; runners_up: Candidate[] }) | null;
  track: { seen: number; inferred: number; lost: number; poses: number };
  segments: { first_frame: number; last_frame: number }[];
  movement: object | null;
  recommended: {
    source: "game" | "rule" | "article";
    model: number | null;
    gravity_px_s2: number;
    velocity_px_s: number;
    height_px: number;
    seconds_to_apex: number;
  } | null;
  article: Article | null;
  jumps: Jump[]; // only those of the passages, in their order
  models: Model[];
  warnings: (Note & { affects: string })[];
  remarks: Note[];
}

export type Status = "seen" | "fixed" | "inferred" | "camera" | "lost";

export interface Crop extends Box {
  png: string | null;
}

export interface PassageData {
  jump: number | null; // its index among all of the clip's jumps
  first_frame: number;
  shortened: boolean;
  columns: {
    tick: number[];
    time_ms: number[];
    status: Status[];
    foot_x: (number | null)[]; // on screen
    foot_y: (number | null)[];
    height_px: (number | null)[]; // these three as in track.csv
    body_px: (number | null)[];
    model_px: (number | null)[];
  };
  crops: Crop[]; // empty without pictures
}

export interface Pose {
  png: string | null;
  mirrored: boolean;
}

export type PoseName = "standing" | "rising" | "falling";

export interface EngineCode {
  name: string; // as --engine takes it
  rate: number;
  tile: number; // as --tile takes it
  title: string;
  file_name: string;
  code: string | null;
  around_tile: [string, string] | null; // the code before and after the digits of a given --tile
  refusal: string; // why there is no code
}

// The unit in which lengths are shown.
export interface Ruler {
  symbol: string; // such as "tiles", "px" or "m"
  px: number;
  decimals: number;
}

export interface Easing {
  law: "instant" | "linear" | "drag";
  value: number;
}

export interface Place {
  x: number;
  height: number;
}

// In pixels and ticks. Defaults stand in for the steering that the clip does not show.
export interface Play {
  ground_px: number[]; // the height of each column of tiles
  start_x: number;
  top_speed: number;
  run_speed: number; // or 0
  easings: Record<`${"" | "air_"}${"start" | "stop" | "turn"}`, Easing>;
  jumps: { model: number; from_speed: number }[];
  moves: Record<
    "wall_slide" | "wall_jump" | "dash" | "late_jump",
    Record<"speed" | "launch" | "launch_x" | "ticks_late" | "ticks" | "distance_px", number | null>
  >;
  kick: { speed: number | null; hold_ticks: number; stop: Easing; turn: Easing }; // of a wall jump
  paths: (Place & { tick: number })[][]; // by model: a recorded jump, from its takeoff
}

export interface Data {
  report: Report;
  ruler: Ruler;
  source_ruler: Ruler; // the unit that the lengths came in: pixels, or that of a table of positions
  grade: { level: "good" | "rough" | "poor"; reason: string; advice: string };
  positions: string | null; // how that table was read; null for a video
  // How to measure the clip again. The command is quoted for a shell; the fixes are in video pixels.
  rerun: {
    command: string;
    default_folder: string;
    fixes: { frame: number; x: number; y: number }[];
  };
  reaches: Record<string, string>; // what each value of a warning's `affects` means
  parts: Part[][]; // by model
  with_pictures: boolean;
  overview: { step_frames: number; height_px: (number | null)[]; doubtful_steps: number[] };
  code: EngineCode[][]; // by model, then by engine
  poses: Record<PoseName, Pose | null> | null;
  strobe: string | null;
  player: string | null;
  clearance: string | null;
  movement: [label: string, value: string, doubt: string][];
  play: Play | null;
  left_out: { jumps: number; doubts: number; notes: number; large_pictures: number };
  passages: PassageData[]; // the most telling first
}
