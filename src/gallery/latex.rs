//! A LaTeX figure that pdflatex compiles with graphicx alone, or that says what else it needs.

use unicode_script::{Script, UnicodeScript};

use super::escape::one_line;
use crate::Format;
use crate::render::tikz::words::{escaped, pdflatex_has};
use crate::words::{Language, PageWord};

fn text(words: &str) -> String {
    words.char_indices().map(|(at, c)| escaped(c, &words[at + c.len_utf8()..])).collect()
}

/// A file's name has no escapes, so its special characters are made ordinary while it is read.
fn include(command: &str, path: &str) -> String {
    let spelt = |(at, c): (usize, char)| match c {
        '{' => r"\csname @charlb\endcsname ".into(),
        '}' => r"\csname @charrb\endcsname ".into(),
        ' ' if path[..at].ends_with([' ', '{', '}']) => r"\space ".into(),
        _ => String::from(c),
    };
    let line = format!(r"\{command}{{{}}}", String::from_iter(path.char_indices().map(spelt)));
    let special = "#%&$^~".chars().filter(|&c| path.contains(c));
    let ordinary: String = special.map(|c| format!(r"\catcode{}=12 ", u32::from(c))).collect();
    if ordinary.is_empty() { line } else { format!("{{{ordinary}{line}}}") }
}

/// `width` is a physical length, where the figure has one.
pub(super) fn figure(path: &str, width: Option<&str>, caption: &str, lang: Language) -> String {
    let caption = one_line(caption);
    let format = Format::of_file(path).ok();
    let lacking: Vec<_> = caption.chars().filter(|&c| !pdflatex_has(c)).collect();
    let font = if lacking.iter().any(|c| c.script() == Script::Han) {
        Some(PageWord::NeedsChinesePackage)
    } else {
        (!lacking.is_empty()).then_some(PageWord::NeedsUnicodeFont)
    };
    let package = match format {
        Some(Format::Svg) => Some(PageWord::NeedsSvgPackage),
        Some(Format::Tikz) => Some(PageWord::NeedsTikzPackage),
        _ => None,
    };
    let needs = package.into_iter().chain(font);
    let mut lines: Vec<_> = needs.map(|need| format!("% {}", need.text(lang))).collect();
    let width = width.unwrap_or(r"\linewidth");
    let options = format!(r"width={width},height=0.8\textheight,keepaspectratio");
    lines.push(r"\centering".into());
    lines.push(match format {
        Some(Format::Svg) => include(&format!("includesvg[inkscapelatex=false,{options}]"), path),
        // It has its own size, and scaling it would scale its type.
        Some(Format::Tikz) => include("input", path),
        _ => include(&format!("includegraphics[{options}]"), path),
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
