//! The site's module for all that `classic` cannot do: other games, answers, new puzzles, reading and
//! printing. It is one module because all those share the rules and the solver.

mod book;
mod draft;
mod games;
mod import;
mod make;
mod picture;
mod read;
mod solve;

// These two work on whatever the module's own `games` can load, and its `picture` can show.
#[path = "../classic/play.rs"]
mod play;
#[path = "../classic/saves.rs"]
mod saves;
