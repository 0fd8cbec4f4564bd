// Puts the page together. The scripts are joined in the order of their names and share one scope,
// so none may use another's declarations before this runs.

function navigation(sections) {
  const link = ({id, firstChild: heading}) =>
    el("a", {href: `#${id}`}, heading.querySelector("h2").textContent);
  return el("nav", {}, sections.map(link));
}

addEventListener("DOMContentLoaded", () => {
  const run = new Run();
  const results = new Results(run);
  const viewer = new CaseViewer(run);

  const sections = [
    failuresSection(run, viewer),
    graphSection(run, viewer),
    mediaSection(run, viewer),
    valuesSection(results, viewer),
    resultsSection(results, viewer),
    timelineSection(run, viewer),
    casesSection(run, viewer),
    provenanceSection(run),
  ].filter(Boolean);

  document.querySelector("main").replaceWith(
    el("main", {}, pageHeader(run), notices(run), navigation(sections), sections, viewer.element));
  viewer.followAddress();
});
