//! The two standard pictures of the delay vector variance method.

use sigmode_core::CurveComparison;

use crate::{Chart, Figure, Series};

impl Chart {
    /// The axes of a DVV plot, to which [`Series::curve`] adds curves.
    ///
    /// ```
    /// use sigmode_core::Curve;
    /// use sigmode_plot::{Chart, Figure, Series};
    ///
    /// let curve = Curve { axis: vec![-1.0, 0.0, 1.0], values: vec![None, Some(0.4), Some(0.9)] };
    /// let chart = Chart::dvv_axes().series(Series::curve("", &curve).markers());
    /// assert!(Figure::from(chart).to_svg()?.contains("Standardised distance"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    pub fn dvv_axes() -> Self {
        Self::new().x_label("Standardised distance").y_label("Target variance").y_range(0.0, None)
    }

    /// The DVV plot: target variance against standardised distance, for a signal and for the mean
    /// of its surrogates with bars of one standard deviation.
    ///
    /// The lower a curve's left end, the more predictable the signal. [`Figure::dvv`] has an example.
    pub fn dvv_plot(signal: &CurveComparison) -> Self {
        Self::dvv_axes()
            .series(surrogate_curve("Surrogates", signal).style(1))
            .series(Series::curve("Original", &signal.original).markers().style(0))
    }

    /// The DVV scatter diagram: the surrogates' mean target variance, with bars of one standard
    /// deviation, against the signal's own. A linear signal lies on the bisector.
    pub fn dvv_scatter(signal: &CurveComparison) -> Self {
        scatter_axes().series(scatter("", signal))
    }

    /// A curve less the mean of its surrogates' curves, over a band of two standard deviations of
    /// theirs. It shows differences that are too small to see in the curves themselves.
    pub fn curve_difference(signal: &CurveComparison) -> Self {
        let axis = &signal.original.axis;
        let pairs = signal.original.values.iter().zip(&signal.surrogate_mean.values);
        let difference = pairs.map(|(own, mean)| own.zip(*mean).map(|(own, mean)| own - mean));
        let edges =
            |(&at, std): (&f64, &Option<f64>)| (at, std.map(|s| -2.0 * s), std.map(|s| 2.0 * s));
        Self::new()
            .band("Surrogates, ± 2 SD", axis.iter().zip(&signal.surrogate_std.values).map(edges))
            .series(Series::line("Original", axis, difference).markers())
            .y_label("Difference from surrogates")
    }

    /// The [DVV plots](Self::dvv_plot) of a signal before and after processing, on the same axes.
    pub fn dvv_plot_pair(original: &CurveComparison, processed: &CurveComparison) -> Self {
        Self::dvv_axes()
            .series(Series::curve("Original", &original.original).markers().style(0))
            .series(surrogate_curve("its surrogates", original).style(0))
            .series(Series::curve("Processed", &processed.original).markers().style(1))
            .series(surrogate_curve("its surrogates", processed).style(1))
    }

    /// The [scatter diagrams](Self::dvv_scatter) of a signal before and after processing, on the
    /// same axes. They coincide where the processing kept the signal's nature.
    pub fn dvv_scatter_pair(original: &CurveComparison, processed: &CurveComparison) -> Self {
        scatter_axes().series(scatter("Original", original)).series(scatter("Processed", processed))
    }
}

impl Figure {
    /// A signal's [DVV plot](Chart::dvv_plot) beside its [scatter diagram](Chart::dvv_scatter), as
    /// in Fig. 1 of Chen, Gautama and Mandic (IEEE Transactions on Neural Networks, 2008).
    ///
    /// ```
    /// use sigmode_core::{Curve, CurveComparison};
    /// use sigmode_plot::Figure;
    ///
    /// let curve = |values: [f64; 3]| Curve { axis: vec![-1.0, 0.0, 1.0], values: values.map(Some).into() };
    /// let (mean, std) = (curve([0.6, 0.8, 0.95]), curve([0.05, 0.02, 0.01]));
    /// let signal = CurveComparison::new(curve([0.1, 0.5, 0.9]), mean, std);
    /// assert!(Figure::dvv(&signal).title("Laser").to_svg()?.contains("DVV scatter diagram"));
    /// assert!(Figure::dvv_pair(&signal, &signal).to_svg()?.contains("Processed"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    pub fn dvv(signal: &CurveComparison) -> Self {
        side_by_side(Chart::dvv_plot(signal), Chart::dvv_scatter(signal))
    }

    /// The same two panels as [`Figure::dvv`], for a signal before and after processing.
    pub fn dvv_pair(original: &CurveComparison, processed: &CurveComparison) -> Self {
        let plot = Chart::dvv_plot_pair(original, processed);
        side_by_side(plot, Chart::dvv_scatter_pair(original, processed))
    }
}

fn side_by_side(plot: Chart, scatter: Chart) -> Figure {
    Figure::row([plot.title("DVV plot"), scatter.title("DVV scatter diagram")])
}

fn surrogate_curve(label: &str, signal: &CurveComparison) -> Series {
    Series::curve(label, &signal.surrogate_mean).dashed().errors(&signal.surrogate_std.values)
}

fn scatter_axes() -> Chart {
    Chart::new()
        .x_label("Target variance of the signal")
        .y_label("Target variance of surrogates")
        .x_range(0.0, None)
        .y_range(0.0, None)
        .bisector("")
}

fn scatter(label: &str, signal: &CurveComparison) -> Series {
    Series::line(label, &signal.original.values, &signal.surrogate_mean.values)
        .markers()
        .errors(&signal.surrogate_std.values)
}
