//! The first bytes of a file, which tell its format.

use std::io::Read;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::source::{self, IMAGE_ENDINGS, Input};

/// The usual endings of WFDB's files of beat annotations.
const ANNOTATORS: &[&str] =
    &["atr", "qrs", "qrsc", "ecg", "ari", "ann", "man", "gqrs", "sqrs", "wqrs", "xqrs", "wabp"];

/// Formats that are not read: where their mark stands, the mark, and the way forward.
const REFUSED: &[(usize, &[u8], &str)] = &[
    (
        0,
        b"\xd0\xcf\x11\xe0",
        "this is an .xls or encrypted workbook; save it as .xlsx or .csv, as LibreOffice can",
    ),
    (0, b"\x1f\x8b", "the file is compressed with gzip twice; unpack it with gunzip"),
    (4, b"1AY&SY", "the file is compressed with bzip2; unpack it with bunzip2"),
    (0, b"\xfd7zXZ", "the file is compressed with xz; unpack it with unxz"),
    (0, b"\x28\xb5\x2f\xfd", "the file is compressed with Zstandard; unpack it with unzstd"),
    (0, b"7z\xbc\xaf", "this is a 7z archive; unpack it with 7-Zip"),
    (0, b"Rar!\x1a", "this is a RAR archive; unpack it with 7-Zip"),
    (257, b"ustar", "this is a tar archive; unpack it with tar"),
    (0, b"PAR1\x15", "this is a Parquet file; write it as .csv with pandas"),
    (0, b"ARROW1\0", "this is a Feather file; write it as .csv with pandas"),
    (0, b"\x80\x04\x95", "this is a Python pickle; write its arrays with numpy.savez"),
    (0, b"\x80\x05\x95", "this is a Python pickle; write its arrays with numpy.savez"),
    (0, b"X\n\0\0\0", "this is an R data file; write it with R's write.csv"),
    (0, b"RDX3\n", "this is an R data file; write it with R's write.csv"),
    (0, b"RDX2\n", "this is an R data file; write it with R's write.csv"),
    (0, b"$FL2@", "this is an SPSS file; write it as .csv with PSPP"),
    (0, b"Octave-1-", "this is Octave's own binary format; in Octave, save with -v7"),
    (0, b"GDF 1.", "this is a GDF recording; export it as EDF with MNE-Python"),
    (0, b"GDF 2.", "this is a GDF recording; export it as EDF with MNE-Python"),
    (0, b"\0\0\0\x64\0\0\0\x1f", "this is a FIF recording; export it as EDF with MNE-Python"),
    (0, b"XDF:", "this is an XDF recording; read it with pyxdf and write it with numpy.save"),
    (0, b"fLaC", "this is a FLAC sound; convert it to WAV with ffmpeg"),
    (0, b"OggS\0", "this is an Ogg sound; convert it to WAV with ffmpeg"),
    (0, b"ID3\x03", "this is an MP3 sound; convert it to WAV with ffmpeg"),
    (0, b"ID3\x04", "this is an MP3 sound; convert it to WAV with ffmpeg"),
    (0, b"%PDF-", "this is a PDF document; copy its table into a .csv file"),
];

/// Images that are not read. In a folder, passing over them would silently lose samples.
const REFUSED_IMAGES: &[(usize, &[u8], &str)] = &[
    (0, b"GIF87a", "GIF"),
    (0, b"GIF89a", "GIF"),
    (8, b"WEBPVP8", "WebP"),
    (4, b"ftyphei", "HEIC"),
    (4, b"ftypmif1", "HEIC"),
    (4, b"ftypavif", "AVIF"),
    (4, b"jP  \r\n", "JPEG 2000"),
    (128, b"DICM\x02", "DICOM"),
];

pub(super) struct Start {
    bytes: Vec<u8>,
    path: PathBuf,
}

impl Start {
    pub fn of(input: &mut Input) -> Result<Self> {
        let mut bytes = Vec::with_capacity(512);
        input.bytes.rewind()?;
        input.bytes.by_ref().take(512).read_to_end(&mut bytes)?;
        input.bytes.rewind()?;
        Ok(Self { bytes, path: input.path.clone().unwrap_or_default() })
    }

    pub fn has(&self, at: usize, mark: &[u8]) -> bool {
        self.bytes.get(at..).is_some_and(|rest| rest.starts_with(mark))
    }

    pub fn starts(&self, marks: &[&[u8]]) -> bool {
        marks.iter().any(|mark| self.has(0, mark))
    }

    fn ends_in(&self, endings: &[&str]) -> bool {
        source::has_ending(&self.path, endings)
    }

    fn has_beside(&self, ending: &str) -> bool {
        self.path.with_extension(ending).is_file()
    }

    fn is_binary(&self) -> bool {
        self.bytes.iter().any(|&byte| byte < b'\t')
    }

    /// Text can start with a zero and seven spaces too, but not with so long a line and a date.
    pub fn is_edf(&self) -> bool {
        let has_date =
            self.bytes.len() >= 256 && [170, 173, 178].iter().all(|&at| self.has(at, b"."));
        self.has(0, b"0       ") && (has_date || self.ends_in(&["edf", "rec"]))
    }

    pub fn is_mat_5(&self) -> bool {
        self.has(124, b"\0\x01IM") || self.has(124, b"\x01\0MI")
    }

    pub fn is_mat(&self) -> bool {
        let has_name =
            |[.., len]: [u32; 5]| self.has(19 + len as usize, b"\0") && !self.has(20, b"\0");
        self.is_mat_5() || mat_4_header(&self.bytes).is_some_and(has_name)
    }

    pub fn is_hdf5(&self) -> bool {
        self.starts(&[b"\x89HDF", b"MATLAB 7.3 MAT"]) || self.has(124, b"\0\x02IM")
    }

    /// The name of a zip archive's first entry has its length at byte 26 and starts at byte 30.
    pub fn is_npz(&self) -> bool {
        self.has(0, b"PK\x03\x04")
            && self.bytes.get(26).is_some_and(|&len| self.has(26 + len as usize, b".npy"))
    }

    /// WFDB's files have no marks, and are known by their endings.
    pub fn is_wfdb(&self) -> bool {
        let is_part = self.ends_in(&["dat"]) || self.ends_in(ANNOTATORS);
        self.ends_in(&["hea"])
            || is_part && self.has_beside("hea")
            || self.ends_in(&["atr", "qrs"]) && self.is_binary()
    }

    pub fn is_brainvision(&self) -> bool {
        let is_part = self.ends_in(&["eeg", "vmrk"]) || self.ends_in(&["dat"]) && self.is_binary();
        self.ends_in(&["vhdr"])
            || self.starts(&[
                b"Brain Vision Data Exchange Header",
                b"BrainVision Data Exchange Header",
            ])
            || is_part && self.has_beside("vhdr")
    }

    pub fn is_image(&self) -> bool {
        let is_bmp = self.has(0, b"BM") && self.has(15, b"\0\0\0");
        // A table can start with a name such as P5 too.
        let is_netpbm = matches!(self.bytes[..], [b'P', b'1'..=b'7', b'\t'..=b' ', ..])
            && (self.ends_in(IMAGE_ENDINGS)
                || str::from_utf8(&self.bytes).is_err()
                || self.is_binary());
        self.starts(&[b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0"])
            || is_bmp
            || is_netpbm
    }

    /// Refuses an image of a format that is not read, and a file that only has an image's name.
    pub fn check_no_image(&self) -> Result<()> {
        if let Some((.., name)) = REFUSED_IMAGES.iter().find(|(at, mark, _)| self.has(*at, mark)) {
            let remedy = "convert it to PNG, as ImageMagick can";
            return Err(Error::Unsupported(format!("{name} images are not read; {remedy}")));
        }
        self.check_not_named(IMAGE_ENDINGS)
    }

    fn check_not_named(&self, endings: &[&str]) -> Result<()> {
        let problem =
            || format!("the file does not start as a .{} file must", source::ending(&self.path));
        if self.ends_in(endings) { Err(Error::Malformed(problem())) } else { Ok(()) }
    }

    /// Refuses, by its name, a format that is not read.
    pub fn check_may_be_text(&self) -> Result<()> {
        let marked = REFUSED.iter().find(|(at, mark, _)| self.has(*at, mark));
        let refusal = match marked {
            Some((.., refusal)) => refusal,
            None if self.bytes.is_empty() => {
                return Err(Error::Malformed("the file is empty".into()));
            }
            None if self.ends_in(&["acq"]) => {
                "this is an AcqKnowledge file; convert it with bioread's acq2mat"
            }
            None if self.ends_in(&["adicht"]) => {
                "this is LabChart's own format; export it as text with LabChart Reader"
            }
            None if self.ends_in(&["mat"]) => {
                "this is not a binary MAT file; in Octave, save with -v7"
            }
            None if self.ends_in(&["dat", "eeg", "fdt"])
                && self.is_binary()
                && !self.starts(&[b"\xff\xfe", b"\xfe\xff"]) =>
            {
                "these samples cannot be read without their header; put the .hea or .vhdr file \
                 beside them, or give the .set file"
            }
            None => {
                self.check_no_image()?;
                return self.check_not_named(&["npy", "npz", "wav", "edf", "bdf", "xlsx", "h5"]);
            }
        };
        Err(Error::Unsupported(refusal.into()))
    }
}

/// The five words before a variable in a MAT file of version 4, if they are valid. The decimal
/// digits of the first give the byte order, a zero, the type of number and the kind of matrix.
pub(super) fn mat_4_header(bytes: &[u8]) -> Option<[u32; 5]> {
    let words: &[[u8; 4]; 5] = bytes.as_chunks().0.first_chunk()?;
    let orders = [(0, u32::from_le_bytes as fn(_) -> _), (10, u32::from_be_bytes)];
    orders.into_iter().find_map(|(hundreds, decode)| {
        let header @ [kind, _, _, complex, name_len] = words.map(decode);
        let is_valid = kind / 100 == hundreds && kind % 100 < 60 && kind % 10 < 3;
        (is_valid && complex < 2 && (2..=256).contains(&name_len)).then_some(header)
    })
}
