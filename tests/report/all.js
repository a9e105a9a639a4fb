// The report's tests, which share one browser.

import { after } from "node:test";
import { closeBrowser } from "./browser.js";
import "./diagram.js";
import "./layout.js";
import "./markup.js";
import "./results.js";
import "./trace.js";

after(closeBrowser);
