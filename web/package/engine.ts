// The module of the whole package.

import { inflateSync } from "fflate";

import * as wasm from "../generated/package.js";
import packed from "../generated/package_bg.wasm?packed";
import { starter } from "./start.js";

export const engine = starter(wasm, packed, inflateSync);
