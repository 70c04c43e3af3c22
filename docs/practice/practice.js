// Marks answers, brings them back on the next visit, and typesets a solution when it is unfolded.
window.TutorialEngine.whenReady(() => {
  "use strict";

  const { element, enhance } = window.TutorialEngine;
  const saved = window.PracticeSaved;

  class Problem {
    constructor(card) {
      this.number = Number(card.dataset.number);
      this.set = card.closest(".te-set");
      this.form = card.querySelector("form");
      this.feedback = card.querySelector(".te-feedback");
    }

    get text() {
      return this.form.elements.answer.value;
    }

    get state() {
      return this.form.dataset.result ?? (this.text ? "started" : "new");
    }

    check() {
      const marks = JSON.parse(this.form.querySelector("script").textContent);
      const { right, feedback } = window.PracticeMarkers[this.form.dataset.answer](this.text, marks);
      const verdict = right === undefined ? "" : `<strong>${right ? "Right." : "Not right."}</strong> `;
      if (right !== undefined) this.form.dataset.result = right ? "right" : "wrong";
      this.feedback.innerHTML = `<p>${verdict}${feedback}</p>`;
    }

    // Feedback on the last answer must not stand beside a new one.
    unmark() {
      delete this.form.dataset.result;
      this.feedback.replaceChildren();
    }

    restore({ text = "", checked = false } = {}) {
      if (text === this.text && checked === this.feedback.hasChildNodes()) return;
      this.form.reset();
      this.unmark();
      this.form.elements.answer.value = text;
      if (checked && this.text) this.check();
    }
  }

  function typeset(solution) {
    for (const formula of solution.querySelectorAll("[data-tex-folded]")) {
      formula.dataset.tex = formula.dataset.texFolded;
    }
    enhance(solution);
  }

  function restoreAll() {
    const { last, answers } = saved.load();
    for (const problem of problems) problem.restore(answers[problem.number]);
    overview.update(last, saved.available());
  }

  function remember(problem, checked) {
    overview.update(problem.number, saved.save(problem.number, problem.text, checked));
  }

  const sets = window.PracticeSets();
  const cards = [...document.querySelectorAll(".te-problem")];
  const problems = cards.map((card) => new Problem(card));
  const overview = window.PracticeOverview(sets, problems, () => {
    saved.clear();
    restoreAll();
  });

  for (const problem of problems) {
    problem.form.addEventListener("input", () => {
      problem.unmark();
      remember(problem, false);
    });
    problem.form.addEventListener("submit", (event) => {
      event.preventDefault();
      problem.check();
      remember(problem, true);
      problem.feedback.scrollIntoView({ block: "nearest" });
    });
  }
  for (const card of cards) {
    card.querySelector(".te-entry").hidden = false;
    card.querySelector("h3").after(element("a", { class: "te-to-overview screen-only", href: "#all-problems" }, "All problems"));
    const solution = card.querySelector("details");
    solution.addEventListener("toggle", () => typeset(solution), { once: true });
  }

  document.querySelector(".lead").after(overview.node);
  restoreAll();
  sets.start(problems.find((problem) => problem.number === saved.load().last)?.set);
  saved.watch(restoreAll);
});
