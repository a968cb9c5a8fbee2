// All the browser tests in one process, so that Chromium starts once.

import { after } from "node:test";
import "./app.js";
import "./comparison.js";
import "./firefox.js";
import "./pick.js";
import "./report.js";
import "./simulator.js";
import { closeWorkshop } from "./workshop.js";

after(closeWorkshop);
