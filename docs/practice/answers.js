// Looks an answer up among the marks that the build computed. There is no clustering here.
// Each marker takes the text and the marks. It gives { right, feedback }, and leaves `right` out if it cannot judge.
// Feedback is HTML, so it quotes an answer only as the marks spell it, and never as it was typed.
window.PracticeMarkers = (() => {
  "use strict";

  const NEAR_MISS = 0.051;
  const NOT_THE_VALUE = { right: false, feedback: "That is not the value. Check each step of your work, or open the solution." };
  const allRight = (results) => results.length > 0 && results.every((result) => result?.right);
  const find = (marks, matches) => marks.find((mark) => mark.answers.some(matches));

  // One result for all the answers given. `unclear` is what to say if any of them could not be read.
  function together(results, unclear) {
    if (!results.length || results.includes(null)) return { feedback: unclear };
    const distinct = new Set(results.map((result) => result.feedback)).size;
    if (distinct === 1) return results[0];
    if (!allRight(results)) {
      return { feedback: `That reads as ${results.length} answers, and not all of them are valid. Give one.` };
    }
    return { right: true, feedback: `${distinct === 2 ? "Both" : `All ${distinct}`} are valid, because of a tie.` };
  }

  function markNumber(text, marks) {
    const read = PracticeNumbers.read(text);
    if (!read) return null;
    const known = find(marks, (answer) => PracticeNumbers.standsFor(read, answer));
    if (known) return known;
    const rounded = read.places > 0 && read.places < Infinity;
    if (rounded && find(marks.filter((mark) => mark.right), (answer) => Math.abs(answer - read.value) < NEAR_MISS)) {
      return { feedback: "That is close. Keep exact values until the end, and then round to two decimals." };
    }
    return NOT_THE_VALUE;
  }

  // A gap in 5,6 or 5/6 or 5 6 parts two answers, if they are valid and differ. Otherwise the text is read whole.
  function markList(typed, markOne) {
    const markAll = (text) => PracticeNumbers.split(text).map(markOne);
    const whole = markAll(typed);
    const gap = [...typed.matchAll(/(?<=[\w)])[\s,/|]+(?=[\w.√(])/g)].find(({ index }) => allRight(markAll(typed.slice(0, index))));
    if (allRight(whole) || !gap) return whole;
    const apart = [...markAll(typed.slice(0, gap.index)), ...markList(typed.slice(gap.index + gap[0].length), markOne)];
    return allRight(apart) && new Set(apart).size > 1 ? apart : whole;
  }

  function number(typed, marks) {
    const markOne = (text) => markNumber(text, marks);
    const result = together(markList(typed, markOne), "Type a number that is zero or more, like 2.33, 7/3 or sqrt(5).");
    // At a tie, 5/7 may be a valid answer beside a wrong one.
    const tied = marks.filter((mark) => mark.right).length > 1;
    if (result === NOT_THE_VALUE && tied && typed.split(/[,/]/).some((part) => markOne(part)?.right)) {
      return { feedback: "That could be one number or two. Give one answer, written like 2.33." };
    }
    return result;
  }

  function count(typed, marks) {
    const fallback = { right: false, feedback: "Find the minimum at that step, and count each pair that has it once." };
    const results = markList(typed, (text) => {
      const value = PracticeNumbers.read(text)?.value;
      return Number.isInteger(value) ? (find(marks, (answer) => answer === value) ?? fallback) : null;
    });
    return together(results, "Type a whole number.");
  }

  function partition(typed, marks) {
    const letters = marks[0].answers[0].match(/[A-Z]/g).sort();
    const markOf = (spelled) => find(marks, (answer) => answer === spelled);
    const results = PracticePartitions.split(typed, letters).map((text) => {
      const { read, others } = PracticePartitions.read(text) ?? {};
      const known = markOf(read);
      if (!known || (!known.right && others.some((other) => markOf(other)?.right))) return null;
      return { right: known.right, feedback: `You gave <span class="te-partition">${read}</span>. ${known.feedback}` };
    });
    return together(results, `Use each letter from A to ${letters.at(-1)} once, and put a bar between clusters.`);
  }

  function option(text, marks) {
    return find(marks, (answer) => answer === text) ?? { feedback: "Choose an option first." };
  }

  return { number, count, partition, option };
})();
