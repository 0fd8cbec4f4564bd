// The scales of a plot. Each has `place(cell)`, from 0 to 1, and `ticks`, a list of {at, text}.

const seriesColours = ["#3b7dd8", "#e8862e", "#2fa58b", "#a86bd1", "#d9589b", "#9a9a2e", "#3fb2d6",
  "#8d7b6c"];
const rampColours = ["#5b4bc4", "#3b8ed8", "#2fb59b", "#c9c22e", "#ee8a2e"];

function areNumbers(cells) {
  return cells.every((cell) => typeof cell === "number");
}

// Whether they differ by more than rounding does.
function areSpread(numbers) {
  const [low, high] = d3.extent(numbers);
  return high - low > 1e-10 * Math.max(Math.abs(low), Math.abs(high));
}

// True if they span decades, and most would crowd into one end of a linear scale.
function suitLogarithms(numbers) {
  const [low, high] = d3.extent(numbers);
  return high / low >= 100 && d3.median(numbers) < high / 10;
}

function tickTexts(ticks) {
  const needsExponent = ticks.some((tick) => Math.abs(tick) >= 1e6);
  return ticks.map((tick) => needsExponent && tick !== 0
    ? Number(tick.toPrecision(12)).toExponential().replace("e+", "e")
    : numberText(tick, 12));
}

function numberTicks(scale, numbers, isLogarithmic) {
  const distinct = [...new Set(numbers)].sort(d3.ascending);
  const areApart = d3.pairs(distinct).every(([a, b]) => scale(b) - scale(a) > 0.15);
  if (areApart && distinct.every((number) => Number(number.toPrecision(3)) === number)) {
    return distinct;
  }

  const isDecade = (tick) => Number(tick.toExponential(6).split("e")[0]) === 1;
  const decades = isLogarithmic ? scale.ticks().filter(isDecade) : [];
  if (decades.length < 2) {
    return d3.scale.linear().domain(scale.domain()).ticks(5);
  }
  return decades.filter((_, i) => i % Math.ceil(decades.length / 7) === 0);
}

// `kind` is "automatic", "linear" or "logarithmic". Only positive numbers can have the last.
function numberScale(numbers, kind) {
  let [low, high] = d3.extent(numbers);
  if (!areSpread(numbers)) {
    const margin = Math.abs(low) / 10 || 1;
    [low, high] = [low - margin, high + margin];
  }

  const isWanted = kind === "automatic" ? suitLogarithms(numbers) : kind === "logarithmic";
  const isLogarithmic = isWanted && low > 0;
  const scale = isLogarithmic ? d3.scale.log() : d3.scale.linear();
  scale.domain([low, high]);
  scale.domain([scale.invert(-0.05), scale.invert(1.05)]);

  const ticks = numberTicks(scale, numbers, isLogarithmic);
  const texts = tickTexts(ticks);
  return {
    place: scale,
    ticks: ticks.map((tick, i) => ({at: scale(tick), text: texts[i]})),
    isNumeric: true,
    isLogarithmic,
  };
}

function categoryScale(cells) {
  const texts = [...new Set(cells.map(exactText))];
  const places = new Map(texts.map((text, i) => [text, (i + 0.5) / texts.length]));
  const labelled = texts.filter((_, i) => i % Math.ceil(texts.length / 6) === 0);
  return {
    place: (cell) => places.get(exactText(cell)),
    ticks: labelled.map((text) => ({at: places.get(text), text: clipped(text, 14)})),
  };
}

function positionScale(cells, kind) {
  return areNumbers(cells) ? numberScale(cells, kind) : categoryScale(cells);
}

function canColourBy(column) {
  return column.levels.length <= seriesColours.length || areNumbers(column.levels);
}

// `colour(cell)`, and the elements of its `legend`. Many numbers get a ramp, not a colour each.
function colourScale(levels) {
  const swatch = (background, className) => el("i", {class: className, style: {background}});

  if (levels.length <= seriesColours.length) {
    const colours = new Map(levels.map((level, i) => [exactText(level), seriesColours[i]]));
    const colour = (cell) => colours.get(exactText(cell)) ?? "gray";
    const legend = levels.map((level) =>
      el("span", {}, swatch(colour(level)), clipped(cellText(level), 24)));
    return {colour, legend};
  }

  const {place} = numberScale(levels, "automatic");
  const stops = rampColours.map((_, i) => i / (rampColours.length - 1));
  const ramp = d3.scale.linear().domain(stops).range(rampColours);
  const [low, high] = d3.extent(levels).map((level) => numberText(level, 3));
  return {
    colour: (cell) => ramp(place(cell)),
    legend: el("span", {}, low, swatch(`linear-gradient(90deg, ${rampColours})`, "ramp"), high),
  };
}
