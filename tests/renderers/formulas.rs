//! Seeded formulas, sound and odd, which pdflatex must compile whenever kilim lets them through.

use crate::Sandbox;
use crate::tikz::pdflatex;

const FIGURES: usize = 40;
const FORMULAS_A_FIGURE: usize = 15;

/// Each `@` is filled with another of these, or with one of the leaves.
const STRUCTURES: &str = r"@@ @@@ {@} @^@ @_@ @^{@} @_{@}^{@} @'^@ @′^@ @'_@' \frac@@ \frac{@}{@} \dfrac@@
    \binom{@}{@} \sqrt@ \sqrt{@} \sqrt[@]{@} \hat@ \hat{@} {\bar{@}^@}^@ \widetilde{@} \overline@
    \underbrace{@}_@ \overset{@}{@} \stackrel@@ \mathbb{@} \mathcal@ \mathfrak{@} \mathbf{@} \mathrm@
    \boldsymbol{@} \boxed{@} \mathop@ \mathrel{@} \phantom{@} \pmod@ \operatorname{@} \text{@}
    \textbf{@} \xrightarrow{@} \xleftarrow[@]{@} {@\over@} {@\choose@} \left(@\right) \left@@\right@
    \left\{@\middle|@\right. \big@ \sum\limits_@ \int_@^@ @\limits^@ \not@
    \begin{pmatrix}@&@\\@&@\end{pmatrix} \begin{matrix}@&1&1&1&1&1&1&1&1&@\end{matrix}
    \begin{bmatrix}1&1&1&1&1&1&1&1&1&1&@\end{bmatrix} \begin{cases}@&@\end{cases}
    \begin{cases}@&@&@\end{cases} \begin{array}{c|l}@&@\\~@\end{array}
    \begin{array}{c:c}@&@\end{array} \begin{array}{r}@\\@\end{array}";
const LEAVES: &str = r"x y k N R 1 2 o + - * = < ( ] [1,2] | . , : ! ' ~ α ≤ × ² ₁ é ′ \alpha \Gamma \infty
    \prime \cdot \le \ne \notin \ldots \dots \cdots \hbar \to \mapsto \iff \implies \sin \lim \iint
    \bmod \colon \quad \, \! \mathstrut \displaystyle \over \{ \| \langle \rceil \% \_ \checkmark";

/// SplitMix64.
struct Seeded(u64);

impl Seeded {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % count as u64) as usize
    }

    fn formula(&mut self, depth: usize) -> String {
        let is_leaf = depth == 0 || depth == 1 && self.below(3) > 0;
        let choices = Vec::from_iter(if is_leaf { LEAVES } else { STRUCTURES }.split_whitespace());
        let mut pieces = choices[self.below(choices.len())].split('@');
        let start = pieces.next().unwrap().to_owned();
        // The spaces end the names of commands.
        pieces.fold(start, |so_far, piece| format!("{so_far} {} {piece}", self.formula(depth - 1)))
    }
}

#[test]
fn every_formula_that_goes_through_compiles() {
    let sandbox = Sandbox::new();
    let mut seeded = Seeded(1257);
    let mut pictures = String::new();
    for _ in 0..FIGURES {
        let mut formula = |_| format!(r"\({}\)", seeded.formula(2));
        let note = Vec::from_iter((0..FORMULAS_A_FIGURE).map(&mut formula)).join("\n");
        let line = format!("carpet 1 --show note --note {}", shlex::try_quote(&note).unwrap());
        pictures += &(sandbox.text(&line, "tikz") + "\n\\newpage\n");
    }
    let passed = pictures.lines().filter(|line| line.contains("{$")).count();
    let outlined = pictures.matches("words as outlines").count();
    assert!(passed >= 200 && outlined >= 50, "{passed} went through, and {outlined} did not");
    pdflatex(&sandbox, r"\documentclass{article}\usepackage{tikz,amsmath,amssymb}", &pictures);
}
