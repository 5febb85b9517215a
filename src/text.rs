//! Showing people numbers, their own text, and names as they type them.

use std::io;

/// The line, counting from 1, that a byte of a text is on.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The text with its control characters spelled out, so that a terminal shows them and does not obey them.
pub fn printable(text: &str) -> String {
    let spell =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// No more of a text than suits a message.
pub fn shortened(text: &str) -> String {
    shortened_to(text, 80)
}

/// No more than so many characters of a text.
pub fn shortened_to(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A file's name, for a message.
#[cfg(feature = "desktop")]
pub fn file_name(path: &std::path::Path) -> String {
    printable(&shortened(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()))
}

/// The nearest number that has no more than so many significant figures.
pub fn rounded(value: f64, digits: usize) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    format!("{value:.0$e}", digits - 1).parse().unwrap_or(value) + 0.0
}

/// A number to so many significant figures, with a power of ten if it is very large or very small.
pub fn figure(value: f64, digits: usize) -> String {
    let rounded = rounded(value, digits);
    let is_plain = rounded == 0.0 || (1e-4..1e9).contains(&rounded.abs());
    if is_plain { rounded.to_string() } else { format!("{rounded:e}") }
}

/// Such as `"a", "b" or "c"`.
pub fn quoted_list<'a>(names: impl Iterator<Item = &'a str>, conjunction: &str) -> String {
    let names: Vec<_> = names.map(|name| format!("\"{name}\"")).collect();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// One of a few choices, as people type it and read about it.
pub trait Named: Copy + 'static {
    /// Every choice, in the order to offer them.
    const ALL: &[Self];

    /// Its name, and a line that describes it.
    fn words(self) -> [&'static str; 2];

    fn name(self) -> &'static str {
        self.words()[0]
    }

    #[cfg(feature = "desktop")]
    fn about(self) -> &'static str {
        self.words()[1]
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name() == name)
    }

    /// From a file, in any case. `1972` needs no quotes.
    fn from_toml(value: &toml::Value) -> Option<Self> {
        Self::from_name(&value.as_str().map_or(value.to_string(), str::to_ascii_lowercase))
    }

    /// Its name with a capital letter.
    #[cfg(feature = "desktop")]
    fn label(self) -> String {
        capitalised(self.name())
    }
}

/// The text with a capital letter first.
pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(rest).collect()
}

/// The number of the line that a TOML error is on, and its cause with the start of that line.
pub fn explain_toml(text: &str, error: &toml::de::Error) -> (usize, String) {
    let number = line_at(text, error.span().unwrap_or_default().start);
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let is_a_bare_word = error.message().contains("must be quoted");
    let advice =
        advice(line).or(is_a_bare_word.then_some("write true, false, a number, or text in quotes"));
    let cause = advice.map_or_else(|| shortened_to(error.message(), 240), String::from);
    (number, printable(&format!("{cause}, in: {}", shortened(line.trim()))))
}

/// What to change in a line that cannot be read, if a word processor or a habit has put it there.
fn advice(line: &str) -> Option<&'static str> {
    // Inside straight quotes and in a comment, anything is fine.
    let bare = line.split(['"', '\'']).step_by(2).collect::<Vec<_>>().join("\"");
    let bare = bare.split('#').next().unwrap_or_default();
    let has = |pattern: fn(&[u8]) -> bool| bare.as_bytes().windows(3).any(pattern);
    if bare.contains(['“', '”', '„', '‘', '’']) {
        Some("use straight quotes, \", in place of the curly ones")
    } else if bare.contains(['−', '–']) {
        Some("use the keyboard's hyphen, -, for a minus")
    } else if bare.contains(['\u{a0}', '\u{202f}']) {
        Some("use an ordinary space in place of the no-break one")
    } else if has(|three| matches!(three, [b' ' | b'=' | b'[' | b',' | b'-', b'.', b'0'..=b'9'])) {
        Some("write a 0 before the decimal point, as in 0.5")
    } else if !bare.contains('[') && has(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
    {
        Some("write a decimal point, as in 9.5, in place of the comma")
    } else {
        None
    }
}

/// All of a file, as text.
pub fn read_text(file: impl io::Read) -> io::Result<String> {
    io::read_to_string(file).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => {
            io::Error::other("it is not UTF-8 text; save it again with the encoding UTF-8")
        }
        _ => error,
    })
}
