// Images and video. An SVG output is only ever an image, in which no script runs and nothing loads.

function mountedMedia(file, click) {
  const digits = document.getElementById(`media-${file.content}`).textContent;
  const src = `data:${file.media_type};base64,${digits}`;

  const mount = el("div", {class: "mount"});
  const error = () => mount.replaceChildren(
    el("p", {class: "muted"}, `This browser cannot show ${file.file}. `,
      el("a", {href: src, download: file.file}, "Save it")));

  mount.append(file.media_type.startsWith("video/")
    ? el("video", {src, controls: "", loop: "", preload: "metadata", error})
    : el("img", {src, alt: file.file, decoding: "async", error, click}));
  return mount;
}

function mediaFigure(file, title, note, viewer) {
  const open = () => viewer.open(file.case);
  return el("figure", {class: "card picture"},
    mountedMedia(file, open),
    el("figcaption", {}, el("button", {class: "link", click: open}, title), muted(note)));
}

// The outputs with one file share a grid, and each series has its own.
function mediaSection(run, viewer) {
  if (run.media.length === 0) {
    return null;
  }

  const outputOf = (file) => `${file.case.node}.${file.output}`;
  const groups = [...groupedBy(run.media, outputOf)];
  const singles = groups.filter(([, files]) => files.length === 1).map(([, [file]]) => file);
  const series = groups.filter(([, files]) => files.length > 1);

  const single = (file) => mediaFigure(file, outputOf(file), file.case.pointText, viewer);
  const member = (file) => file.case.pointText
    ? mediaFigure(file, file.case.pointText, file.file, viewer)
    : mediaFigure(file, file.file, "", viewer);

  return section("media", "Images and video", null,
    paged("gallery large", singles, 6, single),
    series.map(([name, files]) => [el("h3", {}, name), paged("gallery", files, 8, member)]));
}
