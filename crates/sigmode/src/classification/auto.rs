//! What `auto` fits. It knows of the data only their size, and whether they are images.

use sigmode_core::{Embedding, Error, Labels, Learner, Points, Result, Rule, Split, TrainingSet};
use sigmode_eval::{Partition, Tuner, tuning_rows};
use sigmode_subspace::{Anmm, Lda, RidgeAverage, SmoothLda, Subspace, UnitLength};

use super::family::{Candidate, candidate};
use super::settings::Settings;

/// The fewest rows, in all and in the largest class, that can weigh the members of the average.
/// With fewer, a fold has too little spread within its classes to tell signal from noise.
const LEAST_ROWS: usize = 8;
const LEAST_CLASS: usize = 3;
/// The most rows on which every member of the average is tried, and how many go on from there.
const MOST_SCREENED: usize = 600;
const SHORTLIST: usize = 4;
/// The most rows that the average is fitted on, since its time grows with their cube.
const MOST_FITTED: usize = 3000;
/// The standard errors by which a candidate must beat the default. Few samples make
/// cross-validation noisy.
const EVIDENCE: f64 = 1.5;

/// The size of the images, unless a selection of features breaks them up.
fn image(settings: &Settings) -> Option<(usize, usize)> {
    settings.image.filter(|_| settings.select.is_none())
}

/// The candidates for so many rows, the default first.
pub fn candidates(settings: &Settings, rows: usize) -> Vec<Candidate> {
    // Classes that are not one round cloud each need more directions than any LDA has.
    let (lda, local) = (candidate!(Lda::new(), settings), candidate!(Anmm::new(), settings));
    let Some((height, width)) = image(settings) else {
        let average = Box::new(Average { dim: settings.dim, seed: settings.seed });
        // Where the average sees only a part of the rows, a simpler method on all of them may win.
        return if rows > 2 * MOST_FITTED { vec![average, lda, local] } else { vec![average] };
    };
    let smooth = |smoothing: f64| {
        candidate!(
            SmoothLda::new(height, width).floor(0.3).smoothing(smoothing).whiten(true),
            settings
        )
    };
    vec![smooth(0.03), Box::new(UnitLength(smooth(0.03))), smooth(0.5), lda, local]
}

/// Tells a tuner how to choose among the candidates.
pub fn tune<L: Learner>(tuner: Tuner<L>, settings: &Settings) -> Tuner<L> {
    let tuner = tuner.evidence(EVIDENCE);
    if image(settings).is_none() {
        return tuner.folds(2).most_rows(8 * MOST_FITTED);
    }
    // Brightness is noise in some sets of images and a clue in others, so neither is the default.
    tuner
        .rules([Rule::COSINE, Rule::NEAREST, Rule::CLASS_MEANS])
        .defaults(2)
        .choose_dim(settings.dim.is_none())
}

/// A [`RidgeAverage`] with its folds.
struct Average {
    dim: Option<usize>,
    seed: u64,
}

impl Average {
    fn folds(&self, set: &TrainingSet) -> Result<Vec<(Vec<usize>, Vec<usize>)>> {
        let folds = Partition::folds_of(set, if set.rows() <= 100 { 10 } else { 5 }, self.seed, 0)?;
        Ok(folds.into_iter().map(|fold| (fold.training, fold.held_out)).collect())
    }

    /// The model and the cross-validated coordinates, unless there are too few rows.
    fn average(&self, training: &TrainingSet) -> Result<Option<(Subspace, Points)>> {
        let largest_class = Labels::new(training.classes()?)?.members().iter().map(Vec::len).max();
        if training.rows() < LEAST_ROWS || largest_class < Some(LEAST_CLASS) {
            return Ok(None);
        }
        let average = RidgeAverage::suited_to(training)?;
        let mut average = self.dim.into_iter().fold(average, RidgeAverage::dim);
        if training.rows() > MOST_SCREENED {
            let sample = training.subset(&tuning_rows(training, MOST_SCREENED, self.seed)?)?;
            let folds = self.folds(&sample)?;
            if folds.is_empty() {
                return Ok(None);
            }
            average = average.shortlisted(&sample, &folds, SHORTLIST)?;
        }
        let rows = tuning_rows(training, MOST_FITTED, self.seed)?;
        let fitted = training.subset(&rows)?;
        let folds = self.folds(&fitted)?;
        if folds.is_empty() {
            return Ok(None);
        }
        let (model, coordinates) = average.fit(&fitted, &folds)?;
        Ok(Some((model, for_every_row(training.classes()?, &rows, &coordinates)?)))
    }
}

/// Puts the coordinates of the fitted `rows` back in their places. Any other row borrows those of a
/// classmate: its own would look too good if it shares a recording with a fitted row.
fn for_every_row(classes: &[usize], rows: &[usize], coordinates: &Points) -> Result<Points> {
    let mut places = vec![None; classes.len()];
    rows.iter().enumerate().for_each(|(place, &row)| places[row] = Some(place));
    let mut all = Points::zeros(classes.len(), coordinates.columns());
    for members in Labels::new(classes)?.members() {
        let own: Vec<usize> = members.iter().filter_map(|&row| places[row]).collect();
        for (&row, &stand_in) in members.iter().zip(own.iter().cycle()) {
            all.row_mut(row).copy_from_slice(coordinates.row(places[row].unwrap_or(stand_in)));
        }
    }
    Ok(all)
}

impl Learner for Average {
    type Model = Subspace;

    fn learn(&self, training: &TrainingSet) -> Result<Subspace> {
        Ok(self.learn_cross_validated(training)?.0)
    }

    fn learn_cross_validated(&self, training: &TrainingSet) -> Result<(Subspace, Option<Points>)> {
        match self.average(training) {
            Ok(Some((model, coordinates))) => Ok((model, Some(coordinates))),
            // With too few distinct rows to cross-validate, LDA is the safe choice.
            Ok(None) | Err(Error::Unsuitable { .. } | Error::AllRowsEqual) => {
                Ok((self.dim.into_iter().fold(Lda::new(), Lda::dim).learn(training)?, None))
            }
            Err(error) => Err(error),
        }
    }

    /// A split may hold fewer directions than were asked for.
    fn embed(&self, split: &Split) -> Result<Embedding> {
        let (model, coordinates) =
            Self { dim: None, ..*self }.learn_cross_validated(split.training())?;
        let mut embedding = Embedding::by(&model, split)?;
        sigmode_core::check::at_least("dim", self.dim.unwrap_or(1), 1)?;
        embedding.dim = embedding.dim.min(self.dim.unwrap_or(usize::MAX));
        embedding.cross_validated = coordinates;
        Ok(embedding)
    }
}
