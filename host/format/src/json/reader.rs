//! A pull reader that neither allocates nor recurses.

/// Why and where a text is not JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} at byte {offset}")]
pub struct SyntaxError {
    /// The byte at fault, from 0.
    pub offset: usize,
    /// What is wrong there.
    pub cause: &'static str,
}

/// The start of a value.
#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number, as written.
    Number(&'a str),
    /// A string.
    String(Quoted<'a>),
    /// `[`; go on with [`Reader::next_element`].
    Array,
    /// `{`; go on with [`Reader::next_key`].
    Object,
}

/// A well-formed string whose escapes are not yet decoded.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a> {
    raw: &'a str,
    escaped: bool,
    /// The offset of the opening quote.
    pub offset: usize,
}

impl<'a> Quoted<'a> {
    /// The contents, if they hold no escapes.
    #[inline]
    pub fn plain(&self) -> Option<&'a str> {
        (!self.escaped).then_some(self.raw)
    }

    /// Appends the contents to `out`.
    pub fn decode_into(&self, out: &mut String) {
        let mut rest = self.raw;
        while let Some(at) = rest.find('\\') {
            let Some((c, length)) = unescape(&rest.as_bytes()[at..]) else {
                break;
            };
            out.push_str(&rest[..at]);
            out.push(c);
            rest = &rest[at + length..];
        }
        out.push_str(rest);
    }
}

/// The character that the escape at the start of `bytes` stands for, and the escape's length.
fn unescape(bytes: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |unit, &digit| {
            Some(unit << 4 | char::from(digit).to_digit(16)?)
        })
    };
    let simple = match *bytes.get(1)? {
        byte @ (b'"' | b'\\' | b'/') => char::from(byte),
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        _ => {
            let high = unit(0)?;
            if !(0xd800..0xdc00).contains(&high) {
                return Some((char::from_u32(high)?, 6));
            }
            let low = unit(6).filter(|low| (0xdc00..0xe000).contains(low))?;
            let c = char::from_u32(0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00))?;
            return Some((c, 12));
        }
    };
    Some((simple, 2))
}

/// Reads JSON a piece at a time. The caller follows the nesting, and so bounds its depth.
#[derive(Debug)]
pub struct Reader<'a> {
    text: &'a str,
    offset: usize,
    /// Whether a bracket has just opened, so that no comma is due.
    just_opened: bool,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            just_opened: false,
        }
    }

    /// The offset just past what has been read.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Skips white space and returns the offset of whatever follows.
    #[inline]
    pub fn skip_space(&mut self) -> usize {
        while matches!(self.peek(), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.offset += 1;
        }
        self.offset
    }

    /// Reads a scalar, or the bracket that opens an array or object.
    pub fn value(&mut self) -> Result<Token<'a>, SyntaxError> {
        self.skip_space();
        self.just_opened = matches!(self.peek(), Some(b'[' | b'{'));
        match self.peek() {
            Some(b'"') => self.string().map(Token::String),
            Some(b'-' | b'0'..=b'9') => self.number().map(Token::Number),
            _ if self.eat("[") => Ok(Token::Array),
            _ if self.eat("{") => Ok(Token::Object),
            _ if self.eat("true") => Ok(Token::Bool(true)),
            _ if self.eat("false") => Ok(Token::Bool(false)),
            _ if self.eat("null") => Ok(Token::Null),
            _ => Err(self.unexpected("expected a value")),
        }
    }

    /// Inside an array: whether another element follows, to be read with [`value`](Self::value).
    pub fn next_element(&mut self) -> Result<bool, SyntaxError> {
        self.next_item("]", "expected a comma or ]")
    }

    /// Inside an object: the next key, whose value is to be read with [`value`](Self::value).
    pub fn next_key(&mut self) -> Result<Option<Quoted<'a>>, SyntaxError> {
        if !self.next_item("}", "expected a comma or }")? {
            return Ok(None);
        }
        if self.peek() != Some(b'"') {
            return Err(self.unexpected("expected a key in double quotes"));
        }
        let key = self.string()?;
        self.skip_space();
        if !self.eat(":") {
            return Err(self.unexpected("expected a colon after the key"));
        }
        Ok(Some(key))
    }

    /// Checks that only white space is left.
    pub fn finish(mut self) -> Result<(), SyntaxError> {
        if self.skip_space() == self.text.len() {
            return Ok(());
        }
        Err(self.unexpected("unexpected text after the value"))
    }

    #[inline]
    fn next_item(&mut self, close: &str, expected: &'static str) -> Result<bool, SyntaxError> {
        let first = std::mem::take(&mut self.just_opened);
        let offset = self.skip_space();
        if self.eat(close) {
            return Ok(false);
        }
        if !first && !self.eat(",") {
            return Err(self.unexpected(expected));
        }
        self.skip_space();
        if self.eat(close) {
            let cause = "JSON allows no trailing comma; remove it";
            return Err(SyntaxError { offset, cause });
        }
        Ok(true)
    }

    fn string(&mut self) -> Result<Quoted<'a>, SyntaxError> {
        let offset = self.offset;
        let mut escaped = false;
        self.offset += 1;
        loop {
            match self.peek() {
                Some(b'"') => break,
                Some(b'\\') => {
                    let (_, length) = unescape(self.rest()).ok_or(
                        self.error("bad escape in a string; a backslash itself is written \\\\"),
                    )?;
                    self.offset += length;
                    escaped = true;
                }
                None | Some(b'\n' | b'\r') => {
                    let cause = "the string is not closed on its line";
                    return Err(SyntaxError { offset, cause });
                }
                Some(..0x20) => {
                    return Err(self.error("a control character in a string must be escaped"));
                }
                Some(_) => self.offset += 1,
            }
        }
        let raw = &self.text[offset + 1..self.offset];
        self.offset += 1;
        Ok(Quoted {
            raw,
            escaped,
            offset,
        })
    }

    fn number(&mut self) -> Result<&'a str, SyntaxError> {
        let offset = self.offset;
        self.eat("-");
        let leading_zero = self.peek() == Some(b'0');
        let whole = self.digits();
        let mut valid = whole == 1 || (whole > 1 && !leading_zero);
        if self.eat(".") {
            valid &= self.digits() > 0;
        }
        if self.eat("e") || self.eat("E") {
            self.offset += usize::from(matches!(self.peek(), Some(b'+' | b'-')));
            valid &= self.digits() > 0;
        }
        if !valid {
            let cause = "bad number; write it like 7, -0.5 or 1e3";
            return Err(SyntaxError { offset, cause });
        }
        Ok(&self.text[offset..self.offset])
    }

    fn digits(&mut self) -> usize {
        let count = self
            .rest()
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        self.offset += count;
        count
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    #[inline]
    fn eat(&mut self, word: &str) -> bool {
        let found = self.rest().starts_with(word.as_bytes());
        if found {
            self.offset += word.len();
        }
        found
    }

    fn error(&self, cause: &'static str) -> SyntaxError {
        SyntaxError {
            offset: self.offset,
            cause,
        }
    }

    /// Names the slips that people commonly make, and otherwise what was `expected`.
    #[cold]
    fn unexpected(&self, expected: &'static str) -> SyntaxError {
        self.error(match self.text[self.offset..].chars().next() {
            None if self.text.trim().is_empty() => "the text is empty",
            None => "the text ends too soon; a value or a closing bracket is missing",
            Some('/') => "a comment is not closed, or is in text that allows none",
            Some('#') => "a colour needs quotes, and a comment begins with //",
            Some('\'' | '‘' | '’' | '“' | '”') => {
                "strings need straight double quotes (\")"
            }
            Some('\u{a0}') => "a no-break space; replace it with an ordinary one",
            Some(_) => expected,
        })
    }
}
