//! What `auto` chooses among. It knows of the data only whether they are images.

use sigmode_core::{Learner, Rule};
use sigmode_eval::Tuner;
use sigmode_subspace::{Anmm, Lda, SmoothLda, UnitLength};

use super::family::{Candidate, candidate};
use super::settings::Settings;

/// The candidates, the default first.
pub fn candidates(settings: &Settings) -> Vec<Candidate> {
    let lda = || candidate!(Lda::new(), settings);
    // Classes that are not one round cloud each need more directions than any LDA has.
    let local = candidate!(Anmm::new(), settings);
    let Some((height, width)) = settings.image else {
        let shrunk = |shrinkage: f64| candidate!(Lda::new().shrinkage(shrinkage), settings);
        return vec![lda(), shrunk(0.01), shrunk(0.6), local];
    };
    let smooth = |smoothing: f64| {
        candidate!(
            SmoothLda::new(height, width).floor(0.3).smoothing(smoothing).whiten(true),
            settings
        )
    };
    vec![smooth(0.03), Box::new(UnitLength(smooth(0.03))), smooth(0.5), lda(), local]
}

/// Gives a tuner the rules to choose among, and the evidence that it needs to leave the default.
pub fn tune<L: Learner>(tuner: Tuner<L>, settings: &Settings) -> Tuner<L> {
    let images = settings.image.is_some();
    let rules = if images { [Rule::COSINE, Rule::NEAREST] } else { [Rule::NEAREST, Rule::COSINE] };
    // Brightness is noise in some sets of images and a clue in others, so neither is the default.
    let defaults = if images { 2 } else { 1 };
    tuner.rules(rules.into_iter().chain([Rule::CLASS_MEANS])).defaults(defaults).evidence(1.5)
}
