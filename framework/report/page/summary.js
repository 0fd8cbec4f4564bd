// The top of the page: what the run was, its verdict and its seal, and what went wrong.

// A document's opening comment usually says what it is for.
function headlineOf({source, text}) {
  const comment = /^#+ +(?!yaml-language-server)(\S.*)/.exec(text);
  return comment ? clipped(comment[1], 160) : source;
}

function verdictCard(run) {
  const present = statuses.filter((status) => run.counts[status] > 0);
  const total = d3.sum(present, (status) => run.counts[status]);
  const hasAllowedFailures = run.status === "succeeded" && present.some(isFailure);

  const share = (status) => el("i", {class: status, style: {flexGrow: run.counts[status]}});
  const tally = (status) => el("span", {class: `status ${status}`},
    `${countText(run.counts[status])} ${statusText(status)}`);

  return el("div", {class: "card verdict"},
    el("div", {class: "heading"},
      el("strong", {id: "verdict", class: run.status}, run.status),
      el("span", {class: "muted"}, `${counted(total, "case")} in ${durationText(run.seconds)}`)),
    el("div", {class: "shares"}, present.map(share)),
    el("div", {class: "tally"}, present.map(tally),
      hasAllowedFailures && el("span", {class: "muted"}, "The document allows these failures.")));
}

function sealCard(run) {
  const warnings = run.warnings.length > 0 && `, with ${counted(run.warnings.length, "warning")}`;
  return el("div", {class: "card seal"},
    el("div", {class: "heading"},
      el("strong", {}, "Seal"),
      el("span", {class: "muted"}, `${counted(run.files, "file")} verified`, warnings)),
    el("code", {id: "seal"}, run.seal),
    el("p", {class: "muted"}, el("code", {}, "tenon verify"), " prints this digest for the run."));
}

function pageHeader(run) {
  const [top] = run.documents;
  return el("header", {},
    el("p", {class: "muted"}, `${top.source} · run ${run.id} · ${timeText(run.started)}`),
    el("h1", {}, headlineOf(top)),
    el("div", {class: "summary"}, verdictCard(run), sealCard(run)));
}

function noticeOf(id, title, lines) {
  return lines.length > 0 && el("div", {id, class: "notice"},
    el("strong", {}, title), paged("lines", lines, 5, (line) => el("p", {}, line)));
}

function notices(run) {
  return [
    noticeOf("warnings", "Warnings from verification", run.warnings.map(({message}) => message)),
    noticeOf("left-out", "Left out of this page", run.left_out),
  ];
}

function lastErrorLines(item) {
  const [, errors] = item.logs;
  const lines = withoutColours(errors?.tail ?? "").trim().split("\n").slice(-4);
  return lines.map((line) => clipped(line, 300)).join("\n");
}

// The cases of one node that failed in one way, shown by the first of them.
function failureGroup(cases, viewer) {
  const [first] = cases;
  const errors = lastErrorLines(first);
  const link = (item) => el("button", {class: "link", click: () => viewer.open(item)},
    clipped(item.pointText, 80) || "Details");

  return el("div", {class: "card failure-group"},
    el("div", {class: "heading"},
      el("strong", {}, first.node),
      el("span", {class: "muted"}, counted(cases.length, "case"),
        cases.length > 1 && "; this is the first")),
    first.outcome.faults.slice(0, 1).map(faultElement),
    errors && el("pre", {}, errors),
    paged("links", cases, 4, link));
}

function failuresSection(run, viewer) {
  const failed = run.cases.filter((item) => isFailure(item.status));
  if (failed.length === 0 && run.faults.length === 0) {
    return null;
  }

  const groups = groupedBy(failed, (item) => `${item.node} ${item.outcome.faults[0]?.code}`);
  return section("failures", "Failures", null,
    run.faults.map(faultElement),
    paged("stack", [...groups.values()], 5, (cases) => failureGroup(cases, viewer)));
}
