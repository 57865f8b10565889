//! The loader of saved games.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::game::Game;

fuzz_target!(|input: &[u8]| {
    if let Ok(game) = Game::from_bytes(input) {
        let saved = game.to_bytes();
        assert_eq!(Game::from_bytes(&saved).unwrap().to_bytes(), saved);
    }
});
