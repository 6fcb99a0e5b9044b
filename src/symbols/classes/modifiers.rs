//! What a declaration says of itself, and what its place implies.

/// Those before `override` are words of Java, in their customary order.
const WORDS: [&str; 12] = [
    "public",
    "protected",
    "private",
    "abstract",
    "default",
    "static",
    "final",
    "synchronized",
    // Marked as overriding something.
    "override",
    // Its last parameter takes any number of arguments.
    "variadic",
    // A field that is declared with a value.
    "initialised",
    // A library's class, of whose members only some are described.
    "partial",
];

#[derive(Clone, Copy, Default)]
pub struct Modifiers(u16);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Access {
    Private,
    Package,
    Protected,
    Public,
}

fn bit(word: &str) -> u16 {
    WORDS.iter().position(|known| *known == word).map_or(0, |place| 1 << place)
}

impl Modifiers {
    pub fn of<'w>(words: impl IntoIterator<Item = &'w str>) -> Self {
        words.into_iter().fold(Self::default(), |all, word| all.with(word, true))
    }

    pub fn with(self, word: &str, is_added: bool) -> Self {
        Self(self.0 | if is_added { bit(word) } else { 0 })
    }

    /// `package` is the lack of any other access, and `instance` that of `static`.
    pub fn has(self, word: &str) -> bool {
        match word {
            "package" => self.access() == Access::Package,
            "instance" => !self.has("static"),
            _ => self.0 & bit(word) != 0,
        }
    }

    pub fn access(self) -> Access {
        ["public", "protected", "private"]
            .into_iter()
            .find(|word| self.has(word))
            .and_then(Access::named)
            .unwrap_or(Access::Package)
    }

    /// The words that a second declaration needs to be of the same sort, each followed by a space.
    pub fn words(self) -> String {
        let kept = WORDS[..8].iter().filter(|word| self.has(word) && !["abstract", "final"].contains(word));
        kept.flat_map(|word| [word, " "]).collect()
    }
}

impl Access {
    pub fn named(word: &str) -> Option<Self> {
        let all = [
            ("private", Self::Private),
            ("package", Self::Package),
            ("protected", Self::Protected),
            ("public", Self::Public),
        ];
        all.into_iter().find(|(name, _)| *name == word).map(|(_, access)| access)
    }
}
