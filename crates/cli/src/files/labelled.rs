//! The flags that say where a table's labels are.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sigmode::io::{ImageOrder, Table, TableReader, limits};

use super::layout::LayoutArgs;
use super::{source, with_remedy};
use crate::context::note;
use crate::failure::usage;

/// The items that a note lists before it only counts the rest.
const MOST_LISTED: usize = 20;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Rows,
    Columns,
}

/// The flags that go with a table or a folder of images.
#[derive(clap::Args)]
pub struct LabelledArgs {
    /// A file with one label for each row
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// The column or MAT variable that holds the labels, by name or by number from 1
    #[arg(long, value_name = "NAME|N")]
    label_column: Option<String>,
    /// A file with one group, such as a subject, for each row. No split divides a group
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// The column or MAT variable that holds the groups [default: the column `recording`]
    #[arg(long, value_name = "NAME|N")]
    group_column: Option<String>,
    /// Each row of the file is a feature and each column a sample, as in a table of genes
    #[arg(long)]
    transpose: bool,
    /// Each row is an image of this height and width
    #[arg(long, value_name = "HxW", value_parser = image_shape)]
    image: Option<(usize, usize)>,
    /// How --image is stored [default: by columns in a MAT file, otherwise by rows]
    #[arg(long, value_name = "ORDER", requires = "image")]
    image_order: Option<Order>,
    /// A numeric column that is not a feature (repeatable)
    #[arg(long, value_name = "NAME|N")]
    ignore_column: Vec<String>,
    /// A column that is a feature although it looks like an identifier (repeatable)
    #[arg(long, value_name = "NAME|N")]
    keep_column: Vec<String>,
    /// The variable that holds the samples, in a MAT file with several matrices
    #[arg(long, value_name = "NAME")]
    variable: Option<String>,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl LabelledArgs {
    /// The table or folder of images at `path`, with labels if there are any.
    pub fn read(&self, path: &Path) -> Result<Table> {
        let mut reader = self.layout.table_reader();
        reader = self.labels.iter().map(|file| source(file)).fold(reader, TableReader::labels);
        reader = self.label_column.iter().fold(reader, TableReader::label_column);
        reader = self.ignore_column.iter().fold(reader, TableReader::ignore_column);
        reader = self.keep_column.iter().fold(reader, TableReader::keep_column);
        reader = self.groups.iter().map(|file| source(file)).fold(reader, TableReader::groups);
        reader = self.group_column.iter().fold(reader, TableReader::group_column);
        if self.transpose {
            reader = reader.transposed(true);
        }
        reader = reader.image_order(self.image_order.map(|order| match order {
            Order::Rows => ImageOrder::Rows,
            Order::Columns => ImageOrder::Columns,
        }));
        reader = self.variable.iter().fold(reader, TableReader::variable);
        if let Some((height, width)) = self.image {
            reader = reader.image_shape(height, width);
        }
        let table = reader.read(source(path)).map_err(with_remedy)?;
        note_passed_over(&table.ignored);
        if table.images_transposed && self.image_order.is_none() {
            note("the images are taken as stored column by column, as MATLAB stores them");
        }
        Ok(table)
    }

    /// As [`Self::read`], for a command that needs labels. They are moved out of the table.
    pub fn read_labelled(&self, path: &Path) -> Result<(Table, Vec<String>)> {
        let mut table = self.read(path)?;
        let remedy = "give --labels FILE, --label-column NAME, or a sub-folder of images a class";
        let missing = || usage(format_args!("{} has no labels: {remedy}", source(path)));
        let labels = table.labels.take().ok_or_else(missing)?;
        if let Some(name) = table.repeated_identifiers.first() {
            note(format_args!(
                "values repeat in column {name:?}. If they name subjects, give it as --group-column, \
                 or each subject is tested on a model that has seen its other rows"
            ));
        }
        Ok((table, labels))
    }

    /// The paths that reading `path` touches, to check outputs against.
    pub fn inputs<'a>(&'a self, path: &'a Path) -> Vec<&'a Path> {
        std::iter::once(path).chain(self.labels.as_deref()).chain(self.groups.as_deref()).collect()
    }
}

/// Tells the user which columns or files were not read.
pub(super) fn note_passed_over(items: &[String]) {
    let (listed, rest) = items.split_at(items.len().min(MOST_LISTED));
    let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    if !listed.is_empty() {
        note(format_args!("passed over {}{rest}", listed.join(", ").escape_debug()));
    }
}

fn image_shape(text: &str) -> Result<(usize, usize), String> {
    let side = |side: &str| side.trim().parse::<usize>().ok().filter(|&side| side > 0);
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(height, width)| side(height).zip(side(width)));
    let (height, width) = sides.ok_or("expected a height and a width, such as 112x92")?;
    if height.saturating_mul(width) > limits::PIXELS {
        return Err(format!("that is past the limit of {} pixels", limits::PIXELS));
    }
    Ok((height, width))
}
