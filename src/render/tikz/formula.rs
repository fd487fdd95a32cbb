//! A formula as LaTeX. RaTeX forgives much at which LaTeX stops or sets another sign, so a formula
//! goes through only if it keeps to a small grammar that is known to be right.

use std::collections::{BTreeSet, VecDeque};

use ratex_lexer::lexer::Lexer;

use super::commands::{Syntax, command, most_columns};
use super::words::{Package, label, symbol};
use crate::scene::{SourcePart, Text};

/// What ends a list of atoms. The empty token is the end of the formula.
const ENDS: [&str; 7] = ["", "}", "&", r"\\", r"\end", r"\middle", r"\right"];
const PLAIN_SIGNS: &str = "+-*/=<>()[]|,.;:!?@";
const PLAIN_DELIMITERS: [&str; 7] = ["(", ")", "[", "]", "|", "/", "."];

/// A line with its formulas. `None` when it must be drawn as outlines.
pub(super) fn latex(text: &Text, packages: &mut BTreeSet<Package>) -> Option<String> {
    if text.line.source.is_empty() {
        return label(text.string(), packages);
    }
    let part = |part: &SourcePart| match part {
        SourcePart::Words(words) => label(words, packages),
        SourcePart::Formula(source) => {
            let latex = formula(source, packages)?;
            // Text in a formula would take the weight of the words around it.
            let would_be_bold =
                text.line.is_bold && (latex.contains(r"\text") || latex.contains(r"\mbox"));
            Some(if would_be_bold {
                format!(r"\textmd{{${latex}$}}")
            } else {
                format!("${latex}$")
            })
        }
    };
    text.line.source.iter().map(part).collect()
}

/// A formula that has parsed, for between dollars. `None` when it strays from the grammar.
fn formula(source: &str, packages: &mut BTreeSet<Package>) -> Option<String> {
    let mut copier =
        Copier { tokens: tokens(source)?, latex: String::new(), packages, scripted_accents: 0 };
    copier.list(true)?;
    copier.tokens.is_empty().then_some(copier.latex)
}

struct Token {
    /// The white space before it.
    space: String,
    text: String,
}

fn tokens(source: &str) -> Option<VecDeque<Token>> {
    // TeX reads `^^5c` as a backslash.
    if source.contains("^^") {
        return None;
    }
    let mut tokens = VecDeque::new();
    let mut done = 0;
    let mut lexer = Lexer::new(source);
    let all = std::iter::repeat_with(|| lexer.lex()).take_while(|token| !token.is_eof());
    for token in all.filter(|token| token.text != " ") {
        // The lexer skips comments too.
        let space = source.get(done..token.loc.start).filter(|gap| gap.trim().is_empty())?;
        // It counts the spaces after a command's name as part of the command.
        done = token.loc.start + token.text.len();
        let text = if token.text == "′" { "'".into() } else { token.text };
        tokens.push_back(Token { space: space.into(), text });
    }
    source.get(done..)?.trim().is_empty().then_some(tokens)
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn is_one_of(token: &str, allowed: impl Fn(char) -> bool) -> bool {
    token.parse().is_ok_and(allowed)
}

/// Copies tokens for as long as they keep to the grammar. Each method gives `None` where they don't.
struct Copier<'a> {
    tokens: VecDeque<Token>,
    latex: String,
    packages: &'a mut BTreeSet<Package>,
    /// How many accents so far have scripts.
    scripted_accents: usize,
}

impl Copier<'_> {
    fn next(&self) -> &str {
        self.tokens.front().map_or("", |token| &token.text)
    }

    fn copy(&mut self) -> Option<String> {
        let Token { space, text } = self.tokens.pop_front()?;
        self.latex.extend([space.as_str(), &text]);
        self.packages.extend(command(&text).and_then(|(_, package)| package));
        Some(text)
    }

    fn copy_if(&mut self, wanted: &str) -> bool {
        self.next() == wanted && self.copy().is_some()
    }

    fn expect(&mut self, wanted: &str) -> Option<()> {
        require(self.copy_if(wanted))
    }

    /// Atoms up to the end of a group or a cell. `\over` and its kin may stand in it once, if at all.
    fn list(&mut self, mut allows_infix: bool) -> Option<()> {
        while !ENDS.contains(&self.next()) {
            let syntax = command(self.next()).map(|(syntax, _)| syntax);
            if syntax == Some(Syntax::Infix) {
                require(std::mem::take(&mut allows_infix))?;
            }
            let is_space = matches!(self.next(), "~" | r"\ ");
            if is_space || matches!(syntax, Some(Syntax::Infix | Syntax::Switch)) {
                self.copy()?;
                continue;
            }
            let accents_before = self.scripted_accents;
            self.atom(syntax)?;
            let holds_scripted_accent = self.scripted_accents > accents_before;
            if self.scripts()? {
                // TeX drops the braces around a lone accent, which would give it two scripts.
                require(!holds_scripted_accent)?;
                self.scripted_accents += usize::from(syntax == Some(Syntax::Accent));
            }
        }
        Some(())
    }

    fn atom(&mut self, syntax: Option<Syntax>) -> Option<()> {
        let Some(syntax) = syntax else {
            return match self.next() {
                "{" => self.group(true),
                r"\left" => self.fenced(),
                r"\begin" => self.environment(),
                "^" | "_" if self.latex.is_empty() || self.latex.ends_with('{') => Some(()),
                _ => self.character(),
            };
        };
        let name = self.copy()?;
        match syntax {
            Syntax::Operator => {
                let _ = self.copy_if(r"\limits") || self.copy_if(r"\nolimits");
                Some(())
            }
            Syntax::Size => self.delimiter(),
            Syntax::Arguments(count) => {
                if name == r"\sqrt" && self.copy_if("[") {
                    self.run(|c| c.is_ascii_alphanumeric() || "+-".contains(c));
                    self.expect("]")?;
                }
                (0..count).try_for_each(|_| self.argument())
            }
            Syntax::Accent => self.argument(),
            Syntax::Capitals => self.word(|c| c.is_ascii_uppercase()).map(drop),
            Syntax::Name => self.word(|c| c.is_ascii_alphabetic()).map(drop),
            Syntax::Text => self.text(),
            _ => Some(()),
        }
    }

    fn character(&mut self) -> Option<()> {
        if is_one_of(self.next(), |c| c.is_ascii_alphanumeric() || PLAIN_SIGNS.contains(c)) {
            return self.copy().map(drop);
        }
        let Token { space, text } = self.tokens.pop_front()?;
        let foreign = text.parse().ok().filter(|c: &char| !c.is_ascii())?;
        let latex = match symbol(foreign) {
            // A raised or lowered digit must not meet another script.
            Some(script) if script.starts_with('{') => format!("{{{script}}}"),
            Some(name) => format!("{name} "),
            None => format!(r"{{\mbox{{{}}}}}", label(&text, self.packages)?),
        };
        self.latex.extend([space, latex]);
        Some(())
    }

    /// Whether the atom has any.
    fn scripts(&mut self) -> Option<bool> {
        let mut has_superscript = false;
        let mut has_subscript = false;
        let mut follows_prime = false;
        while matches!(self.next(), "^" | "_" | "'") {
            if follows_prime {
                // LaTeX joins primes with a superscript only if nothing stands between them.
                self.tokens[0].space.clear();
            }
            let sign = self.copy()?;
            if sign == "_" {
                require(!std::mem::replace(&mut has_subscript, true))?;
            } else {
                require(!std::mem::replace(&mut has_superscript, true) || follows_prime)?;
            }
            follows_prime = sign == "'";
            if !follows_prime {
                self.script()?;
            }
        }
        Some(has_superscript || has_subscript)
    }

    fn script(&mut self) -> Option<()> {
        // These expand to a group.
        let is_group = matches!(self.next(), r"\mathrm" | r"\mathbf" | r"\frac" | r"\text");
        if is_group { self.atom(command(self.next()).map(|it| it.0)) } else { self.argument() }
    }

    fn argument(&mut self) -> Option<()> {
        let next = self.next();
        let is_letter = command(next).is_some_and(|(syntax, _)| syntax == Syntax::Letter)
            || is_one_of(next, |c| c.is_ascii_alphanumeric() || "+-*".contains(c));
        // A macro may put its argument beside an `\over` of its own.
        if is_letter { self.copy().map(drop) } else { self.group(false) }
    }

    fn group(&mut self, allows_infix: bool) -> Option<()> {
        self.expect("{")?;
        self.list(allows_infix)?;
        self.expect("}")
    }

    fn delimiter(&mut self) -> Option<()> {
        let token = self.copy()?;
        let is_named = command(&token).is_some_and(|(syntax, _)| syntax == Syntax::Delimiter);
        require(is_named || PLAIN_DELIMITERS.contains(&token.as_str()))
    }

    fn fenced(&mut self) -> Option<()> {
        let mut has_more = self.copy_if(r"\left");
        while has_more {
            self.delimiter()?;
            self.list(false)?;
            has_more = self.copy_if(r"\middle");
        }
        self.expect(r"\right")?;
        self.delimiter()
    }

    fn run(&mut self, allowed: impl Fn(char) -> bool) -> String {
        let mut run = String::new();
        while is_one_of(self.next(), &allowed) {
            run.extend(self.copy());
        }
        run
    }

    /// One allowed character, or several in braces.
    fn word(&mut self, allowed: impl Fn(char) -> bool) -> Option<String> {
        if !self.copy_if("{") {
            return self.copy().filter(|token| is_one_of(token, allowed));
        }
        let word = self.run(allowed);
        self.expect("}").map(|()| word)
    }

    fn environment_name(&mut self) -> Option<String> {
        let start = self.latex.len();
        let name = self.word(|c| c.is_ascii_alphabetic())?;
        self.latex[start..].ends_with(&format!("{{{name}}}")).then_some(name)
    }

    fn environment(&mut self) -> Option<()> {
        self.expect(r"\begin")?;
        let name = self.environment_name()?;
        let columns = if name == "array" {
            self.word(|c| "lcr|".contains(c))?.replace('|', "").len()
        } else {
            self.packages.insert(Package::Amsmath);
            most_columns(&name)?
        };
        let mut column = 1;
        loop {
            require(column <= columns)?;
            self.list(false)?;
            match self.copy()?.as_str() {
                "&" => column += 1,
                // LaTeX would take these for options of the line break.
                r"\\" if !matches!(self.next(), "[" | "*") => column = 1,
                r"\end" => return require(self.environment_name()? == name),
                _ => return None,
            }
        }
    }

    fn text(&mut self) -> Option<()> {
        self.expect("{")?;
        while self.next() != "}" {
            if matches!(self.next(), "~" | r"\ " | r"\,") {
                self.copy()?;
            } else if command(self.next()).is_some_and(|(syntax, _)| syntax == Syntax::Text) {
                self.atom(Some(Syntax::Text))?;
            } else {
                let Token { space, text } = self.tokens.pop_front()?;
                let character = match text.strip_prefix('\\') {
                    Some(sign) => is_one_of(sign, |c| "%&#_${}".contains(c)).then_some(sign)?,
                    None => Some(text.as_str()).filter(|text| !"^_&#${".contains(text))?,
                };
                self.latex.extend([space, label(character, self.packages)?]);
            }
        }
        self.expect("}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passed(source: &str) -> Option<(String, Vec<Package>)> {
        let mut packages = BTreeSet::new();
        Some((formula(source, &mut packages)?, Vec::from_iter(packages)))
    }

    #[test]
    fn a_harmless_formula_goes_through_as_it_is() {
        for (source, packages) in [
            (r"H = \lceil N/2\rceil", vec![]),
            (r"\sum\limits_\alpha V^\perp x_\mathrm{a}", vec![]),
            (r"\left\{ s_{2k-1} \right\}\,50\%", vec![]),
            (
                r"\text{蛇 a}_k \in \mathbb N",
                vec![Package::Amsmath, Package::Amssymb, Package::Ctex],
            ),
            (r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}", vec![Package::Amsmath]),
        ] {
            assert_eq!(passed(source), Some((source.into(), packages)));
        }
        assert_eq!(passed(r"α≤b \textrm{<}").unwrap().0, r"\alpha \le b \textrm{\(<\)}");
        assert_eq!(passed("x′ ^2").unwrap().0, "x'^2");
    }

    #[test]
    fn nothing_else_does() {
        for source in [
            r"\input{x}",
            r"\csname input\endcsname",
            r"x^^5cinput",
            r"\text{\input{x}}",
            r"\begin{filecontents}",
            r"\verb|x|",
            r"a \\ b",
            r"x_\ldots",
            r"\begin{pmatrix}1&1&1&1&1&1&1&1&1&1&1\end{pmatrix}",
            r"\begin{cases}a&b&c\end{cases}",
            r"\begin{array}{c:c}1&2\end{array}",
            r"\begin{array}{c}1&2\end{array}",
            r"\begin{array}{c}1\\ [1,2]\end{array}",
            r"x^\mathstrut",
            r"\sqrt\ldots",
            r"\binom{a}{b\over c}",
            r"\dfrac\over ab",
            r"{\hat x^2}^3",
            r"\mathbb{1}",
            r"\mathcal{o}",
            r"x\limits_1",
            "a & b",
            "a % b",
            "}{",
            "a$b",
            "#",
            "\\",
        ] {
            assert_eq!(passed(source), None, "{source}");
        }
    }
}
