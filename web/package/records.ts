// The types that `Tsify` declares from the library's. `scripts/build-package.js` writes them out here.

export type * from "../generated/package.js";
