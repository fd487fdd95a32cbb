//! The commands that may reach LaTeX, each with the syntax that it must keep to.

use super::words::Package::{self, Amsmath, Amssymb};

/// What follows a command, and what it may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// One character of a font, which can be a script or an argument without braces.
    Letter,
    /// Any other sign. It may be a macro of several tokens.
    Sign,
    /// A sign that can also grow after `\left` or `\big`.
    Delimiter,
    /// It may take `\limits`.
    Operator,
    /// A space or a change of style, which carries no script.
    Switch,
    /// It takes a delimiter.
    Size,
    /// It stands once between two halves of a group.
    Infix,
    /// It takes so many formulas.
    Arguments(usize),
    Accent,
    /// Its font has only capitals, and other signs in the other places.
    Capitals,
    /// It takes letters.
    Name,
    Text,
}

const COMMANDS: [(Syntax, Option<Package>, &str); 22] = [
    (
        Syntax::Letter,
        None,
        "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu
        xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta
        Lambda Xi Pi Sigma Upsilon Phi Psi Omega
        aleph imath jmath ell wp Re Im partial infty prime emptyset nabla top bot perp triangle
        forall exists neg lnot flat natural sharp clubsuit diamondsuit heartsuit spadesuit
        pm mp times div cdot ast star circ bullet cap cup uplus sqcap sqcup vee lor wedge land
        setminus wr diamond bigtriangleup bigtriangledown triangleleft triangleright oplus ominus
        otimes oslash odot bigcirc dagger ddagger amalg",
    ),
    (
        Syntax::Sign,
        None,
        "hbar surd angle dots ldots cdots vdots ddots colon % & # _ $
        le leq ge geq ne neq not equiv prec succ preceq succeq sim simeq approx cong asymp doteq
        propto ll gg subset supset subseteq supseteq sqsubseteq sqsupseteq in ni notin vdash dashv
        models mid parallel bowtie smile frown
        to gets leftarrow rightarrow leftrightarrow Leftarrow Rightarrow Leftrightarrow
        longleftarrow longrightarrow longleftrightarrow Longleftarrow Longrightarrow
        Longleftrightarrow mapsto longmapsto hookleftarrow hookrightarrow nearrow searrow swarrow
        nwarrow rightleftharpoons
        arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom ker lg ln log Pr sec
        sin sinh tan tanh",
    ),
    (Syntax::Sign, Some(Amsmath), "dotsb dotsc iint iiint"),
    (
        Syntax::Sign,
        Some(Amssymb),
        "leqslant geqslant lesssim gtrsim nleq ngeq nless ngtr nmid nparallel nsim ncong nsubseteq
        subsetneq supsetneq nexists varnothing complement square blacksquare lozenge blacklozenge
        bigstar blacktriangle checkmark therefore because triangleq rightsquigarrow
        circlearrowleft circlearrowright curvearrowleft curvearrowright",
    ),
    (
        Syntax::Delimiter,
        None,
        "lceil rceil lfloor rfloor langle rangle lbrace rbrace lbrack rbrack vert Vert { } |
        backslash uparrow downarrow updownarrow Uparrow Downarrow Updownarrow",
    ),
    (Syntax::Delimiter, Some(Amsmath), "lvert rvert lVert rVert"),
    (
        Syntax::Operator,
        None,
        "sum prod coprod int oint bigcap bigcup bigsqcup bigvee bigwedge bigodot bigotimes bigoplus
        biguplus lim liminf limsup max min sup inf",
    ),
    (
        Syntax::Switch,
        None,
        "displaystyle textstyle scriptstyle scriptscriptstyle mathstrut quad qquad enspace
        thinspace , : ; ! bmod iff",
    ),
    (Syntax::Switch, Some(Amsmath), "implies impliedby"),
    (Syntax::Size, None, "big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm"),
    (Syntax::Infix, None, "over atop choose"),
    (
        Syntax::Arguments(1),
        None,
        "sqrt overline underline overbrace underbrace overleftarrow overrightarrow pmod
        mathrm mathit mathbf mathsf mathtt mathord mathop mathbin mathrel mathopen mathclose
        mathpunct phantom hphantom vphantom",
    ),
    (
        Syntax::Arguments(1),
        Some(Amsmath),
        "boldsymbol boxed mod pod xleftarrow xrightarrow overleftrightarrow",
    ),
    (Syntax::Arguments(2), None, "frac stackrel"),
    (Syntax::Arguments(2), Some(Amsmath), "dfrac tfrac binom dbinom tbinom overset underset"),
    (Syntax::Accent, None, "hat widehat tilde widetilde bar vec dot ddot acute grave breve check"),
    (Syntax::Capitals, None, "mathcal"),
    (Syntax::Capitals, Some(Amssymb), "mathbb"),
    (Syntax::Name, Some(Amsmath), "operatorname"),
    (Syntax::Name, Some(Amssymb), "mathfrak"),
    (Syntax::Text, None, "textrm textit textbf textsf texttt textnormal"),
    (Syntax::Text, Some(Amsmath), "text"),
];

/// The syntax and the package of a token such as `\frac`, if it is listed.
pub(super) fn command(token: &str) -> Option<(Syntax, Option<Package>)> {
    let name = token.strip_prefix('\\')?;
    let has = |names: &str| names.split_whitespace().any(|known| known == name);
    COMMANDS.iter().find(|(.., names)| has(names)).map(|&(syntax, package, _)| (syntax, package))
}

/// How many columns one of amsmath's environments can have.
pub(super) fn most_columns(environment: &str) -> Option<usize> {
    match environment {
        "cases" => Some(2),
        "matrix" | "smallmatrix" | "pmatrix" | "bmatrix" | "Bmatrix" | "vmatrix" | "Vmatrix" => {
            Some(10)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ratex_knows_every_listed_command() {
        for name in super::COMMANDS.iter().flat_map(|list| list.2.split_whitespace()) {
            let error = ratex_parser::parse(&format!(r"\{name}")).err();
            assert!(!error.is_some_and(|error| error.message.contains("Undefined")), "{name}");
        }
    }
}
