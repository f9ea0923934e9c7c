//! For each language, frequent words that are no word, there or in English, without their accents.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::language::LanguageCode;

struct List {
    language: &'static str,
    /// Spelled right. The bare forms are made from these.
    words: &'static str,
    /// Letters that are also written out in other ways, or that hold no accent to take off.
    spellings: &'static [(char, &'static str)],
    /// Wrong and right forms of words whose bare form is a word: `fur`.
    others: &'static [(&'static str, &'static str)],
    /// What the language's letters turn into when its code page is read as Windows-1252.
    misread: &'static [(char, char)],
}

const LISTS: &[List] = &[
    List {
        language: "pl",
        words: "się już być będzie będą który która które których którym którzy również także \
                więcej jeśli jeżeli źródło źródła różnicy różnych wystąpień można ponieważ więc \
                dzięki każdy często między według wśród później wcześniej właśnie oczywiście \
                przykład użytkownik użytkownika sposób dostęp część",
        spellings: &[('ł', "l")],
        others: &[],
        misread: &[('±', 'ą'), ('³', 'ł'), ('¿', 'ż'), ('¶', 'ś'), ('¼', 'ź'), ('¹', 'ą')],
    },
    List {
        language: "de",
        words: "können müssen während zurück möglich natürlich möglichkeit dafür darüber \
                gegenüber zunächst nächste nächsten zusätzlich verfügbar tatsächlich persönlich \
                ähnlich häufig unterstützen öffnen fünf früher",
        spellings: &[('ä', "ae"), ('ö', "oe"), ('ü', "ue")],
        others: &[("fuer", "für"), ("ueber", "über"), ("spaeter", "später"), ("aendern", "ändern")],
        misread: &[],
    },
    List {
        language: "fr",
        words: "très être déjà après était étaient été français française problème problèmes \
                développeur développeurs développement récemment également système première \
                dernière deuxième manière données sécurité qualité communauté bientôt plutôt",
        spellings: &[],
        others: &[],
        misread: &[],
    },
    List {
        language: "es",
        words: "también después además según información código códigos están aquí todavía \
                aplicación configuración documentación algún ningún fácil difícil rápido",
        spellings: &[],
        others: &[],
        misread: &[],
    },
    List {
        language: "pt",
        words: "não você vocês também então alguém ninguém código códigos informação informações \
                estão além após porém possível configuração documentação aplicação versão \
                usuário usuários fácil difícil",
        spellings: &[],
        others: &[],
        misread: &[],
    },
    List {
        language: "tr",
        words: "için çok değil büyük küçük güzel öğrenci çünkü bütün önemli örnek şekilde \
                teşekkür türkçe olduğu değişiklik içinde üzerinde",
        spellings: &[('ı', "i")],
        others: &[],
        misread: &[('ý', 'ı'), ('þ', 'ş'), ('ð', 'ğ')],
    },
];

/// One language's list, ready to look words up in.
pub struct Accents {
    by_bare_form: FxHashMap<String, &'static str>,
    misread: &'static [(char, char)],
}

impl Accents {
    pub fn of(language: LanguageCode) -> Option<&'static Self> {
        static ALL: LazyLock<Vec<Accents>> =
            LazyLock::new(|| LISTS.iter().map(Accents::new).collect());
        LISTS.iter().position(|list| list.language == language.as_str()).map(|index| &ALL[index])
    }

    fn new(list: &List) -> Self {
        let mut by_bare_form = FxHashMap::default();
        for word in list.words.split(' ') {
            let respelled = list
                .spellings
                .iter()
                .fold(word.to_owned(), |word, &(letter, plain)| word.replace(letter, plain));
            let is_accent = |c: &char| unicode_normalization::char::is_combining_mark(*c);
            for form in [word, &respelled] {
                let bare: String = form.nfd().filter(|c| !is_accent(c)).collect();
                by_bare_form.extend(bare.is_ascii().then_some((bare, word)));
            }
        }
        by_bare_form.extend(list.others.iter().map(|&(bare, word)| (bare.to_owned(), word)));
        Self { by_bare_form, misread: list.misread }
    }

    /// The right form of `word`, if it lacks its accents or holds a misread letter.
    pub fn correct(&self, word: &str) -> Option<String> {
        if word.is_ascii() {
            return self.by_bare_form.get(word).map(|&right| right.to_owned());
        }
        let meant = |c: char| self.misread.iter().find(|(wrong, _)| *wrong == c).map(|it| it.1);
        // At a word's edge a sign means itself: `m³`, `¿qué`.
        let inner = word.trim_matches(|c: char| !c.is_alphabetic());
        let is_misread = inner.chars().count() > 1 && inner.contains(|c| meant(c).is_some());
        let right = || word.chars().map(|c| meant(c).unwrap_or(c)).collect::<String>();
        is_misread.then(right).filter(|right| right.chars().all(char::is_lowercase))
    }
}
