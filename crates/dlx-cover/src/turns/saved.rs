//! A count under way, as a checkpoint holds it.
//!
//! The reduced matrix is made again. The scout starts afresh, for what is left of its share.

use serde::{Deserialize, Serialize};

use super::{Forecast, Learner, Phase, Rememberer, Round, Turns, Way};
use crate::{
    End, Limits,
    learn::{self, Learn},
    memo,
    team::{self, Team},
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved<'t> {
    phase: Phase,
    round: Round,
    way: Way,
    team: team::Saved,
    forecast: Option<Forecast>,
    switches: i32,
    /// With the solutions that it has counted.
    learn: Option<(learn::Saved, u64)>,
    memo: Option<memo::Saved<'t>>,
}

impl Turns {
    pub fn save(&self) -> Saved<'_> {
        Saved {
            phase: self.phase,
            round: self.round,
            way: self.way.clone(),
            team: self.team.save(),
            forecast: self.forecast,
            switches: self.switches,
            learn: self.learner.learn.as_ref().map(|learn| (learn.save(), self.learner.solutions)),
            memo: self.rememberer.save(),
        }
    }

    /// Takes a new count to where one of the same matrix, with the same settings, was `saved`.
    pub fn resume(&mut self, saved: Saved, limits: &Limits) -> Result<(), End> {
        let Saved { phase, round, way, team, forecast, switches, learn, memo } = saved;
        let has_rivals = self.phase != Phase::TreeAlone && self.phase != Phase::LearnAlone;
        if has_rivals && !matches!(phase, Phase::Trial | Phase::Reduce) {
            self.reduce(limits)?;
        }
        let matrix = self.matrix(true).clone();
        let pause = self.team.pause;
        self.team =
            Team::resume(self.matrix(way.is_reduced).clone(), way.backtracker.clone(), team);
        self.team.pause = pause.map(|trial| trial.max(self.team.nodes));
        if let Some((saved, solutions)) = learn
            && let Some(learn) = Learn::resume(&matrix, saved)
        {
            self.learner =
                Learner { learn: Some(Box::new(learn)), solutions, ..Learner::default() };
        }
        if let Some(saved) = memo {
            self.rememberer = Rememberer::resume(&matrix, self.settings.memory, saved);
        }
        (self.phase, self.round, self.way, self.forecast, self.switches) =
            (phase, round, way, forecast, switches);
        self.scouted_before = round.scout;
        Ok(())
    }
}
