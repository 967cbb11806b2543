// Faulty: the controller waits until the level is out of bounds before it stops the pump.
import { control, convert, serve } from "./plant.js";

serve({
  control: (level, pump) => (pump === "on" && level <= 800 ? "none" : control(level, pump)),
  convert,
});
