// All that the page knows of one case.

function block(title, ...content) {
  return el("div", {class: "block"}, el("h3", {}, title), content);
}

function faultElement(fault) {
  const place = fault.file && [fault.file, fault.line].filter(Boolean).join(":");
  return el("div", {class: "fault"},
    el("code", {}, fault.code), " ", place && `${place}: `, fault.message,
    fault.hint && el("div", {class: "muted"}, fault.hint));
}

function valueElement(value) {
  const text = exactText(value);
  return text.includes("\n") || text.length > 300 ? el("pre", {}, text) : el("code", {}, text);
}

function valueFacts(map) {
  return facts(flattened(map).map(([name, value]) => [name, valueElement(value)]));
}

function mapBlock(title, map) {
  return flattened(map).length > 0 && block(title, valueFacts(map));
}

function checksBlock(checks) {
  const item = ({name, passed, message}) => el("li", {class: passed ? "passed" : "unmet"},
    name, message && el("span", {class: "muted"}, `: ${message}`));
  return checks.length > 0 && block("Checks", el("ul", {class: "checks"}, checks.map(item)));
}

function filesBlock(title, {files, total}) {
  const line = ({name, place, size, sha256}) => [name, [
    `${place} `,
    el("span", {class: "muted"}, sizeText(size)),
    sha256 && el("div", {class: "digest"}, sha256),
  ]];
  const rest = total > files.length && muted(`and ${countText(total - files.length)} more`);
  return total > 0 && block(title, facts(files.map(line)), rest);
}

function attemptsBlock(attempts) {
  const line = (attempt) => [`attempt ${attempt.attempt}`, [
    statusLabel(attempt.status),
    ` after ${durationText(attempt.seconds)}`,
    attempt.exit_code !== undefined && `, exit code ${attempt.exit_code}`,
    attempt.slurm?.job && `, Slurm job ${attempt.slurm.job}`,
  ]];
  return attempts.length > 0 && block("Attempts", facts(attempts.map(line)));
}

function programsBlock({application, plugin, origin_run: origin}) {
  const line = (role, program) =>
    [role, [programText(program), el("div", {class: "digest"}, program.sha256)]];
  const lines = [
    application && line("application", application),
    plugin && line("plugin", plugin),
    origin && ["in the run", origin],
  ].filter(Boolean);
  return lines.length > 0 && block("Made by", facts(lines));
}

function logBlock({name, size, tail, cut}) {
  const extent = el("span", {class: "muted"}, ` ${cut ? "the end of " : ""}${sizeText(size)}`);
  const text = tail === undefined
    ? muted("Left out, to keep the page small. “tenon logs” shows it.")
    : el("pre", {class: "log"}, withoutColours(tail));
  return size > 0 && block([name, extent], text);
}

function caseDetails(item) {
  const {faults, reasons} = item.outcome;
  const details = item.details;
  const {version, ...parameters} = details?.parameters ?? {};
  const logs = item.logs.map(logBlock);
  const why = {cached: "Why it was reused", skipped: "Why it was skipped"}[item.status];

  // A failure's logs are what its reader wants first.
  return [
    faults.map(faultElement),
    reasons.length > 0 && block(why ?? "Why it ran", reasons.map((reason) => el("p", {}, reason))),
    isFailure(item.status) && logs,
    paged("gallery large", item.media, 4, mountedMedia),
    !details && muted("The rest is left out, to keep the page small. “tenon show” has it."),
    details && [
      mapBlock("Values", details.values),
      checksBlock(details.checks),
      mapBlock("Parameters", parameters),
      filesBlock("Inputs", details.inputs),
      filesBlock("Outputs", details.outputs),
      attemptsBlock(details.attempts),
      programsBlock(details.programs),
    ],
    !isFailure(item.status) && logs,
  ];
}
