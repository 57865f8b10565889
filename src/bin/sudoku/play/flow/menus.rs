//! The questions before a new game: name, level, variant and size.

use sudoku_dlx::{
    Shape,
    game::{NewGame, Tone, words::listed},
    rules::{self, Variant},
};

use super::Visit;
use crate::play::{
    frontend::{Answer, Item, Leave, Menu, unless_back},
    typed,
};

impl Visit<'_> {
    /// Asks for a name, a level and a size. Going back from one returns to the one before.
    pub(super) fn play_new(&mut self) -> Answer<()> {
        loop {
            if self.presets.name.is_none() {
                self.ask_name()?;
            }
            match self.ask_level_and_play() {
                Err(Leave::Back) if self.presets.name.is_none() => {}
                outcome => return outcome,
            }
        }
    }

    fn ask_name(&mut self) -> Answer<()> {
        let remembered = self.saves.settings.player.clone().unwrap_or_default();
        loop {
            let name = self.ui.ask("What is your name?", &remembered)?.trim().to_owned();
            if !name.is_empty() {
                self.saves.remember(self.ui, |settings| settings.player = Some(name.clone()));
                return Ok(());
            }
            self.ui.tell(Tone::Bad.says(typed::BLANK_NAME));
        }
    }

    fn ask_level_and_play(&mut self) -> Answer<()> {
        let mut preselected = 0;
        loop {
            let choice = self.ui.choose(&Menu { preselected, ..self.level_menu() })?;
            let Some(&(level, ..)) = NewGame::LEVELS.get(choice) else {
                unless_back(self.choose_variant())?;
                continue;
            };
            preselected = choice;
            let shape = match &self.presets.variants[..] {
                [Variant::Samurai] => Ok(Shape::SAMURAI),
                variants => self.choose_shape(!variants.is_empty()),
            };
            let made = shape.and_then(|shape| self.create(level, shape));
            if let Some(game) = unless_back(made)? {
                return self.play(game, self.saves.store.new_slot());
            }
        }
    }

    /// The levels, and then the way to the variants.
    fn level_menu(&self) -> Menu {
        let rules = match &self.presets.variants[..] {
            [] => "Now classic. Also killer, jigsaw and more".to_owned(),
            variants => format!("Now {}", listed(variants)),
        };
        let levels = NewGame::LEVELS.iter().map(|&(_, title, detail)| (title, detail));
        Menu::numbered(Some("How hard?"), levels.chain([("Variant", rules.as_str())]))
    }

    fn choose_variant(&mut self) -> Answer<()> {
        let variants = NewGame::VARIANTS.iter().map(|&(_, title, detail)| (title, detail));
        let items = variants.chain([("Classic", "Rows, columns and boxes alone")]);
        let choice = self.ui.choose(&Menu::numbered(Some("Which variant?"), items))?;
        self.presets.variants = Vec::from_iter(NewGame::VARIANTS.get(choice).map(|it| it.0));
        Ok(())
    }

    pub(super) fn choose_shape(&mut self, is_variant: bool) -> Answer<Shape> {
        let item = |(size, detail): (usize, &str)| Item {
            number: size,
            label: format!("{size}x{size}"),
            detail: detail.to_owned(),
        };
        let largest = if is_variant { rules::MAX_SIZE } else { Shape::MAX_SIZE };
        let other =
            Item { number: 0, label: "Other".into(), detail: format!("Up to {largest}x{largest}") };
        let sizes: Vec<_> = NewGame::SIZES.iter().copied().filter(|it| it.0 <= largest).collect();
        let usual = self.presets.shape.unwrap_or_default();
        let menu = Menu {
            title: Some("What size?"),
            items: sizes.iter().copied().map(item).chain([other]).collect(),
            preselected: sizes.iter().position(|it| it.0 == usual.size()).unwrap_or(sizes.len()),
        };
        loop {
            let size = match sizes.get(self.ui.choose(&menu)?) {
                Some((size, _)) => Some(size.to_string()),
                None => unless_back(self.ui.ask("How many rows?", &usual.size().to_string()))?,
            };
            match size.as_deref().map(|size| typed::shape(size, is_variant)) {
                // The boxes may be other than usual, by `--box`.
                Some(Ok(shape)) if shape.size() == usual.size() => return Ok(usual),
                Some(Ok(shape)) => return Ok(shape),
                Some(Err(why)) => self.ui.tell(Tone::Bad.says(why)),
                None => {}
            }
        }
    }
}
