// Reads a number as people type it: 6.67, 6,67, 6⅔, 20/3 ≈ 6.67, sqrt(10), (6 + 7)/2 or "three pairs".
// tutorial_engine/typed_numbers.py reads the same spellings, and one table tests both.
window.PracticeNumbers = (() => {
  "use strict";

  const NOISE = 1e-9;
  const NUMERAL = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/.source;
  const WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
  const FILLER = /\b(the|answer|it|is|there|are|at|height|distance|dissimilarity|either|both|eligible|tied|pairs?|units?)\b/g;

  // Gives NaN for anything but sums, differences, products, quotients, powers and roots.
  function evaluate(text) {
    const tokens = text.match(new RegExp(`${NUMERAL}|\\S`, "g")) ?? [];
    const take = (sign) => tokens[0] === sign && tokens.shift();

    function sum() {
      let value = product();
      while (["+", "-"].includes(tokens[0])) value += product(); // The sign goes with the next factor.
      return value;
    }

    function product() {
      let value = factor();
      while (["*", "/", "√"].includes(tokens[0])) {
        if (take("/")) value /= factor() || NaN;
        else {
          take("*");
          value *= factor();
        }
      }
      return value;
    }

    function factor() {
      if (take("+")) return factor();
      if (take("-")) return -factor();
      if (take("√")) return Math.sqrt(factor());
      const base = term();
      return take("^") && Number.isFinite(base) ? base ** factor() : base; // NaN ** 0 would be 1.
    }

    function term() {
      if (!take("(")) return Number(tokens.shift());
      const value = sum();
      return take(")") ? value : NaN;
    }

    const value = sum();
    return tokens.length ? NaN : value;
  }

  // `places` is how many decimals it shows. A fraction or a root has them all.
  function readForm(text) {
    const [, numeral, dots] = text.match(new RegExp(`^([+-]?${NUMERAL})(\\.\\.\\.)?$`)) ?? [];
    if (!numeral) return { value: evaluate(text), places: Infinity };
    const [, digits = "", exponent = 0] = numeral.match(/^[^.e]*\.?(\d*)(?:e(.*))?/);
    const places = Math.max(0, (dots ? digits : digits.replace(/0+$/, "")).length - exponent);
    // 6.66... lies between 6.66 and 6.67.
    return { value: Number(numeral) + (dots ? 0.5 / 10 ** places : 0), places };
  }

  // A decimal stands for whatever rounds to it, at `fewestPlaces` or more.
  function standsFor({ value, places }, exact, fewestPlaces = 2) {
    return Math.abs(value - exact) <= 0.5 / 10 ** Math.max(places, fewestPlaces) + NOISE;
  }

  // Of several forms the most exact counts, and the others must agree with it. Gives null if it is unclear.
  // Whatever cannot be read before the answer, as in "merge 2: 12", is a label or working.
  function read(text) {
    const plain = text
      .trim()
      .replace(/(\d),(?=\d)/g, "$1.")
      .replace(/^\(([^()]*)\)$/, "$1") // (6.67) is still a rounded number.
      .replace(/(?<![\d./^])(\d+) +(\d+\/\d+)/g, "($1+$2)"); // 8 1/3
    const parts = plain.split(/[=≈~:]/).map((part) => part.trim());
    const all = parts.filter(Boolean).map(readForm);
    const forms = all.slice(all.findLastIndex((form) => Number.isNaN(form.value)) + 1);
    const best = forms.find((form) => forms.every((other) => other.places <= form.places));
    const isSize = best && best.value > -NOISE && best.value < Infinity;
    return isSize && forms.every((form) => standsFor(form, best.value, 0)) ? best : null;
  }

  // The text of each answer, since at a tie a student may give several.
  function split(typed) {
    return typed
      .replace(/(\d*)(?: and)? ?([¼-¾⅐-⅞])/g, "($1+$2)")
      .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^$&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\b(min|max)\s*[({].*?[)}]\s*(?=[=≈])/g, "") // max(8, 12) =
      .replace(/^[^\d=≈:]*[=≈:]/, "") // d(AB, C) =
      .replace(/\(\s*(or\b.*)\)/, " $1") // 5 (or 6)
      .replace(/\([a-h,\s]+\)\s*$/, "") // 2 (AB, CD)
      .replace(/(?<!\.)[.!]\s*$/, "")
      .replace(/sqrt|\broot\b/g, "√")
      .replace(/\b(about|approximately|approx\b\.?)/g, "≈")
      .replace(/[⁄÷]/g, "/")
      .replace(/[×·]/g, "*")
      .replace(/[−–]/g, "-")
      .replace(/\*\*/g, "^")
      .replace(/\^\s*1\/2\b(?!\.)/g, "^0.5")
      .replace(FILLER, "")
      .replace(/[a-z]+/g, (word) => (WORDS.includes(word) ? WORDS.indexOf(word) : word))
      .replace(/(?<=\d) +\(([≈~=\s]*[\d.,/]+)\)/g, "=$1") // 20/3 (6.67)
      .replace(/(\d) and (\d+)\/(\d+)/g, (all, whole, top, bottom) => (+top < +bottom ? `${whole} ${top}/${bottom}` : all))
      .split(/\bor\b|\band\b|[;&]|,\s|(?<=[./]\d+\)?),|,(?=\d+\.\d)/)
      .filter((part) => part.trim());
  }

  return { split, read, standsFor };
})();
