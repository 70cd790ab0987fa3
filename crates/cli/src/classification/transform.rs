//! `transform`: project samples with a saved model.

use anyhow::Result;
use serde_json::json;
use sigmode::Projection;
use sigmode::io::Export;
use sigmode::subspace::Subspace;

use super::apply::Application;
use super::figures;
use crate::context::Context;
use crate::files::export;
use crate::table::counted;

pub fn run(job: Application, context: &Context) -> Result<()> {
    job.check(context, &[])?;
    let subspace = Subspace::load(&job.model)?;
    let table = job.read(&subspace)?;
    let points = subspace.project((&table).into())?;

    let (rows, dim) = (points.rows(), points.columns());
    let mut document = json!({ "rows": rows, "dim": dim });
    if context.json && job.output.is_none() {
        document["coordinates"] = points.values().chunks(dim).collect();
    } else {
        let coordinates = Export::new().matrix(vec![""; dim], points.values());
        export(context, job.output.as_deref(), &coordinates)?;
    }
    let (rows, dim) = (counted(rows, "sample"), counted(dim, "dimension"));
    context.print(&document, format_args!("Wrote {rows} in {dim}."))?;
    job.plot.write(|| figures::plane(&points, table.labels.as_deref()))
}
