//! Reads a mistaken line as if it were meant for one command.

use std::path::Path;

use super::draft::{LineDraft, Stray};
use super::other_words::{self, Meaning};
use super::spelling::{Dictionary, NEGATIONS, Token, amount_in, is_typo, numbers_in, span_in, squares_in};
use crate::app::input::Subcommand;
use crate::chess::Knight;
use crate::options::{Flag, Form};
use crate::text::parse::clean;

pub(super) struct Reading<'a> {
    dictionary: &'a Dictionary,
    tokens: &'a [Token],
    /// This is the index of the first token that is not yet read.
    next: usize,
    pub draft: LineDraft,
    /// This is true if some word names the command.
    pub is_named: bool,
    /// This many words name other commands, and are passed over.
    pub other_commands: usize,
    /// This grows with each word that is not taken in its likeliest meaning.
    pub doubt: usize,
    /// The command has no place for these runs of tokens.
    pub unplaced: Vec<&'a [Token]>,
}

impl<'a> Reading<'a> {
    pub fn new(subcommand: Subcommand, dictionary: &'a Dictionary, tokens: &'a [Token]) -> Self {
        let draft = LineDraft::new(subcommand);
        let mut reading =
            Self { dictionary, tokens, next: 0, draft, is_named: false, other_commands: 0, doubt: 0, unplaced: vec![] };
        while let Some(token) = tokens.get(reading.next) {
            let first = reading.next;
            reading.next += 1;
            if !reading.read(token) {
                reading.skip_value_of(token);
                reading.unplaced.push(&tokens[first..reading.next]);
            }
        }
        reading
    }

    /// Returns the words that follow, up to the next flag.
    fn following(&self) -> Vec<&'a str> {
        self.tokens[self.next..].iter().take_while(|token| !token.is_flag).map(|token| token.text.as_str()).collect()
    }

    /// Moves past the next word if it was taken, and returns whether it was.
    fn consume_if(&mut self, is_taken: bool) -> bool {
        self.next += usize::from(is_taken);
        is_taken
    }

    fn precedes_number(&self) -> bool {
        self.following().first().is_some_and(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))
    }

    /// Takes the token, which `next` has just passed, and returns whether the command has a place for it.
    fn read(&mut self, token: &'a Token) -> bool {
        if token.is_flag {
            return self.read_negation(token)
                || self.read_word(token)
                || self.read_knight(token)
                || self.keep_bad_value(token);
        }
        let opens_line = self.next == 1;
        if opens_line && self.meanings(&token.spellings[0]).contains(&Meaning::Command(self.draft.name())) {
            self.is_named = true;
            return true;
        }
        self.read_stray(token) || self.read_word(token) || self.read_knight(token)
    }

    fn meanings<'w>(&self, word: &'w str) -> Vec<Meaning<'w>> {
        let mut meanings = vec![Meaning::Option(word)];
        meanings.extend(self.dictionary.commands.iter().any(|name| name == word).then_some(Meaning::Command(word)));
        meanings.extend(self.draft.option_with_value(word).map(|key| Meaning::Setting(key, word)));
        meanings.extend(other_words::meanings(word));
        meanings
    }

    /// Tries the word as this command's name or as one of its options, and only then passes over it.
    fn read_word(&mut self, token: &'a Token) -> bool {
        let meanings: Vec<Meaning<'_>> = token.spellings.iter().flat_map(|word| self.meanings(word)).collect();
        let names_command = meanings.contains(&Meaning::Command(self.draft.name()));
        let next_word = self.following().first().copied();
        let precedes_number = self.precedes_number();
        if names_command && !self.is_named && !token.is_flag {
            self.is_named = true;
            return true;
        }
        if let Some(doubt) = meanings.iter().position(|&meaning| self.apply(meaning, token)) {
            self.doubt += doubt;
            self.is_named |= names_command && !precedes_number;
            return true;
        }
        if !token.is_flag && self.draft.take_number_before(&meanings) {
            return true;
        }
        // An option whose value is bad, or has no place, must not be lost, and nor must `--moves 30`.
        let is_option = meanings.iter().any(|meaning| matches!(meaning, Meaning::Option(key) if self.draft.has(key)))
            || Subcommand::all().any(|owner| owner.flag(&token.spellings[0]).is_some());
        // The values of `--figures` are named after commands.
        let takes_commands = token.spellings[0] == "figures" && self.draft.has("figures");
        let precedes_command = !takes_commands && self.tokens.get(self.next).is_some_and(|next| self.is_command(next));
        if token.is_flag && (precedes_number || is_option && next_word.is_some() && !precedes_command) {
            return false;
        }
        self.is_named |= names_command;
        let is_other_command = !names_command && !token.is_flag && self.is_command(token);
        self.other_commands += usize::from(is_other_command);
        let is_filler = |word: &String| other_words::meanings(word).contains(&Meaning::Nothing);
        names_command
            || is_other_command
            || token.spellings.iter().take(if token.is_flag { 1 } else { 2 }).any(is_filler)
    }

    fn is_command(&self, token: &Token) -> bool {
        let mut meanings = token.spellings.iter().flat_map(|word| self.meanings(word));
        meanings.any(|meaning| matches!(meaning, Meaning::Command(_)))
    }

    /// Takes the token in this meaning, with any words that are its value. Returns false if the meaning does not fit.
    fn apply(&mut self, meaning: Meaning<'_>, token: &Token) -> bool {
        match meaning {
            Meaning::Option(key @ ("help" | "dry-run")) => self.draft.end_with(key),
            Meaning::Option("max-leap") => {
                let compares_many = ["atlas", "gallery"].contains(&self.draft.name());
                let max = self.following().first().copied().filter(|_| compares_many);
                let is_taken = max.is_some_and(|max| self.draft.imply("knights", &format!("1..{max},1..{max}")));
                self.consume_if(is_taken)
            }
            Meaning::Option("input") => {
                let file = self.following().first().copied().filter(|word| Path::new(word).is_file());
                let is_taken = file.is_some_and(|file| self.draft.set_file(file));
                self.consume_if(is_taken)
            }
            // In `walk 2 steps` the number is no square.
            Meaning::Option("path") if !token.is_flag && self.precedes_number() => false,
            Meaning::Option(key) => self.draft.flag(key).is_some_and(|flag| self.read_option(flag, token)),
            // In `--simulate 0` the number is the option's own bad value.
            Meaning::Setting(key, _) if token.is_flag && token.spellings[0] == key && self.precedes_number() => false,
            Meaning::Setting(key, value) => self.draft.imply(key, value) && self.read_truth(key),
            Meaning::Half(key, half) => {
                let number = self.following().first().and_then(|word| span_in(word));
                let is_taken = number.is_some_and(|number| self.draft.set_half(key, half, number));
                self.consume_if(is_taken)
            }
            Meaning::Command(_) | Meaning::Nothing => false,
        }
    }

    /// Reads the `true` or `false` that may follow a switch, which is already on. It always returns true, since the
    /// switch has been read either way.
    fn read_truth(&mut self, key: &str) -> bool {
        match self.following().first().map(|word| clean(word)).as_deref() {
            Some("true" | "yes") => self.next += 1,
            Some("false" | "no") => {
                self.draft.unset(key);
                self.next += 1;
            }
            _ => {}
        }
        true
    }

    fn read_option(&mut self, flag: &'static Flag, token: &Token) -> bool {
        let words = self.following();
        if matches!(flag.form, Form::Switch) {
            return self.draft.set(flag, "true") && self.read_truth(flag.key);
        }
        // Any word would do as a title or a path, so only a flag can ask for one.
        let takes_any_word = self.draft.accepts(flag, "any words");
        let names_file = words.first().is_some_and(|word| word.contains('.'));
        if takes_any_word && !token.is_flag && !names_file && token.spellings[0] != flag.key {
            return false;
        }
        let values = if takes_any_word { self.free_texts(flag, &words) } else { self.values(flag, &words) };
        let taken = values.into_iter().find(|(_, value)| self.draft.set(flag, value));
        self.next += taken.as_ref().map_or(0, |(word_count, _)| *word_count);
        // Squares straight after the value of `--block` or `--mark` are more of the same.
        if taken.is_some() && ["block", "mark"].contains(&flag.key) {
            let more = self.following().into_iter();
            self.next += more.take_while(|word| squares_in(word).is_some() && self.draft.set(flag, word)).count();
        }
        taken.is_some()
    }

    /// Returns the text that follows, with the number of its words. A title may have lost its quotes.
    fn free_texts(&self, flag: &Flag, words: &[&str]) -> Vec<(usize, String)> {
        let Some(first) = words.first() else { return Vec::new() };
        let prose: Vec<&str> = words.iter().copied().take_while(|word| !self.draft.is_output(word)).collect();
        // The words after the first are part of the text, unless they are all knights with no capital letter.
        let is_unquoted = flag.form.value_name() == Some("TEXT")
            && !first.contains(' ')
            && !prose
                .iter()
                .skip(1)
                .all(|word| word.parse::<Knight>().is_ok() && !word.starts_with(char::is_uppercase));
        vec![if is_unquoted { (prose.len(), prose.join(" ")) } else { (1, (*first).to_owned()) }]
    }

    /// Returns the values that the following words may be, each with the number of its words, the likeliest first.
    fn values(&mut self, flag: &'static Flag, words: &[&str]) -> Vec<(usize, String)> {
        let Some(&first) = words.first() else { return Vec::new() };
        let mut values = Vec::new();
        let separator = if flag.form.value_name() == Some("SIZE") { "x" } else { "," };
        values.extend(span_in(first).filter(|span| separator == "x" && span.contains("..")).map(|span| (1, span)));
        for word_count in (1..=words.len().min(3)).rev() {
            let joined = words[..word_count].join(" ");
            let ends_with_number = numbers_in(words[word_count - 1]).is_some_and(|numbers| !numbers.is_empty());
            if let (Some([a, b]), true) = (numbers_in(&joined).as_deref(), ends_with_number) {
                values.push((word_count, format!("{a}{separator}{b}")));
            }
        }
        let squares: Vec<Vec<String>> = words.iter().map_while(|word| squares_in(word)).collect();
        if flag.key == "path" && !squares.is_empty() {
            values.push((squares.len(), squares.concat().join(" ")));
        }
        if matches!(flag.form, Form::List(_) | Form::Counts(..)) {
            values.extend((2..=words.len()).rev().map(|word_count| (word_count, words[..word_count].join(","))));
        }
        for meaning in other_words::meanings(&clean(first)) {
            if let Meaning::Setting(key, value) = meaning
                && key == flag.key
            {
                values.push((1, value.to_owned()));
            }
        }
        values.push((1, first.to_owned()));
        values.extend(amount_in(first).map(|amount| (1, amount.to_string())));
        values.extend(squares.first().map(|squares| (1, squares.join(":"))));
        values.push((1, self.draft.nearest_list(flag, first)));
        values
    }

    /// Reads `--no-title`, `--hide-legend` or `--no-labels`.
    fn read_negation(&mut self, token: &Token) -> bool {
        let name = &token.spellings[0];
        let Some(part) = NEGATIONS.iter().find_map(|prefix| name.strip_prefix(prefix)) else {
            return false;
        };
        match part {
            "labels" | "numbers" => self.draft.imply("labels", "off"),
            "loop" | "repeat" => self.draft.imply("once", "true"),
            "coords" | "coordinates" => self.draft.imply("hide", "axes"),
            _ => self.draft.imply("hide", part),
        }
    }

    /// Reads a knight's name that is misspelt, plural or written as a flag.
    fn read_knight(&mut self, token: &Token) -> bool {
        let Some(flag) = self.draft.flag("knights") else { return false };
        let name = &token.spellings[0];
        let near = self.draft.nearest_value(flag, name).filter(|near| is_typo(name, near));
        self.draft.set(flag, name) || near.is_some_and(|near| self.draft.set(flag, &near))
    }

    /// Recognises a value without its option by what it parses as.
    fn read_stray(&mut self, token: &Token) -> bool {
        let text = token.text.as_str();
        if self.draft.set_positional(text) || self.draft.set_file(text) {
            return true;
        }
        if let Some(squares) = squares_in(text) {
            return self.draft.add_squares(squares);
        }
        // A shell splits `(2, 1)` and `8 x 8` into several words.
        let following = self.following();
        let word_count = (0..=following.len().min(2)).rev().find(|&count| {
            let is_whole = count == 0 || following[count - 1].contains(|letter: char| letter.is_ascii_digit());
            let numbers = numbers_in(&[&[text], &following[..count]].concat().join(" "));
            is_whole && numbers.is_some_and(|numbers| numbers.len() == 2)
        });
        let joined = [&[text], &following[..word_count.unwrap_or(0)]].concat().join(" ");
        let stray = match (numbers_in(&joined).as_deref(), amount_in(text)) {
            _ if !text.contains(|letter: char| letter.is_ascii_digit()) => return false,
            (Some(&[a, b]), _) => Stray::of_pair(a, b, &clean(&joined)),
            (_, Some(number)) => Stray::Number(number),
            _ => return self.draft.imply("board", text),
        };
        self.next += word_count.unwrap_or(0);
        self.draft.add(stray)
    }

    /// Keeps an option of this command whose value cannot be mended, so that its own error is shown.
    fn keep_bad_value(&mut self, token: &Token) -> bool {
        let Some(flag) = self.draft.flag(&token.spellings[0]) else { return false };
        let value = self.following().first().copied();
        self.next += usize::from(value.is_some());
        self.draft.keep(flag, value.unwrap_or_default());
        true
    }

    /// Passes over the value of a flag that has no place here.
    fn skip_value_of(&mut self, flag: &Token) {
        let Some(next) = self.tokens.get(self.next).filter(|next| flag.is_flag && !next.is_flag) else { return };
        let elsewhere = Subcommand::all().find_map(|owner| owner.flag(&flag.spellings[0]));
        let is_value = match elsewhere {
            Some(known) => !matches!(known.form, Form::Switch),
            None => next.text.parse::<Knight>().is_err() && !self.draft.is_output(&next.text),
        };
        self.next += usize::from(is_value || next.is_attached);
    }
}
