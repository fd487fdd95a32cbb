//! Plain words as LaTeX, in which no character can become a command.

use std::collections::BTreeSet;

use unicode_script::{Script, UnicodeScript};

/// Each character that pdflatex lacks in text, followed by its name in mathematics.
const SYMBOLS: &str = r"<< >> || −- ≤\le ≥\ge ⩽\le ⩾\ge ≠\ne ≈\approx ≡\equiv ∼\sim ≪\ll ≫\gg
    ×\times ÷\div ±\pm ∓\mp ·\cdot ⋅\cdot ∗\ast ∘\circ ⋯\cdots ∞\infty √\surd ∑\sum ∏\prod ∫\int
    ∂\partial ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap ∅\emptyset ∀\forall ∃\exists ∧\wedge
    ∨\vee ⊕\oplus ⊗\otimes ⊥\perp ∥\parallel ∣\mid ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle
    ⟩\rangle ′{}' ″{}'' ℓ\ell →\rightarrow ←\leftarrow ↑\uparrow ↓\downarrow ↔\leftrightarrow
    ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↦\mapsto
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu
    ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta
    Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega ⁰{}^0 ⁴{}^4 ⁵{}^5 ⁶{}^6 ⁷{}^7 ⁸{}^8
    ⁹{}^9 ⁿ{}^n ⁺{}^+ ⁻{}^- ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 ᵢ{}_i ₙ{}_n";
/// The letters up to U+017F that need more than the default font encoding.
const RARE_LETTERS: &str = "«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
const PUNCTUATION: &str = "–—‘’“”…•†‡‰€™";

pub(super) fn symbol(c: char) -> Option<&'static str> {
    SYMBOLS.split_ascii_whitespace().find_map(|entry| entry.strip_prefix(c))
}

pub(crate) fn pdflatex_has(c: char) -> bool {
    c <= '\u{17f}' && !RARE_LETTERS.contains(c) || PUNCTUATION.contains(c) || symbol(c).is_some()
}

/// Characters that LaTeX's text takes from a font that is often only a bitmap, each followed by its
/// name in mathematics.
const COMPANION_SYMBOLS: &str = r"$\$ \\backslash {\{ }\} ~\sim •\bullet ●\bullet ○\circ †\dagger
    ‡\ddagger §\mathsection ¶\mathparagraph £\mathsterling ¬\neg °{}^\circ µ\mu ¹{}^1 ²{}^2 ³{}^3
    ½\frac12 ¼\frac14 ¾\frac34 ■\rule{1ex}{1ex}";

/// What a picture's words need beside TikZ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Package {
    Amsmath,
    Amssymb,
    Ctex,
    /// With a typeface that has the letters.
    Fontspec,
}

impl Package {
    pub fn name(self) -> &'static str {
        match self {
            Self::Amsmath => "amsmath",
            Self::Amssymb => "amssymb",
            Self::Ctex => "ctex",
            Self::Fontspec => "fontspec",
        }
    }
}

/// One character of running text, before `rest`.
pub(crate) fn escaped(c: char, rest: &str) -> String {
    match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '`' => r"\textasciigrave{}".into(),
        '"' => r#"\texttt{"}"#.into(),
        // Two hyphens would join into a dash.
        '-' if rest.starts_with('-') => "-{}".into(),
        _ if c.is_ascii() && !"<>|".contains(c) => c.into(),
        _ => symbol(c).map_or(c.into(), |name| format!(r"\({name}\)")),
    }
}

/// Words for a node. `None` when they hold a sign that no usual typeface has, such as an emoji.
pub(super) fn label(words: &str, packages: &mut BTreeSet<Package>) -> Option<String> {
    let mut latex = String::with_capacity(words.len());
    for (at, c) in words.char_indices() {
        let rest = &words[at + c.len_utf8()..];
        let is_sign = !c.is_ascii_alphanumeric() && c != ' ';
        let mut companions = COMPANION_SYMBOLS.split_ascii_whitespace().filter(|_| is_sign);
        if let Some(name) = companions.find_map(|entry| entry.strip_prefix(c)) {
            latex.extend([r"\(", name, r"\)"]);
            continue;
        }
        match c {
            // Hints for breaking lines, and selectors of glyphs.
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{fe00}'..='\u{fe0f}' => {}
            _ if c.is_control() => {}
            // TeX would take several spaces for one.
            ' ' if latex.ends_with(' ') => latex.push_str(r"\ "),
            '\u{a0}' => latex.push('~'),
            '\u{2009}' | '\u{202f}' => latex.push_str(r"\,"),
            // Beside Chinese, LaTeX would set this at full width.
            '…' if !rest.starts_with('…') && !latex.ends_with('…') => {
                latex.push_str(r"\dots{}")
            }
            '`' => latex.push_str(r"\`{}"),
            '\'' if rest.starts_with('\'') => latex.push_str("'{}"),
            _ if pdflatex_has(c) => latex.push_str(&escaped(c, rest)),
            _ => {
                packages.insert(package_for(c)?);
                latex.push(c);
            }
        }
    }
    Some(latex)
}

fn package_for(c: char) -> Option<Package> {
    match c.script() {
        Script::Han | Script::Hiragana | Script::Katakana | Script::Bopomofo => Some(Package::Ctex),
        _ if matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ffef}') => Some(Package::Ctex),
        Script::Common | Script::Unknown if !RARE_LETTERS.contains(c) => None,
        _ => Some(Package::Fontspec),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_words_and_name_what_they_need() {
        let mut packages = BTreeSet::new();
        let mut latex = |words| label(words, &mut packages);
        assert_eq!(latex(r"5% \x{$}").unwrap(), r"5\% \(\backslash\)x\(\{\)\(\$\)\(\}\)");
        assert_eq!(
            latex("^^5c 5 × 9").unwrap(),
            r"\textasciicircum{}\textasciicircum{}5c 5 \(\times\) 9"
        );
        assert_eq!(latex("♛"), None);
        assert_eq!(latex("蛇\u{2060}，змея").unwrap(), "蛇，змея");
        assert!(packages.into_iter().eq([Package::Ctex, Package::Fontspec]));
    }
}
