//! A method with its open settings chosen by cross-validation.

use sigmode_core::{Embedding, Error, Learner, Result, Rule, Split, TrainingSet};
use sigmode_eval::{Tuned, Tuner};
use sigmode_subspace::{
    Anmm, AsSamples, Fisherfaces, Gbmlwm, GlobalScatter, Lda, Lpp, Mmc, Npe, NullSpaceLda,
    OrthogonalLda, Pca, RecursiveLda, RecursiveSvm, SmoothLda, Subspace, UnitLength,
};

use super::{Classifier, Method, auto};

pub(super) type Candidate = Box<dyn Learner<Model = Subspace>>;

/// Applies each of a builder's setters for which there is a value, and boxes it.
macro_rules! candidate {
    ($method:expr $(, $setter:ident = $value:expr)*) => {{
        let method = $method;
        $(let method = Option::from($value).map_or(method, |value| method.$setter(value));)*
        Box::new(method) as Candidate
    }};
}
pub(super) use candidate;

/// A subspace method that chooses what you leave open, by 5-fold cross-validation of 1-NN on the
/// training rows alone.
///
/// That is the neighbourhood size of LPP, NPE, ANMM and GBMLWM, and the dimension of those, of MMC
/// and of the recursive methods. PCA and the other LDAs keep every direction. A setting that a
/// method does not have is ignored.
///
/// ```
/// use sigmode::classification::{Method, Recipe};
///
/// let samples: Vec<[f64; 2]> = (0..20).map(|i| [f64::from(i), f64::from(i % 2)]).collect();
/// let labels: Vec<i32> = (0..20).map(|i| i % 2).collect();
/// let classifier = Recipe::new(Method::Gbmlwm).fit(&samples, &labels)?;
/// assert_eq!(classifier.subspace().dim(), 1);
/// assert_eq!(classifier.predict(&[[8.0, 0.9]])?, [1]);
/// # Ok::<(), sigmode::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Recipe {
    method: Method,
    dim: Option<usize>,
    neighbours: Option<usize>,
    image: Option<(usize, usize)>,
    components: Option<usize>,
    cost: Option<f64>,
    shrinkage: Option<f64>,
    smoothing: Option<f64>,
    global: GlobalScatter,
    whiten: bool,
    within_classes: bool,
    unit_length: bool,
    rule: Option<Rule>,
    seed: u64,
}

/// Setters that take a value or, to leave it open, `None`.
macro_rules! open_settings {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, $name: impl Into<Option<$kind>>) -> Self {
            Self { $name: $name.into(), ..self }
        }
    )*};
}

impl Default for Recipe {
    fn default() -> Self {
        Self::auto()
    }
}

impl Recipe {
    /// The recipe of one method.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            dim: None,
            neighbours: None,
            image: None,
            components: None,
            cost: None,
            shrinkage: None,
            smoothing: None,
            global: GlobalScatter::Between,
            whiten: false,
            within_classes: false,
            unit_length: false,
            rule: None,
            seed: 0,
        }
    }

    /// The recipe that chooses the method, its settings, the dimension and the [`Rule`].
    ///
    /// Cross-validation on few samples is noisy, so it leaves a strong default only on clear
    /// evidence. For a table that is [`Lda`] with 1-NN. For [images](Self::image) it is whitened
    /// [`SmoothLda`] with the cosine, on images of unit length if that widens the held-out margins.
    pub fn auto() -> Self {
        Self::new(Method::Auto)
    }

    open_settings! {
        /// The number of directions.
        dim: usize,
        /// The neighbourhood size k of LPP, NPE, ANMM and GBMLWM.
        neighbours: usize,
        /// The height and width of the images that the samples are, each stored row by row.
        image: (usize, usize),
        /// [`Lpp::components`] and [`Npe::components`].
        components: usize,
        /// [`RecursiveSvm::cost`].
        cost: f64,
        /// [`Lda::shrinkage`].
        shrinkage: f64,
        /// [`SmoothLda::smoothing`].
        smoothing: f64,
        /// How to classify. The default is plain 1-NN, or the choice of [`auto`](Self::auto).
        rule: Rule,
    }

    /// [`Gbmlwm::global`].
    #[must_use]
    pub fn global(self, global: GlobalScatter) -> Self {
        Self { global, ..self }
    }

    /// [`Pca::whiten`] and [`SmoothLda::whiten`].
    #[must_use]
    pub fn whiten(self, whiten: bool) -> Self {
        Self { whiten, ..self }
    }

    /// [`Lpp::within_classes`].
    #[must_use]
    pub fn within_classes(self, within_classes: bool) -> Self {
        Self { within_classes, ..self }
    }

    /// Whether to scale each sample to [`UnitLength`] first.
    #[must_use]
    pub fn unit_length(self, unit_length: bool) -> Self {
        Self { unit_length, ..self }
    }

    /// The seed of the folds. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Fits a classifier on samples, one a row, and their labels, which can be numbers or strings.
    ///
    /// # Errors
    /// Those of the method's own `fit`, such as [`Lda::fit`].
    pub fn fit<L: PartialOrd + Clone>(
        &self,
        samples: &(impl AsSamples + ?Sized),
        labels: &[L],
    ) -> Result<Classifier<L>> {
        let (subspace, rule) =
            self.subspace_and_rule(&TrainingSet::labelled(samples.as_samples(), labels)?)?;
        Classifier::new(subspace, rule, samples, labels)
    }

    /// Fits the projection alone, at the chosen dimension. PCA, LPP and NPE need no labels, but
    /// then nothing can be chosen and their defaults stand.
    ///
    /// # Errors
    /// As for [`fit`](Self::fit).
    pub fn subspace(&self, training: &TrainingSet) -> Result<Subspace> {
        Ok(self.subspace_and_rule(training)?.0)
    }

    fn subspace_and_rule(&self, training: &TrainingSet) -> Result<(Subspace, Rule)> {
        let Tuned { model, choice, .. } = self.learn(training)?;
        let dim = choice.dim.unwrap_or(usize::MAX).min(model.dim());
        Ok((model.truncated(dim)?, choice.rule))
    }

    fn candidates(&self, neighbours: Option<usize>) -> Result<Vec<Candidate>> {
        let &Self { dim, components, whiten, .. } = self;
        Ok(vec![match self.method {
            Method::Auto => return Ok(auto::candidates(self.image, dim)),
            Method::Pca => candidate!(Pca::new().whiten(whiten), dim = dim),
            Method::Lda => candidate!(Lda::new(), dim = dim, shrinkage = self.shrinkage),
            Method::Fisherfaces => candidate!(Fisherfaces::new(), dim = dim),
            Method::NullSpaceLda => candidate!(NullSpaceLda::new(), dim = dim),
            Method::OrthogonalLda => candidate!(OrthogonalLda::new(), dim = dim),
            Method::RecursiveLda => candidate!(RecursiveLda::new(), dim = dim),
            Method::SmoothLda => {
                let no_size =
                    || Error::parameter("the image size", "not given", "given for smooth-lda");
                let (height, width) = self.image.ok_or_else(no_size)?;
                candidate!(
                    SmoothLda::new(height, width).whiten(whiten),
                    dim = dim,
                    smoothing = self.smoothing
                )
            }
            Method::Mmc => candidate!(Mmc::new(), dim = dim),
            Method::Lpp => {
                let lpp = Lpp::new().within_classes(self.within_classes);
                candidate!(lpp, dim = dim, neighbours = neighbours, components = components)
            }
            Method::Npe => {
                candidate!(Npe::new(), dim = dim, neighbours = neighbours, components = components)
            }
            Method::Anmm => candidate!(Anmm::new(), dim = dim, neighbours = neighbours),
            Method::Gbmlwm => {
                candidate!(Gbmlwm::new().global(self.global), dim = dim, neighbours = neighbours)
            }
            Method::RecursiveSvm => candidate!(RecursiveSvm::new(), dim = dim, cost = self.cost),
        }])
    }

    fn tuner(&self) -> Result<Tuner<Candidate>> {
        // The first is the method's own default, which shrinks to fit a tiny set.
        let mut candidates = self.candidates(self.neighbours)?;
        if self.neighbours.is_none() {
            for &size in self.method.neighbourhood_sizes().iter().skip(1) {
                candidates.extend(self.candidates(Some(size))?);
            }
        }
        let scaled = |candidate: Candidate| {
            if self.unit_length { Box::new(UnitLength(candidate)) } else { candidate }
        };
        let mut tuner = Tuner::new(candidates.into_iter().map(scaled)).seed(self.seed);
        if self.method == Method::Auto {
            tuner = auto::cautious(tuner, self.image.is_some());
        }
        if let Some(rule) = self.rule {
            tuner = tuner.rules([rule]);
        }
        Ok(tuner.choose_dim(self.dim.is_none() && self.method.ranks_too_many()))
    }
}

impl Learner for Recipe {
    type Model = Tuned<Subspace>;

    fn learn(&self, training: &TrainingSet) -> Result<Self::Model> {
        self.tuner()?.learn(training)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        self.tuner()?.embed(split)
    }
}
