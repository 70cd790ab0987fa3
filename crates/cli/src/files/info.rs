//! `sigmode info`: what a file holds.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sigmode::io::{Column, Description, TableReader};

use super::labelled::note_passed_over;
use super::layout::LayoutArgs;
use super::{source, with_remedy};
use crate::context::Context;
use crate::table::{Table, counted};

/// The columns shown from each end of a long list. `--json` has them all.
const SHOWN_AT_EACH_END: usize = 150;

#[derive(clap::Args)]
pub struct Info {
    /// A file of any supported format, `-` for standard input, or a folder of images
    file: PathBuf,
    /// Take each row of the file as a series, in place of each column
    #[arg(long)]
    transpose: bool,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Info {
    pub fn run(self, context: &Context) -> Result<()> {
        if self.file.is_dir() {
            return self.describe_images(context);
        }
        let reader = self.layout.series_reader().transposed(self.transpose);
        let Description { format, columns, .. } =
            reader.describe(source(&self.file)).map_err(with_remedy)?;
        let entry = |(index, column): (usize, &Column)| {
            json!({
                "number": index + 1,
                "name": column.name,
                "kind": column.kind.to_string(),
                "length": column.len,
                "rate": column.rate,
                "unit": column.unit,
            })
        };
        let entries: Vec<_> = columns.iter().enumerate().map(entry).collect();
        let document = json!({ "format": format.to_string(), "columns": entries });
        context.print(&document, format_args!("format: {format}\n{}", listing(&columns)))
    }

    fn describe_images(&self, context: &Context) -> Result<()> {
        let table = TableReader::new().read(&self.file).map_err(with_remedy)?;
        note_passed_over(&table.ignored);
        let classes: BTreeSet<&String> = table.labels.iter().flatten().collect();
        let (images, (height, width)) = (table.rows, table.image_shape.unwrap_or_default());
        let document = json!({
            "format": "images", "images": images, "height": height, "width": width, "classes": classes,
        });
        let classes = match classes.len() {
            0 => "without labels".into(),
            1 => "in 1 class".into(),
            count => format!("in {count} classes"),
        };
        let images = counted(images, "image");
        context.print(&document, format_args!("{images} of {height}x{width} {classes}"))
    }
}

fn listing(columns: &[Column]) -> Table {
    let mut table = Table::new(["column", "name", "holds", "length", "rate (Hz)", "unit"]);
    let hidden = SHOWN_AT_EACH_END..columns.len().saturating_sub(SHOWN_AT_EACH_END);
    for (index, column) in columns.iter().enumerate() {
        if !hidden.contains(&index) {
            table.row([
                (index + 1).to_string(),
                column.name.clone(),
                column.kind.to_string(),
                column.len.to_string(),
                column.rate.map_or("-".into(), |rate| rate.to_string()),
                column.unit.clone().unwrap_or("-".into()),
            ]);
        } else if index == hidden.start {
            table.row(["…"]);
        }
    }
    table
}
