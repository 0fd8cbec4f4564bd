// Images and video. An SVG output is only ever an image, in which no script runs and nothing loads.

function mediaElement(file) {
  const digits = document.getElementById(`media-${file.content}`).textContent;
  const src = `data:${file.media_type};base64,${digits}`;
  const error = () => element.replaceWith(el("p", {class: "muted"},
    `This browser cannot show ${file.file}. `, el("a", {href: src, download: file.file}, "Save it")));

  const element = file.media_type.startsWith("video/")
    ? el("video", {src, controls: "", loop: "", preload: "metadata", error})
    : el("img", {src, alt: file.file, decoding: "async", error});
  return element;
}

function mediaFigure(file, viewer) {
  const {node, pointText} = file.case;
  const open = () => viewer.open(file.case);
  const element = mediaElement(file);
  if (element instanceof HTMLImageElement) {
    element.addEventListener("click", open);
  }

  return el("figure", {class: "card picture"},
    el("div", {class: "mount"}, element),
    el("figcaption", {},
      el("button", {class: "link", click: open}, `${node}.${file.output}`),
      el("span", {class: "muted"}, [pointText, file.file].filter(Boolean).join(" · "))));
}

// The outputs with one file share a grid, and each series has its own.
function mediaSection(run, viewer) {
  if (run.media.length === 0) {
    return null;
  }

  const groups = [...groupedBy(run.media, (file) => `${file.case.node}.${file.output}`)];
  const singles = groups.filter(([, files]) => files.length === 1).map(([, [file]]) => file);
  const series = groups.filter(([, files]) => files.length > 1);
  const figure = (file) => mediaFigure(file, viewer);

  return section("media", "Images and video", null,
    paged("gallery large", singles, 6, figure),
    series.map(([name, files]) => [el("h3", {}, name), paged("gallery", files, 8, figure)]));
}
