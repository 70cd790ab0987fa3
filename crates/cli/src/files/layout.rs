//! The flags that say how a file is laid out, where the file itself leaves it open.

use sigmode::io::{DecimalMark, SeriesReader, TableReader};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

/// The flags of text files and workbooks.
#[derive(clap::Args, Clone)]
pub struct LayoutArgs {
    /// The decimal mark of a text file [default: told from its numbers]
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// What separates the cells of a text file: comma, semicolon, tab, space, none or any one mark
    #[arg(long, value_name = "MARK", value_parser = separator)]
    separator: Option<char>,
    /// The lines to pass over at the top of a text file or sheet, whatever they hold
    #[arg(long, value_name = "N")]
    skip_rows: Option<usize>,
    /// The sheet of a workbook, by name or by number from 1
    #[arg(long, value_name = "NAME|N")]
    sheet: Option<String>,
}

impl LayoutArgs {
    pub fn series_reader(&self) -> SeriesReader {
        let reader = self.sheet.iter().fold(SeriesReader::new(), SeriesReader::sheet);
        reader.decimal_mark(self.mark()).separator(self.separator).skip_rows(self.skip_rows)
    }

    pub fn table_reader(&self) -> TableReader {
        let reader = self.sheet.iter().fold(TableReader::new(), TableReader::sheet);
        reader.decimal_mark(self.mark()).separator(self.separator).skip_rows(self.skip_rows)
    }

    fn mark(&self) -> Option<DecimalMark> {
        self.decimal.map(|mark| match mark {
            Decimal::Point => DecimalMark::Point,
            Decimal::Comma => DecimalMark::Comma,
        })
    }
}

fn separator(text: &str) -> Result<char, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "comma" => Ok(','),
        "semicolon" => Ok(';'),
        "tab" | "\\t" => Ok('\t'),
        "space" | "spaces" => Ok(' '),
        "none" => Ok('\n'),
        _ => text.parse().map_err(|_| "expected comma, semicolon, tab, space, none or one mark"),
    }
}
