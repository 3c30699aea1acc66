//! Whisper's pieces of text.

use std::collections::HashMap;

use serde::Deserialize;

pub type Token = usize;

/// How the tokenizer's file writes a space.
const SPACE: char = 'Ġ';

#[derive(Deserialize)]
struct TokenizerFile {
    added_tokens: Vec<Added>,
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Added {
    id: Token,
    content: String,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, Token>,
}

pub struct Tokens {
    by_text: HashMap<String, Token>,
    pub end: Token,
    earlier_text: Token,
    /// Asks for English, written down with no times.
    start: Vec<Token>,
}

impl Tokens {
    pub fn read(json: &[u8]) -> Result<Self, String> {
        let file: TokenizerFile =
            serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let added = file
            .added_tokens
            .into_iter()
            .map(|added| (added.content, added.id));
        let spaced = |(text, token): (String, Token)| (text.replace(SPACE, " "), token);
        let by_text: HashMap<_, _> = file
            .model
            .vocab
            .into_iter()
            .map(spaced)
            .chain(added)
            .collect();
        let special = |name: &str| {
            by_text
                .get(&format!("<|{name}|>"))
                .copied()
                .ok_or(format!("it has no token for {name}"))
        };
        let end = special("endoftext")?;
        let mut start = vec![special("startoftranscript")?];
        // The models that know only English have one token less, and are told no language.
        if end > 50_256 {
            start.extend([special("en")?, special("transcribe")?]);
        }
        start.push(special("notimestamps")?);
        Ok(Self {
            end,
            earlier_text: special("startofprev")?,
            start,
            by_text,
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = (Token, &str)> {
        let all = self
            .by_text
            .iter()
            .map(|(text, &token)| (token, text.as_str()));
        all.filter(|&(token, _)| token < self.end)
    }

    /// What the decoder reads first, if `earlier` is what was said before.
    pub fn prompt(&self, mut earlier: &str) -> Vec<Token> {
        let mut tokens = vec![self.earlier_text];
        let longest = |text: &str| {
            (1..=text.len())
                .rev()
                .find_map(|end| Some((*self.by_text.get(text.get(..end)?)?, end)))
        };
        while let Some((token, length)) = longest(earlier) {
            tokens.push(token);
            earlier = &earlier[length..];
        }
        tokens.extend(&self.start);
        tokens
    }
}
