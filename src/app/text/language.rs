//! The languages, and how a text is looked up in one.

use std::str::FromStr;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use once_cell::sync::OnceCell;
use ugolki_core::excerpt::excerpt;

/// `say!(language, "id", name = value, …)` is the text with that id, with its variables filled in.
#[macro_export]
macro_rules! say {
    ($language:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $language.text($id, &[$((stringify!($name), $crate::text::FluentValue::from($value))),*])
    };
}
pub use say;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
    Kazakh,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::Russian, Self::Kazakh];

    pub fn of_locale() -> Self {
        sys_locale::get_locales().find_map(|locale| locale.parse().ok()).unwrap_or_default()
    }

    pub fn code(self) -> &'static str {
        ["en", "ru", "kk"][self as usize]
    }

    /// A text that is missing shows as its id.
    pub fn text(self, id: &str, variables: &[(&str, FluentValue)]) -> String {
        self.find(id, variables).unwrap_or_else(|| id.into())
    }

    /// `None` if there is no such text, or it needs other variables.
    pub(super) fn find(self, id: &str, variables: &[(&str, FluentValue)]) -> Option<String> {
        let bundle = self.bundle();
        let arguments = variables.iter().cloned().collect::<FluentArgs>();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(bundle.get_message(id)?.value()?, Some(&arguments), &mut errors);
        errors.is_empty().then(|| text.replace('\n', " "))
    }

    /// Every text that has no variables, by its id.
    pub fn plain_texts(self) -> impl Iterator<Item = (&'static str, String)> {
        self.ids().filter_map(move |id| Some((id, self.find(id, &[])?)))
    }

    pub(super) fn ids(self) -> impl Iterator<Item = &'static str> {
        let entries =
            self.source().lines().filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()));
        entries.filter_map(|line| line.split(' ').next())
    }

    pub(super) fn source(self) -> &'static str {
        macro_rules! topics {
            ($code:literal, $($topic:literal),*) => {
                concat!($(include_str!(concat!($code, "/", $topic, ".ftl"))),*)
            };
        }
        match self {
            // Each error is declared with its English.
            Self::English => topics!("en", "game", "coach", "course", "page"),
            Self::Russian => topics!("ru", "game", "coach", "course", "page", "errors", "requests"),
            Self::Kazakh => topics!("kk", "game", "coach", "course", "page", "errors", "requests"),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceCell<FluentBundle<FluentResource>>; 3] = [const { OnceCell::new() }; 3];
        BUNDLES[self as usize].get_or_init(|| {
            let locale: unic_langid::LanguageIdentifier = self.code().parse().unwrap_or_default();
            let mut bundle = FluentBundle::new_concurrent(vec![locale]);
            // Terminals print the marks that isolate right-to-left text.
            bundle.set_use_isolating(false);
            if self != Self::English {
                bundle.set_formatter(Some(|value, _| match value {
                    FluentValue::Number(number) => Some(number.as_string().replace('.', ",")),
                    _ => None,
                }));
            }
            let resource =
                FluentResource::try_new(self.source().into()).unwrap_or_else(|(readable, _)| readable);
            bundle.add_resource_overriding(resource);
            bundle
        })
    }
}

/// Reads a code or a locale: `ru`, `kk-KZ`, `en_GB.UTF-8`.
impl FromStr for Language {
    type Err = String;

    fn from_str(locale: &str) -> Result<Self, String> {
        let code = locale.split(['-', '_', '.', ';']).next().unwrap_or_default().trim();
        let known = Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code));
        known.ok_or_else(|| format!("unknown language '{}'; the languages are en, ru, kk", excerpt(locale)))
    }
}
