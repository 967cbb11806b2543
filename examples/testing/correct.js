// tertium test boiler.smv -- node correct.js
import { control, convert, serve } from "./plant.js";

serve({ control, convert });
