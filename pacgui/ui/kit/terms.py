"""The window's symbols and terms, with their names in three textbooks."""

import re
from functools import lru_cache
from typing import NamedTuple

TEXTBOOKS = (
    ("Shalev-Shwartz and Ben-David", "Understanding Machine Learning"),
    ("Mohri et al.", "Foundations of Machine Learning, 2nd edition"),
    ("Abu-Mostafa et al.", "Learning from Data"),
)


class Term(NamedTuple):
    name: str
    pattern: str  # finds it in a sentence or in LaTeX. Case is ignored
    meaning: str
    in_textbooks: tuple[str, str, str] = ("", "", "")  # _{…} is a subscript


def _letter(letter: str) -> str:
    """A symbol is matched in its own case. Euler's e may stand before it, as in em/d."""
    euler = "e?" * (letter == "m")
    return rf"(?-i:(?<![A-Za-z.\\_’'-]){euler}{letter}(?![A-Za-z]))"


_LEARNING = (
    Term(
        "Sample, S",
        rf"\bsample|{_letter('S')}",
        "The labeled points that the learner is given",
        ("training set S", "sample S", "data set 𝒟"),
    ),
    Term("m", _letter("m") + "|ᵐ", "The number of points in the sample", ("m", "m", "N")),
    Term(
        "Hypothesis, h",
        rf"hypothes[ie]s(?! space)|{_letter('h')}",
        "A rule that labels every point + or −",
        ("h", "h", "h; the one chosen is g"),
    ),
    Term(
        "Class, H",
        rf"\bclass|{_letter('H')}|mathcal\{{H",
        "The set of hypotheses that the learner chooses from",
        ("hypothesis class ℋ", "hypothesis set ℋ", "hypothesis set ℋ"),
    ),
    Term("N", _letter("N"), "The number of hypotheses in a finite class", ("|ℋ|", "|ℋ|", "M")),
    Term(
        "Hypothesis space",
        r"hypothesis space|parameter|each (dot|spot|cell) is one|and its risk\.|slice through",
        "The class as a picture, in which each point is one hypothesis",
    ),
    Term(
        "World",
        "world",
        "The distribution that points and their labels are drawn from",
        ("distribution 𝒟", "distribution 𝒟", "distribution P"),
    ),
    Term(
        "Target",
        "target",
        "The rule by which the world labels its points, before any noise",
        ("labeling function f", "target concept c", "target function f"),
    ),
    Term("Noise", "nois[ey]", "The probability that the world flips a label"),
    Term(
        "i.i.d.", r"i\.i\.d", "Independent and identically distributed: each point is drawn afresh from the same world"
    ),
    Term("Seed", r"\bseed", "The number that fixes a random draw, so that it can be repeated"),
    Term("Learner", "learner", "A method that picks a hypothesis after seeing the sample"),
    Term("Mistake", "mistake", "A point of the sample to which a hypothesis gives the wrong label"),
    Term(
        "ERM",
        r"\bERM\b|(?<![Hh]inge )(?<![Ll]ogistic )\bfits?\b",
        "Empirical risk minimization: picking a hypothesis with the fewest mistakes, called the fit",
        ("ERM", "ERM", "minimizing E_{in}"),
    ),
    Term("Minimizers", r"minimizer|\bties?\b", "All the hypotheses that tie for the fewest mistakes"),
    Term(
        "Consistent", "consistent", "Making no mistake on the sample", ("L_{S}(h) = 0", "consistent", "E_{in}(h) = 0")
    ),
    Term("Version space", "version space", "The set of all hypotheses that make no mistake on the sample"),
    Term("Disagreement region", "agree", "The points to which the best hypotheses do not all give the same label"),
    Term("Memorizer", "memoriz", "A bad ERM over all labelings: + on the + points that it has seen, and − elsewhere"),
    Term(
        "Test set",
        r"test (set|point|risk|error|mistake)|held.out",
        "Points kept from the learner, to estimate the true risk of its fit",
    ),
)
_RISK = (
    Term(
        "Empirical risk",
        r"empirical(?! Rad)|L_\{?S|Lₛ",
        "The share of the sample that a hypothesis gets wrong",
        ("training error L_{S}(h)", "empirical error R̂_{S}(h)", "in-sample error E_{in}(h)"),
    ),
    Term(
        "True risk, L",
        r"true (and \w+ )?risk|(?<!empirical )\brisk|(?-i:\bL\()",
        "The probability that a hypothesis is wrong on a new point from the world",
        ("true error L_{𝒟}(h)", "generalization error R(h)", "out-of-sample error E_{out}(h)"),
    ),
    Term(
        "L*",
        r"L\^?\{?\*|best in (the )?class",
        "The least true risk in the class. It is not the Bayes error, which some books call L*",
        ("min L_{𝒟}(h) over ℋ", "inf R(h) over ℋ; R* is the Bayes error", ""),
    ),
    Term(
        "Bayes error",
        "bayes",
        "The least true risk of any rule at all, in the class or not",
        ("error of the Bayes optimal predictor", "Bayes error R*", ""),
    ),
    Term(
        "Gap",
        r"\bgaps?\b",
        "True risk minus empirical risk",
        ("L_{𝒟}(h) − L_{S}(h)", "R(h) − R̂_{S}(h)", "generalization error, E_{out} − E_{in}"),
    ),
    Term(
        "Excess risk",
        "excess|estimation",
        "L(h) − L*, also called the estimation error: what is lost by learning from a sample",
        ("estimation error", "estimation error; their excess error is R(h) − R*", ""),
    ),
    Term(
        "Approximation error",
        "approximation",
        "L* minus the Bayes error: what is lost by keeping to the class",
        ("min L_{𝒟}(h), which includes the Bayes error", "approximation error", ""),
    ),
    Term(
        "Overfitting",
        "overfit|underfit",
        "Fitting the sample better while doing worse on new points. A class too poor to fit it underfits",
    ),
    Term(
        "Realizable",
        "realiz",
        "Of a world: L* = 0. Of a labeling: some hypothesis gives it",
        ("realizability assumption", "realizable case", ""),
    ),
    Term("Agnostic", "agnostic", "Without the assumption that L* = 0"),
    Term(
        "Surrogate loss",
        r"surrogate|(?<!0.1 )(?<!squared )(?<!bounded )(?<!The )(?<!Other )\bloss|convex (upper )?bound",
        "A convex penalty on the margin, which is easier to minimize than the number of mistakes (the 0–1 loss)",
    ),
    Term("0–1 loss", "0.1 loss", "1 for a mistake, and otherwise 0"),
    Term("Margin", r"\bmargin", "A point's label times the hypothesis's score there; it is negative on the wrong side"),
    Term("ℓ", r"ℓ|\\ell", "The loss of a hypothesis on one point: 1 for a mistake, and otherwise 0"),
    Term("Hinge loss", "hinge", "max(0, 1 − margin), the loss of the support vector machine"),
    Term("Logistic loss", "logistic", "The logarithm of 1 + exp(−margin), the loss of logistic regression"),
    Term("Squared loss", "squared (loss|error)|least.squares", "The square of the residual, the loss of regression"),
    Term("Residual", "residual", "A point’s y, minus the prediction at its x"),
    Term("Bias²", "bias²", "The mean squared distance between the target and the mean of the fits to all samples"),
    Term(
        "Variance", "variance", "The mean squared distance between the fit to one sample and the mean of all such fits"
    ),
    Term("Cost", r"\bcosts?\b", "The loss for predicting one label where another is true. Risk is then the mean cost"),
    Term("Exponential loss", "(?<!the )exponential", "exp(−margin), the loss of AdaBoost"),
)
_GUARANTEES = (
    Term("ε", "ε|epsilon", "The accuracy asked for: how much risk, gap or excess risk is tolerated", ("ε", "ε", "ε")),
    Term("δ", "δ|delta", "The share of samples on which a guarantee may fail", ("δ", "δ", "δ")),
    Term(
        "Bound",
        r"\bbound(s|ed)?\b|guarantee",
        "A limit that a theorem proves, under its conditions. Most may fail on a share δ of samples",
    ),
    Term("Confidence", "confidence(?! interval)", "1 − δ: the share of samples on which a guarantee holds"),
    Term("One-sided", "one-sided", "Said of a bound on the gap in one direction only: true risk above empirical risk"),
    Term("Vacuous", "vacuous", "Said of a bound that is true but rules out nothing"),
    Term(
        "PAC learnable",
        r"\bPAC\b|learnable",
        "Probably approximately correct: for each ε and δ, one sample size is enough for all realizable worlds",
    ),
    Term(
        "Sample complexity",
        "sample complexity|points needed",
        "The least number of points that is enough for a given ε and δ",
        ("m_{ℋ}(ε, δ)", "sample complexity", "sample complexity"),
    ),
    Term("Bad hypothesis", r"\bbad\b", "One whose true risk is above ε"),
    Term("Misleading sample", "mislead", "One on which a hypothesis with true risk above ε makes no mistake"),
    Term(
        "Union bound",
        r"union bound",
        "The probability that any of several events happens is at most the sum of their probabilities",
    ),
    Term(
        "Hoeffding's inequality",
        "hoeffding",
        "For one hypothesis fixed in advance, the gap exceeds ε with probability at most exp(−2mε²)",
    ),
    Term(
        "Chebyshev's inequality",
        "chebyshev",
        "For one hypothesis fixed in advance, the two risks differ by ε or more with probability at most 1/(4mε²)",
    ),
    Term(
        "Uniform convergence",
        "uniform(ly| conv)",
        "Empirical risk comes close to true risk for all hypotheses of the class at once",
    ),
    Term(
        "McDiarmid's inequality", "mcdiarmid", "A quantity that no single point can change much stays close to its mean"
    ),
    Term("ω", "(?-i:ω)", "The frequency of the sine sin(πωx), which is its one parameter"),
    Term("λ", r"λ|\\lambda", "A free choice in Hoeffding’s proof, which applies Markov’s inequality to exp(λ·gap)"),
    Term(
        "Markov's inequality",
        "markov",
        "A quantity that is never negative reaches t with probability at most its mean / t",
    ),
    Term("s", _letter("s"), "A free choice in Hoeffding’s lemma, which bounds the mean of exp(sx) by exp(s²/8)"),
    Term("Chord", "chord", "The straight line between two points of a curve. A convex curve lies under it"),
    Term("V", _letter("V"), "The largest distance between true and empirical risk in the class"),
    Term("ε-representative", "representative", "Said of a sample with V ≤ ε", ("ε-representative", "", "")),
    Term(
        "Ghost sample, S′",
        "ghost|symmetriz|S′",
        "A second sample of the same size, which stands in for the world in a proof by symmetrization",
    ),
    Term("Trial", r"\btrials?\b", "Drawing a new sample from the world, fitting it, and measuring the fit"),
    Term("Learning curve", "learning curve", "The risk of the fit, as the number of points grows"),
    Term(
        "Quantile",
        "quantile|percentile|median",
        "The value below which a given share of the trials fall; the median is that for half of them",
    ),
    Term(
        "Confidence interval",
        r"confidence interval|95% interval|standard error|±",
        "The range in which an estimate from random draws is likely to have its true value",
    ),
    Term("sup", r"\bsup\b", "The supremum: the largest value over all hypotheses of the class, or its limit"),
    Term("ln", r"\bln\b", "The natural logarithm"),
    Term("π", r"(?-i:π|\\pi)", "3.14159…; the shares 6/(π²k²) add up to 1"),
    Term("𝔼", r"\\mathbb\{E\}|𝔼", "The mean over all samples, or over all signs"),
    Term("ℙ", r"\\mathbb\{P\}|\\Pr|ℙ|(?-i:\bP[(\[])", "The probability, over the draw of the sample"),
)
_CAPACITY = (
    Term("Capacity", "capacity", "How rich a class is: how many different patterns it can fit"),
    Term(
        "Labeling",
        "labeling",
        "A choice of + or − for each point",
        ("a function from C to {0, 1}", "dichotomy", "dichotomy"),
    ),
    Term("Shattered", "shatter", "Said of points to which the class can give every labeling"),
    Term(
        "d",
        _letter("d") + "|ᵈ",
        "The VC dimension: the most points that the class shatters",
        ("VCdim(ℋ)", "VCdim(ℋ)", "d_{VC}; d + 1 is a break point"),
    ),
    Term("VC", r"\bVC\b|Vapnik", "Vapnik–Chervonenkis. The VC dimension is the most points that the class shatters"),
    Term(
        "Π(m)",
        r"(?-i:Π|\\Pi)|growth",
        "The growth function: the most labelings that the class gives any m points",
        ("τ_{ℋ}(m)", "Π_{ℋ}(m)", "m_{ℋ}(N)"),
    ),
    Term(
        "Φ(m)",
        r"(?-i:Φ|\\Phi)|Sauer|\\binom",
        "Sauer’s bound on the growth function: C(m, 0) + … + C(m, d)",
        ("Sauer’s lemma", "Sauer’s lemma", "B(N, d + 1)"),
    ),
    Term("n", _letter("n"), "The number of labelings that the class gives the points"),
    Term("Convex hull", r"\bhulls?\b", "The smallest convex set that holds the points"),
    Term(
        "Rademacher complexity, R",
        rf"(?<!Press )(?<!\(){_letter('R')}(?!²| the)|Rademacher|ℜ",
        "How well the best hypothesis matches random signs, on average. On one sample it is called empirical",
        ("R(ℓ ∘ ℋ ∘ S), of the losses: half as large", "empirical: ℜ̂_{S}(ℋ); its mean: ℜ_{m}(ℋ)", ""),
    ),
    Term(
        "σ", r"\\sigma|σ|random signs", "A random sign for each point: +1 or −1, with equal probability", ("σ", "σ", "")
    ),
    Term(
        "Correlation",
        "correlat",
        "The share of points on which a hypothesis matches the signs, minus the share on which it does not",
    ),
    Term(
        "Massart's lemma",
        "massart",
        "A class with n labelings of the sample has Rademacher complexity at most √(2 ln n / m)",
    ),
    Term(
        "SRM",
        r"\bSRM\b|structural|penalty",
        "Structural risk minimization: picking the class with the least empirical risk plus a penalty for its capacity",
    ),
    Term("Validation", "validation", "Picking a class by the mistakes of its fit on points that were kept from it"),
    Term(
        "MDL",
        r"\bMDL\b|description length|\bbits?\b|occam",
        "Minimum description length: the penalty of a hypothesis grows with the bits needed to write it down",
    ),
    Term("b", _letter("b"), "In a code word, the number of bits for each end of an interval"),
    Term("Prefix-free", "prefix", "Said of a code in which no word is the beginning of another"),
    Term("No free lunch", "free lunch", "With no limit on the class, every learner fails in some world"),
    Term(
        "t",
        _letter("t"),
        "A threshold: on x in a hypothesis, or on the gap in a probability. For a learner, a count of steps",
    ),
    Term(
        "k",
        _letter("k"),
        "An option, such as a number of intervals or of neighbors. In SRM, the number of a class",
    ),
)
_LEARNERS = (
    Term("Perceptron", "perceptron", "A learner that adds each point that it gets wrong, times its label, to w"),
    Term("w", _letter("w"), "The weights of a linear rule, which says + where ⟨w, x⟩ ≥ 0. w* is one that separates"),
    Term(
        "R, B",
        r"(?-i:\bRB\b|R²|\bR the|\bB its|B‖)",
        "For the perceptron, the length of the longest point and that of w*. It makes at most (RB)² updates",
    ),
    Term("SVM", r"\bSVM", "Support vector machine: the learner that keeps its boundary farthest from the points"),
    Term("Support vector", "support vector", "A point on or within the margin, or beyond it. The others do not matter"),
    Term("C", "(?-i:^C$|(?<=smaller )C)", "What the SVM pays for a point that violates the margin"),
    Term("Kernel", "kernel|feature space", "An inner product of two points’ features, in which the SVM is linear"),
    Term(
        "Leave-one-out error",
        r"leave.one.out|when left out",
        "The share of the points that the learner gets wrong after learning from all the others",
    ),
    Term("Nearest neighbors", "nearest (neighbor|point)", "A learner that lets the k nearest points vote on a label"),
    Term("AdaBoost", "adaboost", "A learner that adds a hypothesis to a vote in each round, and reweights the points"),
    Term("Weak hypothesis", r"\bweak", "One that errs with weight ε < ½. AdaBoost finds the best one in the class"),
    Term("α", "α", "In AdaBoost, the votes of a weak hypothesis: ½ ln((1 − ε)/ε)"),
    Term("Halving", "halving", "A learner that predicts the majority vote of the hypotheses that have not yet erred"),
    Term("Adversary", "adversary", "Whoever picks each point and its label so as to force mistakes"),
)
TOPICS = {"Learning": _LEARNING, "Risk": _RISK, "Guarantees": _GUARANTEES, "Capacity": _CAPACITY, "Learners": _LEARNERS}
TERMS = tuple(term for terms in TOPICS.values() for term in terms)


@lru_cache(maxsize=256)
def terms_in(text: str) -> tuple[Term, ...]:
    """Return the terms in `text`, in the order in which it uses them."""
    found = [(match.start(), term) for term in TERMS if (match := re.search(term.pattern, text, re.IGNORECASE))]
    return tuple(term for _, term in sorted(found))


def meanings(text: str) -> str:
    """Return a line for each term in `text`."""
    return "\n".join(f"{term.name}: {term.meaning}" for term in terms_in(text))
