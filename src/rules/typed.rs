//! Moves as people type and paste them.

/// Lower case, without spaces, with plain dashes, and with Cyrillic look-alikes turned Latin.
pub(super) fn plain(text: &str) -> String {
    let latin = |letter| match letter {
        'а' => 'a',
        'б' | 'в' | 'ь' => 'b',
        'с' => 'c',
        'е' => 'e',
        'х' | '×' => 'x',
        'з' => '3',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        other => other,
    };
    text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).map(latin).collect()
}
