//! The site's first module: the menus, today's puzzle and classic games. The first board waits for it,
//! so it must reach neither `Solver`, `Generator::new`, `Game::from_bytes`, `Reader` nor `Writer`.

mod games;
mod menus;
mod picture;
mod play;
mod saves;
