//! A formula as LaTeX. Only commands that are known to do nothing but set mathematics go through.

use std::collections::BTreeSet;

use ratex_font::{Group, get_math_symbol};
use ratex_lexer::lexer::Lexer;

use super::words::{Package, label, symbol};
use crate::scene::{SourcePart, Text};

/// The harmless commands of LaTeX itself, and of two packages.
const COMMANDS: [(Option<Package>, &str); 3] = [
    (
        None,
        r"alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu
        xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta
        Lambda Xi Pi Sigma Upsilon Phi Psi Omega
        aleph hbar imath jmath ell wp Re Im partial infty prime emptyset nabla surd top bot angle
        triangle forall exists neg lnot flat natural sharp clubsuit diamondsuit heartsuit spadesuit
        backslash dots ldots cdots vdots ddots colon
        pm mp times div cdot ast star circ bullet cap cup uplus sqcap sqcup vee lor wedge land
        setminus wr diamond bigtriangleup bigtriangledown triangleleft triangleright oplus ominus
        otimes oslash odot bigcirc dagger ddagger amalg bmod pmod
        le leq ge geq ne neq not equiv prec succ preceq succeq sim simeq approx cong asymp doteq
        propto ll gg subset supset subseteq supseteq sqsubseteq sqsupseteq in ni notin vdash dashv
        models perp mid parallel bowtie smile frown
        to gets leftarrow rightarrow uparrow downarrow updownarrow leftrightarrow Leftarrow
        Rightarrow Uparrow Downarrow Updownarrow Leftrightarrow longleftarrow longrightarrow
        longleftrightarrow Longleftarrow Longrightarrow Longleftrightarrow iff mapsto longmapsto
        hookleftarrow hookrightarrow nearrow searrow swarrow nwarrow rightleftharpoons
        sum prod coprod int oint bigcap bigcup bigsqcup bigvee bigwedge bigodot bigotimes bigoplus
        biguplus limits nolimits
        arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf
        limsup ln log max min Pr sec sin sinh sup tan tanh
        left middle right big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm
        lceil rceil lfloor rfloor langle rangle lbrace rbrace lbrack rbrack vert Vert { } |
        frac sqrt over atop choose stackrel overline underline overbrace underbrace overleftarrow
        overrightarrow hat widehat tilde widetilde bar vec dot ddot acute grave breve check
        mathrm mathit mathbf mathsf mathtt mathcal mathnormal mathord mathop mathbin mathrel
        mathopen mathclose mathpunct displaystyle textstyle scriptstyle scriptscriptstyle
        phantom hphantom vphantom mathstrut quad qquad enspace thinspace , : ; ! % & # _ $",
    ),
    (
        Some(Package::Amsmath),
        "dfrac tfrac binom dbinom tbinom overset underset operatorname boldsymbol boxed lvert rvert
        lVert rVert implies impliedby mod pod dotsb dotsc iint iiint xleftarrow xrightarrow
        overleftrightarrow",
    ),
    (
        Some(Package::Amssymb),
        "mathbb mathfrak leqslant geqslant lesssim gtrsim nleq ngeq nless ngtr nmid nparallel nsim
        ncong nsubseteq subsetneq supsetneq nexists varnothing complement square blacksquare
        lozenge blacklozenge bigstar blacktriangle checkmark therefore because triangleq
        rightsquigarrow circlearrowleft circlearrowright curvearrowleft curvearrowright",
    ),
];
/// Commands whose argument is text.
const TEXT_COMMANDS: [(Option<Package>, &str); 2] =
    [(None, "textrm textit textbf textsf texttt textnormal"), (Some(Package::Amsmath), "text")];
const ENVIRONMENTS: [(Option<Package>, &str); 2] = [
    (None, "array"),
    (Some(Package::Amsmath), "matrix smallmatrix pmatrix bmatrix Bmatrix vmatrix Vmatrix cases"),
];

/// Whether a list has this name. If so, its package is noted.
fn is_listed(
    lists: &[(Option<Package>, &str)],
    name: &str,
    packages: &mut BTreeSet<Package>,
) -> bool {
    let found = lists.iter().find(|(_, names)| names.split_whitespace().any(|known| known == name));
    packages.extend(found.and_then(|(package, _)| *package));
    found.is_some()
}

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

/// A formula that has parsed, for between dollars. `None` when it holds anything that is not listed.
fn formula(source: &str, packages: &mut BTreeSet<Package>) -> Option<String> {
    // TeX reads `^^5c` as a backslash.
    if source.contains("^^") {
        return None;
    }
    let mut latex = String::new();
    let mut done = 0;
    let mut depth = 0_usize;
    let mut environments = 0_usize;
    // The depth outside the argument of a text command, while within it.
    let mut text_depth = None;
    let mut previous = String::new();
    let mut lexer = Lexer::new(source);
    for token in std::iter::repeat_with(|| lexer.lex()).take_while(|token| !token.is_eof()) {
        // The lexer skips the spaces after a command, and comments.
        let skipped = source.get(done..token.loc.start).filter(|gap| gap.trim().is_empty())?;
        latex.push_str(skipped);
        done = token.loc.end;
        let after = source[done..].trim_start();
        let typed = token.text.as_str();
        if typed != " " && !may_follow(&std::mem::replace(&mut previous, typed.into()), typed) {
            return None;
        }
        match (typed, token.command_name()) {
            ("{", _) => depth += 1,
            ("}", _) => {
                depth = depth.checked_sub(1)?;
                text_depth = text_depth.filter(|&outside| outside < depth);
            }
            (" " | "~" | r"\ " | r"\,", _) => {}
            (_, Some(name)) if is_listed(&TEXT_COMMANDS, name, packages) => {
                after.strip_prefix('{')?;
                text_depth = text_depth.or(Some(depth));
            }
            ("^" | "_" | "&" | "#" | "$", _) if text_depth.is_some() => return None,
            (_, Some(sign @ ("%" | "&" | "#" | "_" | "$" | "{" | "}"))) if text_depth.is_some() => {
                latex.push_str(&label(sign, packages)?);
                continue;
            }
            (_, None) if text_depth.is_some() => {
                latex.push_str(&label(typed, packages)?);
                continue;
            }
            _ if text_depth.is_some() => return None,
            (_, Some(end @ ("begin" | "end"))) => {
                let (name, _) = after.strip_prefix('{')?.split_once('}')?;
                is_listed(&ENVIRONMENTS, name, packages).then_some(())?;
                environments =
                    if end == "end" { environments.checked_sub(1)? } else { environments + 1 };
            }
            ("&" | r"\\", _) if environments > 0 => {}
            (_, Some(name)) if is_listed(&COMMANDS, name, packages) => {}
            ("&" | "#" | "$" | "\"", _) | (_, Some(_)) => return None,
            _ if typed.is_ascii() => {}
            _ => {
                latex.push_str(&foreign(typed, packages)?);
                continue;
            }
        }
        latex.push_str(typed);
    }
    (depth == 0 && source[done..].trim().is_empty()).then_some(latex)
}

/// RaTeX forgives some pairs of tokens at which LaTeX would stop.
fn may_follow(previous: &str, token: &str) -> bool {
    const OPERATORS: &str = r"\sum \prod \coprod \int \oint \lim \liminf \limsup \max \min \sup \inf
        \bigcap \bigcup \bigvee \bigwedge \bigoplus \bigotimes";
    const TAKE_ONE_ATOM: &str =
        r"^ _ \mathord \mathop \mathbin \mathrel \mathopen \mathclose \mathpunct";
    let is_among = |names: &str| names.split_whitespace().any(|name| name == previous);
    if token.ends_with("limits") {
        return is_among(OPERATORS);
    }
    let is_one_atom = || {
        let group = get_math_symbol(token).map(|symbol| symbol.group);
        matches!(group, Some(Group::MathOrd | Group::TextOrd | Group::Bin))
            || [r"\perp", r"\frac", r"\math", r"\text"].iter().any(|start| token.starts_with(start))
    };
    !(is_among(TAKE_ONE_ATOM) && token.starts_with(['\\', '~'])) || is_one_atom()
}

/// A character outside ASCII that is typed straight into mathematics.
fn foreign(typed: &str, packages: &mut BTreeSet<Package>) -> Option<String> {
    match typed.parse().ok().and_then(symbol) {
        Some(name) => Some(format!("{name} ")),
        None => Some(format!(r"{{\mbox{{{}}}}}", label(typed, packages)?)),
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

    #[test]
    fn ratex_knows_every_listed_command() {
        for name in COMMANDS.iter().chain(&TEXT_COMMANDS).flat_map(|list| list.1.split_whitespace())
        {
            let error = ratex_parser::parse(&format!(r"\{name}")).err();
            assert!(!error.is_some_and(|error| error.message.contains("Undefined")), "{name}");
        }
    }
}
