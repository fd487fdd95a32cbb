//! A LaTeX figure that pdflatex compiles with graphicx alone, or that says what else it needs.

use unicode_script::{Script, UnicodeScript};

use super::escape::one_line;
use crate::words::{Language, PageWord};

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

fn symbol(c: char) -> Option<&'static str> {
    SYMBOLS.split_ascii_whitespace().find_map(|entry| entry.strip_prefix(c))
}

fn pdflatex_has(c: char) -> bool {
    c <= '\u{17f}' && !RARE_LETTERS.contains(c) || PUNCTUATION.contains(c) || symbol(c).is_some()
}

fn text(words: &str) -> String {
    let escape = |(at, c): (usize, char)| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '`' => r"\textasciigrave{}".into(),
        '"' => r#"\texttt{"}"#.into(),
        // Two hyphens would join into a dash.
        '-' if words[at + 1..].starts_with('-') => "-{}".into(),
        _ if c.is_ascii() && !"<>|".contains(c) => c.into(),
        _ => symbol(c).map_or(c.into(), |name| format!(r"\({name}\)")),
    };
    words.char_indices().map(escape).collect()
}

/// A file's name has no escapes, so its special characters are made ordinary while it is read.
fn include(command: &str, options: &str, path: &str) -> String {
    let spelt = |(at, c): (usize, char)| match c {
        '{' => r"\csname @charlb\endcsname ".into(),
        '}' => r"\csname @charrb\endcsname ".into(),
        ' ' if path[..at].ends_with([' ', '{', '}']) => r"\space ".into(),
        _ => String::from(c),
    };
    let line =
        format!(r"\{command}[{options}]{{{}}}", String::from_iter(path.char_indices().map(spelt)));
    let special = "#%&$^~".chars().filter(|&c| path.contains(c));
    let ordinary: String = special.map(|c| format!(r"\catcode{}=12 ", u32::from(c))).collect();
    if ordinary.is_empty() { line } else { format!("{{{ordinary}{line}}}") }
}

/// `width` is a physical length, where the figure has one.
pub(super) fn figure(path: &str, width: Option<&str>, caption: &str, lang: Language) -> String {
    let caption = one_line(caption);
    let is_svg = path.ends_with(".svg");
    let lacking: Vec<_> = caption.chars().filter(|&c| !pdflatex_has(c)).collect();
    let font = if lacking.iter().any(|c| c.script() == Script::Han) {
        Some(PageWord::NeedsChinesePackage)
    } else {
        (!lacking.is_empty()).then_some(PageWord::NeedsUnicodeFont)
    };
    let needs = is_svg.then_some(PageWord::NeedsSvgPackage).into_iter().chain(font);
    let mut lines: Vec<_> = needs.map(|need| format!("% {}", need.text(lang))).collect();
    let width = width.unwrap_or(r"\linewidth");
    let options = format!(r"width={width},height=0.8\textheight,keepaspectratio");
    lines.push(r"\centering".into());
    lines.push(if is_svg {
        include("includesvg", &format!("inkscapelatex=false,{options}"), path)
    } else {
        include("includegraphics", &options, path)
    });
    lines.extend((!caption.is_empty()).then(|| format!(r"\caption{{{}}}", text(&caption))));
    format!("\\begin{{figure}}\n  {}\n\\end{{figure}}", lines.join("\n  "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_stays_text() {
        assert_eq!(text(r"50% of \x{y}"), r"50\% of \textbackslash{}x\{y\}");
        assert_eq!(text("a ≤ b − 1 < é, --all"), r"a \(\le\) b \(-\) 1 \(<\) é, -{}-all");
    }

    #[test]
    fn what_pdflatex_lacks_is_named() {
        for (path, caption, package) in
            [("a.svg", "", "{svg}"), ("a.pdf", "蛇", "{ctex}"), ("a.pdf", "змея", "{fontspec}")]
        {
            assert!(figure(path, None, caption, Language::English).contains(package), "{package}");
        }
        assert!(!figure("a.pdf", None, "Gauß’s π – 8²", Language::English).contains("usepackage"));
    }
}
