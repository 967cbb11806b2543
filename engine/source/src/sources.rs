#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, start: usize, end: usize) -> Span {
        Span { file, start: start as u32, end: end as u32 }
    }

    pub fn encloses(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, later: Span) -> Span {
        Span { end: later.end, ..self }
    }
}

/// Both count from 1. Columns count Unicode scalar values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Every text of one run: models, algebras, and formulas given beside them.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
    line_starts: Vec<u32>,
    /// The characters before each block of bytes, so that a column is found quickly in a line of any length.
    characters_before: Vec<u32>,
}

const BLOCK: usize = 256;

impl File {
    fn characters_before(&self, offset: u32) -> u32 {
        let (block, end) = (offset as usize / BLOCK, offset as usize);
        self.characters_before[block] + characters_in(&self.text.as_bytes()[block * BLOCK..end])
    }
}

/// Those that start there.
fn characters_in(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|byte| !matches!(byte, 0x80..0xc0)).count() as u32
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        let text = text.into();
        let bytes = text.as_bytes();
        let ends_line =
            |at: usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let later_starts = (0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        let mut characters_before = vec![0];
        for (number, block) in bytes.chunks(BLOCK).enumerate() {
            characters_before.push(characters_before[number] + characters_in(block));
        }
        self.files.push(File { name: name.into(), text, line_starts, characters_before });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.file(file).name
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).text
    }

    pub fn snippet(&self, span: Span) -> &str {
        &self.text(span.file)[span.start as usize..span.end as usize]
    }

    pub fn position(&self, file: FileId, offset: u32) -> Position {
        let file = self.file(file);
        let line = file.line_starts.partition_point(|&start| start <= offset);
        let before = file.characters_before(offset) - file.characters_before(file.line_starts[line - 1]);
        Position { line: line as u32, column: before + 1 }
    }

    fn file(&self, file: FileId) -> &File {
        &self.files[file.0 as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_under_every_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = format!("a{ending}{ending}¬é x");
            let mut sources = Sources::default();
            let file = sources.add("m", &text);
            let offset = text.find('x').unwrap() as u32;
            assert_eq!(sources.position(file, offset), Position { line: 3, column: 4 });
        }
    }

    #[test]
    fn columns_are_right_all_along_a_long_line() {
        let line = "¬→x".repeat(BLOCK);
        let mut sources = Sources::default();
        let file = sources.add("m", format!("é\n{line}"));
        for ((offset, _), column) in line.char_indices().chain([(line.len(), ' ')]).zip(1..) {
            assert_eq!(sources.position(file, offset as u32 + 3), Position { line: 2, column });
        }
    }
}
