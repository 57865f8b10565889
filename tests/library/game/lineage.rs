//! Which saves of a game can take each other's place.

use super::*;

#[test]
fn a_game_includes_only_its_own_past() {
    let after = |moves: &[Move]| {
        let mut game = game(CLASSIC);
        moves.iter().for_each(|&action| game.play(action).unwrap());
        game
    };
    let (fresh, early) = (after(&[]), after(&[write("C1", 4)]));
    let late = after(&[write("C1", 4), write("D1", 6)]);
    let fork = after(&[write("C1", 4), write("F1", 8)]);
    let (mut opened, mut hinted, mut revealed) = (early.clone(), early.clone(), early.clone());
    opened.resume();
    hinted.count_hint();
    revealed.reveal();
    let mut undone = late.clone();
    undone.undo();
    let renamed = |name: &str| {
        let save = String::from_utf8(early.to_bytes()).unwrap().replace("Ada", name);
        Game::from_bytes(save.as_bytes()).unwrap()
    };

    for past in [&fresh, &early, &opened, &undone, &renamed(Game::NAMELESS)] {
        assert!(late.includes(past), "{past:?}");
    }
    for other in [&fork, &hinted, &revealed, &renamed("Bo"), &game(HARD)] {
        assert!(!late.includes(other), "{other:?}");
    }
    assert!(!early.includes(&undone), "what can be redone would be lost");
}

#[test]
fn two_wins_by_the_same_moves_are_two_results() {
    let won_in = |elapsed_ms: u64| {
        let mut game = game("123434122143432.");
        game.play(write("D4", 1)).unwrap();
        let mut save: serde_json::Value = serde_json::from_slice(&game.to_bytes()).unwrap();
        save["elapsed_ms"] = elapsed_ms.into();
        Game::from_bytes(save.to_string().as_bytes()).unwrap()
    };
    assert!(won_in(5000).includes(&won_in(5000)));
    assert!(!won_in(5000).includes(&won_in(4000)));

    let (won, twin, slower) = (won_in(5000), won_in(5000), won_in(6000));
    assert!(won.result([&won]).text.ends_with("That is your first custom 4x4."));
    assert!(won.result([&won, &twin]).text.ends_with("Your best for custom 4x4 is 0:05."));
    assert!(won.result([&slower, &won]).text.ends_with("new best time for custom 4x4!"));
}
