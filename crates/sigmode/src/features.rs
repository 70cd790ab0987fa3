//! Turning a series into a row of numbers: measures to report, or features to classify.

use std::fmt;

use sigmode_complexity::{Estimate, Measure};
use sigmode_core::{Error, Observer, Result, Signal};
use sigmode_dvv::DvvFeatures;
use sigmode_numerics::parallel;

/// The name of each feature, and its value unless that is undefined.
pub type FeatureRow = Vec<(String, Option<f64>)>;

/// DVV curves and complexity measures side by side.
///
/// A measure that rests on a curve gives that curve. So the correlation dimension gives its local
/// slopes and the Lyapunov exponent its divergence curve, which exist even where there is no
/// dimension or exponent. An undefined point of a curve takes the value of the nearest defined one.
///
/// ```
/// use sigmode::complexity::measure_named;
/// use sigmode::features::Features;
///
/// let series = sigmode::signals::Benchmark::Henon.generate(500, 0);
/// let row = Features::new().measure(measure_named("dfa")?).run(&series)?;
/// assert_eq!((row.len(), row[200].0.as_str()), (201, "dfa"));
/// # Ok::<(), sigmode::Error>(())
/// ```
pub struct Features {
    dvv: Option<DvvFeatures>,
    measures: Vec<Box<dyn Measure>>,
}

impl Default for Features {
    fn default() -> Self {
        Self { dvv: Some(DvvFeatures::new()), measures: Vec::new() }
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.measures.iter().map(|measure| measure.name()).collect();
        formatter
            .debug_struct("Features")
            .field("dvv", &self.dvv)
            .field("measures", &names)
            .finish()
    }
}

impl Features {
    /// The default [`DvvFeatures`], and no measure.
    pub fn new() -> Self {
        Self::default()
    }

    /// Other DVV features, or none.
    #[must_use]
    pub fn dvv(self, dvv: impl Into<Option<DvvFeatures>>) -> Self {
        Self { dvv: dvv.into(), ..self }
    }

    /// Adds a measure.
    #[must_use]
    pub fn measure(mut self, measure: Box<dyn Measure>) -> Self {
        self.measures.push(measure);
        self
    }

    /// The features of a signal. Every signal gets the same names.
    ///
    /// # Errors
    /// [`Error::Empty`] if there are no features, and whatever DVV or a measure refuses.
    pub fn run<'a>(&self, signal: impl Into<Signal<'a>>) -> Result<FeatureRow> {
        let (signal, mut row) = (signal.into(), FeatureRow::new());
        if let Some(dvv) = &self.dvv {
            row.extend(dvv.names().into_iter().zip(dvv.run(&signal)?.into_iter().map(Some)));
        }
        for measure in &self.measures {
            let curve = measure.of(&signal)?.values;
            if curve.len() > 1 {
                let nearest = |point: usize| {
                    let defined = curve.iter().enumerate().filter(|(_, value)| value.is_some());
                    *defined.min_by_key(|(other, _)| other.abs_diff(point))?.1
                };
                row.extend(
                    (0..curve.len())
                        .map(|point| (format!("{}-{}", measure.name(), point + 1), nearest(point))),
                );
            } else if let [name] = &measure.value_names()[..] {
                row.push((name.clone(), curve.first().copied().flatten()));
            } else {
                let values =
                    measure.values(signal.samples())?.into_iter().map(|estimate| estimate.value());
                row.extend(measure.value_names().into_iter().zip(values));
            }
        }
        if row.is_empty() { Err(Error::Empty { what: "features to compute" }) } else { Ok(row) }
    }

    /// The features of each signal, or what is wrong with it, computed in parallel.
    ///
    /// # Errors
    /// [`Error::Parameter`] or [`Error::Cancelled`].
    pub fn run_each<'a>(
        &self,
        signals: impl IntoIterator<Item = impl Into<Signal<'a>>>,
        observer: &dyn Observer,
    ) -> Result<Vec<Result<FeatureRow>>> {
        let signals: Vec<Signal> = signals.into_iter().map(Into::into).collect();
        parallel::try_map(signals.len(), observer, |k| parallel::survivable(self.run(&signals[k])))
    }
}

/// A value of a measure, or why it is undefined.
pub type Measured = std::result::Result<f64, String>;

/// For each signal, the values of all the `measures` in the order of their
/// [names](Measure::value_names), computed in parallel.
///
/// A signal that is too short for some of the measures still gets the others.
///
/// ```
/// use sigmode::complexity::measure_named;
///
/// let (measures, series) = ([measure_named("permutation-entropy")?], [1.0, 2.0, 3.0, 4.0]);
/// let rows = sigmode::features::measure_each(&measures, [&series], &sigmode::Silent)?;
/// assert_eq!(rows, [Ok(vec![Ok(0.0)])]);
/// # Ok::<(), sigmode::Error>(())
/// ```
///
/// # Errors
/// [`Error::Parameter`] or [`Error::Cancelled`]. A signal has an error of its own if it has several
/// channels, is not finite, is constant, or is too short for every measure.
pub fn measure_each<'a>(
    measures: &[Box<dyn Measure>],
    signals: impl IntoIterator<Item = impl Into<Signal<'a>>>,
    observer: &dyn Observer,
) -> Result<Vec<Result<Vec<Measured>>>> {
    let signals: Vec<Signal> = signals.into_iter().map(Into::into).collect();
    parallel::try_map(signals.len(), observer, |k| {
        parallel::survivable(measured(measures, &signals[k]))
    })
}

fn measured(measures: &[Box<dyn Measure>], signal: &Signal) -> Result<Vec<Measured>> {
    if signal.channel_count() > 1 {
        let reason = "it measures one real channel; choose one, or take them one at a time".into();
        return Err(Error::Unsuitable { method: "a complexity measure", reason });
    }
    let (mut row, mut refusals) = (Vec::new(), 0);
    for measure in measures {
        match measure.values(signal.samples()) {
            Ok(estimates) => row.extend(estimates.into_iter().map(|estimate| match estimate {
                Estimate::Defined(value) => Ok(value),
                Estimate::Undefined(reason) => Err(reason.to_string()),
            })),
            Err(error @ Error::TooShort { .. }) if refusals + 1 < measures.len() => {
                refusals += 1;
                row.extend(measure.value_names().iter().map(|_| Err(error.to_string())));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(row)
}
