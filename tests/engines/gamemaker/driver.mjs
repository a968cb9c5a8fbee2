// Stands in for GameMaker, and runs the plan or the courses. The exported GML is also JavaScript,
// with an instance's variables as its globals.
import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";

// An instance's own, which would move it or change how it is drawn.
const BUILT_IN =
  /\b(speed|direction|friction|gravity|gravity_direction|hspeed|vspeed|solid|depth|id|visible)\b/;

function* play(script, rate, wall, steps) {
  const code = readFileSync(`jump${script}.js`, "utf8");
  const clash = code.replace(/\/\/.*/g, "").match(BUILT_IN);
  if (clash) throw new Error(`${clash[0]} is one of GameMaker's own variables`);
  let keys = 0;
  let newKeys = 0;
  const instance = createContext({
    ...{ x: 0, y: 0, obj_solid: 1, gamespeed_fps: 0, gp_axislh: 0, infinity: Infinity },
    ...{ vk_left: 1, vk_right: 2, vk_space: 4, vk_shift: 8, ord: (key) => ({ X: 16 })[key] },
    ...{ abs: Math.abs, floor: Math.floor, max: Math.max, min: Math.min, sign: Math.sign },
    array_length: (array) => array.length,
    clamp: (value, least, most) => Math.min(Math.max(value, least), most),
    game_get_speed: () => rate,
    gamepad_axis_value: () => 0,
    gamepad_set_axis_deadzone: () => {},
    keyboard_check: (key) => (keys & key) !== 0,
    keyboard_check_pressed: (key) => (newKeys & key) !== 0,
    lerp: (from, to, share) => from + (to - from) * share,
    place_meeting: (x, y, solids) => solids === 1 && (y > 0 || x > wall),
    sqr: (value) => value * value,
  });
  runInContext(code, instance);
  for (const bits of steps) {
    newKeys = bits & ~keys;
    keys = bits;
    instance.step();
    yield [instance.x, -instance.y];
  }
}

const mode = process.argv[2];
for (const line of readFileSync(`${mode}.txt`, "utf8").trim().split("\n")) {
  const words = line.split(" ");
  if (mode === "plan") {
    const steps = [...words[3]].map((button) => 4 * button);
    console.log("heights", ...[...play(words[0], +words[1], 1000, steps)].map((at) => at[1]));
  } else {
    const steps = [...words[2]].map((letter) => letter.charCodeAt(0) - 65);
    console.log("places", ...[...play(words[0], 60, +words[1], steps)].flat());
  }
}
