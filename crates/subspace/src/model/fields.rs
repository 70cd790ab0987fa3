//! The fields of a saved model, at each version.

use std::io;

use nalgebra::DMatrix;
use sigmode_core::{Metric, Result, Rule, check};
use sigmode_storage::{Reader, Writer};

use super::findings::{Findings, Level};
use super::step::{Change, features_of};
use super::subspace::{Steps, Subspace};
use crate::features::gaussian::GaussianKernel;
use crate::features::logarithms::Logarithms;

/// How deep the models in a file may nest. Ours go four deep.
const MOST_NESTING: usize = 8;

/// Writes a rule into a saved model. The metric goes by its name, so none is taken for another.
///
/// # Errors
/// Those of the writer.
pub fn write_rule(rule: Rule, writer: &mut Writer) -> io::Result<()> {
    writer.text(rule.metric.name())?;
    writer.count(rule.class_means.into())
}

/// Reads what [`write_rule`] wrote, at any version of the format.
///
/// # Errors
/// [`Error::Damaged`](crate::Error::Damaged) for a metric that this release does not know.
pub fn read_rule(reader: &mut Reader) -> Result<Rule> {
    let metric = if reader.version() == 1 {
        [Metric::Euclidean, Metric::Cosine].get(reader.count()?).copied()
    } else {
        let name = reader.text()?;
        Metric::ALL.iter().copied().find(|metric| metric.name() == name)
    };
    Ok(Rule::new(
        metric.ok_or_else(|| reader.damaged("its metric is unknown"))?,
        reader.count()? != 0,
    ))
}

pub fn write_steps(steps: &Steps, writer: &mut Writer) -> io::Result<()> {
    writer.count(steps.len())?;
    steps.iter().try_for_each(|step| match step {
        Change::UnitLength => writer.text("unit length"),
        Change::Select { features, kept } => {
            writer.text("select")?;
            [features, &kept.len()]
                .into_iter()
                .chain(kept)
                .try_for_each(|&count| writer.count(count))
        }
        Change::Logarithms(columns) => {
            writer.text("logarithms").and_then(|()| columns.write(writer))
        }
        Change::Level => writer.text("level"),
        Change::Kernel(kernel) => writer.text("gaussian").and_then(|()| kernel.write(writer)),
        Change::Sum(terms) => {
            writer.text("sum")?;
            writer.count(terms.len())?;
            terms.iter().try_for_each(|term| write_subspace(term, writer))
        }
    })
}

fn read_step(reader: &mut Reader, depth: usize) -> Result<Change<Subspace>> {
    let step = match reader.text()? {
        "unit length" => Change::UnitLength,
        "select" => Change::Select { features: reader.count()?, kept: reader.list(Reader::count)? },
        "logarithms" => Change::Logarithms(Logarithms::read(reader)?),
        "level" => Change::Level,
        "gaussian" => Change::Kernel(GaussianKernel::read(reader)?),
        "sum" if depth < MOST_NESTING => {
            Change::Sum(reader.list(|reader| read_subspace(reader, depth + 1))?)
        }
        other => return Err(reader.damaged(format_args!("the step {other:?} is unknown here"))),
    };
    let widths = |term: &Subspace| (term.features(), term.dim());
    let sound = match &step {
        Change::Select { features, kept } => kept.iter().max().is_some_and(|last| last < features),
        Change::Sum(terms) => terms
            .first()
            .is_some_and(|first| terms.iter().all(|term| widths(term) == widths(first))),
        _ => true,
    };
    if sound { Ok(step) } else { Err(reader.damaged("the sizes of a step do not agree")) }
}

/// The steps, and the number of features that they give if that is fixed.
pub fn read_steps(reader: &mut Reader, depth: usize) -> Result<(Steps, Option<usize>)> {
    let (steps, mut width) = (reader.list(|reader| read_step(reader, depth))?, None);
    for (taken, given) in steps.iter().filter_map(Change::widths) {
        if width.replace(given).is_some_and(|before| before != taken) {
            return Err(reader.damaged("its steps do not fit together"));
        }
    }
    Ok((steps, width))
}

pub fn write_subspace(model: &Subspace, writer: &mut Writer) -> io::Result<()> {
    let Findings { eigenvalues, parameters, variance_ratios, levels, remark, rule } =
        &model.findings;
    writer.text(&model.method)?;
    write_steps(&model.steps, writer)?;
    writer.texts(model.feature_names.iter())?;
    writer.numbers(&model.mean)?;
    writer.numbers(eigenvalues)?;
    writer.numbers(model.directions.as_slice())?;
    writer.texts(parameters.iter().map(|(name, _)| name))?;
    writer.numbers(&parameters.iter().map(|&(_, value)| value).collect::<Vec<_>>())?;
    writer.numbers(variance_ratios)?;
    writer.count(levels.len())?;
    levels.iter().try_for_each(|level| writer.count(level.converged.into()))?;
    writer.text(remark)?;
    write_rule(*rule, writer)
}

pub fn read_subspace(reader: &mut Reader, depth: usize) -> Result<Subspace> {
    let (method, is_first_version) = (reader.text()?.to_owned(), reader.version() == 1);
    let (steps, width) = if is_first_version {
        (Vec::from_iter((reader.count()? != 0).then_some(Change::UnitLength)), None)
    } else {
        read_steps(reader, depth)?
    };
    let feature_names = reader.texts()?;
    let (mean, eigenvalues, weights) = (reader.numbers()?, reader.numbers()?, reader.numbers()?);
    let (names, values, variance_ratios) = (reader.texts()?, reader.numbers()?, reader.numbers()?);
    let converged = reader.list(|reader| Ok(reader.count()? != 0))?;
    let (remark, rule) = if is_first_version {
        Default::default()
    } else {
        (reader.text()?.to_owned(), read_rule(reader)?)
    };

    let dim = eigenvalues.len();
    if weights.is_empty()
        || mean.len().checked_mul(dim) != Some(weights.len())
        || width.is_some_and(|width| width != mean.len())
        || names.len() != values.len()
        || ![0, features_of(&steps).unwrap_or(mean.len())].contains(&feature_names.len())
        || [variance_ratios.len(), converged.len()].iter().any(|&count| count != 0 && count != dim)
    {
        return Err(reader.damaged("its sizes do not agree"));
    }
    check::finite(&mean)
        .and(check::finite(&weights))
        .map_err(|_| reader.damaged("a weight is not finite"))?;
    let level = |(&margin, converged)| Level { margin, converged };
    let levels = eigenvalues.iter().zip(converged).map(level).collect();
    let parameters = names.into_iter().zip(values).collect();
    let directions = DMatrix::from_vec(mean.len(), dim, weights);
    let findings = Findings { eigenvalues, parameters, variance_ratios, levels, remark, rule };
    Ok(Subspace { method, steps, feature_names, mean, directions, findings })
}
