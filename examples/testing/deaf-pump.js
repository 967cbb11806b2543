// Faulty: once the pump runs, it ignores the signal to stop.
import { control, convert, serve } from "./plant.js";

serve({ control, convert: (signal, pump) => (pump === "on" ? pump : convert(signal, pump)) });
