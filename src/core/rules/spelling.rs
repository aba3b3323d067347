//! Moves as people type and paste them.

/// The hyphen, and all that word processors put in its place.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Lower case, without spaces, with plain dashes, and with Cyrillic look-alikes turned Latin.
pub(super) fn plain(text: &str) -> String {
    let latin = |letter| match letter {
        'а' => 'a',
        'б' | 'в' | 'ь' => 'b',
        'с' => 'c',
        'е' => 'e',
        'к' => 'k',
        'м' => 'm',
        'о' => 'o',
        'р' => 'p',
        'х' | '×' => 'x',
        'з' => '3',
        dash if is_dash(dash) => '-',
        other => other,
    };
    text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).map(latin).collect()
}
